// The table's one choice of rules and stakes. During a game, a change corrects that game.

/** @import { App, House, Option, RulesJson, State } from "./types.js" */

import { Refusal } from "../backend.js";
import { isPlaying, ownRules, settleAll, tableRules } from "./settling.js";
import { take } from "./sheet.js";
import { call, prefer, showDone, showError, update } from "./store.js";
import { figure, say } from "./words.js";

/** The lists of options in a rule set's description, each named as its section of the house rules. */
export const SECTIONS = /** @type {const} */ (["stakes", "payments", "options", "table"]);
const MAX_FILE_KB = 40;

/** @param {State} state @param {string | null | undefined} name */
export const ruleSet = ({ catalogue }, name) => catalogue?.rules.find((rules) => rules.name === name);

/**
 * A rule set's name, and the house's changes to it.
 * @param {RulesJson | null} rules @returns {{ name: string | null, house: House }}
 */
export function partsOf(rules) {
  if (rules === null || typeof rules === "string") return { name: rules, house: {} };
  const { extends: name, format: _, ...house } = rules;
  return { name, house };
}

/** @param {State} state */
export const chosen = (state) => partsOf(tableRules(state, null));

/** Whether the table has yet to say what it plays. @param {State} state */
export const isUnasked = ({ preferences, sheet }) =>
  !sheet && !preferences.isAsked && !preferences.rules && !preferences.carried;

/**
 * Makes these the table's rules. A game under way shows first what they would change.
 * @param {App} app @param {RulesJson | null} rules
 */
function adopt(app, rules) {
  const { name, house } = partsOf(rules);
  const preferences = () => {
    const { house: houses, ...others } = app.state.preferences;
    const all = name ? { ...houses, [name]: house } : houses;
    return { ...others, rules: name, house: all, carried: null, isAsked: true };
  };
  if (isPlaying(app.state))
    return take(app, { action: "rules", rules }, { after: () => ({ preferences: preferences() }) });
  update(app, { preferences: preferences(), notice: null });
  return settleAll(app);
}

/**
 * Changes go in turn, so that none overwrites another.
 * @param {App} app @param {() => unknown} change
 */
function inTurn(app, change) {
  const attempt = async () => {
    try {
      await change();
    } catch (error) {
      showError(app, error, () => inTurn(app, change));
    }
  };
  return (app.queues.rules = app.queues.rules.then(attempt));
}

/**
 * Chooses a rule set, with this phone's changes to it. Null lets the tiles decide.
 * @param {App} app @param {string | null} name
 */
export const chooseRules = (app, name) => inTurn(app, () => adopt(app, ownRules(app.state, name)));

/**
 * Chooses stakes, a limit or a league's rules by name.
 * @param {App} app @param {string} preset
 */
export const choosePreset = (app, preset) =>
  inTurn(app, async () => {
    const { rules } = await call(app, "POST stakes", { rules: tableRules(app.state, null), preset });
    return adopt(app, rules);
  });

/** Lets go of the last game's rules, for those that this phone had. @param {App} app */
export function useOwnRules(app) {
  prefer(app, { carried: null });
  return settleAll(app);
}

/** @param {House | undefined} table @param {string} key @param {unknown} value @param {unknown} usual */
function withValue(table, key, value, usual) {
  const { [key]: _, ...others } = table ?? {};
  return value === usual ? others : { ...others, [key]: value };
}

/**
 * Names the setting as the page labels it, never by its key.
 * @param {App} app @param {Setting} setting @param {unknown} value
 */
function whyRefused(app, { key, label, lowest, highest }, value) {
  const bounds = { label, lowest: figure(app, lowest ?? 0), highest: figure(app, highest ?? 0) };
  if (typeof value !== "number") return say(app, "settingClashes", { label });
  if (value < (lowest ?? 0) || value > (highest ?? Infinity))
    return say(app, highest ? "outOfRange" : "tooLow", bounds);
  if (key === "minimum" || key === "limit")
    return say(app, Number.isInteger(value) ? "limitBelowMinimum" : "wholeNumber", { label });
  return say(app, Number.isInteger(value) ? "settingClashes" : "wholeNumber", { label });
}

/**
 * @typedef {object} Setting
 * @property {string | null} section
 * @property {string} key
 * @property {string} label
 * @property {unknown} usual The value that takes the setting out of the house rules.
 * @property {Option["lowest"]} [lowest]
 * @property {Option["highest"]} [highest]
 */

/**
 * Changes one house rule, if the core accepts it.
 * @param {App} app @param {Setting} setting @param {unknown} value
 */
export const changeSetting = (app, setting, value) =>
  inTurn(app, async () => {
    const [{ section, key, usual }, { name, house: old }] = [setting, chosen(app.state)];
    const table = withValue(section ? old[section] : old, key, value, usual);
    const house = section ? withValue(old, section, Object.keys(table).length ? table : null, null) : table;
    try {
      const { rules } = await call(app, "POST rules/check", { rules: { ...house, extends: name } });
      await adopt(app, rules);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "bad_rules") throw error;
      update(app, { notice: { message: whyRefused(app, setting, value) } });
    }
  });

/**
 * Replaces all the house rules, and offers to take that back.
 * @param {App} app @param {RulesJson | null} rules @param {string} done
 */
async function replaceRules(app, rules, done) {
  const { preferences } = app.state;
  if (isPlaying(app.state)) return adopt(app, rules);
  const settling = adopt(app, rules);
  const run = () => {
    const { rules: name, house, carried } = preferences;
    prefer(app, { rules: name, house, carried });
    return settleAll(app);
  };
  showDone(app, say(app, done), { label: say(app, "undo"), run });
  await settling;
}

/** @param {App} app */
export const resetHouse = (app) => inTurn(app, () => replaceRules(app, chosen(app.state).name, "houseReset"));

/**
 * Takes a house-rules file, which can say more than the page's switches.
 * @param {App} app @param {Blob} file
 */
export const importHouse = (app, file) =>
  inTurn(app, async () => {
    if (file.size > MAX_FILE_KB * 1e3)
      throw new Refusal({ code: "file_too_large", limit: MAX_FILE_KB / 1e3 });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { rules } = await call(app, "POST rules/check", { file: btoa(String.fromCharCode(...bytes)) });
    return replaceRules(app, rules, "houseLoaded");
  });

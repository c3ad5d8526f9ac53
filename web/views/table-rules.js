// What the table plays: the rule set, its stakes by name, and what each total pays.

/** @import { RuleSet, Table } from "../state/types.js" */

import { readUnderRules } from "../state/reading.js";
import { choosePreset, chooseRules, chosen, partsOf, useOwnRules } from "../state/rules.js";
import { isPlaying, ownRules } from "../state/settling.js";
import { isSame } from "../state/store.js";
import { app, say, unitName } from "./current.js";
import { Button, Card, Chip, Group, html, inputOf } from "./parts.js";

/** What a phone's language and region make likeliest, which is only put first. */
const LOCAL_RULES = { "zh-HK": "hong-kong", "zh-MO": "hong-kong", "zh-TW": "taiwan", ja: "riichi" };

/** @param {string | null} name */
async function choose(name) {
  await chooseRules(app, name);
  await readUnderRules(app);
}

/** The question that a new phone asks once. */
export function AskRules() {
  const tag = app.languages[0]?.replace(/-Han[st]/, "") ?? "";
  const [, local] = Object.entries(LOCAL_RULES).find(([start]) => tag.startsWith(start)) ?? [];
  const all = app.state.catalogue?.rules.toSorted((a, b) => +(b.name === local) - +(a.name === local));
  return html`<${Card} look="first asking">
    <${Group} label=${say("ruleSet")} look="even halves">
      ${all?.map(({ name, title }) => html`<${Chip} onClick=${() => choose(name)}>${title}<//>`)}
      <${Chip} look="clashes" onClick=${() => choose(null)}>${say("rulesByTiles")}<//>
    <//>
  <//>`;
}

/** @param {RuleSet} rules */
function inBrief({ hand_size, minimum, unit }) {
  const least = minimum ? say("toWin", { n: minimum, unit: unitName(unit, minimum) }) : say("anyHand");
  return `${say("tileCount", { n: hand_size })} · ${least}`;
}

/** @param {Table["presets"][0]} props */
const Presets = ({ title, choices }) =>
  html`<${Group} label=${title} look="even">
    ${choices.map(
      (each) =>
        html`<${Chip} isOn=${each.chosen} onClick=${() => choosePreset(app, each.name)}>${each.title}<//>`,
    )}
  <//>`;

/** @param {Table["pays"]} props */
const Pays = ({ columns, rows, note }) =>
  html`<table class="figures">
      <thead>
        <tr>
          ${columns.map((column) => html`<th scope="col">${column}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([total, ...sums]) =>
            html`<tr>
              <th scope="row">${total}</th>
              ${sums.map((sum) => html`<td>${sum}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
    ${note && html`<p class="quiet">${note}</p>`}`;

/** Says that the last game's house rules have taken the place of this phone's own. */
function Carried() {
  const { state } = app;
  const { carried, rules: name } = state.preferences;
  const own = partsOf(ownRules(state, name));
  if (!carried || !name || isPlaying(state) || isSame(partsOf(carried), own)) return null;
  return html`<div class="banner info">
    <p>${say("carriedRules")}</p>
    <${Button} look="small" onClick=${() => useOwnRules(app)}>${say("useOwnRules")}<//>
  </div>`;
}

/** @param {{ isForGame: boolean }} props A game cannot leave its rules to the tiles. */
export function TableRules({ isForGame }) {
  const { catalogue, table } = app.state;
  const { name } = chosen(app.state);
  const pick = async (/** @type {Event} */ event) => {
    const select = inputOf(event);
    await choose(select.value || null);
    select.value = chosen(app.state).name ?? ""; // a game may have refused it, or be showing what it would change
  };
  return html`<${Carried} />
    <label class="field">
      ${say("ruleSet")}
      <select value=${name ?? ""} required=${isForGame} onChange=${pick}>
        ${(!isForGame || !name) && html`<option value="">${say(isForGame ? "chooseRules" : "rulesByTiles")}</option>`}
        ${catalogue?.rules.map((rules) => html`<option value=${rules.name}>${rules.title}</option>`)}
      </select>
      <small class="quiet"
        >${table ? inBrief(table.description) : !isForGame && say("rulesByTilesHelp")}</small
      >
    </label>
    ${table?.presets.map((group) => html`<${Presets} key=${group.group} ...${group} />`)}
    ${
      table &&
      html`<details key="pays" open=${!isForGame}>
        <summary>${say("whatItPays")}</summary>
        <${Pays} ...${table.pays} />
      </details>`
    }`;
}

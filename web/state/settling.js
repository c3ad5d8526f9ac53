// Keeping a draft's score and questions in step with its tiles, its answers, the rules and the sheet.

/** @import { App, Draft, Place, RulesJson, SavedDraft, Settlement, Slot, State } from "./types.js" */

import { remembering } from "./draft-parts.js";
import * as hands from "./hand.js";
import { call, isSame, latest, show, supersede, update } from "./store.js";
import { language } from "./words.js";

/** The questions whose answers regroup the tiles. */
export const TILE_FIELDS = ["claimed", "winning_tile", "hidden_kong", "second_hidden_kong", "face_down_tile"];

/** The kinds of question that are answered with a keyboard. */
export const TYPED = ["number", "text"];

/** @param {App} app @param {Slot} slot @param {Partial<Draft>} changes */
export function amend(app, slot, changes) {
  const draft = app.state[slot];
  if (draft) update(app, { [slot]: { ...draft, ...changes } });
}

/** @param {State} state */
export const isPlaying = ({ view }) => view !== null && !view.standing.finished;

/** @param {State} state @param {SavedDraft | null} draft */
const isAtGame = (state, draft) =>
  isPlaying(state) || Boolean(state.view && draft && (draft.place || draft.isForSheet));

/**
 * Whether the open hand may be a second winner's, on the discard that ended the game.
 * @param {State} state
 */
export const mayShareDiscard = ({ view, draft }) =>
  Boolean(
    view?.standing.finished && view.standing.shared_discard && draft && !draft.isForSheet && !draft.place,
  );

/**
 * Whether a draft is scored as part of the game.
 * @param {State} state @param {SavedDraft | null} draft
 */
export const isOnSheet = (state, draft) => !draft?.rules && isAtGame(state, draft);

/**
 * A rule set with this phone's changes to it. With none named, it is the last game's rules or those chosen
 * since. Null lets the tiles decide.
 * @param {State} state @param {string | null} [name] @returns {RulesJson | null}
 */
export function ownRules(state, name) {
  const { preferences } = state;
  if (name === undefined) return preferences.carried ?? ownRules(state, preferences.rules);
  const house = name && preferences.house[name];
  return house && Object.keys(house).length ? { ...house, extends: name } : name;
}

/**
 * The rules that a draft has unless it keeps its own: the game's, or else this phone's.
 * @param {State} state @param {SavedDraft | null} draft
 */
export const tableRules = (state, draft) =>
  state.view && isAtGame(state, draft) ? state.view.house_rules : ownRules(state);

/** @param {State} state */
export const rulesForHand = (state) => state.draft?.rules ?? tableRules(state, state.draft);

/**
 * Where a recorded entry is now, or null if it has gone.
 * @param {State} state @param {Place | null} place
 */
export function locate({ view }, place) {
  if (!view || !place) return null;
  const entries = view.sheet.entries.map((/** @type {unknown} */ entry) => JSON.stringify(entry));
  const at = entries[place.at] === place.entry ? place.at : entries.indexOf(place.entry);
  return at < 0 ? null : { at, replace: place.replace };
}

/** @param {State} state @param {Draft} draft */
function request(state, draft) {
  const asked = {
    kind: draft.kind,
    hand: draft.hand && hands.toJson(draft.hand),
    answers: draft.answers,
    latest: draft.latest,
  };
  if (!state.view || !isOnSheet(state, draft)) return { ...asked, rules: draft.rules ?? ownRules(state) };
  return { ...asked, sheet: state.view.sheet, at: locate(state, draft.place)?.at };
}

/** @param {Draft} draft @param {Settlement} reply @returns {Partial<Draft>} */
function settled({ hand, dropped }, reply) {
  const isRegrouped = TILE_FIELDS.some((field) => field in reply.answers);
  return {
    reply,
    answers: reply.answers,
    latest: [],
    grouped: hand && reply.score && isRegrouped ? hands.regrouped(hand, reply.score.hand) : null,
    dropped: [...new Set([...dropped, ...reply.dropped.map(({ message }) => message)])],
  };
}

/**
 * Asks the core about the draft as it now stands.
 * @param {App} app @param {Slot} slot
 */
export async function settle(app, slot) {
  const { state } = app;
  const draft = state[slot];
  supersede(app, slot);
  if (!draft) return;
  if (draft.hand?.items.length === 0)
    return amend(app, slot, { reply: null, isWaiting: false, failure: null });
  if (state.sheet && !state.view) {
    // Scoring it outside the game would drop the answers that name players.
    const failure = state.failures.view ?? null;
    return amend(app, slot, { isWaiting: !failure, failure });
  }
  amend(app, slot, { isWaiting: true, failure: null });
  const body = request(state, draft);
  const outcome = await latest(app, slot, (signal) => call(app, "POST settle", body, { signal }));
  const now = app.state[slot];
  if (!outcome || !now) return;
  const changes = outcome.failure ? { failure: outcome.failure } : settled(now, outcome.reply);
  amend(app, slot, { ...changes, isWaiting: false, isForSheet: "sheet" in body });
}

/**
 * Has the table's rules described, with what they pay.
 * @param {App} app
 */
async function describeTable(app) {
  const [rules, spoken, { table }] = [tableRules(app.state, null), language(app), app.state];
  supersede(app, "table");
  if (!rules) return show(app, { table: null });
  if (table && isSame([table.rules, table.language], [rules, spoken])) return;
  const outcome = await latest(app, "table", (signal) =>
    Promise.all(["POST rules/check", "POST stakes"].map((route) => call(app, route, { rules }, { signal }))),
  );
  if (!outcome) return;
  const [check, stakes] = outcome.reply ?? [];
  show(app, {
    table: check ? { ...stakes, rules, language: spoken, description: check.description } : null,
    failures: { ...app.state.failures, table: outcome.failure },
  });
}

/**
 * Has the open hand's rules described, where they are not the table's.
 * @param {App} app
 */
async function describeOwnRules(app) {
  const rules = rulesForHand(app.state);
  supersede(app, "handRules");
  if (isSame(rules, tableRules(app.state, null))) return show(app, { handRules: null });
  const outcome = await latest(app, "handRules", (signal) =>
    call(app, "POST rules/check", { rules }, { signal }),
  );
  if (outcome) show(app, { handRules: outcome.reply?.description ?? null });
}

/**
 * The rules that score the open hand, with the house's changes; null while the tiles decide.
 * @param {State} state
 */
export const rulesInPlay = ({ handRules, table }) => handRules ?? table?.description ?? null;

/**
 * To be called whenever the sheet, the rules or the language has changed.
 * @param {App} app
 */
export const settleAll = (app) =>
  Promise.all([settle(app, "draft"), settle(app, "entry"), describeTable(app), describeOwnRules(app)]);

/**
 * @param {App} app @param {Slot} slot
 * @param {Record<string, string | null>} given By field. Null takes an answer back.
 * @param {boolean} [isWhole] False keeps the question first, for more tiles or players to be picked.
 */
export function answer(app, slot, given, isWhole = true) {
  const draft = app.state[slot];
  if (!draft) return;
  const fields = Object.keys(given);
  const answers = Object.entries({ ...draft.answers, ...given }).flatMap(([field, value]) =>
    value === null ? [] : [[field, value]],
  );
  const first = draft.pinned ?? draft.reply?.questions.find(({ open }) => open)?.field;
  const isTyped = draft.reply?.questions.some(
    ({ field, kind }) => field === fields[0] && TYPED.includes(kind),
  );
  amend(app, slot, {
    ...(draft.typing !== fields[0] && remembering(draft)),
    typing: isTyped ? fields[0] : null,
    answers: Object.fromEntries(answers),
    latest: [...draft.latest.filter((field) => !fields.includes(field)), ...fields],
    pinned: first && fields.includes(first) && !isWhole ? first : null,
    tooFew: [],
    dropped: [],
  });
  return settle(app, slot);
}

/**
 * Resolves when the core has replied to all that it was asked about the draft.
 * @param {App} app @param {Slot} slot @returns {Promise<void>}
 */
const replied = (app, slot) =>
  new Promise((resolve) => {
    const check = () => {
      if (app.state[slot]?.isWaiting) return;
      app.listeners = app.listeners.filter((other) => other !== check);
      resolve();
    };
    app.listeners.push(check);
    check();
  });

/**
 * Flips whether a set was claimed. The answer that does so follows from the one before, so it waits its turn.
 * @param {App} app @param {Slot} slot @param {string} field @param {number} place Among the question's sets.
 */
export async function flipSet(app, slot, field, place) {
  const { id, hand } = app.state[slot] ?? {};
  while (app.state[slot]?.isWaiting) await replied(app, slot);
  const now = app.state[slot];
  if (!now || now.id !== id || now.hand !== hand) return;
  const set = now.reply?.questions.find((question) => question.field === field)?.sets[place];
  if (set) await answer(app, slot, { [field]: set.value }, false);
}

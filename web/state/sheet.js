// The score sheet. The core changes and replays it; the page stores what comes back.

/** @import { Answers, App, Notice, Place, SheetView, Slot, State } from "./types.js" */

import { hold, newDraft, open } from "./draft.js";
import * as hands from "./hand.js";
import { withTab } from "./navigation.js";
import { rememberRecorded } from "./remember.js";
import { readChanges, setAside, SHARED } from "./saved.js";
import { locate, settle, settleAll } from "./settling.js";
import { call, isSame, latest, newId, show, showDone, showError, supersede, update } from "./store.js";
import { now } from "./time.js";
import { canRecord } from "./verdict.js";
import { say } from "./words.js";

const UNREADABLE = ["bad_sheet", "newer_sheet", "bad_rules", "unknown_rules", "too_large"];

/**
 * Has the stored sheet replayed. One from an earlier release is left as it is until it is changed.
 * @param {App} app
 */
export async function loadSheet(app) {
  const { sheet: text, failures } = app.state;
  supersede(app, "view");
  if (!text) return show(app, { view: null, failures: { ...failures, view: null } });
  show(app, { failures: { ...failures, view: null } });
  const outcome = await latest(app, "view", (signal) => call(app, "POST sheet/open", { text }, { signal }));
  if (!outcome) return;
  const { reply: view, failure } = outcome;
  if (failure && UNREADABLE.includes(failure.code)) {
    setAside(app, "sheet");
    show(app, { sheet: null, view: null, notice: { message: say(app, "sheetSetAside") } });
  } else show(app, { view: view ?? app.state.view, failures: { ...app.state.failures, view: failure } });
}

/**
 * Takes in what another tab has stored.
 * @param {App} app
 */
export async function followOtherTab(app) {
  const changes = readChanges(app, SHARED);
  if (!Object.keys(changes).length) return;
  const isStale = "sheet" in changes || ("draft" in changes && app.state.dialog?.kind === "edit");
  if ("draft" in changes) supersede(app, "draft");
  show(app, {
    ...changes,
    ...("sheet" in changes && { view: null }),
    ...(isStale && { dialog: null, entry: null }),
  });
  const settling = settleAll(app);
  if (!("sheet" in changes)) return settling;
  await loadSheet(app);
  await settleAll(app);
}

/**
 * Whether the sheet is still `base`, here and in every other tab.
 * @param {App} app @param {string | null} base
 */
export function isCurrent(app, base) {
  followOtherTab(app);
  if (app.state.sheet !== base) update(app, { notice: { message: say(app, "sheetChanged") } });
  return app.state.sheet === base;
}

/**
 * Stores a sheet as the one on the table. Its rules carry over to the next game.
 * @param {App} app @param {SheetView | null} view @param {Partial<State>} changes
 */
export function keep(app, view, changes) {
  supersede(app, "view");
  const failures = { ...app.state.failures, view: null };
  const { preferences, view: old } = { ...app.state, ...changes };
  const isCarried =
    view && (view.summary.id !== old?.summary.id || !isSame(view.house_rules, old.house_rules));
  hold(app, {
    sheet: view && JSON.stringify(view.sheet),
    view,
    failures,
    dialog: null,
    entry: null,
    notice: null,
    ...changes,
    ...(isCarried && { preferences: { ...preferences, carried: view.house_rules } }),
  });
  return settleAll(app);
}

/**
 * One request that may change the sheet. Another that is made meanwhile is a double tap, and is ignored.
 * @param {App} app @param {string} route @param {Record<string, unknown>} body @param {() => unknown} retry
 * @returns {Promise<SheetView | null>}
 */
export async function request(app, route, body, retry) {
  if (app.state.isSaving) return null;
  update(app, { isSaving: true, notice: null });
  try {
    return await call(app, route, body);
  } catch (error) {
    showError(app, error, retry);
    return null;
  } finally {
    update(app, { isSaving: false });
  }
}

/**
 * Takes a step, after showing what it does to other entries, if anything.
 * @param {App} app
 * @param {{ action: string, [more: string]: unknown }} step
 * @param {object} [how]
 * @param {() => Partial<State> | null} [how.after] What else changes with it; null if it is no longer wanted.
 * @param {string} [how.done] The string that tells of it, beside an offer to undo it.
 * @param {() => unknown} [how.retry]
 * @param {() => unknown} [how.onSaved]
 */
export async function take(app, step, { after = () => ({}), done, retry, onSaved } = {}) {
  const { sheet: base, view: before } = app.state;
  if (!before) return;
  const again = retry ?? (() => isCurrent(app, base) && take(app, step, { after, done }));
  const view = await request(app, "POST sheet/change", { sheet: before.sheet, step }, again);
  if (!view || !isCurrent(app, base)) return;
  const save = () => {
    const changes = isCurrent(app, base) && after();
    if (!changes) return;
    const settling = keep(app, view, changes);
    if (done) showDone(app, say(app, done), undoing(app));
    onSaved?.();
    return settling;
  };
  const isRetraced = step.action === "undo" || step.action === "redo";
  if (isRetraced || !view.changes.length) await save();
  else if (after()) update(app, { dialog: { kind: "preview", view, save } });
}

/** @param {App} app @returns {Notice["action"]} */
function undoing(app) {
  const { sheet } = app.state;
  return { label: say(app, "undo"), run: () => app.state.sheet === sheet && undo(app) };
}

/** @param {App} app */
export const undo = (app) => app.state.view?.can_undo && take(app, { action: "undo" });
/** @param {App} app */
export const redo = (app) => app.state.view?.can_redo && take(app, { action: "redo" });
/** @param {App} app @param {string[]} names */
export const rename = (app, names) => take(app, { action: "rename", names });
/** Adds a player, who sits out until given a seat. @param {App} app @param {string} name */
export const join = (app, name) => take(app, { action: "join", name });

/** Stakes a player's stick. @param {App} app @param {number} player */
export function declareRiichi(app, player) {
  const entry = { id: newId(), kind: "riichi", answers: { player: String(player) }, time: now() };
  return take(app, { action: "add", entry }, { done: "recorded" });
}

/** @param {SheetView} view @param {number} at @param {boolean} replace @returns {Place} */
export const placeOf = (view, at, replace) => ({
  at,
  entry: JSON.stringify(view.sheet.entries[at]),
  replace,
});

/** @param {App} app @param {Place} place */
export function remove(app, place) {
  const found = locate(app.state, place);
  return found && take(app, { action: "remove", at: found.at }, { done: "removed" });
}

/**
 * Puts a draft on the sheet, if it is settled.
 * @param {App} app @param {Slot} slot @returns {Promise<unknown>}
 */
export async function record(app, slot) {
  const { state } = app;
  const draft = state[slot];
  if (!draft || !canRecord(state, draft)) return;
  const { id, kind, hand, answers } = draft;
  const found = locate(state, draft.place);
  const time = found?.replace ? state.view?.rows[found.at].time : now();
  const entry = { id, kind, answers, ...(time && { time }), ...(hand && { hand: hands.toJson(hand) }) };
  const after = () => {
    const held = app.state[slot];
    const isAsSent = held?.id === id && held.hand === hand && isSame(held.answers, answers);
    return isAsSent ? { [slot]: null, ...withTab(app.state, "sheet") } : null;
  };
  const step = { action: found?.replace ? "change" : "add", entry, ...(found && { at: found.at }) };
  const retry = () => app.state[slot]?.id === id && record(app, slot);
  const photo = draft.photo ? state.photos[draft.photo.id] : undefined;
  const onSaved = () => hand && rememberRecorded(app, draft, photo);
  return take(app, step, { after, retry, onSaved, done: found?.replace ? "changed" : "recorded" });
}

/**
 * Begins an entry that has no tiles. One that raises no question, as most drawn games do not, is recorded at once.
 * @param {App} app @param {string} kind @param {Place | null} [place] @param {Answers} [answers]
 */
export async function beginEntry(app, kind, place = null, answers = {}) {
  const { view, entry: begun, isSaving } = app.state;
  if (!view || begun || isSaving) return;
  const entry = newDraft({ kind, place, answers, isForSheet: true });
  update(app, { entry, dialog: { kind: "entry" }, notice: null });
  await settle(app, "entry");
  const held = app.state.entry;
  if (held?.id === entry.id && held.reply?.questions.length === 0) await record(app, "entry");
}

/**
 * Begins a win by its total. No riichi is assumed beyond the sticks that are staked, and the form shows that.
 * @param {App} app @param {number} player
 */
export function beginWin(app, player) {
  const { entry_kinds: kinds = [], standing } = app.state.view ?? {};
  const hasSticks = kinds.some(({ value }) => value === "riichi");
  return beginEntry(app, "win", null, {
    winner: String(player),
    ...(standing?.finished ? { same_discard: "true" } : hasSticks && { riichi: "none" }),
  });
}

/**
 * Opens a recorded entry, to be looked at or changed.
 * @param {App} app @param {Place} place
 */
export function openEntry(app, place) {
  const { kind, hand, answers } = JSON.parse(place.entry);
  const tiles = hand && { hand: hands.fromJson(hand), isCalled: true };
  const draft = newDraft({ kind, ...tiles, answers, place, isForSheet: true });
  if (hand) return open(app, draft);
  update(app, { entry: draft, dialog: { kind: "entry" }, notice: null });
  return settle(app, "entry");
}

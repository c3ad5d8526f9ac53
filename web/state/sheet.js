// The score sheet. The core changes and replays it; the page stores what comes back.

/** @import { App, Notice, Place, SavedDraft, SheetView, Slot, State } from "./types.js" */

import { Refusal } from "../backend.js";
import { answersAbout, hold, newDraft, open } from "./draft.js";
import * as hands from "./hand.js";
import { withTab } from "./navigation.js";
import { readChanges, setAside, SHARED } from "./saved.js";
import { locate, ownRules, settle, settleAll } from "./settling.js";
import { call, confirmFirst, latest, prefer, show, showDone, showError, supersede, update } from "./store.js";
import { canRecord } from "./verdict.js";
import { say } from "./words.js";

const MAX_FILE_MB = 2;
export const MAX_NAME_LENGTH = 40;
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
function isCurrent(app, base) {
  followOtherTab(app);
  if (app.state.sheet !== base) update(app, { notice: { message: say(app, "sheetChanged") } });
  return app.state.sheet === base;
}

/** @param {App} app @param {SheetView | null} view @param {Partial<State>} changes */
function keep(app, view, changes) {
  supersede(app, "view");
  const failures = { ...app.state.failures, view: null };
  hold(app, {
    sheet: view && JSON.stringify(view.sheet),
    view,
    failures,
    dialog: null,
    entry: null,
    notice: null,
    ...changes,
  });
  return settleAll(app);
}

/**
 * One request that may change the sheet. Another that is made meanwhile is a double tap, and is ignored.
 * @param {App} app @param {string} route @param {Record<string, unknown>} body @param {() => unknown} retry
 * @returns {Promise<SheetView | null>}
 */
async function request(app, route, body, retry) {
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
 */
async function take(app, step, { after = () => ({}), done, retry } = {}) {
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
  const entry = { id, kind, answers, ...(hand && { hand: hands.toJson(hand) }) };
  const after = () => {
    const now = app.state[slot];
    const isAsSent =
      now?.id === id && now.hand === hand && JSON.stringify(now.answers) === JSON.stringify(answers);
    return isAsSent ? { [slot]: null, ...withTab(app.state, "sheet") } : null;
  };
  const step = { action: found?.replace ? "change" : "add", entry, ...(found && { at: found.at }) };
  const retry = () => app.state[slot]?.id === id && record(app, slot);
  return take(app, step, { after, retry, done: found?.replace ? "changed" : "recorded" });
}

/**
 * Begins an entry that has no tiles. One that raises no question, as most drawn games do not, is recorded at once.
 * @param {App} app @param {string} kind @param {Place | null} [place]
 */
export async function beginEntry(app, kind, place = null) {
  const { view, entry: begun, isSaving } = app.state;
  if (!view || begun || isSaving) return;
  const entry = newDraft({ kind, place, isForSheet: true });
  update(app, { entry, dialog: { kind: "entry" }, notice: null });
  await settle(app, "entry");
  const now = app.state.entry;
  if (now?.id === entry.id && now.reply?.questions.length === 0) await record(app, "entry");
}

/**
 * Opens a recorded entry, to be looked at or changed.
 * @param {App} app @param {Place} place
 */
export function openEntry(app, place) {
  const { kind, hand, answers } = JSON.parse(place.entry);
  const tiles = hand && { kind: "win", hand: hands.fromJson(hand), isCalled: true }; // they decide whether the win was false
  const draft = newDraft({ kind, ...tiles, answers, place, isForSheet: true });
  if (hand) return open(app, draft);
  update(app, { entry: draft, dialog: { kind: "entry" }, notice: null });
  return settle(app, "entry");
}

/**
 * Answers name players by their number, so none can go on to another game.
 * @template {SavedDraft} T @param {T} draft @returns {T}
 */
const outOfGame = (draft) =>
  draft.isForSheet
    ? { ...draft, answers: answersAbout(draft.answers, true), place: null, isForSheet: false }
    : draft;

/**
 * The sheet that gives way can be brought back.
 * @param {App} app @param {SheetView | null} view
 */
function replaceSheet(app, view) {
  const { sheet, view: old, previousSheet, draft, earlier, newGame } = app.state;
  return keep(app, view, {
    previousSheet: old?.rows.length
      ? sheet
      : previousSheet === JSON.stringify(view?.sheet)
        ? null
        : previousSheet,
    draft: draft && { ...outOfGame(draft), reply: null, past: [], future: [] },
    earlier: earlier.map(outOfGame),
    newGame: old ? { names: old.sheet.names, rules: old.rules } : newGame,
  });
}

/** @param {App} app @param {SheetView | null} view @param {string} question @param {string} label */
function replaceIfConfirmed(app, view, question, label) {
  const { sheet: base, view: old } = app.state;
  const replace = () => isCurrent(app, base) && replaceSheet(app, view);
  if (base && !old) return; // what would be lost is not known yet
  return old?.rows.length ? confirmFirst(app, say(app, question), say(app, label), replace) : replace();
}

/** @param {App} app */
export const endGame = (app) => replaceIfConfirmed(app, null, "endGame", "newGame");

/** @param {State} state */
export const rulesOfNewGame = ({ newGame, preferences, draft, catalogue }) =>
  newGame.rules ?? preferences.rules ?? draft?.reply?.score?.rules ?? catalogue?.rules[0].name ?? null;

/** @param {App} app @param {Partial<State["newGame"]>} changes */
export const planGame = (app, changes) => update(app, { newGame: { ...app.state.newGame, ...changes } });

/** @param {App} app @returns {Promise<unknown>} */
export async function startGame(app) {
  if (app.state.sheet) return;
  const name = rulesOfNewGame(app.state);
  const body = {
    rules: ownRules(app.state, name),
    names: app.state.newGame.names.map((typed) => typed.trim()),
  };
  const view = await request(app, "POST sheet/start", body, () => startGame(app));
  if (!view || !isCurrent(app, null)) return;
  prefer(app, { rules: name });
  return replaceSheet(app, view);
}

/**
 * Opens a sheet's file, with its own rules. The phone's options stay as they are.
 * @param {App} app @param {string} text @returns {Promise<unknown>}
 */
export async function importSheet(app, text) {
  const view = await request(app, "POST sheet/open", { text }, () => importSheet(app, text));
  return view && replaceIfConfirmed(app, view, "replaceSheet", "replace");
}

/** @param {App} app @param {Blob} file @param {(file: Blob) => Promise<string>} readText */
export async function importFile(app, file, readText) {
  if (file.size <= MAX_FILE_MB * 1e6) return importSheet(app, await readText(file));
  showError(app, new Refusal({ code: "file_too_large", limit: MAX_FILE_MB }));
}

/** @param {App} app */
export const bringBackGame = (app) => app.state.previousSheet && importSheet(app, app.state.previousSheet);

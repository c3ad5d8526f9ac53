// Which game is on the table. One that gives way to another is first kept in the history.

/** @import { App, SavedDraft, SheetView, State } from "./types.js" */

import { answersAbout } from "./draft.js";
import { withTab } from "./navigation.js";
import { ownRules } from "./settling.js";
import { isCurrent, keep, request } from "./sheet.js";
import { confirmFirst, newId, showDone, update } from "./store.js";
import { now } from "./time.js";
import { say } from "./words.js";

export const MAX_NAME_LENGTH = 40;
export const MOST_PLAYERS = 8;

/**
 * Answers name players by their number, so none can go on to another game.
 * @template {SavedDraft} T @param {T} draft @returns {T}
 */
const outOfGame = (draft) =>
  draft.isForSheet
    ? { ...draft, answers: answersAbout(draft.answers, true), place: null, isForSheet: false }
    : draft;

/** Whether anything was ever entered on a sheet. @param {SheetView | null} view @returns {view is SheetView} */
export const wasPlayed = (view) => Boolean(view && (view.rows.length || view.can_undo || view.can_redo));

/**
 * Puts a game on the table, or none, in place of whatever is there.
 * @param {App} app @param {SheetView | null} view
 */
export function putOnTable(app, view) {
  const { view: old, draft, earlier, newGame } = app.state;
  return keep(app, view, {
    draft: draft && { ...outOfGame(draft), reply: null, past: [], future: [] },
    earlier: earlier.map(outOfGame),
    newGame: old ? { names: old.sheet.names } : newGame,
  });
}

/**
 * Resolves to whether the game on the table is safe in the history.
 * @param {App} app
 */
export async function shelve(app) {
  const { view } = app.state;
  if (!wasPlayed(view)) return true;
  update(app, { isSaving: true });
  try {
    await app.games.put([{ summary: view.summary, sheet: JSON.stringify(view.sheet) }]);
    return true;
  } catch {
    return false;
  } finally {
    update(app, { isSaving: false });
  }
}

/**
 * Keeps the game on the table in the history, and goes on to another, or to none.
 * @param {App} app @param {SheetView | null} view @returns {Promise<unknown>}
 */
export async function switchGame(app, view) {
  const { sheet: base, view: old, isSaving } = app.state;
  if (isSaving || (base && !old) || !isCurrent(app, base)) return; // with no view, it cannot be kept yet
  const go = () => {
    if (!isCurrent(app, base)) return;
    update(app, withTab(app.state, "sheet"));
    return putOnTable(app, view);
  };
  if (old && old.summary.id === view?.summary.id) return go();
  if (!(await shelve(app))) return confirmFirst(app, say(app, "notKept"), say(app, "goOnAnyway"), go);
  const settling = go();
  if (settling && wasPlayed(old))
    showDone(app, say(app, "keptInHistory"), { label: say(app, "undo"), run: () => switchGame(app, old) });
  return settling;
}

/** @param {App} app @param {string[]} names Those at the seats from East on, and then those who sit out. */
export const planGame = (app, names) => update(app, { newGame: { names } });

/** @param {State} state */
export const seatCount = ({ table }) => table?.description.players ?? 4;

/** @param {App} app @returns {Promise<unknown>} */
export async function startGame(app) {
  await app.queues.rules;
  const { sheet, newGame, table } = app.state;
  if (sheet || !table) return;
  const [names, seats] = [newGame.names.map((typed) => typed.trim()), seatCount(app.state)];
  const body = {
    rules: ownRules(app.state),
    names: names.slice(0, seats),
    waiting: names.slice(seats).filter(Boolean),
    id: newId(),
    started: now(),
  };
  const view = await request(app, "POST sheet/start", body, () => startGame(app));
  return view && isCurrent(app, null) && putOnTable(app, view);
}

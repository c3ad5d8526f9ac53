// Every game that was played: the list, the totals by player, and looking at one.

/** @import { App, LookedAt, SheetView, State, Summary } from "./types.js" */

import { Refusal } from "../backend.js";
import { putOnTable, wasPlayed } from "./game.js";
import { withTab } from "./navigation.js";
import { isCurrent } from "./sheet.js";
import { call, confirmFirst, latest, show, showDone, showError, update } from "./store.js";
import { say } from "./words.js";

export const ALL_TIME = "all";

/**
 * Resolves as work on the history does. A browser that stores nothing is a refusal like any other.
 * @template T @param {Promise<T>} work
 */
export const orRefused = (work) =>
  work.catch(() => Promise.reject(new Refusal({ code: "no_history", isPassing: true })));

/**
 * The games, the latest first. The one on the table stands in for its stored copy.
 * @param {State} state @returns {Summary[]}
 */
export function allGames({ games, view }) {
  const stored = (games ?? []).filter(({ id }) => id !== view?.summary.id);
  const began = (/** @type {Summary} */ { started }) => (started ? Date.parse(started) : 0);
  return [...(wasPlayed(view) ? [view.summary] : []), ...stored].sort((a, b) => began(b) - began(a));
}

/**
 * The evening whose totals are on show, or `ALL_TIME`. At first it is the latest.
 * @param {State} state
 */
export function periodOf(state) {
  const evenings = allGames(state).flatMap(({ evening }) => evening ?? []);
  return [ALL_TIME, ...evenings].find((each) => each === state.period) ?? evenings[0] ?? ALL_TIME;
}

/**
 * Resolves to a game's sheet, or to undefined if there is no such game.
 * @param {App} app @param {string} id @returns {Promise<Record<string, any> | undefined>}
 */
export async function sheetOf(app, id) {
  const { view } = app.state;
  if (view?.summary.id === id) return view.sheet;
  const text = await orRefused(app.games.sheet(id));
  return text && JSON.parse(text);
}

/** @param {App} app @param {string | null} [period] */
export async function loadTotals(app, period = app.state.period) {
  show(app, { period });
  const [summaries, evening] = [allGames(app.state), periodOf(app.state)];
  if (!summaries.length) return show(app, { periodTotals: null });
  const body = { summaries, evening: evening === ALL_TIME ? null : evening };
  const outcome = await latest(app, "totals", (signal) => call(app, "POST history", body, { signal }));
  if (!outcome) return;
  const failures = { ...app.state.failures, games: outcome.failure };
  show(app, { periodTotals: outcome.reply?.tables ?? null, failures });
}

/**
 * Lists the games at once, and then has their totals added up.
 * @param {App} app
 */
export async function loadHistory(app) {
  const outcome = await latest(app, "games", () => orRefused(app.games.summaries()));
  if (!outcome) return;
  const failures = { ...app.state.failures, games: outcome.failure };
  show(app, { games: outcome.reply ?? [], periodTotals: null, failures });
  if (!outcome.failure) await loadTotals(app);
}

/**
 * Fetches the game that is being looked at.
 * @param {App} app
 */
export async function loadLookedAt(app) {
  const { lookedAt } = app.state;
  if (!lookedAt) return;
  const outcome = await latest(app, "lookedAt", async (signal) => {
    const source = "link" in lookedAt ? lookedAt : { sheet: await sheetOf(app, lookedAt.id) };
    if (!Object.values(source)[0]) throw new Refusal({ code: "game_gone" });
    return call(app, "POST sheet/open", source, { signal });
  });
  if (!outcome) return;
  show(app, { lookedAtView: outcome.reply, failures: { ...app.state.failures, lookedAt: outcome.failure } });
}

/**
 * Shows a game's results, and leaves the game on the table as it is.
 * @param {App} app @param {LookedAt} lookedAt
 */
export function lookAt(app, lookedAt) {
  const failures = { ...app.state.failures, lookedAt: null };
  const screen = { ...withTab(app.state, "game"), dialog: null, entry: null, notice: null };
  update(app, { lookedAt, lookedAtView: null, failures, ...screen });
  return loadLookedAt(app);
}

/** @param {App} app @param {SheetView} view */
export function deleteGame(app, view) {
  const run = async () => {
    const { sheet, view: onTable } = app.state;
    try {
      await orRefused(app.games.delete(view.summary.id));
    } catch (error) {
      return showError(app, error, run);
    }
    const settling =
      onTable?.summary.id === view.summary.id && isCurrent(app, sheet) && putOnTable(app, null);
    const tabs = app.state.tabs.filter((tab) => tab !== "game");
    update(app, { ...withTab({ ...app.state, tabs }, "history"), dialog: null, lookedAt: null });
    showDone(app, say(app, "gameDeleted"));
    return Promise.all([settling, loadHistory(app)]);
  };
  confirmFirst(app, say(app, "deleteGameHelp"), say(app, "deleteGame"), run);
}

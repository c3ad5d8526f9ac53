// Games as files: exporting them, and taking in those of a backup, of a link or of an earlier release.

/** @import { App, ExportedGames, ImportedGame, SheetView } from "./types.js" */

import { Refusal } from "../backend.js";
import { shelve, switchGame } from "./game.js";
import { allGames, loadHistory, lookAt, orRefused, sheetOf } from "./history.js";
import { withTab } from "./navigation.js";
import { call, latest, showDone, showError, update } from "./store.js";
import { say } from "./words.js";

const MAX_FILE_MB = 32;

/**
 * Resolves to a file of these games, or of all; to nothing if it could not be made.
 * @param {App} app @param {"backup" | "csv"} format @param {Record<string, any>[]} [some] Their sheets.
 * @returns {Promise<ExportedGames | null | undefined>}
 */
export async function exportGames(app, format, some) {
  const outcome = await latest(app, "export", async (signal) => {
    const games = some ? [] : allGames({ ...app.state, games: await orRefused(app.games.summaries()) });
    const sheets = some ?? (await Promise.all(games.toReversed().map(({ id }) => sheetOf(app, id))));
    return call(app, "POST history/export", { sheets, format }, { signal });
  });
  if (outcome?.failure) showError(app, outcome.failure);
  return outcome?.reply;
}

/**
 * Whether a sheet holds all that another does, as a game does that was played further.
 * @param {Record<string, any>} sheet @param {Record<string, any>} other
 */
function continues(sheet, other) {
  const gist = (/** @type {Record<string, any>} */ { rules, names, entries }) =>
    JSON.stringify([rules, names, entries.slice(0, other.entries.length)]);
  return gist(sheet) === gist(other);
}

/**
 * Resolves to a game as it is to be held. Of two versions of one game the longer stays, or both if they disagree.
 * @param {App} app @param {ImportedGame} game @returns {Promise<ImportedGame & { isNew: boolean }>}
 */
async function merged(app, { sheet, summary }) {
  const held = await sheetOf(app, summary.id);
  if (held && continues(held, sheet)) return { sheet: held, summary, isNew: false };
  if (!held || continues(sheet, held)) return { sheet, summary, isNew: true };
  const id = `${summary.id}+`;
  return merged(app, { sheet: { ...sheet, id }, summary: { ...summary, id } });
}

/**
 * Resolves to the games in a file's text, once all are in the history.
 * @param {App} app @param {string} text
 */
async function store(app, text) {
  /** @type {{ games: ImportedGame[] }} */
  const reply = await call(app, "POST history/import", { text });
  const games = await Promise.all(reply.games.map((game) => merged(app, game)));
  const fresh = games.filter(({ isNew }) => isNew);
  await orRefused(
    app.games.put(fresh.map(({ summary, sheet }) => ({ summary, sheet: JSON.stringify(sheet) }))),
  );
  return games;
}

/**
 * Adds a file's games to the history. A single game goes on the table too.
 * @param {App} app @param {string} text @returns {Promise<unknown>}
 */
export async function importGames(app, text) {
  if (app.state.sheet && !app.state.view) return; // it could not be compared with them
  await shelve(app);
  const outcome = await latest(app, "import", async () => {
    const games = await store(app, text);
    const isOnTable = (/** @type {ImportedGame} */ { summary }) => summary.id === app.state.view?.summary.id;
    const opened = games.length === 1 ? games[0] : games.find((game) => game.isNew && isOnTable(game));
    return { games, view: opened && (await call(app, "POST sheet/open", { sheet: opened.sheet })) };
  });
  if (!outcome) return;
  if (outcome.failure) return showError(app, outcome.failure, () => importGames(app, text));
  const { games, view } = outcome.reply;
  if (view) await switchGame(app, view);
  if (games.length === 1) return;
  update(app, withTab(app.state, "history"));
  showDone(
    app,
    say(app, "gamesImported", { n: games.filter(({ isNew }) => isNew).length, all: games.length }),
  );
  return loadHistory(app);
}

/** @param {App} app @param {Blob} file @param {(file: Blob) => Promise<string>} readText */
export async function importFile(app, file, readText) {
  if (file.size <= MAX_FILE_MB * 1e6) return importGames(app, await readText(file));
  showError(app, new Refusal({ code: "file_too_large", limit: MAX_FILE_MB }));
}

/**
 * Moves the one previous game that release 0.2.0 kept into the history. Until that works, it stays where it is.
 * @param {App} app
 */
export async function adoptPreviousGame(app) {
  const { previousSheet } = app.state;
  const outcome = previousSheet && (await latest(app, "previous", () => store(app, previousSheet)));
  if (outcome && outcome.reply) update(app, { previousSheet: null });
}

/** Adds a link's game to the history. @param {App} app @param {SheetView} view @returns {Promise<unknown>} */
export async function keepLinked(app, view) {
  const text = JSON.stringify(view.sheet);
  const isOnTable = view.summary.id === app.state.view?.summary.id;
  if (isOnTable) return importGames(app, text);
  const outcome = await latest(app, "import", () => store(app, text));
  if (outcome?.failure) return showError(app, outcome.failure, () => keepLinked(app, view));
  if (!outcome) return;
  await lookAt(app, { id: outcome.reply[0].summary.id });
  showDone(app, say(app, "keptInHistory"));
}

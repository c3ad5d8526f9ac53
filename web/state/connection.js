// The server's key, and fetching everything that the page shows.

/** @import { App } from "./types.js" */

import { Refusal } from "../backend.js";
import { adoptPreviousGame } from "./backup.js";
import { loadPhoto } from "./draft.js";
import { loadHistory, loadLookedAt } from "./history.js";
import { currentTab } from "./navigation.js";
import { readAgain } from "./reading.js";
import { settleAll } from "./settling.js";
import { loadSheet } from "./sheet.js";
import { call, latest, prefer, show, update } from "./store.js";
import { loadTilesets } from "./teaching.js";
import { say } from "./words.js";

/**
 * What a key, or a link with one, may mean: a link should encode it, but one written by hand does not.
 * @param {string} text
 */
export function keysIn(text) {
  const written = text.replace(/^.*?#key=/s, "").replace(/[^!-~]/g, "");
  const decoded = written.replace(/%([2-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return [...new Set([decoded, written])].filter((key) => /^[!-~]+$/.test(key));
}

/**
 * An offered key replaces the stored one only if it works.
 * @param {App} app
 */
async function tryOfferedKeys(app) {
  const { offeredKeys } = app.state;
  if (!offeredKeys.length) return;
  if (!app.state.preferences.key) prefer(app, { key: offeredKeys[0] }); // nothing to lose, and a reload keeps it
  for (const key of offeredKeys) {
    try {
      await call(app, "GET tiles", undefined, { key });
      prefer(app, { key });
      return update(app, { offeredKeys: [], needsKey: false });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "key_required") throw error;
    }
  }
  const hasOwn = !app.state.needsKey && !offeredKeys.includes(app.state.preferences.key ?? "");
  update(app, { offeredKeys: [], notice: { message: say(app, hasOwn ? "oldKeyKept" : "wrongKey") } });
}

/** @param {App} app */
async function loadCatalogue(app) {
  show(app, { failures: { ...app.state.failures, catalogue: null } });
  const outcome = await latest(app, "catalogue", async (signal) => {
    await tryOfferedKeys(app);
    const [{ rules }, { tiles }] = await Promise.all(
      ["GET rules", "GET tiles"].map((route) => call(app, route, undefined, { signal })),
    );
    const names = tiles.map((/** @type {{ tile: string, name: string }} */ { tile, name }) => [tile, name]);
    return { rules, names: Object.fromEntries(names) };
  });
  if (!outcome) return;
  const failures = { ...app.state.failures, catalogue: outcome.failure };
  show(app, outcome.failure ? { failures } : { failures, catalogue: outcome.reply, needsKey: false });
}

/**
 * Fetches what only the tab on show needs.
 * @param {App} app
 */
export function loadTab(app) {
  /** @type {Record<string, (app: App) => Promise<unknown>>} */
  const loaders = { teach: loadTilesets, history: loadHistory, game: loadLookedAt };
  return loaders[currentTab(app.state)]?.(app);
}

/**
 * Fetches all that is on show: at the start, in a new language, and to try again.
 * @param {App} app
 */
export async function connect(app) {
  const isKeyInDoubt = app.state.offeredKeys.length > 0;
  const catalogue = loadCatalogue(app);
  if (isKeyInDoubt) await catalogue;
  const tab = loadTab(app);
  const isListed = currentTab(app.state) === "history";
  await Promise.all([catalogue, loadSheet(app), loadPhoto(app)]);
  await adoptPreviousGame(app);
  const { needsKey, reading } = app.state;
  const photo = !needsKey && reading?.failure?.code === "key_required" && readAgain(app);
  await Promise.all([settleAll(app), tab, photo, isListed && loadHistory(app)]);
}

/** @param {App} app @param {string} text A key, or a link with one. */
export function offerKey(app, text) {
  const offeredKeys = keysIn(text);
  update(app, { offeredKeys, notice: offeredKeys.length ? null : { message: say(app, "wrongKey") } });
  return connect(app);
}

/** @param {App} app @param {string} language */
export function chooseLanguage(app, language) {
  prefer(app, { language });
  const { draft, reading } = app.state;
  update(app, { notice: null, draft: draft && { ...draft, dropped: [] } });
  return Promise.all([connect(app), reading?.failure && readAgain(app)]);
}

// The learnt tile sets: listing, importing and removing them, and changing their faces.

/** @import { App } from "./types.js" */

import { Refusal } from "../backend.js";
import { call, caller, confirmFirst, latest, prefer, show, showDone, showError, update } from "./store.js";
import { say } from "./words.js";

/** In place of a set's name: whichever set the photo resembles. */
export const AUTO = "auto";
/** The label of a thing that is no tile. */
export const NO_TILE = "none";

/** @param {string} name */
export const pathOf = (name) => `tilesets/${encodeURIComponent(name)}`;

/**
 * Fetches the sets, and the faces of one: that named, or the one on show, or the first.
 * @param {App} app @param {string} [name]
 */
export async function loadSets(app, name = app.state.learntFaces?.name) {
  show(app, { failures: { ...app.state.failures, tilesets: null } });
  const outcome = await latest(app, "tilesets", (signal) => call(app, "GET tilesets", undefined, { signal }));
  if (!outcome) return;
  const failures = { ...app.state.failures, tilesets: outcome.failure };
  show(app, { tilesets: outcome.reply ?? app.state.tilesets, failures });
  const sound = app.state.tilesets?.tilesets.filter(({ damaged }) => !damaged) ?? [];
  const shown = sound.find((each) => each.name === name) ?? sound[0];
  if (!shown) return show(app, { learntFaces: null });
  const route = `GET ${pathOf(shown.name)}/faces`;
  const faces = await latest(app, "tilesets", (signal) => call(app, route, undefined, { signal }));
  // A server shows its pictures only to those who may change them.
  if (faces) show(app, { learntFaces: faces.reply && { name: shown.name, faces: faces.reply.faces } });
}

/** @param {App} app @param {string} name */
export async function deleteSet(app, name) {
  await call(app, `DELETE ${pathOf(name)}`);
  if (app.state.preferences.tileset === name) prefer(app, { tileset: AUTO });
}

/**
 * A set goes with its last face.
 * @param {App} app @param {string} name @param {{ relabel?: Record<string, string>, remove?: string[] }} changes
 */
export async function changeFaces(app, name, changes) {
  try {
    const { faces, can_restore } = await call(app, `POST ${pathOf(name)}/faces`, changes);
    if (!faces && !can_restore) await deleteSet(app, name);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unknown_tileset")) throw error;
  }
  if (app.state.tilesets) await loadSets(app);
}

/**
 * Makes a change, and then shows the sets as they are, with what went wrong or right.
 * @param {App} app @param {() => Promise<unknown>} work @returns {Promise<void>}
 */
async function changing(app, work) {
  update(app, { dialog: null, notice: null });
  try {
    await work();
  } catch (error) {
    showError(app, error, () => changing(app, work));
  }
  await loadSets(app);
}

/** @param {App} app @param {string} id @param {string | null} tile Null removes the face. */
export function relabelFace(app, id, tile) {
  const { name } = app.state.learntFaces ?? {};
  const changes = tile ? { relabel: { [id]: tile } } : { remove: [id] };
  return name && changing(app, () => changeFaces(app, name, changes));
}

/** @param {App} app @param {string} name */
export function removeTileset(app, name) {
  const remove = () => changing(app, () => deleteSet(app, name));
  confirmFirst(app, say(app, "removeSet", { name }), say(app, "remove"), remove);
}

/** @param {App} app @param {string} name */
export const restoreTileset = (app, name) =>
  changing(app, async () => {
    await call(app, `POST ${pathOf(name)}/restore`, {});
    showDone(app, say(app, "setRestored", { name }));
  });

/**
 * Reads photos with a set that has just been stored, among the others, and shows its faces.
 * @param {App} app @param {string} name
 */
export function welcome(app, name) {
  const others = app.state.tilesets?.tilesets.filter((each) => each.name !== name) ?? [];
  prefer(app, { tileset: others.length ? AUTO : name });
  show(app, { learntFaces: { name, faces: [] } });
}

/** @param {App} app @param {Blob} file @param {boolean} [replace] @returns {Promise<void>} */
export const importTileset = (app, file, replace = false) =>
  changing(app, async () => {
    try {
      const { name } = await app.backend.importTileset(file, { ...caller(app), replace });
      welcome(app, name);
      showDone(app, say(app, "setImported", { name }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "tileset_exists")) throw error;
      confirmFirst(app, say(app, "replaceSet"), say(app, "replace"), () => importTileset(app, file, true));
    }
  });

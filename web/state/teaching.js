// Teaching a tile set: a photo is checked, its labels are corrected, and only then is anything saved.

/** @import { App, Lesson, OpenLesson, State, Teaching } from "./types.js" */

import { withPhotoStore } from "./draft.js";
import { changeFaces, deleteSet, loadSets, pathOf, restoreTileset, welcome } from "./my-tiles.js";
import { pictureIn, prepared } from "./reading.js";
import { call, confirmFirst, latest, show, showDone, showError, update } from "./store.js";
import { language, say } from "./words.js";

/** The lesson's ids in the photo store. The second is there only if this browser cannot show the first. */
const [PHOTO, PREVIEW] = ["lesson", "lesson-preview"];
const SURE = 0.9; // the model's chance of a label that it guessed
const MOST_OF_A_SHEET = 0.7; // the share of a sheet's kinds, for a photo to be meant as that sheet

/**
 * Fetches all that "My tiles" shows.
 * @param {App} app
 */
export function loadTilesets(app) {
  const fetching = withPhotoStore(app, async () => {
    const photo = app.state.lesson && (await app.photos.get(PHOTO));
    if (photo) show(app, { lessonPhoto: { photo, picture: (await app.photos.get(PREVIEW)) ?? photo } });
  });
  return Promise.all([loadSets(app), fetching, askIfTaken(app)]);
}

/** @param {App} app @param {Partial<Teaching>} changes */
export function teach(app, changes) {
  const { teaching, tilesets } = app.state;
  const blank = { step: /** @type {const} */ ("name"), name: "", layout: tilesets?.sheets[0]?.name ?? null };
  update(app, { teaching: { ...(teaching ?? blank), ...changes }, notice: null });
}

/**
 * Only the core knows which spellings are one name.
 * @param {App} app
 */
async function askIfTaken(app) {
  const { name, step } = app.state.teaching ?? {};
  if (!name || step !== "check") return;
  const outcome = await latest(app, "taken", (signal) =>
    call(app, `GET ${pathOf(name)}`, undefined, { signal }),
  );
  const { teaching } = app.state;
  if (outcome && teaching?.name === name) show(app, { teaching: { ...teaching, isTaken: !outcome.failure } });
}

/**
 * Goes to the labels of the open lesson, under the name that has been typed since, if any.
 * @param {App} app
 */
export function resumeLesson(app) {
  const { lesson, teaching } = app.state;
  if (!lesson) return;
  const name = teaching?.name || lesson.name;
  update(app, { lesson: { ...lesson, name } });
  teach(app, { step: "check", name, layout: lesson.layout, isTaken: undefined });
  return askIfTaken(app);
}

/** @param {App} app */
export function dropLesson(app) {
  update(app, { lesson: null, lessonPhoto: null, dialog: null });
  return withPhotoStore(app, () => Promise.all([PHOTO, PREVIEW].map((id) => app.photos.delete(id))));
}

/**
 * Where the labels are nearly those of a standard sheet: the kinds that it lacks, and those that come twice.
 * @param {State} state @param {Pick<OpenLesson, "labels" | "layout">} lesson
 */
export function gapsIn({ tilesets }, { labels, layout }) {
  const sheets = tilesets?.sheets.filter(({ name }) => !layout || name === layout) ?? [];
  const isMeant = (/** @type {string[]} */ kinds) =>
    kinds.filter((tile) => labels.includes(tile)).length >=
    MOST_OF_A_SHEET * Math.max(kinds.length, labels.length);
  const sheet = sheets
    .map(({ rows }) => rows.flat())
    .filter(isMeant)
    .sort((a, b) => Math.abs(a.length - labels.length) - Math.abs(b.length - labels.length))[0];
  return {
    missing: sheet?.filter((tile) => !labels.includes(tile)) ?? [],
    doubled: sheet?.filter((tile) => labels.indexOf(tile) !== labels.lastIndexOf(tile)) ?? [],
  };
}

/**
 * Why each face is worth a look, if it is.
 * @param {State} state @param {Omit<OpenLesson, "first">} lesson
 */
export function troublesIn(state, lesson) {
  const { check, labels, checked } = lesson;
  const { doubled } = gapsIn(state, lesson);
  const facesOf = (/** @type {boolean} */ areGuessed) =>
    check.warnings
      .filter(({ code }) => (code === "sheet_mismatch") === areGuessed)
      .flatMap(({ faces }) => faces);
  const [guessed, disputed] = [facesOf(true), facesOf(false)];
  return labels.map((tile, face) => {
    if (tile && doubled.includes(tile)) return "doubled";
    const isUnsure =
      disputed.includes(face) || (guessed.includes(face) && check.faces[face].confidence < SURE);
    return isUnsure && !checked.includes(face) ? "unsure" : null;
  });
}

/** @param {App} app @param {Blob} file @returns {Promise<void>} */
export async function checkPhoto(app, file) {
  const { name = "", layout = null } = app.state.teaching ?? {};
  teach(app, { isBusy: true });
  const outcome = await latest(app, "teaching", async (signal) => {
    const { photo, canShow } = await prepared(app, file);
    const fields = { rows: layout, preview: canShow ? null : true };
    const { preview, ...check } = await call(app, "POST lessons", fields, { photo, signal });
    return { photo, check, picture: canShow ? photo : pictureIn(preview) };
  });
  if (!outcome) return;
  teach(app, { isBusy: false });
  if (outcome.failure) return showError(app, outcome.failure, () => checkPhoto(app, file));
  const { photo, check, picture } = outcome.reply;
  const labels = check.faces.map((/** @type {{ tile: string }} */ { tile }) => tile);
  const lesson = { name, layout, check, labels, checked: [], language: language(app) };
  const first = troublesIn(app.state, lesson).flatMap((trouble, face) => (trouble ? [face] : []));
  first.sort((a, b) => labels[a].localeCompare(labels[b]));
  withPhotoStore(app, async () => {
    await (picture === photo ? app.photos.delete(PREVIEW) : app.photos.put(PREVIEW, picture));
    await app.photos.put(PHOTO, photo);
  });
  update(app, { lesson: { ...lesson, first }, lessonPhoto: { photo, picture } });
  await resumeLesson(app);
}

/** @param {App} app @param {number} face @param {string | null} tile Null leaves the face out. */
export function label(app, face, tile) {
  const { lesson } = app.state;
  if (!lesson) return;
  const labels = lesson.labels.map((old, place) => (place === face ? tile : old));
  update(app, { dialog: null, lesson: { ...lesson, labels, checked: [...lesson.checked, face] } });
}

/**
 * The core cannot be stopped halfway, so what it stored after Back is taken out again.
 * @param {App} app @param {"add" | "replace" | null} how @param {Lesson} stored
 */
async function cancel(app, how, { tileset: { name }, faces }) {
  if (how === "replace") await call(app, `POST ${pathOf(name)}/restore`, {});
  else if (how === "add") await changeFaces(app, name, { remove: faces.map(({ id }) => String(id)) });
  else await deleteSet(app, name);
}

/**
 * @param {App} app @param {"add" | "replace" | null} how What to do with a set of that name.
 * @returns {Promise<void>}
 */
export async function saveLesson(app, how) {
  const { teaching, lesson, lessonPhoto } = app.state;
  if (!teaching || teaching.isBusy || !lesson || !lessonPhoto) return;
  const faces = lesson.check.faces
    .map((face, place) => ({ ...face, tile: lesson.labels[place] }))
    .filter(({ tile }) => tile);
  update(app, { dialog: null });
  teach(app, { isBusy: true });
  const fields = { faces, ...(how && { [how]: true }) };
  const outcome = await latest(app, "teaching", (signal) => {
    // In turn, so that a lesson that is saved again waits until the cancelled one is taken out.
    const saving = app.queues.tiles.then(async () => {
      const stored = await call(app, `POST ${pathOf(teaching.name)}`, fields, { photo: lessonPhoto.photo });
      if (signal.aborted) await cancel(app, how, stored).catch((error) => showError(app, error));
      return stored;
    });
    app.queues.tiles = saving.catch(() => {});
    return saving;
  });
  if (outcome?.failure) {
    teach(app, { isBusy: false, ...(outcome.failure.code === "tileset_exists" && { isTaken: true }) });
    showError(app, outcome.failure, () => saveLesson(app, how));
  } else if (outcome) {
    const { name, tiles } = outcome.reply.tileset;
    const back = { label: say(app, "undo"), run: () => restoreTileset(app, name) };
    update(app, { teaching: null });
    dropLesson(app);
    welcome(app, name);
    showDone(app, say(app, "learnt", { name, n: tiles.length }), how === "replace" ? back : undefined);
  }
  await loadSets(app);
}

/** @param {App} app */
export function replaceSet(app) {
  const question = say(app, "askToReplace", { name: app.state.teaching?.name });
  confirmFirst(app, question, say(app, "replace"), () => saveLesson(app, "replace"));
}

// Reading a photo into the open hand.

/** @import { Answers, App, Box, OtherReading, Place, Reading, Recognition, Tiles } from "./types.js" */

import { answersAbout, newDraft, open, revise, withChecked, withPhotoStore } from "./draft.js";
import * as hands from "./hand.js";
import { withTab } from "./navigation.js";
import { amend, settle, tableRules } from "./settling.js";
import { call, latest, newId, prefer, supersede, update } from "./store.js";
import { language } from "./words.js";

/** Doubts that come back with each score, or as a question, for as long as they hold. */
const RAISED_BY_SCORING = ["hidden_kong", "chow_source", "indicator_copies"];

/** @param {App} app */
export function photoFields({ state }) {
  const rules = tableRules(state, state.draft?.place ? state.draft : null);
  const { tileset } = state.preferences;
  return { ...(rules && { rules }), ...(tileset && { tileset }) };
}

/** @param {App} app @param {Blob} file */
export async function prepared(app, file) {
  const photo = app.backend.prepare ? await app.backend.prepare(file) : file;
  return { photo: photo ?? file, canShow: photo !== null };
}

/**
 * The picture in a reply's `data:` URL.
 * @param {string} url
 */
export const pictureIn = (url) =>
  new Blob([Uint8Array.from(atob(url.split(",")[1]), (byte) => byte.charCodeAt(0))], { type: "image/jpeg" });

/** @param {App} app @param {string} id @param {Recognition} reply @returns {Tiles} */
function tilesIn(app, id, { hand, image, faces, review, offered, preview, other_tiles, other_readings }) {
  return {
    hand: hands.fromJson(hand, faces),
    grouped: null,
    photo: {
      id,
      image,
      faces,
      gone: other_tiles,
      offered: { ...offered },
      language: language(app),
      isPreview: Boolean(preview),
    },
    doubts: review.filter(({ code }) => !RAISED_BY_SCORING.includes(code)),
    otherReadings: other_readings,
  };
}

/** What a photo answers besides its tiles. @param {number | null | undefined} norths @returns {Answers} */
const seen = (norths) => (norths ? { norths: String(norths) } : {});

/**
 * Takes a runner-up in place of the photo's reading. Doubts about other faces stay.
 * @param {App} app @param {OtherReading} reading
 */
export function takeReading(app, { hand, places, changes, norths }) {
  const { draft } = app.state;
  if (!draft?.photo) return;
  const faces = draft.photo.faces.map((face, at) => ({
    ...face,
    group: "ignored",
    ...places.find((place) => place.face === at),
  }));
  const changed = changes.map(({ face }) => face);
  const notTiles = changes.filter(({ change }) => change === "no_tile").map(({ face }) => face);
  const { norths: _, ...answers } = answersAbout(draft.answers, false);
  return revise(app, {
    hand: hands.fromJson(hand, faces),
    grouped: null,
    photo: withChecked({ ...draft.photo, notTiles: [...(draft.photo.notTiles ?? []), ...notTiles] }, changed),
    doubts: draft.doubts.filter((doubt) => !doubt.faces.some((face) => changed.includes(face))),
    otherReadings: [],
    answers: { ...answers, ...seen(norths) },
  });
}

/**
 * Opens a photo that has been read. A new photo of a hand that has its place on the sheet keeps that place.
 * @param {App} app @param {Blob} photo @param {Recognition} reply @param {Place | null} [place]
 */
export function openPhoto(app, photo, reply, place = app.state.draft?.place ?? null) {
  const [id, picture] = [newId(), reply.preview ? pictureIn(reply.preview) : photo];
  const kept = place?.replace ? answersAbout(app.state.draft?.answers ?? {}, false) : {};
  const answers = { ...kept, ...seen(reply.situation?.norths) };
  withPhotoStore(app, () => app.photos.put(id, picture));
  const read = newDraft({ ...tilesIn(app, id, reply), place, answers, isChanged: true });
  const draft = { ...read, isAsRead: !place && !reply.preview };
  return open(app, draft, { photos: { [id]: picture } });
}

/**
 * @param {App} app @param {Blob} file @param {Box | null} region
 * @returns {Promise<[Blob, Recognition] | null>}
 */
async function recognize(app, file, region) {
  /** @type {Reading} */
  let reading = { file, picture: null, region, failure: null };
  update(app, { reading, dialog: null, notice: null, ...withTab(app.state, "hand") });
  const outcome = await latest(app, "reading", async (signal) => {
    const { photo, canShow } = region ? { photo: file, canShow: true } : await prepared(app, file);
    signal.throwIfAborted();
    reading = { ...reading, picture: canShow ? photo : null };
    update(app, { reading });
    const fields = { ...photoFields(app), region, preview: canShow ? null : true };
    return /** @type {[Blob, Recognition]} */ ([
      photo,
      await call(app, "POST recognize", fields, { photo, signal }),
    ]);
  });
  if (outcome?.failure?.code === "unknown_tileset") prefer(app, { tileset: null });
  if (outcome) update(app, { reading: outcome.failure && { ...reading, failure: outcome.failure } });
  return outcome?.reply ?? null;
}

/** @param {App} app @param {Blob} file */
export async function readPhoto(app, file) {
  const read = await recognize(app, file, null);
  if (read) await openPhoto(app, ...read);
}

/**
 * Reads the open hand's photo again, looking only there. Undoing it restores the tiles as they were.
 * @param {App} app @param {Box} region In the pixels of the stored photo.
 */
export async function readRegion(app, region) {
  const { id } = app.state.draft?.photo ?? {};
  const read = id && (await recognize(app, app.state.photos[id], region));
  const { draft } = app.state;
  if (!read || draft?.photo?.id !== id) return;
  await revise(app, { ...tilesIn(app, id, read[1]), answers: answersAbout(draft.answers, false) });
}

/**
 * Reads the open hand's photo again under rules that were just chosen, since they say how many tiles make a hand.
 * One that the player has worked on is left as it is.
 * @param {App} app
 */
export async function readUnderRules(app) {
  const { draft, photos } = app.state;
  const [photo, rules] = [draft?.photo, tableRules(app.state, null)];
  if (!draft?.isAsRead || draft.rules || !photo || !photos[photo.id] || !rules) return;
  const outcome = await latest(app, "reading", (signal) =>
    call(app, "POST recognize", photoFields(app), { photo: photos[photo.id], signal }),
  );
  if (!outcome?.reply || !app.state.draft?.isAsRead || app.state.draft.id !== draft.id) return;
  const tiles = tilesIn(app, photo.id, outcome.reply);
  amend(app, "draft", { ...tiles, answers: seen(outcome.reply.situation?.norths), reply: null });
  await settle(app, "draft");
}

/** @param {App} app */
export function readAgain(app) {
  const { reading } = app.state;
  return reading && (reading.region ? readRegion(app, reading.region) : readPhoto(app, reading.file));
}

/** @param {App} app */
export function cancelReading(app) {
  supersede(app, "reading");
  update(app, { reading: null });
}

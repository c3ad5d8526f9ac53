// Remembering the faces that the player has corrected or confirmed, in the table's own tile set.

/** @import { App, Box, Draft, Item, Photo, Remembered, State, Taught } from "./types.js" */

import { Refusal } from "../backend.js";
import { acceptTiles, addTile, removeTile } from "./draft.js";
import { fromJson, tilesOf } from "./hand.js";
import { AUTO, changeFaces, NO_TILE, pathOf } from "./my-tiles.js";
import { amend } from "./settling.js";
import { call, prefer, show, update } from "./store.js";
import { shownHand } from "./verdict.js";
import { explain } from "./words.js";

const MOST_HANDS = 200; // whose lessons can still be corrected
const PREVIEW_SIDE = 1600; // pixels: the core's copy of a photo that this browser cannot show

/**
 * Whether hands teach the set. Null on a served page, until the player has said.
 * @param {App} app
 */
export const remembers = ({ state, backend }) =>
  state.preferences.remembers ?? (backend.isOnDevice ? true : null);

/**
 * The hand's faces, for the core. Those that the player has not looked at are `ignored`, and teach nothing.
 * @param {Draft} draft
 */
function labelsOf(draft) {
  if (!draft.photo) return [];
  const { faces, checked = [], notTiles = [], image, isPreview } = draft.photo;
  const scale = isPreview ? Math.min(1, PREVIEW_SIDE / Math.max(image.width, image.height)) : 1;
  /** @param {number} face @param {string} tile @param {boolean} isKnown */
  const label = (face, tile, isKnown) => ({
    tile,
    box: faces[face].box.map((edge) => Math.round(edge * scale)),
    angle: faces[face].angle,
    ...(!isKnown && { group: "ignored" }),
  });
  const { items } = shownHand(draft);
  const held = items.flatMap(({ tile, face, meld }) => {
    if (face === null) return [];
    const isChecked = checked.includes(face);
    const liesFaceDown = faces[face].tile === "back" && (meld || !isChecked);
    return liesFaceDown ? [] : [label(face, tile, isChecked || tile !== faces[face].tile)];
  });
  const things = [...new Set(notTiles)].filter((face) => !items.some((it) => it.face === face));
  const labels = [...held, ...things.map((face) => label(face, NO_TILE, true))];
  return labels.some(({ group }) => !group) ? labels : [];
}

/** @param {State} state @param {string} hand */
const taughtBy = ({ taught }, hand) => taught.find((each) => each.hand === hand);

/** @param {Draft} draft */
const sentOf = (draft) => JSON.stringify(labelsOf(draft).filter(({ group }) => !group));

/**
 * Whether the hand would teach anything other than what it has taught.
 * @param {State} state @param {Draft} draft
 */
export const hasNews = (state, draft) =>
  Boolean(draft.photo) && sentOf(draft) !== (taughtBy(state, draft.id)?.sent ?? "[]");

/** @param {App} app @param {string} hand @param {Taught | null} lesson */
function note(app, hand, lesson) {
  const others = app.state.taught.filter((each) => each.hand !== hand);
  update(app, { taught: [...(lesson ? [lesson] : []), ...others].slice(0, MOST_HANDS) });
}

/** @param {App} app @param {Remembered | null} remembered */
export const tell = (app, remembered) => show(app, { remembered });

/**
 * Lessons take turns, and no tap waits for one.
 * @param {App} app @param {() => Promise<unknown>} work
 */
function inTurn(app, work) {
  const failed = (/** @type {unknown} */ error) => {
    const message = explain(app, error);
    const code = error instanceof Refusal && error.code;
    if (code === "write_forbidden") prefer(app, { remembers: false });
    const run = code === "write_forbidden" ? undefined : () => inTurn(app, work);
    tell(app, { status: "failed", tiles: [], message, run });
  };
  app.queues.tiles = app.queues.tiles.then(work).catch(failed);
  return app.queues.tiles;
}

/** @param {App} app @param {string} hand */
async function forget(app, hand) {
  const before = taughtBy(app.state, hand);
  if (before?.faces.length) await changeFaces(app, before.name, { remove: before.faces.map(({ id }) => id) });
}

/** @param {App} app @param {Draft} draft @param {Blob} photo */
async function teach(app, draft, photo) {
  if (!hasNews(app.state, draft)) return;
  const [hand, sent, labels] = [draft.id, sentOf(draft), labelsOf(draft)];
  const before = taughtBy(app.state, hand);
  if (!labels.length) return forget(app, hand).then(() => note(app, hand, null));
  const name = before?.faces.length ? before.name : AUTO;
  const fields = { faces: labels, create: true, forget: before?.faces.map(({ id }) => id) };
  /** @type {import("./replies.js").Lesson} */
  const lesson = await call(app, `POST ${pathOf(name)}/corrections`, fields, { photo });
  const faces = lesson.faces.map(({ id, tile }) => ({ id: String(id), tile }));
  note(app, hand, { hand, name: lesson.tileset.name, faces, sent });
  if (!faces.length) return;
  if (app.state.preferences.tileset !== lesson.tileset.name) prefer(app, { tileset: AUTO });
  // What is undone stays noted as sent, so that recording the hand does not teach it again.
  const undo = () => forget(app, hand).then(() => note(app, hand, { hand, name, faces: [], sent }));
  tell(app, { status: "done", tiles: faces.map(({ tile }) => tile), run: () => inTurn(app, undo) });
}

/** The tiles of `some` that `others` lacks. @param {string[]} some @param {string[]} others */
const without = (some, others) =>
  some.filter((tile, at) => {
    const count = (/** @type {string[]} */ tiles) => tiles.filter((other) => other === tile).length;
    return count(some.slice(0, at + 1)) > count(others);
  });

/**
 * A recorded hand has no photo left. Where one kind plainly became another, its faces follow. Any other
 * face whose kind was changed is dropped, since it may be the wrong one.
 * @param {App} app @param {Draft} draft @param {string} entry The hand as it was recorded, as JSON.
 */
async function correct(app, draft, entry) {
  const { id, hand } = JSON.parse(entry);
  const before = taughtBy(app.state, id);
  if (!before || !hand || id === draft.id) return;
  const [was, now] = [fromJson(hand), shownHand(draft)].map(({ items }) => tilesOf(items));
  const [gone, come] = [without(was, now), without(now, was)];
  const isRenamed = new Set(gone).size === 1 && new Set(come).size === 1 && gone.length === come.length;
  const renamed = isRenamed && !draft.photo && !now.includes(gone[0]) ? come[0] : null;
  const wrong = before.faces.filter(({ tile }) => gone.includes(tile));
  if (wrong.length) {
    const ids = wrong.map((face) => face.id);
    const changes = renamed
      ? { relabel: Object.fromEntries(ids.map((each) => [each, renamed])) }
      : { remove: ids };
    await changeFaces(app, before.name, changes);
    tell(app, { status: "corrected", tiles: wrong.map(({ tile }) => tile) });
  }
  const faces = before.faces.flatMap((face) =>
    wrong.includes(face) ? (renamed ? [{ ...face, tile: renamed }] : []) : [face],
  );
  note(app, id, null);
  if (!draft.photo) note(app, draft.id, { ...before, hand: draft.id, faces });
}

/**
 * Learns from a hand that the player has confirmed or recorded.
 * @param {App} app @param {Draft} draft @param {Blob | undefined} photo
 */
export function remember(app, draft, photo) {
  if (!photo || remembers(app) === false || !hasNews(app.state, draft)) return;
  const run = () => inTurn(app, () => teach(app, draft, photo));
  if (remembers(app)) return run();
  const agree = () => {
    prefer(app, { remembers: true });
    return run();
  };
  return tell(app, { status: "asking", tiles: [], run: agree });
}

/**
 * The same for a hand that has just been saved on the sheet, perhaps in place of one that taught before.
 * @param {App} app @param {Draft} draft @param {Blob | undefined} photo
 */
export function rememberRecorded(app, draft, photo) {
  const { place } = draft;
  return Promise.all([
    place?.replace && inTurn(app, () => correct(app, draft, place.entry)),
    remember(app, draft, photo),
  ]);
}

/** @param {App} app @param {(photo: Photo) => Partial<Photo>} change */
function changePhoto(app, change) {
  const photo = app.state.draft?.photo;
  if (photo) amend(app, "draft", { photo: { ...photo, ...change(photo) } });
}

/** @param {App} app @param {number[]} faces */
const noteNoTiles = (app, faces) =>
  changePhoto(app, ({ notTiles = [] }) => ({ notTiles: [...notTiles, ...faces] }));

/**
 * The player has looked, and the tiles on show are those of the photo.
 * @param {App} app
 */
export function confirmTiles(app) {
  const { doubts = [], photo } = app.state.draft ?? {};
  // A face that the set took for no tile is doubted and left out, until the player agrees.
  const overruled = doubts.filter(({ code }) => code === "learnt_tile").flatMap(({ faces }) => faces);
  acceptTiles(app);
  noteNoTiles(
    app,
    overruled.filter((face) => photo?.faces[face].group === "ignored"),
  );
  const { draft, photos } = app.state;
  return draft?.photo ? remember(app, draft, photos[draft.photo.id]) : undefined;
}

/** @param {App} app @param {Item} it */
export function noTile(app, it) {
  const scoring = removeTile(app, it);
  if (it.face !== null) noteNoTiles(app, [it.face]);
  return scoring;
}

/** @param {Box} box */
const centreOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

/**
 * Where a missed face lies that was tapped here: it is like its nearest neighbour, and keeps that row's pitch.
 * @param {Photo} photo @param {number[]} point @returns {Box | null}
 */
export function missedAt({ faces, image }, point) {
  /** @param {number[]} from @param {number[]} to */
  const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
  const nearestTo = (/** @type {number[]} */ place) =>
    faces.map(({ box }) => box).sort((a, b) => distance(centreOf(a), place) - distance(centreOf(b), place));
  const [box] = nearestTo(point);
  if (!box) return null;
  const [centre, sides] = [centreOf(box), [box[2] - box[0], box[3] - box[1]]];
  const neighbour = centreOf(nearestTo(centre)[1] ?? box);
  const inRow = [-1, 2].map((steps) => centre.map((at, axis) => at + steps * (neighbour[axis] - at)));
  const middle = inRow.find((place) => distance(place, point) < Math.min(...sides) / 2) ?? point;
  const [left, top] = [image.width, image.height].map((most, axis) =>
    Math.round(Math.max(0, Math.min(most - sides[axis], middle[axis] - sides[axis] / 2))),
  );
  return [left, top, left + sides[0], top + sides[1]];
}

/** @param {App} app @param {Box} box @param {string} drawn */
export function addMissed(app, box, drawn) {
  const count = app.state.draft?.photo?.faces.length;
  if (count === undefined) return;
  const tile = drawn.replace(/^0/, "5");
  const face = { tile, box, angle: 0, confidence: 0, alternatives: [], group: "ignored", index: null };
  changePhoto(app, ({ faces }) => ({ faces: [...faces, face] }));
  return addTile(app, drawn, count);
}

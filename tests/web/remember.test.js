import assert from "node:assert/strict";
import { test } from "node:test";

import { createApp } from "../../web/state/app.js";
import { newDraft, renameTile, undoEdit } from "../../web/state/draft.js";
import { fromJson, toJson } from "../../web/state/hand.js";
import * as memory from "../../web/state/remember.js";

const PHOTO = new Blob(["photo"]);
const TILES = ["8p", "8p", "8p", "1m", "2m"];

/** A phone with an open photo of a row of tiles. Its back end notes what it is told about sets. */
function phone() {
  const told = [];
  const call = async (method, path, { body }) => {
    if (!path.startsWith("tilesets")) return new Promise(() => {}); // nothing here waits for a score
    const labelled = body?.faces?.filter(({ group }) => !group) ?? [];
    const faces = labelled.map(({ tile, box }) => ({ tile, id: `at ${box[0]}` }));
    told.push({ ...body, ...(body?.faces && { faces: faces.map(({ tile, id }) => `${tile} ${id}`) }) });
    return body?.faces ? { tileset: { name: "My table" }, faces } : { faces: 1 };
  };
  const storage = { getItem: () => null, setItem() {}, removeItem() {} };
  const app = createApp({ backend: { call, isOnDevice: true }, storage, photos: {}, languages: ["en"] });
  const faces = TILES.map((tile, index) => {
    return { tile, index, group: "concealed", angle: 0, box: [40 * index, 100, 40 * index + 38, 150] };
  });
  const hand = fromJson({ concealed: TILES, melds: [], bonus: [] }, faces);
  const photo = { id: "p", faces, image: { width: 400, height: 300 } };
  Object.assign(app.state, { draft: newDraft({ hand, photo }), photos: { p: PHOTO } });
  const rename = (place, tile) => void renameTile(app, app.state.draft.hand.items[place], tile);
  return { app, told, rename };
}

test("an unchecked guess and a change that was undone teach nothing", async () => {
  const { app, told, rename } = phone();
  rename(3, "4m");
  undoEdit(app);
  await memory.rememberRecorded(app, app.state.draft, PHOTO);
  assert.deepEqual(told, []);
});

test("a corrected face and a confirmed one are taught once, and again only if they change", async () => {
  const { app, told, rename } = phone();
  app.state.draft.doubts = [{ code: "unsure_tile", faces: [4] }];
  rename(3, "3m");
  await memory.confirmTiles(app);
  await memory.rememberRecorded(app, app.state.draft, PHOTO);
  assert.deepEqual(told, [{ faces: ["3m at 120", "2m at 160"], create: true }]);
  assert.equal(app.state.preferences.tileset, "auto");
  rename(3, "4m");
  await memory.confirmTiles(app);
  assert.deepEqual(told[1], {
    faces: ["4m at 120", "2m at 160"],
    create: true,
    forget: ["at 120", "at 160"],
  });
});

test("Undo takes a lesson back for good", async () => {
  const { app, told, rename } = phone();
  rename(3, "3m");
  await memory.confirmTiles(app);
  await app.state.remembered.run();
  await memory.rememberRecorded(app, app.state.draft, PHOTO);
  assert.deepEqual(told.slice(1), [{ remove: ["at 120"] }]);
});

for (const [tiles, expected] of [
  [["7p", "7p", "7p"], { relabel: { "at 0": "7p", "at 40": "7p", "at 80": "7p" } }],
  [["7p", "8p", "9p"], { remove: ["at 0", "at 40", "at 80"] }],
]) {
  test(`changing a recorded 999p to ${tiles} corrects what it taught`, async () => {
    const { app, told, rename } = phone();
    for (const place of [0, 1, 2]) rename(place, "9p");
    const { id, hand } = app.state.draft;
    await memory.rememberRecorded(app, app.state.draft, PHOTO);
    const place = { at: 0, replace: true, entry: JSON.stringify({ id, hand: toJson(hand) }) };
    const changed = fromJson({ concealed: [...tiles, "1m", "2m"], melds: [], bonus: [] });
    await memory.rememberRecorded(app, newDraft({ hand: changed, place }), undefined);
    assert.deepEqual(told.slice(1), [expected]);
  });
}

test("a missed face that is pointed at keeps to its row, and is taught", async () => {
  const { app, told } = phone();
  const box = memory.missedAt(app.state.draft.photo, [228, 135]);
  assert.deepEqual(box, [200, 100, 238, 150]);
  memory.addMissed(app, box, "3m");
  await memory.confirmTiles(app);
  assert.deepEqual(told[0].faces, ["3m at 200"]);
});

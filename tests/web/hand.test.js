// From tiles to a settled score.

import assert from "node:assert/strict";
import test from "node:test";

import { chooseLanguage, connect } from "../../web/state/connection.js";
import * as drafts from "../../web/state/draft.js";
import * as hands from "../../web/state/hand.js";
import { currentTab, depth, goBack, goTo, openDialog } from "../../web/state/navigation.js";
import { paidFor } from "../../web/state/paying.js";
import { readAgain, readPhoto, readRegion } from "../../web/state/reading.js";
import { chooseRules } from "../../web/state/rules.js";
import { amend, flipSet } from "../../web/state/settling.js";
import { record } from "../../web/state/sheet.js";
import {
  canRecord,
  firstQuestion,
  isSettled,
  mayBeCalled,
  openDoubts,
  scoreOf,
  shownHand,
  verdictOf,
} from "../../web/state/verdict.js";
import {
  give,
  itemOf,
  openFields,
  openGame,
  openPage,
  question,
  realPhoto,
  reloaded,
  repositoryFile,
  result,
  STRAIGHT,
  tapIn,
  totals,
  type,
} from "./harness.js";

const PHOTO = repositoryFile("examples/mahjong.jpg");
const shown = (app) => hands.toJson(shownHand(app.state.draft));

test("four alike in a photo are asked about, and with nothing claimed are a concealed kong", async (t) => {
  const photo = realPhoto(t, "coloured-card/coloured-card-007.jpg");
  if (!photo) return;
  const app = await openPage();
  await readPhoto(app, photo);
  drafts.acceptTiles(app);
  assert.equal(firstQuestion(app.state.draft).field, "claimed");
  assert.ok(question(app, "claimed").sets.some(({ tiles }) => String(tiles) === "6s,6s,6s,6s"));
  await give(app, { claimed: "none", winning_tile: "9p", seat_wind: "south", self_drawn: "true" });
  assert.deepEqual([result(app).wins, result(app).total], [true, 10]);
  assert.deepEqual(
    shown(app).melds.map(({ concealed }) => concealed),
    [true],
  );
});

test("a tapped-in hand is asked what a photo is asked", async () => {
  const app = await openPage();
  await tapIn(app, "777z 567m 123345p 22m");
  await give(app, { winning_tile: "2m", self_drawn: "true" });
  assert.deepEqual([firstQuestion(app.state.draft).field, result(app).total], ["claimed", 8]);
  assert.equal(verdictOf(app.state.draft).status, "mayWin");
  await give(app, { claimed: question(app, "claimed").sets.find(({ tiles }) => tiles[0] === "7z").value });
  assert.deepEqual([result(app).wins, result(app).total], [false, 5]);
  assert.deepEqual(shown(app).melds[0].tiles, ["7z", "7z", "7z"]);
  await drafts.addTile(app, "1f");
  assert.equal(question(app, "claimed").answer, "[777z]", "an answered question stays in view");

  await tapIn(app, "7777z 567m 123345p 22m");
  assert.ok(question(app, "claimed").sets.some(({ tiles }) => tiles.length === 4));
});

test("nothing is recorded while a question is open, and that question comes first", async (t) => {
  const photo = realPhoto(t, "hk-games/images/hk-games-004.jpg");
  if (!photo) return;
  const app = await openGame();
  await readPhoto(app, photo);
  drafts.acceptTiles(app);
  await give(app, { winner: "1", self_drawn: "true" });
  await record(app, "draft");
  assert.deepEqual(totals(app), [0, 0, 0, 0]);
  assert.equal(firstQuestion(app.state.draft).field, "claimed");
  const { lowest, highest } = verdictOf(app.state.draft);
  assert.ok(lowest < highest);
  while (openFields(app).length) {
    const { field, options } = firstQuestion(app.state.draft);
    await give(app, { [field]: options.find(({ possible }) => possible).value });
  }
  const { amounts } = app.state.draft.reply.row;
  await record(app, "draft");
  assert.deepEqual(totals(app), amounts);
});

test("a false win cannot be recorded over a doubt, even after a reload", async () => {
  let app = await openGame();
  await type(app, "[123m] 345p 456678s 1z +1z");
  amend(app, "draft", { doubts: [{ code: "tile_apart", faces: [], message: "Check." }] });
  await give(app, { winner: "0", discarder: "1" });
  app = await reloaded(app);
  await record(app, "draft");
  assert.deepEqual([app.state.view.rows, canRecord(app.state, app.state.draft)], [[], false]);
  drafts.acceptTiles(app);
  await record(app, "draft");
  assert.deepEqual(totals(app), [-30, 10, 10, 10]);
});

test("a chow from the wrong player is a doubt that the player can clear", async () => {
  const app = await openPage();
  await type(app, "[123p^] 456789p 777z 5s +5s");
  assert.deepEqual(
    openDoubts(app.state.draft).map(({ code }) => code),
    ["chow_source"],
  );
  await drafts.forgetSources(app);
  assert.deepEqual(openDoubts(app.state.draft), []);
});

test("hand, photo and answers survive a reload, and Back closes one thing at a time", async () => {
  const before = await openPage();
  await readPhoto(before, PHOTO);
  await drafts.addTile(before, "8f");
  await give(before, { seat_wind: "south", self_drawn: "true" });
  const app = await reloaded(before);
  assert.deepEqual([shown(app), result(app)], [shown(before), result(before)]);
  assert.equal(app.state.photos[app.state.draft.photo.id], PHOTO);

  goTo(app, "rules");
  goTo(app, "hand");
  openDialog(app, { kind: "add" });
  const steps = [];
  for (let left = depth(app.state); left > 0; left--) {
    assert.ok(goBack(app));
    steps.push(currentTab(app.state));
  }
  assert.deepEqual(steps, ["hand", "rules", "hand", "hand"]);
  assert.equal(goBack(app), false);
  assert.deepEqual(shown(await reloaded(app)), shown(before));
});

test("a hand that a new photo displaces can be brought back, and a failed photo displaces nothing", async () => {
  let app = await openPage();
  await type(app, STRAIGHT);
  await give(app, { seat_wind: "south", discarder: "west" });
  await readPhoto(app, new Blob(["%PDF-1.7 a menu"]));
  assert.equal(app.state.reading.failure.code, "not_an_image");
  app.backend.isDown = true;
  await readPhoto(app, PHOTO);
  assert.equal(result(app).total, 19);
  app.backend.isDown = false;
  await readAgain(app);
  assert.ok(app.state.draft.photo && app.state.notice.action);

  app = await reloaded(app);
  await drafts.bringBack(app, app.state.earlier[0].id);
  assert.deepEqual(result(app).payments, [-8, 43, -27, -8]);
  await drafts.bringBack(app, app.state.earlier[0].id);
  assert.equal(app.state.photos[app.state.draft.photo.id], PHOTO);
  for (let more = 0; more < 9; more++) await type(app, STRAIGHT);
  await app.queues.photos;
  assert.equal(app.photos.kept.size, 0, "a photo goes when its hand does");
});

test("a region is read again from the same photo, and can be undone", async () => {
  const app = await openPage();
  await readPhoto(app, PHOTO);
  const [whole, { image }] = [shown(app), app.state.draft.photo];
  const leftEdges = ({ hand, photo }) => hand.items.map(({ face }) => photo.faces[face].box[0]);
  assert.ok(leftEdges(app.state.draft).some((left) => left > image.width / 2));
  await readRegion(app, [0, 0, image.width / 2, image.height]);
  assert.ok(leftEdges(app.state.draft).every((left) => left < image.width / 2));
  await drafts.undoEdit(app);
  assert.deepEqual(shown(app), whole);
});

test("only the answers that cannot hold go, and the page says why", async () => {
  const app = await openPage();
  await type(app, STRAIGHT);
  await give(app, { seat_wind: "south", discarder: "east", robbed_kong: "true" });
  const robbed = result(app).total;
  await give(app, { discarder: "west" });
  assert.deepEqual([result(app).total, app.state.draft.dropped], [robbed, []]);
  assert.equal(robbed, 27);

  await give(app, { replacement_tile: "true" }); // the hand has no kong
  assert.deepEqual(app.state.draft.answers, { seat_wind: "south", discarder: "west", robbed_kong: "true" });
  assert.match(String(app.state.draft.dropped), /^[^_]*no kong[^_]*$/);
  await chooseLanguage(app, "zh-Hans");
  await give(app, { discarder: null, self_drawn: "true" });
  assert.deepEqual(app.state.draft.answers, { seat_wind: "south", self_drawn: "true" });
  assert.match(app.state.draft.dropped[0], /^[^a-z]+$/i);
});

test("a pung is whole again, a fourth tile offers a kong, and a flower never wins", async () => {
  const app = await openPage();
  await tapIn(app, "777z 123456789p 55s");
  await give(app, { claimed: "[777z]", winning_tile: "9p" });
  await drafts.removeTile(app, itemOf(app, "7z"));
  await drafts.addTile(app, "7z");
  assert.deepEqual([result(app).total, shown(app).melds[0].tiles.length], [19, 3]);

  await drafts.addTile(app, "7z");
  const [kong] = hands.possibleKongs(shownHand(app.state.draft));
  await drafts.regroup(app, (hand) => hands.laidDown(hand, kong));
  assert.equal(result(app).total, 20);

  await drafts.renameTile(app, itemOf(app, "9p"), "1f");
  await drafts.regroup(app, (hand) => hands.withWinning(hand, itemOf(app, "1f").id));
  assert.deepEqual([shown(app).winning_tile, shown(app).bonus], [null, ["1f"]]);
});

test("what is shown belongs to the tiles shown", async () => {
  const app = await openPage();
  await type(app, "[777z] 123456p 78p 55s");
  amend(app, "draft", { doubts: [{ code: "incomplete_hand", faces: [], message: "Not a complete hand." }] });
  assert.equal(openDoubts(app.state.draft).length, 1);
  await drafts.addTile(app, "9p");
  assert.deepEqual([openDoubts(app.state.draft), verdictOf(app.state.draft).status], [[], "wins"]);

  app.backend.isDown = true;
  await give(app, { self_drawn: "true" });
  assert.equal(scoreOf(app.state.draft), null);
  const editing = drafts.renameTile(app, itemOf(app, "9p"), "1z");
  assert.equal(app.state.draft.reply, null);
  await editing;
  assert.deepEqual([verdictOf(app.state.draft), isSettled(app.state.draft)], [null, false]);
  app.backend.isDown = false;
  await connect(app);
  assert.deepEqual(
    [verdictOf(app.state.draft).status, app.state.draft.answers],
    ["noWin", { self_drawn: "true" }],
  );
});

test("a red five counts under riichi, and stops counting when it is changed", async () => {
  const app = await openPage();
  await chooseRules(app, "riichi");
  assert.ok(app.state.table.description.has_red_fives);
  await type(app, "[0555p] 23488m34678s +2s");
  await give(app, { seat_wind: "south", discarder: "east", dora_indicators: "4p" });
  assert.equal(result(app).total, 6);
  const red = shownHand(app.state.draft).items.find((it) => it.red);
  await drafts.renameTile(app, red, "5p");
  assert.equal(result(app).total, 5);
});

test("undoing takes back an answer and nothing else, and can be redone", async () => {
  const app = await openPage();
  await tapIn(app, "777z 123456789p 55s");
  await give(app, { claimed: "[777z]" });
  await give(app, { winning_tile: "9p" });
  const answered = [shown(app), result(app)];
  await drafts.undoEdit(app);
  assert.deepEqual(app.state.draft.answers, { claimed: "[777z]" });
  assert.deepEqual([shownHand(app.state.draft).items.length, shown(app).melds.length], [14, 1]);
  await drafts.redoEdit(app);
  assert.deepEqual([shown(app), result(app)], answered);
  await drafts.undoEdit(app);
  await give(app, { winning_tile: "1p" });
  assert.deepEqual(app.state.draft.future, []);
});

test("two sets that are tapped before the first reply both count", async () => {
  const app = await openPage();
  await type(app, "222m555p888s34m99p +5m");
  const places = ["5p", "8s"].map((tile) =>
    question(app, "claimed").sets.findIndex(({ tiles }) => tiles[0] === tile),
  );
  await Promise.all(places.map((place) => flipSet(app, "draft", "claimed", place)));
  assert.equal(app.state.draft.answers.claimed, "[555p] [888s]");
});

test("a chow, a pung or a pair is one step", async () => {
  const app = await openPage();
  await drafts.enterByHand(app);
  const sets = [...["1m", "9p", "0s", "7z"].map(hands.chowOf), hands.alike("2z", 2), hands.alike("1f", 3)];
  for (const tiles of sets) await drafts.addTiles(app, tiles);
  const drawn = () => shownHand(app.state.draft).items.map(hands.drawnAs).join("");
  assert.equal(drawn(), "1m2m3m7p8p9p0s6s7s7z7z7z2z2z1f");
  await drafts.undoEdit(app);
  await drafts.undoEdit(app);
  assert.equal(drawn(), "1m2m3m7p8p9p0s6s7s7z7z7z");
});

test("a kong stays whole when a tile elsewhere is removed", async () => {
  const app = await openPage();
  await tapIn(app, "2222m 345p 678s 999s 11z");
  await give(app, { claimed: "[2222m]" });
  await drafts.removeTile(app, itemOf(app, "1z"));
  assert.equal(shown(app).melds[0].tiles.length, 4);
  assert.deepEqual([verdictOf(app.state.draft).status, result(app).waits[0].tile], ["ready", "1z"]);
});

test("there is no fine, and no caller to name, until somebody says that a win was called", async () => {
  const app = await openGame("hong-kong");
  await type(app, "[123m] 456p 789s 1122z +5z");
  assert.deepEqual([firstQuestion(app.state.draft), paidFor(app, app.state.draft)], [undefined, null]);
  assert.ok(mayBeCalled(app.state.draft));
  drafts.callWin(app);
  assert.equal(firstQuestion(app.state.draft).field, "winner");
  await give(app, { winner: "1" });
  assert.ok(paidFor(app, app.state.draft).amounts[1] < 0);
});

test("an earlier hand keeps its rules, its total and its time", async () => {
  let app = await openPage();
  await type(app, STRAIGHT);
  await give(app, { seat_wind: "south", discarder: "west" });
  await drafts.open(app, null);
  await drafts.bringBack(app, app.state.earlier[0].id);
  assert.equal(app.state.draft.rules, null, "nothing has changed");
  await drafts.open(app, null);
  await chooseRules(app, "hong-kong");
  app = await reloaded(app);
  const [{ id, verdict, time }] = app.state.earlier;
  assert.deepEqual([verdict.lowest, verdict.unit, time <= Date.now()], [19, "points", true]);
  await drafts.bringBack(app, id);
  assert.deepEqual([scoreOf(app.state.draft).rules, result(app).total], ["mcr", 19]);
  await drafts.scoreUnder(app, null);
  assert.equal(scoreOf(app.state.draft).rules, "hong-kong");
});

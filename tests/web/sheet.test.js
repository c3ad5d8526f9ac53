// The score sheet, and what the browser stores.

import assert from "node:assert/strict";
import test from "node:test";

import { connect } from "../../web/state/connection.js";
import { open, shareLastDiscard } from "../../web/state/draft.js";
import { startGame, switchGame } from "../../web/state/game.js";
import { closeDialog, goTo } from "../../web/state/navigation.js";
import { mayShareDiscard } from "../../web/state/settling.js";
import * as sheets from "../../web/state/sheet.js";
import {
  enter,
  give,
  NAMES,
  newBrowser,
  openGame,
  openPage,
  reloaded,
  repositoryFile,
  STRAIGHT,
  totals,
  type,
  win,
} from "./harness.js";

const SOUTH_PUNG = STRAIGHT.replace("777z", "222z"); // 18 points, or 19 in the south seat
const released = (name) => repositoryFile(`tests/released/0.1.0/${name}`).text();
const place = (app, at, replace = true) => sheets.placeOf(app.state.view, at, replace);
const kinds = (app) => app.state.view.rows.map(({ kind }) => kind);

test("the player who was named pays, whatever happens on the sheet meanwhile", async () => {
  const app = await openGame();
  await type(app, STRAIGHT);
  await give(app, { winner: "1", discarder: "2" });
  await sheets.beginEntry(app, "draw");
  await sheets.beginEntry(app, "draw");
  await sheets.undo(app);
  await sheets.record(app, "draft");
  assert.deepEqual(
    [kinds(app), totals(app)],
    [
      ["draw", "win"],
      [-8, 43, -27, -8],
    ],
  );
});

test("no answer follows a hand into another game", async () => {
  const app = await openGame();
  await type(app, STRAIGHT);
  await give(app, { winner: "1", discarder: "2" });
  await switchGame(app, null);
  await startGame(app);
  assert.deepEqual(app.state.draft.answers, {});
});

test("a double tap is one action", async () => {
  const app = await openGame();
  const twice = (action) => Promise.all([action(), action()]);
  await twice(() => sheets.beginEntry(app, "draw"));
  await type(app, STRAIGHT);
  await give(app, { winner: "1", self_drawn: "true" });
  await twice(() => sheets.record(app, "draft"));
  assert.deepEqual(kinds(app), ["draw", "win"]);
  await twice(() => sheets.undo(app));
  assert.deepEqual(kinds(app), ["draw"]);
});

test("a change to an early hand shows what it does to later ones before it is saved", async () => {
  const app = await openGame();
  await sheets.beginEntry(app, "draw");
  await win(app, { winner: "2", discarder: "3" }, SOUTH_PUNG);
  assert.deepEqual(totals(app), [-8, -8, 43, -27]);
  const stored = app.state.sheet;

  await sheets.remove(app, place(app, 0));
  const [{ before, after }] = app.state.dialog.view.changes;
  assert.deepEqual([before.total, after.total, app.state.sheet], [19, 18, stored]);
  closeDialog(app);
  assert.equal((await reloaded(app)).state.sheet, stored);
  await sheets.remove(app, place(app, 0));
  await app.state.dialog.save();
  assert.deepEqual(totals(app), [-8, -8, 42, -26]);

  await sheets.beginEntry(app, "draw", place(app, 0, false));
  await app.state.dialog.save();
  await sheets.openEntry(app, place(app, 1));
  await give(app, { discarder: "0" });
  await sheets.record(app, "draft");
  assert.deepEqual(
    [kinds(app), totals(app)],
    [
      ["draw", "win"],
      [-27, -8, 43, -8],
    ],
  );

  const later = await reloaded(app);
  for (let steps = 0; steps < 3; steps++) await sheets.undo(later);
  assert.deepEqual(later.state.view.sheet.entries, JSON.parse(stored).entries);
});

test("an opened hand is found again after the lines before it have moved", async () => {
  const app = await openGame();
  await enter(app, "adjustment", { amount_0: "5" });
  await win(app, { winner: "1", discarder: "0" });
  await sheets.openEntry(app, place(app, 1));
  await sheets.remove(app, place(app, 0));
  await give(app, { discarder: "3" });
  await sheets.record(app, "draft");
  assert.deepEqual([kinds(app), totals(app)], [["win"], [-8, 43, -8, -27]]);
  await sheets.openEntry(app, place(app, 0));
  await open(app, null);
  assert.deepEqual(app.state.earlier, [], "a hand that was only looked at leaves no copy");
});

test("riichi: totals alone, sticks, a draw and two winners on one discard", async () => {
  const app = await openGame("riichi");
  await enter(app, "draw", { riichi: "1", ready: "1" });
  assert.deepEqual([totals(app), app.state.view.standing.riichi_sticks], [[24000, 27000, 24000, 24000], 1]);
  await enter(app, "win", { winner: "2", riichi: "none", total: "5", discarder: "1" });
  await enter(app, "win", { winner: "3", same_discard: "true", total: "2", fu: "30" });
  assert.deepEqual(totals(app), [24000, 16700, 33300, 26000]);
});

test("riichi: a stick is staked when it is declared, and a tap on the winner asks no more about it", async () => {
  const app = await openGame("riichi");
  await sheets.declareRiichi(app, 2);
  assert.deepEqual(totals(app), [25000, 25000, 24000, 25000]);
  await sheets.beginWin(app, 1);
  await give(app, { discarder: "3" }, "entry");
  await give(app, app.state.entry.reply.totals.find(({ total }) => total === 5).answers, "entry");
  await sheets.record(app, "entry");
  assert.deepEqual(totals(app), [25000, 34000, 24000, 17000]);
});

test("a second winner on the discard that ended the game is recorded by its tiles", async () => {
  const app = await openGame("riichi");
  await enter(app, "win", { winner: "1", riichi: "none", total: "13", discarder: "0" });
  assert.equal(app.state.view.standing.ending, "bust");
  await type(app, STRAIGHT);
  assert.ok(mayShareDiscard(app.state));
  await shareLastDiscard(app);
  await give(app, { winner: "2", dora_indicators: "1z" });
  await sheets.record(app, "draft");
  assert.deepEqual(totals(app), [-9000, 57000, 27000, 25000]);
});

test("Sichuan: a kong is paid at once, and the deal goes on after a win", async () => {
  const app = await openGame("sichuan");
  await enter(app, "kong", { player: "0", kong: "concealed" });
  await enter(app, "win", { winner: "1", total: "1", discarder: "2" });
  await enter(app, "win", { winner: "3", total: "0", self_drawn: "true" });
  assert.deepEqual(
    [totals(app), app.state.view.standing.out],
    [
      [4, 0, -6, 2],
      [1, 3],
    ],
  );
});

test("the browser state of 0.1.0 opens whole, and is not rewritten by a look", async () => {
  const texts = JSON.parse(await released("local-storage.json"));
  const app = await openPage(newBrowser({ ...texts }));
  assert.deepEqual([totals(app), app.state.view.names], [[47, 26, 152, -225], NAMES]);
  assert.deepEqual(app.state.view.standing.seats, ["west", "north", "east", "south"]);
  assert.deepEqual(app.state.preferences, JSON.parse(texts["tilesight.preferences"]));
  goTo(app, "sheet");
  assert.equal(app.storage.texts["tilesight.sheet"], texts["tilesight.sheet"]);

  await sheets.openEntry(app, place(app, 0));
  await give(app, { self_drawn: "true" });
  assert.deepEqual(app.state.draft.reply.row.amounts, [12, -4, -4, -4]);
  await open(app, null);
  await sheets.beginEntry(app, "draw");
  const later = await reloaded(app);
  assert.deepEqual([totals(later), later.state.view.rows.length], [[47, 26, 152, -225], 10]);
});

test("what this version cannot read is set aside, never overwritten", async () => {
  const texts = {
    "tilesight.sheet": '{"kind": "tilesight-score-sheet", "format": 99}',
    "tilesight.hands": "{",
  };
  const app = await openGame("mcr", newBrowser({ ...texts }));
  assert.deepEqual(totals(app), [0, 0, 0, 0]);
  for (const [name, text] of Object.entries(texts))
    assert.equal(app.storage.texts[`${name}.unreadable`], text);
});

test("a tab that has missed another's hand saves nothing over it", async () => {
  const first = await openGame();
  const second = await reloaded(first);
  await win(first, { winner: "1", discarder: "0" });
  await sheets.beginEntry(second, "draw");
  assert.match(second.state.notice.message, /another tab/);
  await connect(second);
  await sheets.beginEntry(second, "draw");
  await sheets.followOtherTab(first);
  assert.deepEqual(
    [kinds(first), kinds(second)],
    [
      ["win", "draw"],
      ["win", "draw"],
    ],
  );
});

test("with storage full the game goes on, says so, and a reload still has the hand", async () => {
  const app = await openGame();
  await type(app, STRAIGHT);
  await give(app, { winner: "1", discarder: "0" });
  app.storage.room = 0;
  await sheets.record(app, "draft");
  assert.deepEqual([totals(app), app.state.isStoreFull], [[-27, 43, -8, -8], true]);
  assert.deepEqual((await reloaded(app)).state.draft.reply.row.amounts, [-27, 43, -8, -8]);

  app.storage.room = Infinity;
  goTo(app, "rules");
  const later = await reloaded(app);
  assert.deepEqual(
    [totals(later), later.state.draft, app.state.isStoreFull],
    [[-27, 43, -8, -8], null, false],
  );
});

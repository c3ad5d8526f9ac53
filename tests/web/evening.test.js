// The table's one choice of rules, and the games that a browser keeps.

import assert from "node:assert/strict";
import test from "node:test";

import { exportGames, importGames, keepLinked } from "../../web/state/backup.js";
import { planGame, startGame, switchGame } from "../../web/state/game.js";
import { ALL_TIME, allGames, deleteGame, loadHistory, loadTotals, lookAt } from "../../web/state/history.js";
import { closeDialog } from "../../web/state/navigation.js";
import * as rules from "../../web/state/rules.js";
import { undo } from "../../web/state/sheet.js";
import { call } from "../../web/state/store.js";
import { enter, NAMES, newBrowser, openGame, openPage, reloaded, repositoryFile, totals } from "./harness.js";

const MINIMUM = { section: null, key: "minimum", label: "Minimum to win", usual: 3, lowest: 0 };
const released = (name) => repositoryFile(`tests/released/${name}`).text();
const winOf = (app, total, winner = "1") =>
  enter(app, "win", { winner, discarder: "0", total: String(total) });
const houseOf = (app) => rules.chosen(app.state).house;

async function listed(app) {
  await loadHistory(app);
  return allGames(app.state)
    .map(({ hands }) => hands)
    .sort();
}

async function nextGame(app) {
  await switchGame(app, null);
  await startGame(app);
}

test("a new phone is asked once what its table plays, whatever it answers", async () => {
  const app = await openPage();
  assert.ok(rules.isUnasked(app.state));
  await rules.chooseRules(app, null);
  assert.ok(!rules.isUnasked((await reloaded(app)).state));
});

test("three seats are a house rule, and the fourth name then sits out", async () => {
  const app = await openPage();
  await rules.chooseRules(app, "hong-kong");
  planGame(app, NAMES);
  rules.changeSetting(app, { section: "table", key: "players", usual: null }, 3);
  await startGame(app);
  assert.deepEqual(app.state.view.standing.seats, ["east", "south", "west", ""]);
});

test("a change of rules in a running game is shown first, and holds for the next game", async () => {
  const app = await openGame("hong-kong");
  await winOf(app, 3);
  const [before, { sheet }] = [totals(app), app.state];
  const double = () => rules.changeSetting(app, { section: "stakes", key: "unit", usual: null }, 2);
  await double();
  const shown = app.state.dialog.view.standing.totals;
  assert.deepEqual([shown, app.state.sheet], [before.map((total) => total * 2), sheet]);
  closeDialog(app);
  assert.deepEqual(houseOf(await reloaded(app)), {});

  await double();
  await app.state.dialog.save();
  assert.deepEqual(totals(app), shown);
  await undo(app);
  assert.deepEqual([totals(app), houseOf(app)], [before, {}]);
  await double();
  await app.state.dialog.save();
  await nextGame(app);
  await winOf(app, 3);
  assert.deepEqual(totals(app), shown);
});

test("rules that are chosen after a game has finished leave it alone, and start the next", async () => {
  const app = await openGame();
  await winOf(app, 8);
  await enter(app, "finish");
  const { sheet } = app.state;
  await rules.chooseRules(app, "taiwan");
  assert.equal((await reloaded(app)).state.sheet, sheet);
  await nextGame(app);
  assert.equal(app.state.view.rules, "taiwan");
});

test("an imported game's house rules go on to the next game, and the phone's own are not lost", async () => {
  const [friend, app] = [await openGame("hong-kong"), await openGame("hong-kong")];
  await rules.changeSetting(friend, MINIMUM, 1);
  await rules.changeSetting(app, MINIMUM, 5);
  await winOf(friend, 1);
  await importGames(app, friend.state.sheet);
  await switchGame(app, null);
  assert.deepEqual(houseOf(app), { minimum: 1 });
  await rules.useOwnRules(app);
  assert.deepEqual(houseOf(app), { minimum: 5 });
  await rules.resetHouse(app);
  assert.deepEqual(houseOf(app), {});
  await app.state.notice.action.run();
  assert.deepEqual(houseOf(app), { minimum: 5 });
});

test("a house-rules file is taken whole, and a switch keeps the rest of it", async () => {
  const app = await openPage();
  await rules.importHouse(app, repositoryFile("examples/hong-kong-family.toml"));
  const { name, house } = rules.chosen(app.state);
  assert.equal(name, "hong-kong");
  await rules.changeSetting(app, { section: "payments", key: "dealer_double", usual: false }, true);
  assert.deepEqual(houseOf(app), { ...house, payments: { dealer_double: true } });
});

test("every game is kept until it is deleted, and the totals add them up", async () => {
  let app = await openGame();
  for (const hands of [1, 2, 3]) {
    for (let hand = 0; hand < hands; hand++) await winOf(app, 8);
    await nextGame(app);
  }
  app = await reloaded(app);
  assert.deepEqual(await listed(app), [1, 2, 3]);
  await loadTotals(app, ALL_TIME);
  const [{ name, games, result, wins }] = app.state.periodTotals[0].players;
  assert.deepEqual([name, games, result, wins], ["Bo", 3, 6 * 32, 6]);

  await lookAt(app, { id: allGames(app.state).find(({ hands }) => hands === 2).id });
  await switchGame(app, app.state.lookedAtView);
  await winOf(app, 8);
  await winOf(app, 8);
  assert.deepEqual(await listed(app), [1, 3, 4]);
  deleteGame(app, app.state.view);
  await app.state.dialog.run();
  assert.deepEqual([await listed(await reloaded(app)), app.state.sheet], [[1, 3], null]);
});

test("a game that cannot be kept stays on the table until the player agrees to lose it", async () => {
  const app = await openGame();
  await winOf(app, 8);
  const { sheet } = app.state;
  app.games.isFull = true;
  await switchGame(app, null);
  assert.deepEqual([app.state.dialog.kind, app.state.sheet], ["confirm", sheet]);
});

test("a backup imports whole and once; of two versions of a game the longer stays, or both", async () => {
  const [app, other] = [await openGame(), await openPage()];
  await winOf(app, 8);
  await nextGame(app);
  await winOf(app, 9);
  await winOf(app, 9);
  const { text } = await exportGames(app, "backup");
  await importGames(other, text);
  await importGames(other, text);
  assert.deepEqual(await listed(other), [1, 2]);
  assert.equal((await exportGames(other, "backup")).text.length, text.length);

  await winOf(app, 9);
  await importGames(app, text);
  await importGames(other, app.state.sheet);
  assert.deepEqual([await listed(app), await listed(other), totals(other)], [[1, 3], [1, 3], totals(app)]);

  await winOf(app, 10);
  await winOf(other, 11);
  const mine = other.state.sheet;
  await importGames(app, mine);
  await importGames(app, mine);
  assert.deepEqual(await listed(app), [1, 4, 4]);
});

test("a link shows its game, also after a reload, and leaves the game on the table alone", async () => {
  const [friend, first] = [await openGame(), await openGame("riichi")];
  await winOf(friend, 8);
  await lookAt(first, await call(friend, "POST sheet/link", { sheet: friend.state.view.sheet }));
  const app = await reloaded(first);
  assert.deepEqual(app.state.lookedAtView.outcome, friend.state.view.outcome);
  assert.deepEqual(await listed(app), []);
  await keepLinked(app, app.state.lookedAtView);
  assert.deepEqual([await listed(app), app.state.view.rules], [[1], "riichi"]);
});

test("both games of a browser that ran 0.2.0 are in the history, once", async () => {
  const { localStorage: texts } = JSON.parse(await released("0.2.0/browser.json"));
  const browser = newBrowser(texts);
  browser.games.isFull = true;
  await openPage(browser);
  assert.ok(texts["tilesight.sheet.previous"], "it stays until it has been moved");
  browser.games.isFull = false;
  const [app] = await Promise.all([openPage(browser), openPage(browser)]);
  await loadHistory(app);
  const played = allGames(app.state).map((game) => [game.rules, game.players.map(({ name }) => name).sort()]);
  assert.deepEqual(played, [
    ["hong-kong", ["Bo", "Dad", "Eve", "Kit"]],
    ["mcr", ["Ann", "Bo", "Dai", "陳婆婆"]],
  ]);
  assert.equal(texts["tilesight.sheet.previous"], undefined);
});

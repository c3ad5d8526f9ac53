// The key, a lost connection, the page's words, and double taps.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";

import { httpBackend } from "../../web/http.js";
import { chooseLanguage, connect, offerKey } from "../../web/state/connection.js";
import { goTo } from "../../web/state/navigation.js";
import { readPhoto } from "../../web/state/reading.js";
import { planGame } from "../../web/state/game.js";
import { changeSetting, chooseRules, chosen, ruleSet } from "../../web/state/rules.js";
import { tapFilter } from "../../web/state/taps.js";
import { explain, language, say, STRINGS } from "../../web/state/words.js";
import {
  give,
  NAMES,
  newBrowser,
  newServer,
  openGame,
  openPage,
  reloaded,
  repositoryFile,
  STRAIGHT,
  totals,
  type,
  win,
} from "./harness.js";

const KEY = "a+b&c";

test("a key connects however its link is written", async () => {
  const links = [KEY, `#key=${KEY}`, "#key=a%2Bb%26c", " http://192.0.2.1:8000/#key=a%2bb%26c\n"];
  for (const [key, link] of [
    ...links.map((each) => [KEY, each]),
    ["50%41", "50%41"],
    ["50%41", "#key=50%2541"],
  ]) {
    const app = await openPage(newBrowser(), newServer(key));
    assert.ok(app.state.needsKey);
    await offerKey(app, link);
    assert.deepEqual(
      [app.state.needsKey, app.state.preferences.key, app.state.notice],
      [false, key, null],
      link,
    );
    assert.ok(app.state.catalogue);
  }
});

test("an old link never overwrites a working key, even while the server is down", async () => {
  const app = await openPage(newBrowser(), newServer(KEY));
  await offerKey(app, "wrong");
  assert.deepEqual([app.state.needsKey, app.state.notice.message], [true, say(app, "wrongKey")]);
  await offerKey(app, KEY);
  app.backend.isDown = true;
  await offerKey(app, "#key=old");
  app.backend.isDown = false;
  await connect(app);
  assert.deepEqual([app.state.needsKey, app.state.notice.message], [false, say(app, "oldKeyKept")]);
  assert.equal((await reloaded(app)).state.preferences.key, KEY);
});

test("once the right link is opened, a photo that was refused for want of the key is read", async () => {
  const app = await openPage(newBrowser(), newServer(KEY));
  await readPhoto(app, repositoryFile("examples/mahjong.jpg"));
  assert.doesNotMatch(explain(app, app.state.reading.failure) + say(app, "keyHelp"), /QR/);
  await offerKey(app, `#key=${KEY}`);
  assert.deepEqual([app.state.needsKey, app.state.reading], [false, null]);
  assert.ok(app.state.draft.reply.score.result.wins);
});

test("a page that opens with no connection keeps its game and its hand for the retry", async () => {
  const before = await openGame();
  await win(before, { winner: "1", discarder: "0" });
  await type(before, STRAIGHT);
  await give(before, { winner: "2", discarder: "3" });
  before.backend.isDown = true;
  const app = await reloaded(before);
  goTo(app, "rules");
  for (const failure of [app.state.failures.catalogue, app.state.failures.view, app.state.draft.failure]) {
    assert.match(explain(app, failure), /cannot be reached/);
  }
  app.backend.isDown = false;
  await connect(app);
  assert.deepEqual(
    [totals(app), app.state.draft.reply.row.amounts],
    [
      [-27, 43, -8, -8],
      [-8, -8, 43, -27],
    ],
  );
});

test("names that were typed outlast a visit to Rules and a reload", async () => {
  const app = await openPage();
  planGame(app, NAMES);
  goTo(app, "rules");
  assert.deepEqual((await reloaded(app)).state.newGame.names, NAMES);
});

test("a refused setting is explained by its label, in the player's language", async () => {
  const app = await openPage();
  await chooseRules(app, "hong-kong");
  for (const tag of Object.keys(STRINGS)) {
    await chooseLanguage(app, tag);
    const {
      description: label,
      lowest,
      highest,
    } = ruleSet(app.state, "hong-kong").stakes.find(({ name }) => name === "unit");
    const settings = [
      [{ section: "stakes", key: "unit", label, lowest, highest }, -1],
      [{ section: null, key: "minimum", label: say(app, "minimum") }, 99],
      [{ section: null, key: "limit", label: say(app, "limit") }, 8.5],
    ];
    for (const [setting, value] of settings) {
      await changeSetting(app, setting, value);
      const { message } = app.state.notice;
      assert.doesNotMatch(message, tag === "en" ? /[a-z][._][a-z]|undefined/ : /[a-z]/i);
      assert.ok(message.toLowerCase().includes(setting.label.toLowerCase()) || tag !== "en", message);
    }
  }
  assert.deepEqual(chosen(app.state).house, {});
});

test("an impossible answer names the player, not a wind or a field", async () => {
  const app = await openGame();
  await type(app, STRAIGHT);
  await give(app, { winner: "2", discarder: "1" });
  await give(app, { winner: "1" });
  assert.deepEqual(app.state.draft.answers, { winner: "1" });
  assert.match(app.state.draft.dropped[0], /Bo/);
  assert.doesNotMatch(app.state.draft.dropped[0], /south|_/i);
});

test("every string is in every language, is used, and counts one properly", async () => {
  const placeholders = (strings) =>
    Object.entries(strings)
      .filter(([key]) => !key.endsWith("_one"))
      .map(([key, words]) => [key, [...new Set(words.match(/\{\w+\}/g))].sort()]);
  for (const strings of Object.values(STRINGS))
    assert.deepEqual(placeholders(strings), placeholders(STRINGS.en));

  const web = new URL("../../web/", import.meta.url);
  const source = ["state/", "views/"]
    .flatMap((part) =>
      readdirSync(new URL(part, web)).map((name) => readFileSync(new URL(part + name, web), "utf8")),
    )
    .join("");
  for (const [, key] of source.matchAll(/say\((?:app, )?"(\w+)"/g)) assert.ok(key in STRINGS.en, key);
  for (const key of Object.keys(STRINGS.en).map((each) => each.replace(/_one$/, ""))) {
    assert.ok(source.includes(`"${key}"`) || source.includes(`\`${key.split("_")[0]}_$`), `${key} is unused`);
  }

  const app = await openPage();
  assert.deepEqual(
    [1, 2].map((n) => say(app, "tileCount", { n })),
    ["1 tile", "2 tiles"],
  );
  for (const { unit } of app.state.catalogue.rules) assert.ok(`unit_${unit}` in STRINGS.en, unit);
  const spoken = ["zh-TW", "zh-HK", "zh", "ja-JP", "fr"].map((tag) => language({ ...app, languages: [tag] }));
  assert.deepEqual(spoken, ["zh-Hant", "zh-Hant", "zh-Hans", "ja", "en"]);
});

test("only the second of two quick taps on one spot is dropped", () => {
  const counted = (...taps) =>
    taps.map(([x, ms, repeats = false]) => ({ x, y: 0, ms, repeats })).map(tapFilter());
  assert.deepEqual(counted([0, 0], [5, 150], [5, 500]), [true, false, true]);
  assert.deepEqual(counted([0, 0], [60, 150]), [true, true]);
  assert.deepEqual(counted([0, 0, true], [0, 150, true]), [true, true]);
  assert.deepEqual(counted([0, 0], [0, 150, true]), [true, false]);
});

test("over HTTP, a busy server is tried again and a stranger's reply is a lost connection", async (t) => {
  const replies = [
    [503, '{"error": {"code": "busy", "message": "Busy."}}'],
    [200, '{"tiles": []}'],
    [502, "<h1>Bad gateway</h1>"],
  ];
  const server = createServer((_, response) => {
    const [status, text] = replies.shift();
    response.writeHead(status, { "Retry-After": "0.01", Connection: "close" }).end(text);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const backend = httpBackend(`http://127.0.0.1:${server.address().port}/v1/`);
  assert.deepEqual(await backend.call("GET", "tiles", { language: "en" }), { tiles: [] });
  await assert.rejects(backend.call("GET", "tiles", { language: "en" }), {
    code: "unreachable",
    isPassing: true,
  });
});

// The page's state in Node, on the real core, with a browser's storage and a player's fingers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { Refusal } from "../../web/backend.js";
import { createApp } from "../../web/state/app.js";
import { connect } from "../../web/state/connection.js";
import { addTile, enterByHand, typeHand } from "../../web/state/draft.js";
import { planGame, startGame } from "../../web/state/game.js";
import { closeDialog } from "../../web/state/navigation.js";
import { chooseRules } from "../../web/state/rules.js";
import { answer } from "../../web/state/settling.js";
import { beginEntry, record } from "../../web/state/sheet.js";
import { shownHand } from "../../web/state/verdict.js";

export const NAMES = ["Ann", "Bo", "陳婆婆", "Dai"];
export const STRAIGHT = "[777z] 123456p 78p 55s +9p"; // 19 points under mcr

const { paths: PATHS } = JSON.parse(readFileSync(new URL("../../docs/openapi.json", import.meta.url)));

const folder = mkdtempSync(join(tmpdir(), "tilesight-"));
const python = spawn(process.env.TILESIGHT_TEST_PYTHON ?? "python", ["-m", "tilesight.api.stdio"], {
  env: { ...process.env, TILESIGHT_HOME: folder },
  stdio: ["pipe", "pipe", "inherit"],
});
const waiting = [];
createInterface({ input: python.stdout }).on("line", (line) => waiting.shift()(line));
python.on("exit", (status) => assert.equal(status, 0, "the core has ended"));
after(() => {
  python.stdin.end();
  rmSync(folder, { recursive: true });
});

const remembered = new Map();
let photoCount = 0;

/** The real routes. Those that store nothing are asked each thing only once. */
export const core = {
  async call(method, path, { body, photo, language = "en" }) {
    const [, name] = path.match(/^tilesets\/([^/]*)/) ?? [];
    const template = name ? path.replace(/\/[^/]*/, "/{name}") : path;
    const route = PATHS[`/v1/${template}`][method.toLowerCase()].operationId;
    const photos = photo ? [join(folder, `photo-${++photoCount}`)] : [];
    if (photo) writeFileSync(photos[0], Buffer.from(await photo.arrayBuffer()));
    const request = name ? { ...body, name: decodeURIComponent(name) } : body;
    const line = JSON.stringify({ route, request, language, photos });
    if (path.startsWith("tilesets") || !remembered.has(line)) {
      remembered.set(line, new Promise((resolve) => waiting.push(resolve)));
      python.stdin.write(`${line}\n`);
    }
    const reply = JSON.parse(await remembered.get(line));
    if (reply.status >= 400) throw new Refusal(reply.body.error);
    return reply.body;
  },
};

/** What one browser keeps, for all of its tabs. Set `room` to the characters that fit. */
export function newBrowser(texts = {}) {
  const photos = new Map();
  const storage = {
    texts,
    room: Infinity,
    getItem: (name) => texts[name] ?? null,
    removeItem: (name) => delete texts[name],
    setItem(name, text) {
      if (Object.values({ ...texts, [name]: text }).join("").length > this.room) throw new Error("full");
      texts[name] = text;
    },
  };
  const games = new Map();
  return {
    storage,
    languages: ["en"],
    games: {
      isFull: false,
      summaries: async () => [...games.values()].map(({ summary }) => summary),
      sheet: async (id) => games.get(id)?.sheet,
      async put(some) {
        if (this.isFull) throw new Error("full");
        for (const game of some) games.set(game.summary.id, game);
      },
      delete: async (id) => games.delete(id),
    },
    photos: {
      kept: photos,
      get: async (id) => photos.get(id),
      put: async (id, photo) => photos.set(id, photo),
      delete: async (id) => photos.delete(id),
    },
  };
}

/** The core behind a network that can go down, and a key. */
export function newServer(key = null) {
  return {
    isDown: false,
    async call(method, path, call) {
      if (this.isDown) throw new Refusal({ code: "unreachable" });
      if (key && call.key !== key)
        throw new Refusal({ code: "key_required", message: "Send Authorization: Bearer KEY." });
      return core.call(method, path, call);
    },
  };
}

export async function openPage(browser = newBrowser(), backend = newServer()) {
  const app = createApp({ ...browser, backend });
  await connect(app);
  return app;
}

/** The same page after a reload; or, if the first is kept, in a second tab. */
export async function reloaded(app) {
  await app.queues.photos;
  const { storage, photos, games, languages } = app;
  return openPage({ storage, photos, games, languages }, app.backend);
}

export async function openGame(rules = "mcr", browser = newBrowser()) {
  const app = await openPage(browser);
  await chooseRules(app, rules);
  planGame(app, NAMES);
  await startGame(app);
  return app;
}

export async function type(app, text) {
  await enterByHand(app);
  await typeHand(app, text);
}

/** Taps each tile of notation such as `777z 567m` in the editor. */
export async function tapIn(app, text) {
  await enterByHand(app);
  const tiles = text.split(" ").flatMap((run) => [...run.slice(0, -1)].map((rank) => rank + run.at(-1)));
  await Promise.all(tiles.map((tile) => addTile(app, tile)));
  closeDialog(app);
}

export const give = (app, answers, slot = "draft") => answer(app, slot, answers);

export async function win(app, answers, text = STRAIGHT) {
  await type(app, text);
  await give(app, answers);
  await record(app, "draft");
}

/** Records an entry that has no tiles. */
export async function enter(app, kind, answers = {}, where = null) {
  await beginEntry(app, kind, where);
  await give(app, answers, "entry");
  await record(app, "entry");
}

export const totals = (app) => app.state.view.standing.totals;
export const result = (app) => app.state.draft.reply.score.result;
export const question = (app, field) => app.state.draft.reply.questions.find((each) => each.field === field);
export const openFields = (app) =>
  app.state.draft.reply.questions.filter(({ open }) => open).map(({ field }) => field);
export const itemOf = (app, tile) => shownHand(app.state.draft).items.find((it) => it.tile === tile);

export const repositoryFile = (path) => new Blob([readFileSync(new URL(`../../${path}`, import.meta.url))]);

/** A real photo from outside the repository. Without it the test is skipped, which in CI is a failure. */
export function realPhoto(test, path) {
  const file = join(process.env.TILESIGHT_TEST_DATA ?? "", "photos/dev", path);
  if (existsSync(file)) return new Blob([readFileSync(file)]);
  assert.ok(!process.env.CI, `needs ${path}`);
  test.skip(`needs ${path}: set TILESIGHT_TEST_DATA to the folder that holds it`);
  return null;
}

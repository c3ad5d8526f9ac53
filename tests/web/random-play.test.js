// A hurried table: thousands of seeded taps in two tabs, with replies that come late, out of order or never.

import assert from "node:assert/strict";
import test from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";

import { Refusal } from "../../web/backend.js";
import { createApp } from "../../web/state/app.js";
import { connect } from "../../web/state/connection.js";
import * as drafts from "../../web/state/draft.js";
import { savedPart } from "../../web/state/draft-parts.js";
import { startGame, switchGame } from "../../web/state/game.js";
import * as hands from "../../web/state/hand.js";
import { closeDialog, currentTab, goBack, goTo, openDialog, TABS } from "../../web/state/navigation.js";
import { changeSetting } from "../../web/state/rules.js";
import { answer } from "../../web/state/settling.js";
import * as sheets from "../../web/state/sheet.js";
import { canRecord, firstQuestion, mayBeCalled, scoreOf, shownHand } from "../../web/state/verdict.js";
import { core, openGame } from "./harness.js";

const TAPS = Number(process.env.TILESIGHT_TEST_TAPS ?? 550); // in each game
const SEED = Number(process.env.TILESIGHT_TEST_SEED ?? 1);
const CHANCE = {
  doubleTap: 0.15,
  reload: 0.02,
  otherTab: 0.1,
  failure: 0.06,
  reply: 0.85,
  storageEvent: 0.1,
};
const MINIMUM = { section: null, key: "minimum", label: "Minimum to win", usual: null };
const MOST_ROWS = 10; // a longer log only makes each replay slower

const HANDS = {
  mcr: [
    "[777z] 123456p 78p 55s +9p",
    "[222z] 123456789p 5s +5s",
    "[123m] 345p 456678s 1z +1z",
    "777z 567m 123345p 22m",
  ],
  "hong-kong": ["[777z] [666z] 123456p 1z +1z", "[222z] 123456789p 5p +5p", "[123m] 345p 456678s 1z +9s"],
  riichi: ["[777z] 123456p 78p 55s +9p", "[222z] 123456789p 5s +5s", "[0555p] 23488m34678s +2s"],
  sichuan: ["[111m] 234567m 789p 5p +5p", "[2222p] 111333555p 9p +9p", "[111m] 234p 567789s 5p +5p"],
};

function seeded(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (items) => items[Math.floor(next() * items.length)];
  return { pick, happens: (chance) => next() < chance };
}

/** What could be tapped on the screen as it is, each as often as a player would. */
function controls(app, rules, { pick }) {
  const { dialog, draft, entry, view, notice, earlier } = app.state;
  const often = (times, action) => Array(times).fill(action);
  const answering = (slot, question) => {
    const values = question.sets.length ? question.sets : question.options;
    const value = values.length ? pick(values).value : String(pick([0, 1, 3, 5, 8, 12, -4]));
    return () => answer(app, slot, { [question.field]: value });
  };
  const totalling =
    (slot, { answers }) =>
    () =>
      answer(app, slot, answers);
  const form = (slot, held) => [
    ...(held.reply?.questions.length ? often(2, answering(slot, pick(held.reply.questions))) : []),
    ...(held.reply?.totals?.length ? often(4, totalling(slot, pick(held.reply.totals))) : []),
    ...(firstQuestion(held) ? often(24, answering(slot, firstQuestion(held))) : []),
    ...often(canRecord(app.state, held) ? 20 : 1, () => sheets.record(app, slot)),
    ...(held.failure ? often(20, () => connect(app)) : []),
  ];
  const anywhere = [() => goBack(app), ...(notice?.action ? [notice.action.run] : [])];
  const kind = view && pick(view.entry_kinds).value;
  const inDialog = {
    add: () => [
      ...often(
        8,
        (
          (text) => () =>
            drafts.typeHand(app, text)
        )(pick(HANDS[rules])),
      ),
      () => closeDialog(app),
    ],
    entry: () => form("entry", entry),
    preview: () => often(3, dialog.save),
    confirm: () => [dialog.run],
    row: () => [
      ...often(2, () => sheets.openEntry(app, dialog.place)),
      ...often(view?.rows.length > MOST_ROWS ? 9 : 1, () => sheets.remove(app, dialog.place)),
      () => sheets.beginEntry(app, kind, { ...dialog.place, replace: false }),
      () => drafts.enterByHand(app, { ...dialog.place, replace: false }),
    ],
  };
  if (dialog) return [...anywhere, ...inDialog[dialog.kind]()];
  if (!view) return [() => connect(app), () => startGame(app)];

  anywhere.push(
    ...often(
      2,
      (
        (tab) => () =>
          goTo(app, tab)
      )(pick(TABS)),
    ),
  );
  if (currentTab(app.state) === "sheet") {
    const player = pick([...view.names.keys()]);
    const place = view.rows.length && sheets.placeOf(view, pick([...view.rows.keys()]), true);
    return [
      ...anywhere,
      ...often(5, () => goTo(app, "hand")),
      ...often(3, () => sheets.beginEntry(app, kind)),
      ...(place
        ? often(view.rows.length > MOST_ROWS ? 30 : 4, () => openDialog(app, { kind: "row", place }))
        : []),
      () => sheets.undo(app),
      () => sheets.redo(app),
      () => sheets.rename(app, view.sheet.names.with(3, pick(["D", "丁"]))),
      () => (view.names.length < 6 ? sheets.join(app, "E") : sheets.beginEntry(app, "seats")),
      ...often(2, () => sheets.beginWin(app, player)),
      ...(rules === "riichi" ? [() => sheets.declareRiichi(app, player)] : []),
      ...often(view.standing.finished ? 6 : 0, () => sheets.beginEntry(app, "play_on")),
      ...(view.rows.length > MOST_ROWS ? [() => switchGame(app, null)] : []),
    ];
  }
  const minimum = pick([0, 1]);
  if (currentTab(app.state) !== "hand") return [...anywhere, () => changeSetting(app, MINIMUM, minimum)];
  const it = draft && pick(shownHand(draft).items);
  if (!it) return [...anywhere, ...often(6, () => drafts.enterByHand(app))];
  return [
    ...anywhere,
    ...form("draft", draft),
    () => drafts.enterByHand(app),
    ...often(draft.past.length > 1 ? 6 : 0, () => drafts.undoEdit(app)),
    ...often(draft.future.length ? 3 : 0, () => drafts.redoEdit(app)),
    ...often(draft.rules ? 20 : 0, () => drafts.scoreUnder(app, null)),
    ...often(mayBeCalled(draft) ? 6 : 0, () => drafts.callWin(app)),
    pick([
      () => drafts.removeTile(app, it),
      () => drafts.renameTile(app, it, "5p"),
      () => drafts.addTile(app, it.tile),
    ]),
    ...earlier.slice(0, 1).map(
      ({ id }) =>
        () =>
          drafts.bringBack(app, id),
    ),
  ];
}

/** The log's ids as they should be, kept apart from the page and the core. */
function newLedger() {
  const games = new Map();
  return {
    /** `from` and `to` are a sheet's JSON before and after the step. */
    check(from, to, { action, at, entry }) {
      const idsIn = (text) => JSON.parse(text).entries.map(({ id }) => id);
      const { past, future } = games.get(from) ?? { past: [], future: [] };
      const ids = idsIn(from);
      const next = {
        add: () => ids.toSpliced(at ?? ids.length, 0, entry.id),
        change: () => ids.with(at, entry.id),
        remove: () => ids.toSpliced(at, 1),
        rename: () => ids,
        join: () => ids,
        rules: () => ids,
        undo: () => past.at(-1),
        redo: () => future.at(-1),
      }[action]();
      assert.deepEqual(idsIn(to), next, `${action} lost or doubled a hand`);
      assert.equal(new Set(next).size, next.length);
      const history = {
        undo: { past: past.slice(0, -1), future: [...future, ids] },
        redo: { past: [...past, ids], future: future.slice(0, -1) },
      };
      games.set(to, history[action] ?? { past: [...past, ids], future: [] });
    },
  };
}

async function checkScreen({ state: { view, sheet, draft } }) {
  if (view) {
    const { undo: _undo, redo: _redo, ...log } = JSON.parse(sheet);
    const replayed = await core.call("POST", "sheet/open", { body: { sheet: log } });
    assert.deepEqual([view.standing.totals, view.rows], [replayed.standing.totals, replayed.rows]);
    const sums = view.outcome.chart.totals.map(([start], player) =>
      view.rows.reduce((sum, { amounts }) => sum + amounts[player], start),
    );
    if (!view.standing.finished) assert.deepEqual(view.standing.totals, sums); // or sticks may be left over
  }
  if (draft && scoreOf(draft)) {
    const tilesIn = (hand) => hands.tilesOf(hand.items).sort();
    assert.deepEqual(tilesIn(hands.fromJson(scoreOf(draft).hand)), tilesIn(shownHand(draft)));
  }
}

async function play(rules, random) {
  const { storage, photos, games, languages } = await openGame(rules);
  const counts = { doubleTaps: 0, reloads: 0, failures: 0, steps: 0, hands: 0 };
  const [ledger, offered, spentTaps] = [newLedger(), new Map(), new Set()];
  let [calls, tap] = [[], 0];

  // Each write of the sheet must be one step, asked for by one tap, from the sheet that was stored.
  // The page takes an error here for a full store, so the first one is kept, to be thrown after the tap.
  let fault = null;
  const watched =
    (check, act) =>
    (name, ...rest) => {
      try {
        if (name === "tilesight.sheet") check(storage.getItem(name), ...rest);
      } catch (error) {
        fault ??= error;
      }
      act(name, ...rest);
    };
  const shelved = new Set();
  storage.setItem = watched((from, text) => {
    const made = offered.get(text);
    const isBroughtBack = from === null && shelved.has(text);
    if (made?.step && !isBroughtBack) {
      assert.equal(made.from, from, "a step overwrote another");
      // Changes of rules wait in turn, so one may be sent on the reply to an earlier tap's.
      const deed = `${made.tap} ${JSON.stringify(made.step.rules)}`;
      assert.ok(!spentTaps.has(deed), "one tap took two steps");
      ledger.check(from, text, made.step);
      if (made.shown)
        assert.deepEqual(made.row.amounts, made.shown.amounts, "what was recorded was not shown");
      spentTaps.add(deed);
      counts.steps++;
      if (made.step.entry?.hand) counts.hands++;
    } else assert.equal(from, null, "a game was replaced unasked");
  }, storage.setItem.bind(storage));

  // A game leaves the table only for the history.
  const put = games.put.bind(games);
  games.put = (some) => put(some).then(() => some.forEach(({ sheet }) => shelved.add(sheet)));
  storage.removeItem = watched((from) => assert.ok(shelved.has(from), "a game was lost"), storage.removeItem);

  function openTab() {
    const backend = {
      call: (method, path, call) =>
        new Promise((resolve, reject) => {
          const sent = [app.state.draft, app.state.entry].find(
            (held) => held && held.id === call.body?.step?.entry?.id,
          );
          calls.push({ app, tap, method, path, call, resolve, reject, shown: sent?.reply.row });
        }),
    };
    const app = createApp({ storage, photos, games, languages, backend });
    connect(app);
    return app;
  }

  async function deliver() {
    const asked = random.pick(calls);
    calls = calls.filter((other) => other !== asked);
    const { method, path, call, shown } = asked;
    if (random.happens(CHANCE.failure) && ++counts.failures)
      asked.reject(new Refusal({ code: "unreachable" }));
    else {
      const reply = await core.call(method, path, call).catch(asked.reject);
      const { step, sheet } = call.body ?? {};
      const row = reply?.rows?.[step?.at ?? reply.rows.length - 1];
      if (reply?.sheet)
        offered.set(JSON.stringify(reply.sheet), {
          from: JSON.stringify(sheet),
          step,
          tap: asked.tap,
          shown,
          row,
        });
      asked.resolve(reply);
    }
    const now = tap;
    tap = asked.tap; // what follows from a reply belongs to the tap that asked for it
    await nextTurn();
    tap = now;
  }

  const tabs = [openTab(), openTab()];
  for (tap = 1; tap <= TAPS; tap++) {
    if (random.happens(CHANCE.otherTab)) tabs.reverse();
    if (random.happens(CHANCE.storageEvent)) tabs.forEach(sheets.followOtherTab);
    if (random.happens(CHANCE.reload) && ++counts.reloads) {
      sheets.followOtherTab(tabs[0]);
      const [{ state: before }] = tabs;
      calls = calls.filter(({ app }) => app !== tabs[0]);
      tabs[0] = openTab();
      const kept = ({ sheet, draft, earlier }) =>
        JSON.parse(JSON.stringify([sheet, draft && savedPart(draft), earlier]));
      assert.deepEqual(kept(tabs[0].state), kept(before));
    }
    const action = random.pick(controls(tabs[0], rules, random));
    action();
    if (random.happens(CHANCE.doubleTap) && ++counts.doubleTaps) action();
    await nextTurn();
    await checkScreen(tabs[0]);
    while (calls.length && random.happens(CHANCE.reply)) await deliver();
    assert.ifError(fault);
    await checkScreen(tabs[0]);
  }
  return counts;
}

for (const [place, rules] of Object.keys(HANDS).entries()) {
  test(`${TAPS} random taps under ${rules} lose and miscount nothing`, async (t) => {
    const counts = await play(rules, seeded(SEED * 100 + place));
    t.diagnostic(JSON.stringify(counts));
    for (const [what, count] of Object.entries(counts))
      assert.ok(count >= TAPS / 150, `only ${count} ${what}`);
  });
}

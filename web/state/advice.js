// Advice on the open hand while it is unfinished, and the explanation of its score once it is complete.

/** @import { Advice, App, Draft, Explanation, Hand } from "./types.js" */
/** @import { Asked } from "./reference.js" */

import { answersAbout, revise } from "./draft.js";
import * as hands from "./hand.js";
import { asked } from "./reference.js";
import { rulesForHand } from "./settling.js";
import { scoreOf, shownHand } from "./verdict.js";

/** Advice is for a hand that has no other fault than these. */
const UNFINISHED = ["ready", "short_hand", "false_win", "wrong_pair", "misused_wild"];

/** @param {string[]} tiles @param {string} tile */
const without = (tiles, tile) => tiles.filter((_, place) => place !== tiles.indexOf(tile));

/**
 * The photo's other tiles, less any that the player has since put into the hand.
 * @param {Draft} draft
 */
export function goneInPhoto(draft) {
  const { faces = [], gone = [] } = draft.photo ?? {};
  const added = shownHand(draft).items.flatMap(({ face }) =>
    face !== null && faces[face]?.group === "ignored" ? [faces[face].tile] : [],
  );
  return added.reduce(without, gone);
}

/**
 * The open hand as it was last scored, as a body for the core. Null while that is not known.
 * @param {App} app
 */
function asScored({ state }) {
  const score = state.draft && scoreOf(state.draft);
  if (!score) return null;
  const body = { hand: score.hand, rules: rulesForHand(state) ?? score.rules, situation: score.situation };
  return { result: score.result, body };
}

/**
 * Null for a hand that is complete, or that has too many tiles or too few.
 * @param {App} app @returns {Asked<Advice> | null}
 */
export function adviceOf(app) {
  const { result, body } = asScored(app) ?? {};
  const { draft } = app.state;
  if (!draft || !result || result.total !== null) return null;
  const canBeHelped = result.problems.every(
    ({ code, count, expected }) => UNFINISHED.includes(code) && (!expected || count === expected - 1),
  );
  if (!canBeHelped) return null;
  return asked(app, "POST advice", { ...body, gone: draft.gone, other_tiles: goneInPhoto(draft) });
}

/**
 * Null for a hand that is not complete.
 * @param {App} app @returns {Asked<Explanation> | null}
 */
export function explanationOf(app) {
  const { result, body } = asScored(app) ?? {};
  return result?.complete ? asked(app, "POST explain", { ...body }) : null;
}

/** @param {App} app @param {Draft} draft @param {Hand} hand @param {string[]} gone */
function play(app, draft, hand, gone) {
  const answers = answersAbout(draft.answers, false);
  return revise(app, { hand, grouped: null, answers, gone });
}

/**
 * Gives up a tile, which is then gone. Of two like fives, the plain one goes.
 * @param {App} app @param {string} tile
 */
export function discard(app, tile) {
  const { draft } = app.state;
  if (!draft || !adviceOf(app)?.reply?.discards.length) return;
  const hand = shownHand(draft);
  const copies = hand.items.filter((it) => it.tile === tile && !it.meld);
  const given = copies.find(({ red }) => !red) ?? copies[0];
  const items = hand.items.filter((it) => it !== given).map((it) => ({ ...it, winning: false }));
  return play(app, draft, { ...hand, items }, [...(draft.gone ?? []), tile]);
}

/**
 * Takes a tile into a hand that is one short. If that completes the hand, it is the winning tile.
 * @param {App} app @param {string} tile
 */
export function take(app, tile) {
  const { draft } = app.state;
  const advice = adviceOf(app)?.reply;
  if (!draft || !advice || advice.discards.length) return;
  const held = shownHand(draft);
  const hand = hands.withLoose(held, [tile]);
  const taken = hand.items.find(({ id }) => !held.items.some((it) => it.id === id));
  const isLast = taken && advice.shanten === 0;
  return play(app, draft, isLast ? hands.withWinning(hand, taken.id) : hand, draft.gone ?? []);
}

/** @param {App} app @param {string} tile */
export const addGone = (app, tile) => revise(app, { gone: [...(app.state.draft?.gone ?? []), tile] });

/**
 * Takes back a tile that the player or the photo said was gone.
 * @param {App} app @param {string} tile
 */
export function removeGone(app, tile) {
  const { gone = [], photo } = app.state.draft ?? {};
  if (gone.includes(tile)) return revise(app, { gone: without(gone, tile) });
  if (photo?.gone) return revise(app, { photo: { ...photo, gone: without(photo.gone, tile) } });
}

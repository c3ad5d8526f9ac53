// What may be shown of a draft, and what is left to do before it is recorded.

/** @import { Assumption, Doubt, Draft, Hand, Question, SavedDraft, State, Verdict } from "./types.js" */

import { EMPTY } from "./hand.js";
import { isOnSheet, TILE_FIELDS } from "./settling.js";

/** Doubts that hold only while the tiles do not make a hand. */
const UNTIL_COMPLETE = ["incomplete_hand", "gap_in_row"];

/**
 * Whether its answer may make a hand of tiles that are none yet: a tile may be wild, face down or a kong's fourth.
 * @param {Draft} draft @param {Question} question
 */
function mayComplete(draft, { field }) {
  if (field !== "claimed")
    return field === "wilds" || (field !== "winning_tile" && TILE_FIELDS.includes(field));
  const loose = shownHand(draft).items.filter((it) => !it.meld);
  return loose.some(({ tile }) => loose.filter((it) => it.tile === tile).length === 4);
}

/** @param {SavedDraft} draft @returns {Hand} */
export const shownHand = ({ hand, grouped }) => grouped ?? hand ?? EMPTY;

/**
 * A score is never shown beside tiles or answers that the core failed to score.
 * @param {Draft} draft
 */
export const scoreOf = ({ reply, failure }) => (failure ? null : (reply?.score ?? null));

/** @param {Draft} draft @returns {Doubt[]} */
export function openDoubts(draft) {
  const score = scoreOf(draft);
  const isIncomplete = score?.result.complete === false;
  return [
    ...draft.doubts.filter(({ code }) => isIncomplete || !UNTIL_COMPLETE.includes(code)),
    ...(score?.review ?? []),
  ];
}

/**
 * Whether somebody has said that a win was called: in so many words, by naming the caller, or on the sheet.
 * @param {SavedDraft} draft
 */
export const isCalled = (draft) => Boolean(draft.isCalled || "winner" in draft.answers);

/**
 * Whether the hand would be fined if a win had been called. Tiles that are only ready, or too few, would not.
 * @param {Draft} draft
 */
export const mayBeCalled = (draft) =>
  !isCalled(draft) && Boolean(scoreOf(draft)?.result.problems.some((each) => "penalty" in each));

/**
 * Whether a question is worth asking. How it was won is not, of a hand that is unfinished and that nobody called.
 * @param {Draft} draft @param {Question} question
 */
export function matters(draft, question) {
  const result = draft.reply?.score?.result;
  if (!result || result.total !== null || mayComplete(draft, question) || question.field in draft.answers)
    return true;
  const isDecisive = (/** @type {Assumption} */ { code, decisive }) => decisive && code.startsWith("claims");
  if (question.field === "claimed" && result.waits.some((wait) => wait.assumptions.some(isDecisive)))
    return true;
  return isCalled(draft) && result.problems.some((each) => "penalty" in each);
}

/**
 * The question to put first.
 * @param {Draft} draft @returns {Question | undefined}
 */
export function firstQuestion(draft) {
  const { reply, pinned } = draft;
  const isNeeded = (/** @type {Question} */ question) => question.open && matters(draft, question);
  return reply?.questions.find(({ field }) => field === pinned) ?? reply?.questions.find(isNeeded);
}

/** @param {Draft} draft */
export const isSettled = (draft) =>
  Boolean(draft.reply && !draft.isWaiting && !draft.failure) &&
  !draft.reply?.questions.some(({ open }) => open) &&
  !openDoubts(draft).length;

/** @param {State} state @param {Draft} draft */
export const canRecord = (state, draft) =>
  isSettled(draft) && isOnSheet(state, draft) && Boolean(draft.reply?.settled && draft.reply.row);

/** @param {Draft} draft @returns {Verdict | null} */
export function verdictOf(draft) {
  const score = scoreOf(draft);
  if (!score) return null;
  const { wins, total, lowest, highest, certain, problems, unit } = score.result;
  if (total === null) {
    const isReady = problems.some(({ code }) => code === "ready");
    // A tile too many may be a kong's fourth, and an odd one wild.
    const isOpen = draft.reply?.questions.some((question) => question.open && mayComplete(draft, question));
    return { status: isReady ? "ready" : isOpen ? "depends" : "noWin", lowest: null, highest: null, unit };
  }
  const isSure =
    (certain || !score.assumptions.some(({ decisive }) => decisive)) && !openDoubts(draft).length;
  const status = wins ? (isSure ? "wins" : "mayWin") : isSure ? "tooFew" : "depends";
  return { status, lowest, highest, unit };
}

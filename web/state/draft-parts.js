// The parts of a draft that outlast a reply: what undoing restores, and what is stored.

/** @import { Draft, SavedDraft, Version } from "./types.js" */

/** @param {Version} draft @returns {Version} */
export function versionOf({ hand, grouped, photo, doubts, otherReadings, answers, isCalled, gone }) {
  return { hand, grouped, photo, doubts, otherReadings, answers, isCalled, gone };
}

/**
 * The history of a draft that is about to be changed.
 * @param {Draft} draft
 */
export const remembering = (draft) => ({
  past: [...draft.past, versionOf(draft)],
  future: [],
  typing: null,
  isChanged: true,
  isAsRead: false,
});

/** @param {SavedDraft} draft @returns {SavedDraft} */
export function savedPart(draft) {
  const { id, kind, place, rules, time, verdict, isForSheet, isChanged } = draft;
  return { id, kind, ...versionOf(draft), place, rules, time, verdict, isForSheet, isChanged };
}

/** @param {SavedDraft} saved @returns {Draft} */
export function unscored(saved) {
  return {
    ...saved,
    past: [],
    future: [],
    typing: null,
    latest: [],
    pinned: null,
    tooFew: [],
    reply: null,
    isWaiting: true,
    failure: null,
    dropped: [],
  };
}

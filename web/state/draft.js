// The open hand: beginning it, editing its tiles, and putting it aside without losing it.

/** @import { App, Draft, Hand, Item, Photo, Place, RulesJson, SavedDraft, State, Version } from "./types.js" */

import { remembering, savedPart, unscored, versionOf } from "./draft-parts.js";
import * as hands from "./hand.js";
import { withTab } from "./navigation.js";
import { amend, rulesForHand, tableRules, settle, settleAll, TILE_FIELDS } from "./settling.js";
import { call, isSame, latest, newId, show, showDone, showError, supersede, update } from "./store.js";
import { scoreOf, shownHand, verdictOf } from "./verdict.js";
import { say } from "./words.js";

const MOST_EARLIER_HANDS = 8;

/** @param {Partial<SavedDraft>} given @returns {Draft} */
export function newDraft(given) {
  const blank = {
    hand: null,
    grouped: null,
    photo: null,
    doubts: [],
    answers: {},
    place: null,
    time: Date.now(),
  };
  return unscored({ id: newId(), kind: "win", isForSheet: false, isChanged: false, ...blank, ...given });
}

/** @param {Draft["answers"]} answers @param {boolean} isAboutTiles Which half to keep. */
export const answersAbout = (answers, isAboutTiles) =>
  Object.fromEntries(
    Object.entries(answers).filter(([field]) => TILE_FIELDS.includes(field) === isAboutTiles),
  );

/** @param {State} state */
const photoIds = ({ draft, earlier }) => [draft, ...earlier].flatMap((hand) => hand?.photo?.id ?? []);

/**
 * A photo that cannot be stored costs only the picture, after a reload.
 * @param {App} app @param {() => Promise<unknown>} work
 */
export function withPhotoStore(app, work) {
  app.queues.photos = app.queues.photos.then(work).catch(() => {});
  return app.queues.photos;
}

/**
 * Fetches the open hand's photo from the store.
 * @param {App} app
 */
export function loadPhoto(app) {
  const id = app.state.draft?.photo?.id;
  if (!id || app.state.photos[id]) return;
  return withPhotoStore(app, async () => {
    const photo = await app.photos.get(id);
    if (photo) show(app, { photos: { ...app.state.photos, [id]: photo } });
  });
}

/**
 * Changes which hands are held, and lets go of the photos of the rest.
 * @param {App} app @param {Partial<State>} changes
 */
export function hold(app, changes) {
  const before = photoIds(app.state);
  const kept = photoIds({ ...app.state, ...changes });
  const photos = Object.entries({ ...app.state.photos, ...changes.photos }).filter(([id]) =>
    kept.includes(id),
  );
  if ("draft" in changes) supersede(app, "draft");
  update(app, { ...changes, photos: Object.fromEntries(photos) });
  const gone = app.state.isStoreFull ? [] : before.filter((id) => !kept.includes(id));
  for (const id of gone) withPhotoStore(app, () => app.photos.delete(id));
}

/**
 * An open hand as it is kept among the earlier ones, with the rules that scored it.
 * @param {State} state @param {Draft} draft @returns {SavedDraft}
 */
const putAside = (state, draft) => ({
  ...savedPart(draft),
  rules: rulesForHand(state) ?? scoreOf(draft)?.rules,
  verdict: verdictOf(draft),
});

/**
 * Opens a hand, or none. The one that was open goes among the earlier hands.
 * @param {App} app @param {Draft | null} draft @param {Partial<State>} [changes]
 */
export function open(app, draft, changes = {}) {
  const { draft: old, earlier } = app.state;
  // A recorded hand that was only looked at is still on the sheet.
  const isUntouched = old?.place?.replace && !old.isChanged;
  const aside = old?.hand?.items.length && !isUntouched ? [putAside(app.state, old)] : [];
  const held = [...aside, ...earlier.filter(({ id }) => id !== draft?.id)].slice(0, MOST_EARLIER_HANDS);
  supersede(app, "reading");
  const screen = { dialog: null, notice: null, reading: null, ...(draft && withTab(app.state, "hand")) };
  hold(app, { draft, earlier: held, ...screen, ...changes });
  if (aside.length && !app.state.dialog) {
    showDone(app, say(app, "putAside"), {
      label: say(app, "bringBack"),
      run: () => bringBack(app, aside[0].id),
    });
  }
  return Promise.all([settleAll(app), loadPhoto(app)]);
}

/**
 * Opens an earlier hand. It keeps its rules, unless it belongs to the game or they are the table's anyway.
 * @param {App} app @param {string} id
 */
export function bringBack(app, id) {
  const saved = app.state.earlier.find((hand) => hand.id === id);
  if (!saved) return;
  // With no rules chosen, the tiles decide: they get the first rule set of their game.
  const { game } = app.state.catalogue?.rules.find(({ name }) => name === saved.rules) ?? {};
  const now =
    tableRules(app.state, saved) ?? app.state.catalogue?.rules.find((each) => each.game === game)?.name;
  return open(
    app,
    unscored(saved.isForSheet || isSame(now, saved.rules) ? { ...saved, rules: null } : saved),
  );
}

/**
 * Scores the open hand under rules of its own; or, with null, under the table's.
 * @param {App} app @param {RulesJson | null} rules
 */
export function scoreUnder(app, rules) {
  amend(app, "draft", { rules, reply: null });
  return settleAll(app);
}

/** @param {App} app @param {Place | null} [place] */
export const enterByHand = (app, place = null) =>
  open(app, newDraft({ hand: hands.EMPTY, place }), { dialog: { kind: "add" } });

/** @param {App} app @param {Partial<Draft>} changes */
function rescore(app, changes) {
  amend(app, "draft", { ...changes, latest: [], pinned: null, tooFew: [], dropped: [] });
  return settle(app, "draft");
}

/** @param {App} app @param {Partial<Version>} changes */
export function revise(app, changes) {
  const { draft } = app.state;
  return draft ? rescore(app, { ...changes, ...remembering(draft), reply: null }) : undefined;
}

/**
 * The photo, once the player has looked at these faces too.
 * @param {Photo | null} photo @param {number[]} faces
 */
export const withChecked = (photo, faces) =>
  photo && { ...photo, checked: [...new Set([...(photo.checked ?? []), ...faces])] };

/**
 * @param {App} app
 * @param {(hand: Hand) => Hand} change
 * @param {object} [how]
 * @param {boolean} [how.regroups] Whether it touches the groups, which then stand in for the answers that made them.
 * @param {number | null} [how.checked] A face that the player has now looked at, which settles that much of any doubt.
 */
function edit(app, change, { regroups = false, checked = null } = {}) {
  const { draft } = app.state;
  if (!draft?.hand) return;
  const doubts = draft.doubts
    .map((doubt) => ({ ...doubt, faces: doubt.faces.filter((face) => face !== checked) }))
    .filter((doubt, place) => doubt.faces.length || !draft.doubts[place].faces.length);
  const photo = withChecked(draft.photo, checked === null ? [] : [checked]);
  // Four alike are a kong only by an answer, which would go if the hand fell apart.
  if (draft.grouped && (regroups || hands.hasKong(draft.grouped))) {
    return revise(app, {
      hand: change(draft.grouped),
      grouped: null,
      photo,
      doubts,
      otherReadings: [],
      answers: answersAbout(draft.answers, false),
    });
  }
  const grouped = draft.grouped && change(draft.grouped);
  return revise(app, { hand: change(draft.hand), grouped, photo, doubts, otherReadings: [] });
}

/** @param {App} app @param {(hand: Hand) => Hand} change */
export const regroup = (app, change) => edit(app, change, { regroups: true });

/** @param {App} app @param {string} tile @param {number | null} [face] */
export const addTile = (app, tile, face = null) =>
  edit(app, (hand) => hands.added(hand, tile, face), { checked: face });

/** @param {App} app @param {string[]} tiles */
export const addTiles = (app, tiles) => edit(app, (hand) => hands.withLoose(hand, tiles));

/** @param {Item} it */
const touching = (it) => ({ regroups: Boolean(it.meld || it.winning), checked: it.face });

/** @param {App} app @param {Item} it */
export const removeTile = (app, it) => edit(app, (hand) => hands.removed(hand, it.id), touching(it));

/** @param {App} app @param {Item} it @param {string} tile */
export const renameTile = (app, it, tile) => edit(app, (hand) => hands.renamed(hand, it, tile), touching(it));

/**
 * Says what a face of the photo is, whether or not it was counted.
 * @param {App} app @param {number} face @param {string} tile
 */
export function nameFace(app, face, tile) {
  const it = app.state.draft && shownHand(app.state.draft).items.find((other) => other.face === face);
  return it ? renameTile(app, it, tile) : addTile(app, tile, face);
}

/** @param {App} app */
export const askClaimsAgain = (app) => regroup(app, (hand) => ({ ...hand, claimsKnown: false }));

/**
 * Goes one version back or forth.
 * @param {App} app @param {"past" | "future"} from @param {"past" | "future"} to
 */
function retrace(app, from, to) {
  const { draft } = app.state;
  const version = draft?.[from].at(-1);
  if (!draft || !version) return;
  return rescore(app, {
    ...version,
    [from]: draft[from].slice(0, -1),
    [to]: [...draft[to], versionOf(draft)],
    typing: null,
    reply: null,
  });
}

/** @param {App} app */
export const undoEdit = (app) => retrace(app, "past", "future");
/** @param {App} app */
export const redoEdit = (app) => retrace(app, "future", "past");

/**
 * Changes what the player has said, where the core has nothing new to score.
 * @param {App} app @param {Partial<Version>} changes
 */
function note(app, changes) {
  const { draft } = app.state;
  if (draft) amend(app, "draft", { ...changes, ...remembering(draft) });
}

/**
 * The player has looked, and the photo was read right.
 * @param {App} app
 */
export function acceptTiles(app) {
  const { photo = null, doubts = [] } = app.state.draft ?? {};
  const doubted = doubts.flatMap(({ faces }) => faces);
  note(app, { photo: withChecked(photo, doubted), doubts: [], otherReadings: [] });
}

/** @param {App} app */
export const callWin = (app) => note(app, { isCalled: true });

/**
 * Tiles that are right, though a set seems to come from the wrong player.
 * @param {App} app
 */
export const forgetSources = (app) => regroup(app, hands.withoutSources);

/**
 * Notation with no brackets in it may only have left the claims unsaid.
 * @param {App} app @param {string} text
 */
export async function typeHand(app, text) {
  const { id } = app.state.draft ?? {};
  const body = { hand: text, rules: rulesForHand(app.state) };
  const outcome = await latest(app, "typed", (signal) => call(app, "POST score", body, { signal }));
  const { draft } = app.state;
  if (!outcome || !draft || draft.id !== id) return;
  if (outcome.failure) return showError(app, outcome.failure);
  const hand = hands.fromJson(outcome.reply.hand);
  const claimsKnown = hand.items.some(({ meld }) => meld && !meld.concealed);
  update(app, { dialog: null, notice: null });
  const answers = answersAbout(draft.answers, false);
  return revise(app, {
    hand: { ...hand, claimsKnown },
    grouped: null,
    doubts: [],
    otherReadings: [],
    answers,
  });
}

/**
 * Puts the open hand on a finished game's sheet, as a second win on its last discard.
 * @param {App} app
 */
export function shareLastDiscard(app) {
  const answers = { ...answersAbout(app.state.draft?.answers ?? {}, true), same_discard: "true" };
  amend(app, "draft", { answers, rules: null, isForSheet: true, reply: null });
  return settleAll(app);
}

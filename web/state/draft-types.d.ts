// A hand, or another entry, while the player works on it.

import type { Refusal } from "../backend.js";
import type * as json from "./replies.js";
import type { Answers, RulesJson } from "./types.js";

/** A word for the verdict, and the totals between which the open questions leave it. */
export interface Verdict {
  status: string;
  lowest: number | null;
  highest: number | null;
  unit: string;
}

export interface Meld {
  id: number;
  concealed: boolean;
  from: string | null;
}

/** One tile of a hand. `face` is its place among the photo's faces. */
export interface Item {
  id: number;
  tile: string;
  red: boolean;
  meld: Meld | null;
  winning: boolean;
  face: number | null;
}

export interface Hand {
  items: Item[];
  claimsKnown: boolean;
  winningKnown: boolean;
}

export interface Photo {
  /** Its key in the photo store. */
  id: string;
  image: json.ImageSize;
  faces: json.Face[];
  /** Answers that the photo suggests, by field. */
  offered: Record<string, string[] | undefined>;
  /** The other face-up tiles on the table. */
  gone?: string[];
  /** The faces that the player has looked at. */
  checked?: number[];
  /** Those that the player has said are no tiles. */
  notTiles?: number[];
  /** That of the doubts' messages. */
  language: string;
  /** Whether the stored picture is the core's smaller copy of a photo that this browser cannot show. */
  isPreview: boolean;
}

/** A recorded entry, which a draft replaces or goes before. Its JSON finds it again when others have moved. */
export interface Place {
  at: number;
  entry: string;
  replace: boolean;
}

/** What a photo gives, and an edit changes. */
export interface Tiles {
  hand: Hand | null;
  /** The same items, as the answers about claims and the winning tile group them. */
  grouped: Hand | null;
  photo: Photo | null;
  doubts: json.Doubt[];
  /** The photo's runners-up, until the tiles are edited or accepted. */
  otherReadings?: json.OtherReading[];
}

/** What an edit or an answer changes, and its undoing restores. */
export interface Version extends Tiles {
  answers: Answers;
  /** Whether somebody has said that a win was called. Until then no fine is shown. */
  isCalled?: boolean;
  /** Tiles that the player has discarded, or named as gone. */
  gone?: string[];
}

/** The part of a draft that is stored. Those of release 0.2.0 lack the optional fields. */
export interface SavedDraft extends Version {
  id: string;
  kind: string;
  place: Place | null;
  /** The rules that it keeps, in place of the table's. */
  rules?: RulesJson | null;
  /** When it was opened, as `Date.now` gives it. */
  time?: number;
  /** How it stood when it was put aside. */
  verdict?: Verdict | null;
  /** Whether its answers name the sheet's players. */
  isForSheet: boolean;
  /** Whether the player has edited or answered anything since it was opened. */
  isChanged: boolean;
}

/** A hand or another entry that is not on the sheet yet. */
export interface Draft extends SavedDraft {
  /** Whether it is still all as its photo was read, so that the photo can be read again. */
  isAsRead?: boolean;
  past: Version[];
  future: Version[];
  /** The field that is being typed in, whose keystrokes are undone as one. */
  typing: string | null;
  /** The fields answered since the last reply, oldest first. */
  latest: string[];
  /** A question that stays first until its answer is whole. */
  pinned: string | null;
  /** Tiles picked for the first question, while they are too few to be its answer. */
  tooFew: string[];
  reply: json.Draft | null;
  isWaiting: boolean;
  failure: Refusal | null;
  dropped: string[];
}

export type Slot = "draft" | "entry";

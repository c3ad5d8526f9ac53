// Learnt tile sets in the page's state.

import type * as json from "./replies.js";

/** Where the player is in "Teach my tiles". */
export interface Teaching {
  step: "name" | "photo" | "check";
  name: string;
  /** A standard sheet's name; null for any order. */
  layout: string | null;
  isBusy?: boolean;
  /** Whether the core knows a set by this name. */
  isTaken?: boolean;
}

/** A photo whose labels are being checked. It is kept until it is saved, or another is taken. */
export interface OpenLesson {
  name: string;
  layout: string | null;
  check: json.LessonCheck;
  /** That of the check's warnings. */
  language: string;
  /** The label of each face, or null for one that is left out. */
  labels: (string | null)[];
  /** The faces that the player has looked at. */
  checked: number[];
  /** The faces that were doubted at first, which stay at the top. */
  first: number[];
}

/** What one hand taught, so that correcting the hand can correct that. */
export interface Taught {
  /** The id of its draft, which is also that of its entry on the sheet. */
  hand: string;
  name: string;
  faces: { id: string; tile: string }[];
  /** The labels that were sent, as JSON. */
  sent: string;
}

/** The line that tells what was remembered. */
export interface Remembered {
  status: "asking" | "done" | "corrected" | "failed";
  tiles: string[];
  message?: string;
  /** What its button does: agree, undo or try again. */
  run?: () => unknown;
}

export interface TeachingState {
  teaching: Teaching | null;
  lesson: OpenLesson | null;
  /** The lesson's photo, and the same as this browser can show it. */
  lessonPhoto: { photo: Blob; picture: Blob } | null;
  /** The latest first. */
  taught: Taught[];
  remembered: Remembered | null;
  /** Those of the set that is on show. */
  learntFaces: (json.LearntFaces & { name: string }) | null;
}

export type TeachingDialog =
  | { kind: "label"; face: number }
  | { kind: "learnt"; id: string }
  | { kind: "missed"; box: number[] };

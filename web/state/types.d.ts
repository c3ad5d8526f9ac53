// The page's state, and what it is given to work with.

import type { Backend, Refusal } from "../backend.js";
import type { Draft, Place, SavedDraft } from "./draft-types.js";
import type * as json from "./replies.js";
import type { TeachingDialog, TeachingState } from "./teach-types.js";

export type * from "./draft-types.js";
export type * from "./replies.js";
export type * from "./teach-types.js";
export type { Draft, Hand, Meld } from "./draft-types.js";
export type { Draft as Settlement, Hand as HandJson, ImageSize as Size, TileSets as Tilesets } from "./replies.js";

export type Answers = Record<string, string>;
/** Left, top, right and bottom. */
export type Box = number[];
export type House = Record<string, any>;
/** A rule set's name, or house rules that extend one. */
export type RulesJson = string | House;

export interface Preferences {
  format: number;
  language: string | null;
  theme: string | null;
  key: string | null;
  tileset: string | null;
  rules: string | null;
  house: Record<string, House>;
  /** Whether the table has said what it plays, if only that the tiles should decide. */
  isAsked?: boolean;
  /** The rules of the last game, which hold until others are chosen. */
  carried?: RulesJson | null;
  /** Whether corrected hands teach the table's tile set. */
  remembers?: boolean | null;
}

export interface Notice {
  message: string;
  isGood?: boolean;
  action?: { label: string; run: () => unknown };
}

export interface Banner {
  text: string;
  values?: Record<string, unknown>;
  progress?: number;
  tone?: "info" | "error";
  action?: { text: string; run: () => unknown };
}

export type Dialog =
  | { kind: "add"; game?: string }
  | { kind: "edit"; id: number }
  | { kind: "reference"; pattern?: string }
  | { kind: "region" | "share" | "earlier" | "entry" | "names" | "camera" | "check" }
  | { kind: "row"; place: Place }
  | { kind: "kinds"; place: Place | null }
  | { kind: "shareGame" | "exportGames"; view: json.SheetView | null }
  | TeachingDialog
  | { kind: "preview"; view: json.SheetView; save: () => unknown }
  | { kind: "confirm"; message: string; label: string; run: () => unknown };

export interface Reading {
  file: Blob;
  picture: Blob | null;
  region: Box | null;
  failure: Refusal | null;
}

export type Loaded = "catalogue" | "view" | "table" | "games" | "lookedAt" | "tilesets";

/** A game of the history, or one that a link holds. */
export type LookedAt = { id: string } | { link: string };

/** The table's rules, as the core describes them in one language. */
export interface Table extends Omit<json.Stakes, "rules"> {
  rules: RulesJson;
  language: string;
  description: json.RuleSet;
}

export interface State extends TeachingState {
  preferences: Preferences;
  /** The tabs visited, ending with the one on show. */
  tabs: string[];
  dialog: Dialog | null;
  notice: Notice | null;
  banners: Record<string, Banner>;
  isLeaving: boolean;

  needsKey: boolean;
  /** Spellings of a key from a link or the form, until the server has judged them. */
  offeredKeys: string[];
  catalogue: { rules: json.RuleSet[]; names: Record<string, string> } | null;
  table: Table | null;
  /** The open hand's rules, where they are not the table's. */
  handRules: json.RuleSet | null;
  failures: Partial<Record<Loaded, Refusal | null>>;

  /** The score sheet's JSON, which only the core reads or changes. */
  sheet: string | null;
  previousSheet: string | null;
  view: json.SheetView | null;
  isSaving: boolean;
  isStoreFull: boolean;
  newGame: { names: string[] };

  /** The stored games, once the history has been opened. */
  games: json.Summary[] | null;
  period: string | null;
  periodTotals: json.History["tables"] | null;
  lookedAt: LookedAt | null;
  lookedAtView: json.SheetView | null;

  draft: Draft | null;
  entry: Draft | null;
  /** Hands that were put aside, the latest first. */
  earlier: SavedDraft[];
  reading: Reading | null;
  photos: Record<string, Blob>;

  tilesets: json.TileSets | null;
}

export type Strings = Record<string, Record<string, string>>;

export interface Host {
  backend: Backend;
  storage: Pick<Storage, "getItem" | "setItem" | "removeItem">;
  photos: {
    get(id: string): Promise<Blob | undefined>;
    put(id: string, photo: Blob): Promise<unknown>;
    delete(id: string): Promise<unknown>;
  };
  games: {
    summaries(): Promise<json.Summary[]>;
    sheet(id: string): Promise<string | undefined>;
    /** Stores all of them or none. */
    put(games: { summary: json.Summary; sheet: string }[]): Promise<unknown>;
    delete(id: string): Promise<unknown>;
  };
  /** The browser's, in order of preference. */
  languages: readonly string[];
  strings?: Strings;
}

export interface App extends Host {
  state: State;
  listeners: (() => void)[];
  /** The latest call of each sort, which alone may change the state. */
  calls: Map<string, AbortController>;
  /** Each stored text as this tab last read or wrote it. */
  stored: Map<string, string | null>;
  /** Work that must be done in order. */
  queues: Record<"rules" | "photos" | "tiles", Promise<unknown>>;
}

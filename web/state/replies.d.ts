// The routes' JSON. Do not edit: `python -m tilesight.api.contract` writes it.

/** A pattern whose condition holds, but which is not counted beside another. */
export interface Absorbed {
  id: string;
  /** The id of the pattern that is counted. */
  by: string;
  message: string;
}

/** With a tile to spare, `shanten`, `useful` and `waits` are those after the best discard. */
export interface Advice {
  rules: string;
  hand: Hand;
  /** The tiles outside the hand that were counted as gone. */
  gone: string[];
  /** How many useful tiles it needs to be ready: 0 is ready, and -1 is complete. */
  shanten: number;
  /** The tiles that bring it closer. */
  useful: UsefulTile[];
  waits: ScoredWait[];
  /** Best first. Empty unless the hand has a tile to spare. */
  discards: Discard[];
  /** Why a hand that is already complete does not win. */
  obstacle: Obstacle | null;
  /** What nobody said that could change the score of `waits`, with the totals that it could lead to. */
  assumptions: Assumption[];
  review: Doubt[];
  /** The advice in one line. */
  summary: string;
  /** What stands between that advice and a win. */
  warnings: string[];
}

export interface AdviceForm {
  /** The kinds that are wild in this hand, or `none`. */
  wilds?: string[] | null;
  /** The winner's seat. East is the dealer. */
  seat_wind?: "east" | "south" | "west" | "north" | null;
  /** The round's wind. */
  round_wind?: "east" | "south" | "west" | "north" | null;
  /** The winning tile came from the wall. */
  self_drawn?: boolean | null;
  /** Who gave the winning tile. Also the player whose kong was robbed. */
  discarder?: "east" | "south" | "west" | "north" | null;
  /** The seats that have won earlier in this deal, and pay nothing. */
  already_won?: ("east" | "south" | "west" | "north")[] | null;
  /** Won on the last tile or the last discard. */
  last_wall_tile?: boolean | null;
  /** The other three copies were face up. */
  last_of_kind?: boolean | null;
  /** Won on the tile drawn after a kong or a flower. */
  replacement_tile?: boolean | null;
  /** Won after two kongs in a row. */
  consecutive_kongs?: boolean | null;
  /** Won on a tile as it was added to a pung. */
  robbed_kong?: boolean | null;
  /** Won on the discard that followed another player's kong. */
  after_kong?: boolean | null;
  /** Won on the first turn. */
  first_turn?: boolean | null;
  /** Ready, or riichi, was declared. */
  ready_declared?: boolean | null;
  /** When ready was declared. On the first turn it is double riichi. */
  ready_when?: "dealt" | "first_turn" | "later" | null;
  /** Won within one uninterrupted turn of riichi. */
  ippatsu?: boolean | null;
  /** The face-up indicators, which point to the dora, such as `3m 7z` or `none`. */
  dora_indicators?: string | string[] | null;
  /** The indicators under those, which count only with riichi. */
  ura_indicators?: string | string[] | null;
  /** The Norths that were set aside, in three-player riichi. */
  norths?: number | null;
  /** The dealer's consecutive repeats so far. */
  dealer_repeats?: number | null;
  /** The counters on the table. */
  honba?: number | null;
  /** The riichi sticks on the table, the winner's own among them. */
  riichi_sticks?: number | null;
  /** Who fed the decisive meld, and pays for everybody. */
  liable?: "east" | "south" | "west" | "north" | null;
  /** Who lost the eighth flower to the holder of seven. */
  eighth_flower_from?: "east" | "south" | "west" | "north" | null;
  /** What a false win claimed to be worth. */
  declared_total?: number | null;
  rules?: string | HouseRules | null;
  /** Tiles that can no longer be drawn, besides those that the photo shows. */
  gone?: string[];
  /** The claimed sets, as in `777z 123m`, or `none`. */
  claimed?: string | null;
  tileset?: string | null;
  /** Where the hand is, as for `/v1/recognize`. */
  region?: string | null;
  /** JPEG, PNG, WebP, HEIC or AVIF. */
  photo: Blob;
}

export interface AdviceRequest {
  hand?: string | Hand | null;
  /** With none, the tiles decide. */
  rules?: string | HouseRules | null;
  situation?: Situation | null;
  /** Every claimed set, as in `777z 123m`, or `none`. */
  claimed?: string | null;
  winning_tile?: string | null;
  /** The tile of a kong that lies face down. */
  hidden_kong?: string | null;
  second_hidden_kong?: string | null;
  /** Any tiles that lie face down outside the melds. */
  face_down_tile?: string | null;
  /** Tiles that can no longer be drawn, such as discards and other players' melds. */
  gone?: string[];
  /** Those of a photo's reply. They are gone too, and may include the situation's indicators. */
  other_tiles?: string[];
}

export interface Alternative {
  tile: string;
  confidence: number;
}

/** Something that nobody said, with the totals that it could lead to. */
export interface Assumption {
  code: string;
  message: string;
  lowest: number | null;
  highest: number | null;
  /** Whether it changes whether the hand wins. */
  decisive: boolean;
}

export interface BestHand {
  /** Its row. */
  at: number;
  player: number | null;
  total: number | null;
  hand: string | null;
  text: string;
}

export interface Chart {
  labels: string[];
  /** For each player, a total for each label. */
  totals: number[][];
}

export interface CheckForm {
  /** One for each photo: a standard sheet's name, or rows such as `123m / 456p`. With no labels at all, learning needs each photo to show a standard sheet. */
  rows?: string[] | null;
  /** In place of `rows`, each photo's hand in the notation. */
  hands?: string[] | null;
  /** Adds `preview`, of the first photo, to the reply. */
  preview?: boolean;
  /** JPEG, PNG, WebP, HEIC or AVIF. This field may be given up to 8 times. */
  photo: Blob;
}

export interface CheckedFace {
  tile: string;
  /** Counted from 0. */
  photo: number;
  box: number[];
  /** Degrees clockwise from upright. */
  angle: number;
  /** The model's own chance of this label. */
  confidence: number;
}

export interface CheckedRules {
  /** The same rules as JSON: a name, or an object. */
  rules: any;
  description: RuleSet;
  /** What a file that was not Unicode was read as. */
  encoding?: string | null;
  /** The same, as a sentence for people. */
  note?: string | null;
}

export interface Choice {
  value: string;
  label: string;
}

export interface CorrectionForm {
  /** The reply's `faces` as JSON, with each wrong `tile` put right. `none` marks a thing that is no tile. */
  faces: string;
  /** Makes the set if it is not there. */
  create?: boolean;
  /** The ids of faces to take out first, such as those that this hand taught before. At most 500 characters. At most 500 items. */
  forget?: string | string[];
  /** JPEG, PNG, WebP, HEIC or AVIF. */
  photo: Blob;
}

/** A tile to give up, and the hand that is left. */
export interface Discard {
  tile: string;
  shanten: number;
  useful: UsefulTile[];
  /** How many useful tiles are left in all. */
  left: number;
  /** Empty unless it leaves the hand ready. With many wilds, only the best discards have them. */
  waits: ScoredWait[];
}

/** A reason to look at the tiles again. */
export interface Doubt {
  code: string;
  message: string;
  /** Places in `faces`. */
  faces: number[];
}

export interface Draft {
  /** Null for an entry with no tiles. */
  score: Score | null;
  questions: Question[];
  /** Those that hold. Keep these. */
  answers: Record<string, string>;
  /** Those that cannot hold, each with its reason. */
  dropped: Dropped[];
  /** No question is open, and a sheet would take the entry. */
  settled: boolean;
  /** Who pays whom, such as "Kit pays Dad 96". Null while that is unknown, or if nobody pays. */
  pays: string | null;
  /** For a win with no tiles, the totals to offer. */
  totals: OfferedTotal[];
  /** What a settled entry would add to the sheet. */
  row: Row | null;
  /** Why the sheet would refuse it, with nothing open. */
  problem: RowProblem | null;
}

/** An answer that cannot hold, and why. */
export interface Dropped {
  field: string;
  value: string;
  message: string;
}

export interface EarnedPattern {
  /** Permanent: house rules and programs refer to it. */
  id: string;
  name: string;
  name_zh: string;
  name_ja: string;
  romaji: string | null;
  /** The name to show first in the request's language. */
  label: string;
  value: number;
  description: string;
  count: number;
  /** Those of this hand that earned it, set by set. A wild is listed as what it became. */
  tiles: string[];
}

/** What the players said of one hand, or of anything else that happened at the table. */
export interface Entry {
  /** One of a sheet's `entry_kinds`, by default `win`. A win whose tiles do not win is a false win. */
  kind?: string | null;
  /** A hand object. Its notation is taken here too. */
  hand?: string | Hand | null;
  /** For each question's `field`, an option's `value`. */
  answers?: Record<string, string>;
  /** Any name of yours. A sheet refuses to take one twice. At most 64 characters. */
  id?: string | null;
  recorded?: Recorded | null;
  /** When it happened, in ISO 8601. */
  time?: string | null;
}

export interface EntryKind {
  value: string;
  label: string;
  /** Whether one can be added now. */
  possible: boolean;
}

export interface Error {
  error: ErrorDetail;
}

export interface ErrorDetail {
  /** Permanent. New codes may appear. */
  code: string;
  /** One line for people, in the request's language. */
  message: string;
  /** The fields at fault, such as `stakes.unit`, where it can tell. */
  fields?: string[];
  /** On request, what was seen of a sheet that was refused. */
  annotated?: string | null;
}

export interface ExampleRequest {
  /** Its id. */
  pattern: string;
  rules?: string | HouseRules | null;
}

/** All three are empty for a hand that is not complete. */
export interface Explanation {
  patterns: EarnedPattern[];
  absorbed: Absorbed[];
  near_misses: NearMiss[];
}

export interface ExportRequest {
  /** At most 5000 items. */
  sheets: Record<string, any>[];
  format?: "backup" | "csv";
}

export interface ExportedGames {
  /** For the file. */
  name: string;
  media_type: string;
  /** Save it as UTF-8. */
  text: string;
}

/** One face in a photo. `group` and `index` say where it is in the hand, once that is laid out. */
export interface Face {
  tile: string;
  confidence: number;
  alternatives: Alternative[];
  /** Left, top, right and bottom, in pixels. */
  box: number[];
  /** Degrees clockwise from upright. */
  angle: number | null;
  /** `concealed`, `meld`, `winning`, `bonus`, `north` or `ignored`. */
  group: string;
  /** Its place in that list of the hand; for a meld, the meld's place. */
  index: number | null;
  /** Present for a red five. */
  red?: boolean;
}

/** How a runner-up takes one face differently. */
export interface FaceChange {
  /** Its place in the reply's `faces`. */
  face: number;
  change: string;
  /** What the runner-up takes it for; null if it leaves the face out. */
  tile: string | null;
  /** Short enough for a button. */
  message: string;
}

export interface FaceChanges {
  /** New labels, by the faces' ids. At most 500 items. */
  relabel?: Record<string, string> | null;
  /** The ids of faces to take out. At most 500 items. */
  remove?: string[];
}

/** Where a face is in a runner-up's hand. */
export interface FacePlace {
  face: number;
  tile: string;
  group: string;
  index: number | null;
}

export interface FoundExample {
  /** Null if none of the reference's hands earns the pattern under these rules. */
  found: WorkedExample | null;
}

/** One source of fu, the small points of riichi. */
export interface FuLine {
  code: string;
  fu: number;
  text: string;
}

/** Players are numbered from 0, the first dealer, in the order of play. */
export interface Game {
  /** From 1 to 1. */
  format: number;
  /** From 0 to 7. */
  dealer: number;
  round_wind: "east" | "south" | "west" | "north";
  /** From 0 to 99. */
  dealer_repeats: number;
  /** From 0 to 10000. */
  hands_played: number;
  finished: boolean;
  /** By player. At most 8 items. From -1000000000000000 to 1000000000000000. */
  totals: number[];
  /** Who cannot win the hand that is being played. At most 8 items. From 0 to 7. */
  barred: number[];
  /** Who is seated, from the round's first dealer. Left out while all sit as they are numbered. At most 8 items. From 0 to 7. */
  seating?: number[];
  /** The round from which the game's length is counted. */
  first_wind?: "east" | "south" | "west" | "north";
  /** Why a finished game ended, unless it was by its last hand. */
  ending?: string;
  /** What the host has been given so far. From -1000000000000000 to 1000000000000000. */
  host_money?: number;
  /** Who is out of a deal that goes on, as in Sichuan. At most 8 items. From 0 to 7. */
  already_won?: number[];
  /** Set by the deal's first win. From 0 to 7. */
  next_dealer?: number | null;
  /** Those of this deal, which may yet be paid back. At most 16 items. */
  kongs?: PaidKong[];
  /** Riichi's counters. From 0 to 99. */
  honba?: number | null;
  /** From 0 to 999. */
  riichi_sticks?: number | null;
  /** Who has staked a stick in the hand that is being played. At most 8 items. From 0 to 7. */
  declared?: number[];
  /** Each player's wind in the coming hand. */
  seats: ("east" | "south" | "west" | "north")[];
}

export interface GameRequest {
  rules: string | HouseRules;
  /** Leave it out to start a game. */
  game?: Game | null;
  /** How the hand ended. Leave it out to start a game. */
  outcome?: Outcome | null;
}

/** The results, as if the game ended now. */
export interface GameResults {
  /** Best first. */
  players: PlayerResult[];
  /** The fewest that settle up. */
  transfers: Transfer[];
  notes: string[];
  best_hand: BestHand | null;
  chart: Chart;
}

/** May be edited and sent back to `/v1/score`. */
export interface Hand {
  /** The hand in the notation. Ignored when the object is sent back. */
  text?: string;
  /** Without the winning tile, if that is known. */
  concealed: string[];
  /** At most 144 items. */
  melds: Meld[];
  winning_tile?: string | null;
  bonus: string[];
  /** A plain five for each red one, wherever it lies. */
  red_fives?: string[];
  /** False when the photo did not show which sets were claimed. */
  claims_known?: boolean;
  /** False when the winning tile is a guess. */
  winning_tile_known?: boolean;
}

export interface Health {
  status: string;
  version: string;
}

export interface History {
  tables: Standings[];
}

export interface HistoryRequest {
  /** The `summary` of each game. At most 5000 items. */
  summaries: Summary[];
  /** A date such as `2026-03-07`. Leave it out for all time. */
  evening?: string | null;
}

/** Changes to a rule set, whose name alone is taken in place of this object. */
export interface HouseRules {
  extends: string;
  format?: number;
  name?: string | null;
  minimum?: number | null;
  limit?: number | null;
  options?: Record<string, any>;
  stakes?: Record<string, number>;
  /** By id: a new value, false to turn it off, or an object that borrows or defines it. */
  patterns?: Record<string, any>;
  /** Such as `players` and `winner_deals`. */
  table?: Record<string, any>;
  /** Such as `doubling` and `dealer_double`. */
  payments?: Record<string, any>;
}

/** Of the photo once upright. Boxes are in these pixels. */
export interface ImageSize {
  width: number;
  height: number;
}

export interface ImportRequest {
  /** Of a backup, or of any release's sheet. */
  text?: string | null;
  /** In its place, a shared game. */
  link?: string | null;
}

export interface ImportedGame {
  /** The score sheet. Store it and send it back as it is. */
  sheet: Record<string, any>;
  summary: Summary;
}

export interface ImportedGames {
  games: ImportedGame[];
}

export interface LearntFace {
  id: string;
  /** Its kind, or `none` for a thing that is no tile. */
  tile: string;
  /** A JPEG `data:` URL. */
  picture: string;
  /** Degrees clockwise from upright. */
  angle: number;
}

export interface LearntFaces {
  faces: LearntFace[];
}

/** What was learnt. */
export interface Lesson {
  tileset: TileSet;
  faces: TaughtFace[];
  warnings: Doubt[];
  /** On request, what was taken for what: a JPEG `data:` URL. */
  annotated?: string | null;
}

export interface LessonCheck {
  photos: ImageSize[];
  faces: CheckedFace[];
  warnings: Doubt[];
  /** On request, the first photo as a JPEG `data:` URL. */
  preview?: string | null;
}

/** A claimed group or a concealed kong. */
export interface Meld {
  /** `chow`, `pung`, `kong`, `concealed_kong` or `invalid`. When it is sent, the tiles decide. */
  kind: string;
  tiles: string[];
  /** Who gave it: `left`, `opposite` or `right`. */
  from?: string | null;
  /** Marks an `invalid` meld that lies as a concealed kong. */
  concealed?: boolean;
}

export interface NearMiss {
  /** `self_drawn`, `on_a_discard`, `riichi`, `ready_declared`, `closed`, `unclaimed`, `seat_wind`, `round_wind`, `winning_tile` or `tile`. */
  change: string;
  total: number;
  wins: boolean;
  /** The ids of those that it would add. */
  patterns: string[];
  message: string;
}

export interface Obstacle {
  /** `no_yaku`, `under_minimum`, or the code of a problem that scoring the hand would list. */
  code: string;
  message: string;
}

/** Answers that the photo suggests. They are never applied unasked. */
export interface Offered {
  dora_indicators: string[];
}

export interface OfferedTotal {
  /** Put these among the entry's answers. A blank one takes an earlier answer back. */
  answers: Record<string, string>;
  total: number;
  fu: number | null;
  label: string;
  /** What the winner would collect, without counters and sticks. Null until the payer is known. */
  amount: number | null;
  chosen: boolean;
}

export interface Option {
  name: string;
  /** `flag`, `number` or `choice`. */
  kind: string;
  /** As `kind` says. Under `payments`, null while the rule set's own holds. */
  default: any;
  /** As `kind` says. Under `payments`, null while the rule set's own holds. */
  value: any;
  description: string;
  choices?: Choice[];
  lowest?: number | null;
  highest?: number | null;
}

/** A runner-up, whose tiles differ from those of the reply's own hand. */
export interface OtherReading {
  hand: Hand;
  chance: number;
  /** They differ from the reply's only if none were named, and the hand has another size. */
  rules: string;
  /** How many Norths are set aside. */
  norths: number;
  changes: FaceChange[];
  /** Every face of this reading. The others are ignored. */
  places: FacePlace[];
}

/** How a hand ended. Seats are the winds in that hand. */
export interface Outcome {
  kind: "win" | "draw" | "false_win" | "kong";
  /** Several on one discard, in place of `seat` and `payments`. At most 3 items. */
  winners?: Winner[];
  /** Who called the win, or made the kong. */
  seat?: "east" | "south" | "west" | "north" | null;
  /** A result's `payments`, or a problem's `penalty`. */
  payments?: number[] | null;
  discarder?: "east" | "south" | "west" | "north" | null;
  /** Needed only where one player is liable for a self-draw, and the host takes a share of those. */
  self_drawn?: boolean | null;
  /** Why a draw came before the wall ran out. */
  abortive?: string | null;
  /** Who was ready at a draw. */
  ready?: ("east" | "south" | "west" | "north")[];
  /** East to north, the fan of each one's best wait. At most 4 items. From 0 to 20. */
  ready_totals?: number[];
  /** `claimed`, `concealed`, `added` or `added_late`. */
  kong?: string | null;
  after_kong?: boolean | null;
  /** Who declared riichi in this hand. */
  riichi?: ("east" | "south" | "west" | "north")[];
  /** Who made a nagashi mangan at a draw. */
  nagashi?: ("east" | "south" | "west" | "north")[];
  /** The win was on the very discard that declared riichi, which therefore stakes nothing. */
  riichi_discard?: boolean;
}

export interface PaidKong {
  /** From 0 to 7. */
  player: number;
  /** What each player gained by it. At most 8 items. From -1000000000000000 to 1000000000000000. */
  changes: number[];
}

export interface Pattern {
  /** Permanent: house rules and programs refer to it. */
  id: string;
  name: string;
  name_zh: string;
  name_ja: string;
  romaji: string | null;
  /** The name to show first in the request's language. */
  label: string;
  value: number;
  description: string;
  /** Its value in a hand with a claimed set; null if it has none. */
  open_value: number | null;
  excludes: string[];
  enabled: boolean;
  /** Everything that it is called, in any language, for searching. */
  names: string[];
  /** It earns the pattern under the built-in rules. `POST /v1/rules/example` finds one for house rules. */
  example: PatternExample | null;
}

/** A body for `POST /v1/score`, less its rules. */
export interface PatternExample {
  hand: string;
  situation: Record<string, any>;
}

/** What a player who is not the dealer is paid for each total. */
export interface PayTable {
  columns: string[];
  rows: string[][];
  note: string | null;
}

/** One sum that some players each pay, and why. The payments are the sum of their lines. */
export interface PaymentLine {
  code: string;
  amount: number;
  /** Seats. With none it comes from the table, as riichi sticks do. */
  payers: string[];
  /** A seat, or null if nobody gets it. */
  payee: string | null;
  text: string;
}

export interface PhotoForm {
  /** The kinds that are wild in this hand, or `none`. */
  wilds?: string[] | null;
  /** The winner's seat. East is the dealer. */
  seat_wind?: "east" | "south" | "west" | "north" | null;
  /** The round's wind. */
  round_wind?: "east" | "south" | "west" | "north" | null;
  /** The winning tile came from the wall. */
  self_drawn?: boolean | null;
  /** Who gave the winning tile. Also the player whose kong was robbed. */
  discarder?: "east" | "south" | "west" | "north" | null;
  /** The seats that have won earlier in this deal, and pay nothing. */
  already_won?: ("east" | "south" | "west" | "north")[] | null;
  /** Won on the last tile or the last discard. */
  last_wall_tile?: boolean | null;
  /** The other three copies were face up. */
  last_of_kind?: boolean | null;
  /** Won on the tile drawn after a kong or a flower. */
  replacement_tile?: boolean | null;
  /** Won after two kongs in a row. */
  consecutive_kongs?: boolean | null;
  /** Won on a tile as it was added to a pung. */
  robbed_kong?: boolean | null;
  /** Won on the discard that followed another player's kong. */
  after_kong?: boolean | null;
  /** Won on the first turn. */
  first_turn?: boolean | null;
  /** Ready, or riichi, was declared. */
  ready_declared?: boolean | null;
  /** When ready was declared. On the first turn it is double riichi. */
  ready_when?: "dealt" | "first_turn" | "later" | null;
  /** Won within one uninterrupted turn of riichi. */
  ippatsu?: boolean | null;
  /** The face-up indicators, which point to the dora, such as `3m 7z` or `none`. */
  dora_indicators?: string | string[] | null;
  /** The indicators under those, which count only with riichi. */
  ura_indicators?: string | string[] | null;
  /** The Norths that were set aside, in three-player riichi. */
  norths?: number | null;
  /** The dealer's consecutive repeats so far. */
  dealer_repeats?: number | null;
  /** The counters on the table. */
  honba?: number | null;
  /** The riichi sticks on the table, the winner's own among them. */
  riichi_sticks?: number | null;
  /** Who fed the decisive meld, and pays for everybody. */
  liable?: "east" | "south" | "west" | "north" | null;
  /** Who lost the eighth flower to the holder of seven. */
  eighth_flower_from?: "east" | "south" | "west" | "north" | null;
  /** What a false win claimed to be worth. */
  declared_total?: number | null;
  /** A name, or house rules as JSON. With none, the tiles decide. */
  rules?: string | null;
  /** A learnt tile set. */
  tileset?: string | null;
  /** Every claimed set, as in `777z 123m`, or `none`. */
  claimed?: string | null;
  winning_tile?: string | null;
  /** Look only here: left, top, right and bottom in the upright photo's pixels, with commas. */
  region?: string | null;
  /** Adds `questions` to the reply. */
  questions?: boolean | null;
  /** Adds `preview` to the reply. */
  preview?: boolean | null;
  /** Adds `annotated` to the reply. */
  annotate?: boolean | null;
  /** JPEG, PNG, WebP, HEIC or AVIF. */
  photo: Blob;
}

export interface PlayerResult {
  player: number;
  name: string;
  /** 1 is first. Null for whoever has not played. */
  place: number | null;
  total: number;
  /** What the game wins or loses; in riichi, thousands of points after uma and oka. */
  result: number;
  wins: number;
  self_draws: number;
  deal_ins: number;
}

export interface PlayerSummary {
  /** Blank for a player who has none. At most 100 characters. */
  name: string;
  /** From -1000000000000000000000000000000 to 1000000000000000000000000000000. */
  total: number;
  /** From -1000000000000000000000000000000 to 1000000000000000000000000000000. */
  result: number;
  /** From 0 to 10000. */
  wins: number;
  /** From 0 to 10000. */
  self_draws: number;
  /** From 0 to 10000. */
  deal_ins: number;
  /** From 1 to 8. */
  place: number | null;
}

export interface PlayerTotals {
  name: string;
  games: number;
  firsts: number;
  result: number;
  wins: number;
  self_draws: number;
  deal_ins: number;
}

export interface Preset {
  /** Send it as `preset`. */
  name: string;
  title: string;
  /** Whether it is in force. */
  chosen: boolean;
}

export interface PresetGroup {
  group: string;
  title: string;
  choices: Preset[];
}

/** One reason why the hand does not win. Its code decides which other fields it has. */
export interface Problem {
  code: string;
  message: string;
  /** The cause alone, with no heading and no penalty. */
  reason: string;
  tiles_from_win?: number | null;
  /** What each seat gains, east to north. Null if there is no penalty, or the seat is not known. */
  penalty?: number[] | null;
  penalty_lines?: PaymentLine[];
  disqualified?: boolean;
  tiles?: string[];
  /** A rule set that is played with all the hand's tiles, where these rules are not. */
  rules?: string | null;
  /** A place in the hand's `melds`. */
  meld?: number | null;
  count?: number | null;
  expected?: number | null;
  minimum?: number | null;
  counted?: number | null;
}

export interface Question {
  /** The field that answers it. */
  field: string;
  /** `flag`, `seat`, `player` or `choice`: pick one option. `tiles`, `seats` or `players`: join the values of several with spaces, or send `none`. Otherwise `number` or `text`. */
  kind: string;
  text: string;
  options: QuestionOption[];
  /** Bare values. `options` has their labels. */
  choices: string[];
  /** Whether the score cannot be settled until it is answered. */
  open: boolean;
  /** The answer now in force. */
  answer: string | null;
  /** The least that a number may be, or the fewest items to pick. */
  lowest: number | null;
  /** The most; for `text`, in characters. */
  highest: number | null;
  /** Whether a number must be whole. */
  whole: boolean;
  /** Whether one tile may be picked twice. */
  repeats: boolean;
  /** For `claimed`, another way to ask the same. */
  sets: SetSwitch[];
}

export interface QuestionOption {
  /** The answer to send. */
  value: string;
  label: string;
  /** False while it clashes with the hand or with another answer. */
  possible: boolean;
  /** Groups of tiles to draw for it, if any. */
  tiles: string[][];
}

export interface Questions {
  /** Their answers go in `situation`. */
  questions: Question[];
  /** Their answers go beside `hand`. Ask them first. */
  hand_questions: Question[];
}

export interface Recognition {
  rules: string;
  hand: Hand;
  /** What was said, and what follows from that. */
  situation: Situation;
  /** Empty only when the tiles can be trusted without a look. */
  review: Doubt[];
  assumptions: Assumption[];
  result: Result;
  image: ImageSize;
  faces: Face[];
  /** That the hand's tiles are the right ones. */
  chance: number;
  /** Up to three runners-up, the likeliest first. */
  other_readings: OtherReading[];
  /** The other face-up tiles on the table, which `/v1/advice` counts as gone. */
  other_tiles: string[];
  /** Present when the photo may show more faces than are listed. */
  truncated?: boolean;
  /** The learnt set that named the faces, if one did. */
  tileset?: string | null;
  offered?: Offered | null;
  /** On request, what `/v1/questions` gives for this hand. */
  questions?: Questions | null;
  /** On request, the upright photo, reduced and unmarked, as a JPEG `data:` URL. */
  preview?: string | null;
  /** On request, the marked photo as a JPEG `data:` URL. */
  annotated?: string | null;
}

/** The result of a hand from a sheet of release 0.1.0, which stands until the entry is changed. */
export interface Recorded {
  /** By player. At most 8 items. From -1000000000000000 to 1000000000000000. */
  amounts: number[];
  /** From 0 to 1000000000000000. */
  total: number | null;
}

/** Whether a hand wins, and what it scores and pays. */
export interface Result {
  complete: boolean;
  wins: boolean;
  /** Null unless the hand is complete, or wins on its flowers alone. */
  total: number | null;
  problems: Problem[];
  waits: Wait[];
  sets: ScoredSet[];
  /** What each seat gains, east to north. Null until the seat and the payer are known. */
  payments: number[] | null;
  /** What makes up the payments. */
  payment_lines: PaymentLine[];
  /** The total before any limit. */
  uncapped: number | null;
  fu: number | null;
  fu_lines: FuLine[];
  /** In riichi `mangan` to `yakuman`; elsewhere `limit` if one was passed. */
  limit: string | null;
  limit_name: string | null;
  /** How the limit was reached. */
  limit_text: string | null;
  /** The least total that any answers could give. Null with no total, or too many cases to try. */
  lowest: number | null;
  /** The greatest. */
  highest: number | null;
  /** False while there is a doubt or a decisive assumption. */
  certain: boolean;
  /** Whether nothing unsaid or doubted could change the verdict, total or payments. */
  settled: boolean;
  /** What is unsaid and could change the verdict, total or payments, such as `claims` or `discarder`. */
  unsettled: string[];
  /** One sentence, which names its conditions unless the result is certain. */
  verdict: string;
  unit: string;
  /** The patterns that count, each with the tiles that earned it. */
  patterns: EarnedPattern[];
  /** The patterns that hold, but give way to one that counts. */
  absorbed: Absorbed[];
}

/** What an entry comes to. */
export interface Row {
  /** The entry's, but `false_win` where its tiles do not win. */
  kind: string;
  player: number | null;
  payer: number | null;
  hand: string | null;
  total: number | null;
  text: string;
  /** Who pays whom, such as "Kit pays Dad 96". */
  pays: string | null;
  /** Such as "East 2". */
  when: string;
  time: string | null;
  /** By player. */
  amounts: number[];
  /** By player. */
  totals: number[];
  lines: RowLine[];
  /** Why it must be opened again after an earlier change. */
  problem: RowProblem | null;
}

/** An entry that a step did not touch, but whose score it changed. */
export interface RowChange {
  /** Its place after the step. */
  at: number;
  before: Row;
  after: Row;
}

/** One sum that some players each pay, and why. */
export interface RowLine {
  code: string;
  text: string;
  amount: number;
  /** With none it comes from the table, as riichi sticks do. */
  payers: number[];
  payee: number | null;
}

export interface RowProblem {
  code: string;
  message: string;
  fields: string[];
}

export interface RuleSet {
  name: string;
  title: string;
  extends: string | null;
  /** `mahjong` or `xiangqi`. */
  game: string;
  hand_size: number;
  players: number;
  unit: string;
  minimum: number;
  limit: number | null;
  /** The fields of the situation that it reads. */
  fields: string[];
  /** The kinds of outcome that `/v1/game` takes under it. */
  events: string[];
  /** The further fields of an outcome that it reads. */
  event_fields: string[];
  has_red_fives: boolean;
  /** How many there are of each kind. */
  tiles: Record<string, number>;
  patterns: Pattern[];
  options: Option[];
  stakes: Option[];
  table: Option[];
  payments: Option[];
}

export interface RuleSets {
  rules: RuleSet[];
}

export interface RulesCheck {
  rules?: string | HouseRules | null;
  /** In its place, a TOML or JSON file's contents in base64. */
  file?: string | null;
}

/** A hand that does not win is a score too, not an error. */
export interface Score {
  rules: string;
  hand: Hand;
  /** What was said, and what follows from that. */
  situation: Situation;
  /** Empty only when the tiles can be trusted without a look. */
  review: Doubt[];
  assumptions: Assumption[];
  result: Result;
}

/** A typed hand with what is known about it. */
export interface ScoreRequest {
  hand?: string | Hand | null;
  /** With none, the tiles decide. */
  rules?: string | HouseRules | null;
  situation?: Situation | null;
  /** Every claimed set, as in `777z 123m`, or `none`. */
  claimed?: string | null;
  winning_tile?: string | null;
  /** The tile of a kong that lies face down. */
  hidden_kong?: string | null;
  second_hidden_kong?: string | null;
  /** Any tiles that lie face down outside the melds. */
  face_down_tile?: string | null;
}

export interface ScoredSet {
  /** `chow`, `pung`, `kong`, `concealed_kong`, `pair`, `knitted` or `single`. */
  kind: string;
  tiles: string[];
  claimed: boolean;
  wilds: Wild[];
}

/** A tile that would complete the hand, with what it would score on a discard unless told otherwise. */
export interface ScoredWait {
  tile: string;
  left: number;
  total: number;
  wins: boolean;
  /** Why it would not win. */
  obstacle: Obstacle | null;
  /** What it would score if self-drawn; null if the situation says how it comes. */
  self_drawn: WaitOutcome | null;
}

/** One set that may have been claimed, for a screen that shows a switch for each. */
export interface SetSwitch {
  tiles: string[];
  label: string;
  chosen: boolean;
  /** The answer that flips it. */
  value: string;
}

export interface SettleRequest {
  /** One of a sheet's `entry_kinds`, by default `win`. A win whose tiles do not win is a false win. */
  kind?: string | null;
  /** A hand object. Its notation is taken here too. */
  hand?: string | Hand | null;
  /** For each question's `field`, an option's `value`. */
  answers?: Record<string, string>;
  /** Any name of yours. A sheet refuses to take one twice. At most 64 characters. */
  id?: string | null;
  recorded?: Recorded | null;
  /** When it happened, in ISO 8601. */
  time?: string | null;
  /** Used only when there is no `sheet`. */
  rules?: string | HouseRules | null;
  /** The fields answered last, oldest first. Newer answers stay. At most 1000 items. */
  latest?: string[];
  sheet?: Record<string, any> | null;
  /** The place that the entry has, or will have. By default the end. */
  at?: number | null;
}

/** A standard order in which to lay out tiles for learning. */
export interface Sheet {
  name: string;
  rows: string[][];
}

export interface SheetChange {
  /** The score sheet. Store it and send it back as it is. */
  sheet: Record<string, any>;
  step: Step;
}

export interface SheetForm {
  /** One for each photo: a standard sheet's name, or rows such as `123m / 456p`. With no labels at all, learning needs each photo to show a standard sheet. */
  rows?: string[] | null;
  /** In place of `rows`, each photo's hand in the notation. */
  hands?: string[] | null;
  /** In place of `rows`, a check's `faces` as JSON, corrected. */
  faces?: string;
  /** If the name is taken, add to that set. */
  add?: boolean;
  /** If the name is taken, start that set afresh. */
  replace?: boolean;
  /** Keep labels that the model takes for a mistake. */
  accept_disputed?: boolean;
  /** Adds `annotated` to the reply, or to the error. */
  annotate?: boolean;
  /** JPEG, PNG, WebP, HEIC or AVIF. This field may be given up to 8 times. */
  photo: Blob;
}

export interface SheetLink {
  /** The whole game, as text for an address. `/v1/sheet/open` takes it. */
  link: string;
}

export interface SheetOpening {
  sheet?: Record<string, any> | null;
  /** In its place, the text of an exported file. */
  text?: string | null;
  /** Or a shared game. */
  link?: string | null;
  /** At most 64 characters. */
  id?: string | null;
  /** This and `id` are for a sheet that has none. */
  started?: string | null;
}

export interface SheetStart {
  rules: string | HouseRules;
  /** In the order of play, from the first dealer. */
  names?: string[];
  /** Further players, who sit out at first. */
  waiting?: string[];
  /** Any name of yours for the game. At most 64 characters. */
  id?: string | null;
  /** The local time, in ISO 8601. */
  started?: string | null;
}

export interface SheetToShare {
  /** The score sheet. Store it and send it back as it is. */
  sheet: Record<string, any>;
}

export interface SheetView {
  /** The score sheet. Store it and send it back as it is. */
  sheet: Record<string, any>;
  /** The name of the rule set that it is played under, or that it extends. */
  rules: string;
  /** Its rules as the table chose them, a name or an object, to start another game with. */
  house_rules: any;
  title: string;
  unit: string;
  /** As they are shown: a blank one is numbered, and so are two that are alike. */
  names: string[];
  /** To open one, send it to `/v1/settle` with its place as `at`. */
  entries: Entry[];
  /** One for each entry. */
  rows: Row[];
  standing: Standing;
  outcome: GameResults;
  summary: Summary;
  /** What can be added under these rules. */
  entry_kinds: EntryKind[];
  can_undo: boolean;
  can_redo: boolean;
  /** The other entries whose score this step changed. */
  changes: RowChange[];
}

/** The circumstances of a win. Seats are `east` (the dealer), `south`, `west` and `north`. */
export interface Situation {
  /** The kinds that are wild in this hand, or `none`. */
  wilds?: string[] | null;
  /** The winner's seat. East is the dealer. */
  seat_wind?: "east" | "south" | "west" | "north" | null;
  /** The round's wind. */
  round_wind?: "east" | "south" | "west" | "north" | null;
  /** The winning tile came from the wall. */
  self_drawn?: boolean | null;
  /** Who gave the winning tile. Also the player whose kong was robbed. */
  discarder?: "east" | "south" | "west" | "north" | null;
  /** The seats that have won earlier in this deal, and pay nothing. */
  already_won?: ("east" | "south" | "west" | "north")[] | null;
  /** Won on the last tile or the last discard. */
  last_wall_tile?: boolean | null;
  /** The other three copies were face up. */
  last_of_kind?: boolean | null;
  /** Won on the tile drawn after a kong or a flower. */
  replacement_tile?: boolean | null;
  /** Won after two kongs in a row. */
  consecutive_kongs?: boolean | null;
  /** Won on a tile as it was added to a pung. */
  robbed_kong?: boolean | null;
  /** Won on the discard that followed another player's kong. */
  after_kong?: boolean | null;
  /** Won on the first turn. */
  first_turn?: boolean | null;
  /** Ready, or riichi, was declared. */
  ready_declared?: boolean | null;
  /** When ready was declared. On the first turn it is double riichi. */
  ready_when?: "dealt" | "first_turn" | "later" | null;
  /** Won within one uninterrupted turn of riichi. */
  ippatsu?: boolean | null;
  /** The face-up indicators, which point to the dora, such as `3m 7z` or `none`. */
  dora_indicators?: string | string[] | null;
  /** The indicators under those, which count only with riichi. */
  ura_indicators?: string | string[] | null;
  /** The Norths that were set aside, in three-player riichi. */
  norths?: number | null;
  /** The dealer's consecutive repeats so far. */
  dealer_repeats?: number | null;
  /** The counters on the table. */
  honba?: number | null;
  /** The riichi sticks on the table, the winner's own among them. */
  riichi_sticks?: number | null;
  /** Who fed the decisive meld, and pays for everybody. */
  liable?: "east" | "south" | "west" | "north" | null;
  /** Who lost the eighth flower to the holder of seven. */
  eighth_flower_from?: "east" | "south" | "west" | "north" | null;
  /** What a false win claimed to be worth. */
  declared_total?: number | null;
}

export interface Stakes {
  /** A name or house rules, with the preset. Keep these. */
  rules: any;
  presets: PresetGroup[];
  pays: PayTable;
}

export interface StakesRequest {
  rules: string | HouseRules;
  /** The `name` of one of their presets, to put on top of them. */
  preset?: string | null;
}

/** The table for the coming hand. */
export interface Standing {
  dealer: number;
  /** Null in a game that has no rounds. */
  round_wind: string | null;
  dealer_repeats: number;
  hands_played: number;
  finished: boolean;
  /** Why it is finished: `last_hand`, `early`, `bust` or `dealer_stops`. */
  ending: string | null;
  /** Each player's wind. It is blank for whoever sits out. */
  seats: string[];
  /** By player. */
  totals: number[];
  /** By player, 1 for first. Whoever has not played has none. */
  places: (number | null)[];
  /** By player, what the game wins or loses; in riichi, thousands of points after uma and oka. */
  results: number[];
  /** Who cannot win the hand that is being played. */
  barred: number[];
  /** Who has already won in a deal that goes on. */
  out: number[];
  /** Whether the last win's discard can take another winner, even if the game is finished. */
  shared_discard: boolean;
  text: string;
  honba: number;
  riichi_sticks: number;
  /** Who has staked a riichi stick in this hand. */
  declared: number[];
}

/** The games of one rule set. Money and riichi's points cannot be added up. */
export interface Standings {
  rules: string;
  title: string;
  games: number;
  /** Best first. They are matched by name. */
  players: PlayerTotals[];
  /** The fewest that settle up all these games. They number the players as `players` has them. */
  transfers: Transfer[];
  notes: string[];
}

export interface Step {
  action: "add" | "change" | "remove" | "rename" | "join" | "rules" | "undo" | "redo";
  /** The entry's place, from 0. `add` goes at the end by default. */
  at?: number | null;
  entry?: Entry | null;
  names?: string[];
  /** Of the player who joins. */
  name?: string;
  rules?: string | HouseRules | null;
}

/** All that a list of games needs of one, the same in every language. */
export interface Summary {
  /** From 1 to 1. */
  format: number;
  /** At most 64 characters. */
  id: string;
  /** At most 100 characters. */
  rules: string;
  finished: boolean;
  /** From 0 to 10000. */
  hands: number;
  /** From -1000000000000000000000000000000 to 1000000000000000000000000000000. */
  host_money: number;
  /** At most 8 items. */
  players: PlayerSummary[];
  started: string | null;
  /** The local date. A game begun before 06:00 belongs to the day before. At most 100 characters. */
  evening: string | null;
}

export interface TaughtFace {
  /** Its kind, or `none` for a thing that is no tile. */
  tile: string;
  /** Counted from 0. */
  photo: number;
  box: number[];
  /** What the set calls its picture of this face. */
  id?: string | null;
}

export interface TileKind {
  /** Its code in the notation, such as `5m`. */
  tile: string;
  name: string;
}

export interface TileKinds {
  tiles: TileKind[];
}

export interface TileSet {
  name: string;
  /** The kinds that it knows. */
  tiles: string[];
  /** How many pictures it keeps. */
  faces: number;
  /** Its file cannot be read, so it can only be removed or replaced. */
  damaged: boolean;
  /** It replaced a set, which can be brought back. */
  can_restore?: boolean;
}

export interface TileSets {
  tilesets: TileSet[];
  sheets: Sheet[];
}

export interface Transfer {
  payer: number | null;
  /** A player, or null for the host or the table. */
  payee: number | null;
  amount: number;
  text: string;
}

export interface UsefulTile {
  tile: string;
  /** How many may still be drawn or claimed: those that are not in the hand, discarded or gone. */
  left: number;
}

/** A tile that would finish the hand, with what the hand would then score. */
export interface Wait {
  tile: string;
  total: number;
  wins: boolean;
  /** What nobody said, and could change this total or whether it wins. */
  assumptions: Assumption[];
  /** False while an assumption decides whether it wins. */
  certain: boolean;
}

export interface WaitOutcome {
  total: number;
  wins: boolean;
}

/** A wild tile, with what it became. */
export interface Wild {
  tile: string;
  as: string;
}

export interface Winner {
  seat: "east" | "south" | "west" | "north";
  /** What each seat gains, east to north. */
  payments: number[];
}

export interface WorkedExample {
  example: PatternExample;
  score: Score;
  /** The winning tile and the example's situation, in words. */
  conditions: string[];
}

// A hand as the player edits it: which tile lies in which group. Every function returns a new hand.
// Whether the groups are legal, and what they are worth, is for the core to say.

/** @import { Face, Hand, HandJson, Item, Meld } from "./types.js" */

const SUITS = "mpszfajrk";
const BACK = "back";

/** @type {Hand} */
export const EMPTY = { items: [], claimsKnown: false, winningKnown: true };

/** @param {string} tile */
export const isBonus = (tile) => /^\d[fa]$/.test(tile);
/** @param {string} tile */
export const canBeRed = (tile) => /^5[mps]$/.test(tile);
/**
 * The tile as it is drawn: a red five is `0m`, `0p` or `0s`.
 * @param {{ tile: string, red?: boolean }} item
 */
export const drawnAs = ({ tile, red }) => (red ? `0${tile[1]}` : tile);
/** @param {Item[]} items */
export const tilesOf = (items) => items.map((it) => it.tile);

/** @param {string} drawn */
const named = (drawn) => ({ tile: drawn.replace(/^0/, "5"), red: drawn.startsWith("0") });
/** @param {string} tile */
const order = (tile) => (tile === BACK ? 100 : SUITS.indexOf(tile[1]) * 10 + Number(tile[0]));
/** @param {Item[]} items */
const sorted = (items) => [...items].sort((a, b) => order(a.tile) - order(b.tile) || a.id - b.id);
/** @param {Hand} hand */
const unusedId = ({ items }) => 1 + Math.max(0, ...items.flatMap((it) => [it.id, it.meld?.id ?? 0]));
/** @param {Hand} hand @param {(it: Item) => Partial<Item> | false} change @returns {Hand} */
const changed = (hand, change) => ({ ...hand, items: hand.items.map((it) => ({ ...it, ...change(it) })) });

/**
 * Each tile of the JSON with its group, and with its place as a face gives it.
 * @param {HandJson} json
 */
function placesIn({ melds, concealed, winning_tile, bonus }) {
  const loose = { meld: null, winning: false };
  return [
    ...melds.flatMap(({ kind, tiles, from = null, concealed: isDown = false }, index) => {
      const meld = { id: index + 1, concealed: kind === "concealed_kong" || isDown, from };
      return tiles.map((tile) => ({ tile, group: "meld", index, meld, winning: false }));
    }),
    ...(winning_tile ? [{ tile: winning_tile, group: "winning", index: 0, meld: null, winning: true }] : []),
    ...concealed.map((tile, index) => ({ tile, group: "concealed", index, ...loose })),
    ...bonus.map((tile, index) => ({ tile, group: "bonus", index, ...loose })),
  ];
}

/** @param {HandJson} json @param {Face[]} [faces] @returns {Hand} */
export function fromJson(json, faces = []) {
  const unused = new Set(faces.keys());
  const items = placesIn(json).map(({ group, index, ...it }, place) => {
    const there = [...unused].filter((face) => faces[face].group === group && faces[face].index === index);
    const face =
      there.find((n) => faces[n].tile === it.tile) ?? there.find((n) => faces[n].tile === BACK) ?? null;
    unused.delete(face ?? -1);
    return { ...it, id: place + 1, red: false, face };
  });
  for (const tile of json.red_fives ?? []) {
    const fives = items.filter((it) => it.tile === tile && !it.red);
    const five = fives.find(({ face }) => face !== null && faces[face].red) ?? fives[0];
    if (five) five.red = true;
  }
  return { items, claimsKnown: json.claims_known ?? true, winningKnown: json.winning_tile_known ?? true };
}

/**
 * The same items, each still with its face, grouped as in `json`.
 * @param {Hand} hand @param {HandJson} json
 */
export function regrouped(hand, json) {
  const pool = [...hand.items];
  const items = placesIn(json).flatMap(({ tile, meld, winning }) => {
    const fits = [
      (/** @type {Item} */ it) => it.tile === tile && !it.meld === !meld && it.winning === winning,
      (/** @type {Item} */ it) => it.tile === tile,
      (/** @type {Item} */ it) => it.tile === BACK,
    ];
    const place = fits.map((fit) => pool.findIndex(fit)).find((found) => found >= 0);
    return place === undefined ? [] : [{ ...pool.splice(place, 1)[0], tile, meld, winning }];
  });
  return {
    items: [...items, ...pool].sort((a, b) => a.id - b.id),
    claimsKnown: json.claims_known ?? true,
    winningKnown: json.winning_tile_known ?? true,
  };
}

/** @param {Hand} hand */
export function groups({ items }) {
  const loose = sorted(items.filter((it) => !it.meld && !it.winning));
  const melds = new Map(items.flatMap(({ meld }) => (meld ? [[meld.id, meld]] : [])));
  return {
    melds: [...melds.values()].map((meld) => ({
      meld,
      items: sorted(items.filter((it) => it.meld?.id === meld.id)),
    })),
    concealed: loose.filter((it) => !isBonus(it.tile)),
    winning: items.find((it) => it.winning) ?? null,
    bonus: loose.filter((it) => isBonus(it.tile)),
  };
}

/** The hand as a request gives it. @param {Hand} hand */
export function toJson(hand) {
  const { melds, concealed, winning, bonus } = groups(hand);
  return {
    concealed: tilesOf(concealed),
    melds: melds.map(({ meld, items }) => ({
      tiles: tilesOf(items),
      concealed: meld.concealed,
      from: meld.from,
    })),
    winning_tile: winning?.tile ?? null,
    bonus: tilesOf(bonus),
    red_fives: tilesOf(hand.items.filter((it) => it.red)),
    claims_known: hand.claimsKnown,
    winning_tile_known: hand.winningKnown,
  };
}

/**
 * The groups of three or four that the editor offers for a tile.
 * @param {string} tile
 */
function shapesWith(tile) {
  const [rank, suit] = [Number(tile[0]), tile[1]];
  const starts = "mps".includes(suit) ? [1, 2, 3, 4, 5, 6, 7] : "rk".includes(suit) ? [1, 4] : [];
  const runs = starts
    .filter((start) => start <= rank && rank <= start + 2)
    .map((start) => [0, 1, 2].map((step) => `${start + step}${suit}`));
  return isBonus(tile) ? [] : [...runs, Array(3).fill(tile), Array(4).fill(tile)];
}

/**
 * The chow that starts at a tile, or else the last one that holds it. A tile that is in none gives its pung.
 * @param {string} drawn
 */
export function chowOf(drawn) {
  const { tile } = named(drawn);
  const chow = shapesWith(tile).findLast(([first, second]) => first !== second);
  return chow?.map((each) => (each === tile ? drawn : each)) ?? alike(drawn, 3);
}

/**
 * A pair, pung or kong, with one red five at most. A flower comes alone.
 * @param {string} drawn @param {number} count @returns {string[]}
 */
export const alike = (drawn, count) => [
  drawn,
  ...Array(isBonus(drawn) ? 0 : count - 1).fill(named(drawn).tile),
];

/** @param {Hand} hand */
export const hasKong = (hand) => groups(hand).melds.some(({ items }) => items.length === 4);

/**
 * The items of `pool` that make up `tiles`, taking the earliest; null if it lacks any.
 * @param {Item[]} pool @param {string[]} tiles
 */
function picked(pool, tiles) {
  const rest = [...pool];
  const found = tiles.flatMap((tile) => {
    const place = rest.findIndex((it) => it.tile === tile);
    return place < 0 ? [] : rest.splice(place, 1);
  });
  return found.length === tiles.length ? found : null;
}

/**
 * Every set that a concealed item could be laid down in.
 * @param {Hand} hand @param {Item} target
 */
export function setsWith(hand, target) {
  const pool = [target, ...groups(hand).concealed.filter((it) => it.id !== target.id)];
  return shapesWith(target.tile)
    .map((tiles) => picked(pool, tiles))
    .filter((items) => items !== null);
}

/**
 * Each laid-down pung with the loose fourth tile that would make it a kong.
 * @param {Hand} hand
 */
export function possibleKongs(hand) {
  const { melds, concealed } = groups(hand);
  return melds.flatMap(({ items }) => {
    const fourth = concealed.find((loose) => items.every((it) => it.tile === loose.tile));
    return items.length === 3 && fourth ? [[...items, fourth]] : [];
  });
}

/** @param {Hand} hand @param {string[]} tiles @returns {Hand} */
export function withLoose(hand, tiles) {
  const loose = { meld: null, winning: false, face: null };
  const items = tiles.map((drawn, place) => ({ id: unusedId(hand) + place, ...named(drawn), ...loose }));
  return { ...hand, items: [...hand.items, ...items] };
}

/**
 * A tile that a laid-down set lacks goes back into it.
 * @param {Hand} hand @param {string} drawn @param {number | null} [face]
 */
export function added(hand, drawn, face = null) {
  const { tile, red } = named(drawn);
  const item = { id: unusedId(hand), tile, red, meld: null, winning: false, face };
  const lacking = groups(hand).melds.find(({ meld, items }) => {
    const shapes = shapesWith(tile).filter((shape) => shape.length === (meld.concealed ? 4 : 3));
    const together = tilesOf([...items, item]);
    return shapes.some((shape) =>
      picked(
        shape.map((each) => ({ ...item, tile: each })),
        together,
      ),
    );
  });
  return { ...hand, items: [...hand.items, { ...item, meld: lacking?.meld ?? null }] };
}

/** @param {Hand} hand @param {number} id @returns {Hand} */
export const removed = (hand, id) => ({ ...hand, items: hand.items.filter((it) => it.id !== id) });

/**
 * Naming one tile of a face-down kong names all four. A flower leaves its set, and is no winning tile.
 * @param {Hand} hand @param {Item} target @param {string} drawn
 */
export function renamed(hand, target, drawn) {
  const { tile, red } = named(drawn);
  if (isBonus(tile))
    return changed(hand, (it) => it.id === target.id && { tile, red, meld: null, winning: false });
  /** @param {Item} it */
  const isSameKong = (it) =>
    target.meld?.concealed && it.meld?.id === target.meld.id && it.tile === target.tile;
  return changed(hand, (it) =>
    it.id === target.id
      ? { tile, red }
      : Boolean(isSameKong(it)) && { tile, red: it.red && it.tile === tile },
  );
}

/** @param {Item} it */
export const canWin = (it) => !it.meld && !isBonus(it.tile) && it.tile !== BACK;

/** @param {Hand} hand @param {number | null} id @returns {Hand} */
export const withWinning = (hand, id) => ({
  ...changed(hand, (it) => ({ winning: it.id === id && canWin(it) })),
  winningKnown: true,
});

/** @param {Hand} hand @param {Meld} meld @returns {Hand} */
export const unclaimed = (hand, meld) => ({
  ...changed(hand, (it) => it.meld?.id === meld.id && { meld: null }),
  claimsKnown: true,
});

/** @param {Hand} hand */
export const withoutSources = (hand) =>
  changed(hand, ({ meld }) => ({ meld: meld && { ...meld, from: null } }));

/**
 * Lays items down as a set. Saying that a kong is one says nothing of what else was claimed.
 * @param {Hand} hand @param {Item[]} items @param {boolean} [concealed] @returns {Hand}
 */
export function laidDown(hand, items, concealed = false) {
  const meld = { id: unusedId(hand), concealed, from: null };
  const laid = changed(hand, (it) => items.some(({ id }) => id === it.id) && { meld, winning: false });
  return { ...laid, claimsKnown: hand.claimsKnown || items.length < 4 };
}

/**
 * Every item, as the hand is laid out for others to see.
 * @param {Hand} hand
 */
export function inOrder(hand) {
  const { melds, concealed, winning, bonus } = groups(hand);
  return [...melds.flatMap(({ items }) => items), ...concealed, ...(winning ? [winning] : []), ...bonus];
}

// Draws a scored hand as a picture.

import { readDataUrl } from "../browser/files.js";
import { render } from "../vendor/preact.js";
import {
  FOOTER,
  GOLD,
  HEADER,
  INNER,
  IVORY,
  LINE,
  MARGIN,
  newCard,
  NOTE,
  PALE,
  PIXELS_PER_UNIT,
  RIGHT,
  SANS,
  SERIF,
} from "./card.js";
import { html } from "./parts.js";
import { drawing } from "./tile-art.js";

/**
 * @typedef {object} ScoreCard
 * @property {string} heading
 * @property {string} status
 * @property {string} total
 * @property {string} unit
 * @property {string[][]} sets
 * @property {string[][]} patterns Each a name and a value.
 * @property {string[]} notes
 * @property {string[][]} payments Each a name and an amount.
 */

const PAYMENTS = 66;
const TILE = { width: 29, height: 46, gap: 9, scale: 28.5 / 60 };

/**
 * Rows of tiles, a set being split only when it is longer than a row.
 * @param {string[][]} sets
 */
function layOut(sets) {
  let [x, y] = [0, 0];
  const placed = sets.flatMap((tiles) => {
    if (x > 0) x += TILE.gap;
    const width = tiles.length * TILE.width;
    return tiles.map((tile, place) => {
      if (x > 0 && x + (place === 0 ? width : TILE.width) > INNER) [x, y] = [0, y + TILE.height];
      x += TILE.width;
      return { tile, x: x - TILE.width, y };
    });
  });
  return { placed, height: y + TILE.height };
}

/**
 * A picture made of SVG loads nothing, so the tiles' typeface goes inside it.
 * @param {ReturnType<typeof layOut>} rows
 */
async function tilePicture({ placed, height }) {
  const typeface = await fetch(new URL("../vendor/brush.woff", import.meta.url))
    .then((response) => response.blob())
    .then(readDataUrl, () => "");
  const style = `<style>@font-face{font-family:brush;src:url(${typeface})} text{text-anchor:middle}
    .brush{font-family:brush,serif} .corner{font:700 12px sans-serif}</style>`;
  const holder = document.createElement("div");
  const tiles = placed.map(
    ({ tile, x, y }) => html`<g transform="translate(${x} ${y}) scale(${TILE.scale})">${drawing(tile)}</g>`,
  );
  render(
    html`<svg
      viewBox="0 0 ${INNER} ${height}"
      width=${INNER * PIXELS_PER_UNIT}
      height=${height * PIXELS_PER_UNIT}
    >
      ${tiles}
    </svg>`,
    holder,
  );
  const markup = new XMLSerializer()
    .serializeToString(holder.children[0])
    .replace("</svg>", `${style}</svg>`);
  const image = new Image();
  image.src = await readDataUrl(new Blob([markup], { type: "image/svg+xml" }));
  await image.decode();
  return image;
}

/** @param {ScoreCard} card @returns {Promise<Blob>} */
export async function drawScoreCard({ heading, status, total, unit, sets, patterns, notes, payments }) {
  const rows = layOut(sets);
  const tiles = await tilePicture(rows);
  const height =
    HEADER +
    rows.height +
    LINE * (patterns.length + 0.5) +
    NOTE * notes.length +
    (payments.length && PAYMENTS) +
    FOOTER;
  const card = newCard(height);
  const { pen, write } = card;
  const unitWidth = write(unit, RIGHT, 68, { fillStyle: GOLD, textAlign: "right" }) + 5;
  const totalWidth = write(total, RIGHT - unitWidth, 68, {
    font: `700 44px ${SERIF}`,
    fillStyle: GOLD,
    textAlign: "right",
  });
  card.head(heading, status, INNER - unitWidth - totalWidth - 10);
  pen.drawImage(tiles, MARGIN, HEADER, INNER, rows.height);

  let y = HEADER + rows.height;
  for (const [name, value] of patterns) card.line(name, value, (y += LINE));
  y += LINE / 2;
  for (const note of notes) card.note(note, (y += NOTE));
  const column = INNER / payments.length;
  payments.forEach(([name, amount], player) => {
    const centre = MARGIN + column * (player + 0.5);
    pen.fillStyle = "#00000033";
    pen.fillRect(centre - column / 2 + 2, y + 6, column - 4, PAYMENTS - 10);
    write(name, centre, y + 27, { font: `12px ${SANS}`, fillStyle: PALE, textAlign: "center" }, column - 10);
    const fillStyle = amount.startsWith("+") ? GOLD : IVORY;
    write(amount, centre, y + 50, { font: `700 17px ${SANS}`, fillStyle, textAlign: "center" }, column - 10);
  });
  return card.picture();
}

// The totals of a game, hand by hand.

/** @import { SheetView } from "../state/types.js" */

import { say } from "./current.js";
import { html } from "./parts.js";
import { totalWriter } from "./players.js";

/** By player. Each can be told from the others on paper, on felt and in the dark. */
export const COLOURS = [
  "#e0533f",
  "#3d9be0",
  "#e0a019",
  "#2fb183",
  "#b478e0",
  "#e26fa8",
  "#93a532",
  "#98a0a6",
];
const [WIDTH, HEIGHT, EDGE] = [300, 130, 18];

/**
 * Returns each player's line as an SVG path within that size, with the range that it spans and the height of the start.
 * @param {number[][]} totals By player. @param {number} width @param {number} height
 */
export function chartOf(totals, width, height) {
  const [lowest, highest] = [Math.min(...totals.flat()), Math.max(...totals.flat())];
  const yOf = (/** @type {number} */ total) =>
    (highest > lowest ? (highest - total) / (highest - lowest) : 0.5) * height;
  const pathOf = (/** @type {number[]} */ line) =>
    `M${line.map((total, at) => [(at / (line.length - 1 || 1)) * width, yOf(total)]).join("L")}`;
  return { paths: totals.map(pathOf), lowest, highest, startY: yOf(totals[0][0]) };
}

/** @param {{ player: number }} props */
export const Swatch = ({ player }) => html`<i class="swatch" style=${{ background: COLOURS[player] }} />`;

/** @param {{ view: SheetView }} props */
export function Chart({ view }) {
  const { labels, totals } = view.outcome.chart;
  const { paths, lowest, highest, startY } = chartOf(totals, WIDTH, HEIGHT);
  const written = totalWriter(view);
  const box = [-2, -EDGE, WIDTH + 4, HEIGHT + 2 * EDGE].join(" ");
  return html`<svg class="chart" viewBox=${box} role="img" aria-label=${say("chart")}>
    <path class="axis" d="M0 0H${WIDTH}M0 ${startY}H${WIDTH}M0 ${HEIGHT}H${WIDTH}" />
    ${paths.map((path, player) => html`<path d=${path} stroke=${COLOURS[player]} />`)}
    <text y="-6">${written(highest)}</text>
    <text y=${HEIGHT + 14}>${written(lowest)}</text>
    <text x=${WIDTH} y=${HEIGHT + 14} class="end">${labels.at(-1)}</text>
  </svg>`;
}

// <tilesight-tiles tiles="[777z] 123456p 78p 55s +9p">: tiles in the notation, drawn as the page draws them.

import { html } from "../../views/parts.js";
import { drawing, frame } from "../../views/tile-art.js";
import { DrawnElement } from "./drawn.js";

const TILE = /^(\d[mps]|[1-7][zrk]|[1-8]f|[1-6]a|1j|back)$/;
const MARKS = /[[\]()+,]/g;

/** @type {FontFace | undefined} A shadow tree's style sheet cannot declare a font. */
let brush;

/**
 * The tiles of one group, such as `[789s]`, or null if it is not in the notation.
 * @param {string} group
 */
function tilesIn(group) {
  const runs = group.replace(MARKS, "").match(/\d+[a-z]|./g) ?? [];
  const tiles = runs.flatMap((run) =>
    run.length === 1 ? run.replace("?", "back") : [...run.slice(0, -1)].map((rank) => rank + run.at(-1)),
  );
  if (!tiles.every((tile) => TILE.test(tile))) return null;
  const isConcealedKong = group.startsWith("(") && tiles.length === 4;
  if (!isConcealedKong) return tiles;
  const redFirst = tiles.sort(); // so that a red five stays face up
  return ["back", redFirst[0], redFirst[1], "back"];
}

/** @param {string} tile */
const drawn = (tile) =>
  html`<svg class="tile" part="tile" data-tile=${tile} width="36" viewBox=${frame(tile)}>
    ${drawing(tile)}
  </svg>`;

export class TilesElement extends DrawnElement {
  static observedAttributes = ["tiles"];

  get tiles() {
    return this.getAttribute("tiles") ?? "";
  }

  set tiles(text) {
    this.setAttribute("tiles", text);
  }

  connectedCallback() {
    brush ??= new FontFace(
      "Tilesight Brush",
      `url("${new URL("../../vendor/brush.woff", import.meta.url)}")`,
    );
    document.fonts.add(brush);
    super.connectedCallback();
  }

  view() {
    const groups = this.tiles.match(/[[(][^\])]*[\])]|\+?[^\s[(+]+/g) ?? [];
    return html`<span class="groups" role="img" aria-label=${this.tiles}>
      ${groups.map((group) => html`<span>${tilesIn(group.replace(/\s/g, ""))?.map(drawn) ?? group}</span>`)}
    </span>`;
  }
}

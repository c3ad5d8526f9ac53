// A photo, or a part of one.

/** @import { Shown } from "../browser/pictures.js" */
/** @import { Box, Size } from "../state/types.js" */

import { drawPhoto } from "../browser/pictures.js";
import { Component } from "../vendor/preact.js";
import { html } from "./parts.js";

const [PHOTO_PIXELS, CROP_PIXELS] = [1080, 180];
const ROUND_FACE = 0.16; // a margin, in lengths of the face: a box may cut off a stroke

/** @extends {Component<Omit<Shown, "pixels"> & { pixels?: number, look?: string }>} */
export class PhotoCanvas extends Component {
  /** What the canvas shows, or is about to. @type {{ picture: Blob, part: string } | null} */
  #shown = null;

  get #canvas() {
    return /** @type {HTMLCanvasElement} */ (this.base);
  }

  componentDidMount() {
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    const { picture, size, part, pixels = PHOTO_PIXELS } = this.props;
    if (this.#shown?.picture === picture && this.#shown.part === String(part)) return;
    const shown = (this.#shown = { picture, part: String(part) });
    this.#canvas.width = 0; // the old part would not fit the marks on it
    drawPhoto(this.#canvas, { picture, size, part, pixels }, () => this.#shown === shown);
  }

  componentWillUnmount() {
    this.#shown = null;
    this.#canvas.width = 0; // frees its memory now
  }

  render() {
    return html`<canvas class=${this.props.look} aria-hidden="true" />`;
  }
}

/** One face, whole. @param {{ picture: Blob, size: Size, box: Box }} props */
export function Crop({ picture, size, box: [left, top, right, bottom] }) {
  const pad = ROUND_FACE * Math.max(right - left, bottom - top);
  const part = [left - pad, top - pad, right + pad, bottom + pad];
  return html`<${PhotoCanvas}
    look="crop"
    picture=${picture}
    size=${size}
    part=${part}
    pixels=${CROP_PIXELS}
  />`;
}

/**
 * Part of a photo, under an SVG drawing in the photo's own pixels. Other props go to the drawing.
 * @param {{ picture: Blob, size: Size, part: Box, children: unknown }} props
 */
export function DrawnOn({ picture, size, part, ...drawing }) {
  const [left, top, right, bottom] = part;
  return html`<div class="drawn-on">
    <${PhotoCanvas} picture=${picture} size=${size} part=${part} />
    <svg viewBox="${left} ${top} ${right - left} ${bottom - top}" role="img" ...${drawing} />
  </div>`;
}

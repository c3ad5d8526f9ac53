// Dragging a frame round the hand, when the photo holds more than one.

/** @import { Box, Photo } from "../state/types.js" */

import { readRegion } from "../state/reading.js";
import { Component } from "../vendor/preact.js";
import { app, say } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, html } from "./parts.js";
import { DrawnOn } from "./photo.js";

const SMALLEST_SHARE = 0.03; // of the photo's side: anything less was a tap

/** @typedef {{ x: number, y: number }} Point */

/**
 * The stored picture of a photo that this browser cannot show is a smaller copy.
 * @param {Photo} photo @param {Box} box
 */
async function readInside({ id, image, isPreview }, box) {
  const scale = isPreview ? (await createImageBitmap(app.state.photos[id])).width / image.width : 1;
  return readRegion(app, /** @type {Box} */ (box.map((side) => Math.round(side * scale))));
}

/** @extends {Component<{}, { from?: Point, to?: Point, isDragging?: boolean }>} */
export class Region extends Component {
  render() {
    const { draft, photos } = app.state;
    const photo = draft?.photo;
    if (!photo) return null;
    const { id, image } = photo;
    const { from, to, isDragging } = this.state;

    const pointAt = (/** @type {PointerEvent} */ { clientX, clientY, currentTarget }) => {
      const toPhoto = /** @type {SVGSVGElement} */ (currentTarget).getScreenCTM()?.inverse();
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPhoto);
      const within = (/** @type {number} */ at, /** @type {number} */ most) =>
        Math.round(Math.max(0, Math.min(most, at)));
      return { x: within(x, image.width), y: within(y, image.height) };
    };
    const begin = (/** @type {PointerEvent} */ event) => {
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.setState({ from: pointAt(event), to: pointAt(event), isDragging: true });
    };
    const move = (/** @type {PointerEvent} */ event) => isDragging && this.setState({ to: pointAt(event) });
    const end = () => this.setState({ isDragging: false });

    /** @type {Box} */
    const box =
      from && to
        ? [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.max(from.x, to.x), Math.max(from.y, to.y)]
        : [0, 0, 0, 0];
    const [left, top, right, bottom] = box;
    const isDrawn =
      right - left > SMALLEST_SHARE * image.width && bottom - top > SMALLEST_SHARE * image.height;
    const outline = `M${left} ${top}H${right}V${bottom}H${left}z`;
    return html`<${Dialog} title=${say("markHand")}>
      <p class="quiet">${say("markHandHelp")}</p>
      <${DrawnOn}
        class="region"
        picture=${photos[id]}
        size=${image}
        part=${[0, 0, image.width, image.height]}
        aria-label=${say("markHandHelp")}
        onPointerDown=${begin}
        onPointerMove=${move}
        onPointerUp=${end}
        onPointerCancel=${end}
      >
        <rect class="unmarked" width=${image.width} height=${image.height} />
        ${
          isDrawn &&
          html`<path class="outside" d="M0 0H${image.width}V${image.height}H0z${outline}" /><path
              class="edge"
              d=${outline}
            />`
        }
      <//>
      <${Button} look="primary" disabled=${!isDrawn} onClick=${() => readInside(photo, box)}
        >${say("readHere")}<//
      >
    <//>`;
  }
}

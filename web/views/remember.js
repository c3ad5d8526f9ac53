// What the hand screen offers for teaching the table's tiles, and the line that tells what was remembered.

/** @import { Box, Draft, Item, Remembered as News } from "../state/types.js" */

import { closeDialog, openDialog } from "../state/navigation.js";
import * as memory from "../state/remember.js";
import { prefer } from "../state/store.js";
import { openDoubts, scoreOf } from "../state/verdict.js";
import { app, say } from "./current.js";
import { Dialog } from "./dialog.js";
import { KindPicker, labelName } from "./my-tiles.js";
import { Button, html, IconButton } from "./parts.js";
import { Crop } from "./photo.js";

const NEWS_SECONDS = 12;
const MOST_NAMED = 3;

/** @type {WeakSet<News>} */
const timed = new WeakSet();

/** @param {string[]} tiles */
function listed(tiles) {
  const kinds = [...new Set(tiles)];
  return kinds.length > MOST_NAMED
    ? say("faceCount", { n: tiles.length })
    : kinds.map(labelName).join(say("comma"));
}

export function Remembered() {
  const { remembered } = app.state;
  if (!remembered) return null;
  const { status, tiles, message, run } = remembered;
  const dismiss = () => app.state.remembered === remembered && memory.tell(app, null);
  if (tiles.length && !timed.has(remembered)) setTimeout(dismiss, NEWS_SECONDS * 1000);
  timed.add(remembered);
  /** @param {string} words @param {() => unknown} action */
  const button = (words, action) =>
    html`<${Button} look="small" onClick=${() => [dismiss(), action()]}>${say(words)}<//>`;
  const words = { asking: "rememberOnServer", failed: "tryAgain", done: "undo", corrected: "undo" }[status];
  return html`<div class="notice remembered is-${status}" role=${status === "failed" ? "alert" : "status"}>
    <p>${say(`remembered_${status}`, { tiles: listed(tiles), message })}</p>
    ${run && button(words, run)}
    ${status === "asking" && button("neverRemember", () => prefer(app, { remembers: false }))}
    <${IconButton} icon="close" label=${say("dismiss")} onClick=${dismiss} />
  </div>`;
}

/**
 * With no sheet to record it on, this is how a corrected hand is confirmed.
 * @param {{ draft: Draft }} props
 */
export function RememberTiles({ draft }) {
  const isOffered = memory.remembers(app) !== false && !draft.isForSheet && !openDoubts(draft).length;
  if (!isOffered || !memory.hasNews(app.state, draft)) return null;
  return html`<${Button} icon="teach" onClick=${() => memory.confirmTiles(app)}>${say("rememberTiles")}<//>`;
}

/** @param {{ it: Item }} props */
export const NotATile = ({ it }) =>
  it.face !== null &&
  html`<${Button} icon="close" onClick=${() => [closeDialog(app), memory.noTile(app, it)]}
    >${say("noTile")}<//
  >`;

/** @param {{ draft: Draft }} props */
export const MissedHint = ({ draft }) =>
  scoreOf(draft)?.result.complete === false && html`<p class="quiet missed">${say("tapMissed")}</p>`;

/**
 * For a tap on the photo itself, where no face is marked.
 * @param {MouseEvent} event
 */
export function pointAt({ currentTarget, clientX, clientY }) {
  const toScreen = /** @type {SVGGraphicsElement} */ (currentTarget).getScreenCTM();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
  const photo = app.state.draft?.photo;
  const box = photo && memory.missedAt(photo, [x, y]);
  if (box) openDialog(app, { kind: "missed", box });
}

/** @param {{ box: Box }} props */
export function MissedFace({ box }) {
  const { draft, photos } = app.state;
  if (!draft?.photo) return null;
  const add = (/** @type {string} */ tile) => [closeDialog(app), memory.addMissed(app, box, tile)];
  return html`<${Dialog} title=${say("missedTile")}>
    <${Crop} picture=${photos[draft.photo.id]} size=${draft.photo.image} box=${box} />
    <${KindPicker} among=${draft.photo.faces.map(({ tile }) => tile)} onPick=${add} />
  <//>`;
}

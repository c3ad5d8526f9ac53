// The photo, cut down to the hand, with each tile outlined in its group's colour.

/** @import { Box, Draft, Item, OtherReading, Size } from "../state/types.js" */

import { addTile, nameFace } from "../state/draft.js";
import { isBonus } from "../state/hand.js";
import { closeDialog, openDialog } from "../state/navigation.js";
import { takeReading } from "../state/reading.js";
import { openDoubts, shownHand } from "../state/verdict.js";
import { Component } from "../vendor/preact.js";
import { app, say, tileName } from "./current.js";
import { Button, html } from "./parts.js";
import { Crop, DrawnOn } from "./photo.js";
import { MissedHint, pointAt } from "./remember.js";
import { TileButton } from "./tiles.js";

const WIDEST = 3; // width over height
const MOST_ALTERNATIVES = 4;
const ROUND_HAND = 0.7; // a margin, in tile widths
const LETTERS_ACROSS = 24; // sets the size of a caption on the photo

/** @param {Item} it */
export const groupOf = (it) =>
  it.meld ? "meld" : it.winning ? "winning" : isBonus(it.tile) ? "bonus" : "concealed";

/** @param {Draft} draft */
export const doubtedFaces = (draft) => new Set(openDoubts(draft).flatMap(({ faces }) => faces));

/**
 * How a runner-up differs, in the language of the moment.
 * @param {OtherReading} reading
 */
export function changeWords({ changes }) {
  const words = changes.map(({ change, tile }) => say(`change_${change}`, { tile: tile && tileName(tile) }));
  return [...new Set(words)].join(" ");
}

/**
 * The part of the photo that shows these faces, or all of it.
 * @param {Box[]} boxes @param {Size} size @returns {Box}
 */
function around(boxes, { width, height }) {
  if (!boxes.length) return [0, 0, width, height];
  const pad =
    ROUND_HAND * Math.max(...boxes.map(([left, top, right, bottom]) => Math.min(right - left, bottom - top)));
  /** @param {number} side @param {number} least @param {number} most */
  const span = (side, least, most) => {
    const [from, to] = [
      Math.min(...boxes.map((box) => box[side])),
      Math.max(...boxes.map((box) => box[side + 2])),
    ];
    const length = Math.min(most, Math.max(to - from + 2 * pad, least));
    return [Math.max(0, Math.min(most - length, (from + to - length) / 2)), length];
  };
  const [x, across] = span(0, 0, width);
  const [y, down] = span(1, across / WIDEST, height);
  return [x, y, x + across, y + down];
}

/**
 * One tap says what a face is: the reading, or one of the next likeliest.
 * @param {{ face: number }} props
 */
export function Alternatives({ face }) {
  const { draft, photos } = app.state;
  if (!draft?.photo) return null;
  const it = shownHand(draft).items.find((other) => other.face === face);
  const { tile, box, alternatives } = draft.photo.faces[face];
  const picture = photos[draft.photo.id];
  const choose = (/** @type {string} */ kind) => {
    closeDialog(app);
    nameFace(app, face, it?.red && kind === it.tile ? `0${kind[1]}` : kind);
  };
  const kinds = [...new Set([it?.tile ?? tile, tile, ...alternatives.map((other) => other.tile)])];
  const button = (/** @type {string} */ kind) =>
    html`<${TileButton} tile=${kind} aria-pressed=${kind === it?.tile} onClick=${() => choose(kind)} />`;
  return html`<div class="alternatives" role="group" aria-label=${say("whichTile")}>
    ${
      picture &&
      html`<${Crop} picture=${picture} size=${draft.photo.image} box=${box} /><span aria-hidden="true"
          >${say("is")}</span
        >`
    }
    ${kinds.slice(0, MOST_ALTERNATIVES).map(button)}
  </div>`;
}

/** @param {{ box: Box, look: string, onClick?: () => unknown }} props */
export function Mark({ box: [left, top, right, bottom], look, onClick }) {
  const [width, height] = [right - left, bottom - top];
  const corner = Math.min(width, height) / 9;
  return html`<rect
    class="mark ${look}"
    x=${left}
    y=${top}
    width=${width}
    height=${height}
    rx=${corner}
    onClick=${onClick}
  />`;
}

/**
 * A runner-up's words by the first face that it changes. They take turns above and below, to keep apart.
 * @param {{ reading: OtherReading, box: Box, frame: Box, turn: number }} props
 */
function Caption({ reading, box: [left, top, right, bottom], frame, turn }) {
  const [x, y] = frame;
  const [across, down] = [frame[2] - x, frame[3] - y];
  const size = across / LETTERS_ACROSS;
  const third = Math.floor((3 * ((left + right) / 2 - x)) / across);
  const line = turn % 2 ? bottom + size : top - size * (0.4 + 0.6 * turn);
  return html`<text
    class="caption"
    x=${[left, (left + right) / 2, right][third]}
    y=${Math.min(Math.max(line, y + size), y + down - size / 3)}
    text-anchor=${["start", "middle", "end"][third]}
    font-size=${size}
    onClick=${() => takeReading(app, reading)}
    >${changeWords(reading)}</text
  >`;
}

/** @extends {Component<{ draft: Draft }, { isWhole: boolean }>} */
export class MarkedPhoto extends Component {
  render() {
    const [{ draft }, { isWhole }] = [this.props, this.state];
    const { photo } = draft;
    const picture = photo && app.state.photos[photo.id];
    if (!photo || !picture) return null;
    const [{ items }, doubted] = [shownHand(draft), doubtedFaces(draft)];
    const others = draft.otherReadings ?? [];
    for (const { changes } of others) for (const { face } of changes) doubted.add(face);
    const faces = photo.faces.map(({ tile, box }, face) => {
      const it = items.find((other) => other.face === face);
      const adding = others.find(({ changes }) => changes.some((change) => change.face === face));
      const onClick = () => {
        if (it) openDialog(app, { kind: "edit", id: it.id });
        else if (adding) takeReading(app, adding);
        else addTile(app, tile, face);
      };
      return { box, onClick, look: doubted.has(face) ? "doubt" : it ? groupOf(it) : "ignored" };
    });
    const marked = faces.filter(({ look }) => look !== "ignored");
    const frame = around(isWhole ? [] : marked.map(({ box }) => box), photo.image);
    const key = (/** @type {string} */ look) =>
      html`<span class="key ${look}">${say(`group_${look}`)}</span>`;
    return html`<figure class="photo">
      <${DrawnOn} picture=${picture} size=${photo.image} part=${frame} aria-label=${say("yourPhoto")}>
        <rect class="unmarked" width=${photo.image.width} height=${photo.image.height} onClick=${pointAt} />
        <g>${faces.map((face) => html`<${Mark} ...${face} />`)}</g>
        ${others.map((reading, turn) => html`<${Caption} reading=${reading} box=${faces[reading.changes[0].face].box} frame=${frame} turn=${turn} />`)}
      <//>
      <figcaption>${[...new Set(marked.map(({ look }) => look))].map(key)}</figcaption>
      <${MissedHint} draft=${draft} />
      <div class="pair">
        <${Button} icon="picture" look="plain" onClick=${() => this.setState({ isWhole: !isWhole })}>
          ${say(isWhole ? "onlyHand" : "wholePhoto")}
        <//>
        <${Button} icon="crop" look="plain" onClick=${() => openDialog(app, { kind: "region" })}
          >${say("markHand")}<//
        >
      </div>
    </figure>`;
  }
}

// "My tiles": the learnt sets, and the faces of one of them by kind.

/** @import { LearntFaces, TileSet, Tilesets } from "../state/types.js" */

import * as sets from "../state/my-tiles.js";
import { openDialog } from "../state/navigation.js";
import { remembers } from "../state/remember.js";
import { caller, prefer, showError } from "../state/store.js";
import { app, say, tileName } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, Card, Choice, html, IconButton, OpenFile, Switch } from "./parts.js";
import { saveFile } from "./saving.js";
import { isPiece } from "./tile-art.js";
import { Palette, Tile } from "./tiles.js";

/** @param {string} label */
export const labelName = (label) => (label === sets.NO_TILE ? say("noTile") : tileName(label));

/**
 * Every kind, with those of the game that most tiles `among` belong to first.
 * @param {{ among: (string | null)[], chosen?: string | null, onPick: (tile: string) => unknown }} props
 */
export function KindPicker({ among, chosen = null, onPick }) {
  const kinds = Object.keys(app.state.catalogue?.names ?? {});
  const palettes = [kinds.filter((tile) => !isPiece(tile)), kinds.filter(isPiece)];
  if (2 * among.filter((tile) => tile && isPiece(tile)).length > among.length) palettes.reverse();
  return palettes.map((some) => html`<${Palette} kinds=${some} chosen=${[chosen]} onPick=${onPick} />`);
}

/** @param {{ face: LearntFaces["faces"][0] }} props */
const Learnt = ({ face: { picture, angle } }) =>
  html`<img class="crop" alt="" src=${picture} style=${{ rotate: `${-90 * Math.round(angle / 90)}deg` }} />`;

/** @param {{ id: string }} props */
export function LearntFace({ id }) {
  const { faces = [] } = app.state.learntFaces ?? {};
  const face = faces.find((each) => each.id === id);
  if (!face) return null;
  const relabel = (/** @type {string | null} */ tile) => sets.relabelFace(app, id, tile);
  return html`<${Dialog} title=${say("whichTile")}>
    <div class="alternatives">
      <${Learnt} face=${face} />
      <${Button} onClick=${() => relabel(sets.NO_TILE)}>${say("noTile")}<//>
      <${Button} icon="bin" onClick=${() => relabel(null)}>${say("remove")}<//>
    </div>
    <${KindPicker} among=${faces.map(({ tile }) => tile)} chosen=${face.tile} onPick=${relabel} />
  <//>`;
}

/** @param {LearntFaces & { name: string }} props */
function Faces({ name, faces }) {
  const button = (/** @type {LearntFaces["faces"][0]} */ face, /** @type {number} */ place) =>
    html`<button
      type="button"
      aria-label=${say("pictureOf", { tile: labelName(face.tile), n: place + 1 })}
      onClick=${() => openDialog(app, { kind: "learnt", id: face.id })}
    >
      <${Learnt} face=${face} />
    </button>`;
  const kind = (/** @type {string} */ tile) =>
    html`<div class="kind" role="group" aria-label=${labelName(tile)}>
      ${tile === sets.NO_TILE ? html`<span>${say("noTile")}</span>` : html`<${Tile} tile=${tile} />`}
      ${faces.filter((face) => face.tile === tile).map(button)}
    </div>`;
  return html`<${Card} title=${say("facesOf", { name })}>
    <p class="quiet">${say("facesHelp")}</p>
    <div class="kinds">${[...new Set(faces.map(({ tile }) => tile))].map(kind)}</div>
  <//>`;
}

/** @param {{ name: string | null, title: string, note: string }} props */
const ReadWith = ({ name, title, note }) =>
  html`<${Choice}
    name="tileset"
    title=${title}
    note=${note}
    checked=${name === app.state.preferences.tileset}
    onChange=${() => prefer(app, { tileset: name })}
  />`;

/** @param {string} name */
const exportSet = (name) =>
  app.backend.exportTileset(name, caller(app)).then(
    (file) => saveFile(file, `${name}.tileset`),
    (error) => showError(app, error),
  );

/** @param {TileSet} props */
function Listed({ name, tiles, damaged, can_restore }) {
  /** @param {string} icon @param {string} words @param {() => unknown} action */
  const button = (icon, words, action) =>
    html`<${IconButton} icon=${icon} label="${say(words)} ${name}" onClick=${action} />`;
  const note = damaged ? say("damaged") : say("kindCount", { n: tiles.length });
  const isShown = damaged || app.state.learntFaces?.name === name;
  return html`<div class="listed">
      <${ReadWith} name=${name} title=${name} note=${note} />
      ${!isShown && button("picture", "showFaces", () => sets.loadSets(app, name))}
      ${button("save", "export", () => exportSet(name))}
      ${button("bin", "remove", () => sets.removeTileset(app, name))}
    </div>
    ${
      can_restore &&
      html`<${Button} icon="undo" look="plain" onClick=${() => sets.restoreTileset(app, name)}
        >${say("restoreSet", { name })}<//
      >`
    }`;
}

/** @param {{ tilesets: Tilesets, children: unknown }} props The children are the way to teach a whole set. */
export function MyTiles({ tilesets: { tilesets }, children }) {
  const { learntFaces } = app.state;
  const flip = (/** @type {boolean} */ isOn) => prefer(app, { remembers: isOn });
  return html`<${Card}>
      <label class="setting">
        <span>${say("learnInPlay")}</span><${Switch} isOn=${remembers(app) === true} onFlip=${flip} />
      </label>
      <p class="quiet">${say(app.backend.isOnDevice ? "learnInPlayHelp" : "learnOnServerHelp")}</p>
    <//>
    <${Card} title=${say("readWith")}>
      <div>
        ${tilesets.length > 0 && html`<${ReadWith} name=${sets.AUTO} title=${say("anySet")} note=${say("anySetHelp")} />`}
        ${tilesets.map((each) => html`<${Listed} ...${each} />`)}
        <${ReadWith}
          name=${tilesets.length || app.state.preferences.tileset !== sets.AUTO ? null : sets.AUTO}
          title=${say("usualTiles")}
          note=${say("usualTilesHelp")}
        />
      </div>
    <//>
    ${children}
    <${OpenFile} onFile=${(/** @type {File} */ file) => sets.importTileset(app, file)}>${say("import")}<//>
    ${learntFaces && learntFaces.faces.length > 0 && html`<${Faces} ...${learntFaces} />`}`;
}

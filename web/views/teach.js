// "Teach my tiles": name the set, photograph it, and check each label before anything is saved.

/** @import { Teaching, Tilesets } from "../state/types.js" */

import { goBack, openDialog } from "../state/navigation.js";
import { caller, prefer, showError } from "../state/store.js";
import * as lessons from "../state/teaching.js";
import { language } from "../state/words.js";
import { app, say, tileName } from "./current.js";
import { Dialog, Failure, NotLoaded } from "./dialog.js";
import { Crop } from "./marked-photo.js";
import { Button, Card, Choice, FileButton, html, IconButton, inputOf, OpenFile, submitted } from "./parts.js";
import { saveFile } from "./saving.js";
import { Scanning } from "./start.js";
import { isPiece } from "./tile-art.js";
import { Palette, Tile, Tiles } from "./tiles.js";

/** @typedef {{ tilesets: Tilesets, teaching: Teaching }} Step */

/** @param {number} n @param {string} title */
const stepTitle = (n, title) => `${say("step", { n })} · ${say(title)}`;

const Back = () => html`<${Button} onClick=${() => goBack(app)}>${say("back")}<//>`;

/** @param {string} name */
const exportSet = (name) =>
  app.backend.exportTileset(name, caller(app)).then(
    (file) => saveFile(file, `${name}.tileset`),
    (error) => showError(app, error),
  );

/** @param {Step} props */
function Sets({ tilesets }) {
  /** @param {string | null} name @param {string} title @param {string} note */
  const row = (name, title, note) =>
    html`<div class="listed">
      <${Choice}
        name="tileset"
        title=${title}
        note=${note}
        checked=${name === app.state.preferences.tileset}
        onChange=${() => prefer(app, { tileset: name })}
      />
      ${
        name &&
        html`<${IconButton} icon="save" label="${say("export")} ${name}" onClick=${() => exportSet(name)} />`
      }
      ${
        name &&
        html`<${IconButton}
          icon="bin"
          label="${say("remove")} ${name}"
          onClick=${() => lessons.removeTileset(app, name)}
        />`
      }
    </div>`;
  const learnt = tilesets.tilesets.map(({ name, tiles, damaged }) =>
    row(name, name, damaged ? say("damaged") : say("kindCount", { n: tiles.length })),
  );
  return html`<${Card} title=${say("readWith")}
      ><div>${row(null, say("usualTiles"), say("usualTilesHelp"))}${learnt}</div><//
    >
    <${Card} title=${say("unusualTiles")}>
      <p class="quiet">${say("teachHelp")}</p>
      <${Button} icon="teach" look="primary" onClick=${() => lessons.teach(app, {})}>${say("teach")}<//>
    <//>
    <${OpenFile} onFile=${(/** @type {File} */ file) => lessons.importTileset(app, file)}
      >${say("import")}<//
    >`;
}

/** @param {Step} props */
function Naming({ tilesets, teaching }) {
  /** @param {string | null} layout @param {string} note */
  const row = (layout, note) =>
    html`<${Choice}
      name="layout"
      title=${say(`layout_${layout ?? "any"}`)}
      note=${note}
      checked=${layout === teaching.layout}
      onChange=${() => lessons.teach(app, { layout })}
    />`;
  return html`<${Card} title=${stepTitle(1, "nameSet")}>
    <form class="stack" onSubmit=${submitted(() => lessons.teach(app, { step: "photo" }))}>
      <label class="field">
        ${say("setName")}
        <input
          required
          maxlength="40"
          pattern="\\s*[^.\\/\\\\\\s][^\\/\\\\]*"
          title=${say("error_bad_tileset_name")}
          autocomplete="off"
          value=${teaching.name}
          onInput=${(/** @type {Event} */ event) => lessons.teach(app, { name: inputOf(event).value })}
        />
      </label>
      <div role="radiogroup" aria-label=${say("nameSet")}>
        ${tilesets.sheets.map(({ name, rows }) => row(name, say("tileCount", { n: rows.flat().length })))}
        ${row(null, say("anyOrderHelp"))}
      </div>
      <div class="pair"><${Back} /><${Button} type="submit" look="primary">${say("next")}<//></div>
    </form>
  <//>`;
}

/** @param {Step} props */
function LayingOut({ tilesets, teaching }) {
  const rows = tilesets.sheets.find(({ name }) => name === teaching.layout)?.rows;
  const check = (/** @type {File} */ file) => lessons.checkPhoto(app, file);
  return html`<${Card} title=${stepTitle(2, "layOut")}>
      <p class="quiet">${say(rows ? "layOutHelp" : "layOutAnyHelp")}</p>
      ${rows && html`<div class="felt layout">${rows.map((row) => html`<${Tiles} tiles=${row} />`)}</div>`}
    <//>
    <div class="pair"><${Back} /><${FileButton} icon="picture" onFile=${check}>${say("choosePhoto")}<//></div>
    <${FileButton} icon="camera" look="primary" capture="environment" onFile=${check}
      >${say("takePhoto")}<//
    >`;
}

/** @param {{ teaching: Teaching, face: number }} props */
const Face = ({ teaching: { picture, check }, face }) =>
  check && html`<${Crop} picture=${picture} size=${check.photos[0]} box=${check.faces[face].box} />`;

/** @param {Step} props */
function Checking({ teaching }) {
  const { labels = [], check, name } = teaching;
  const isTranslated = teaching.language === language(app);
  const warnings = new Set(
    check?.warnings.map(({ message }) => (isTranslated ? message : say("checkThese"))),
  );
  const doubted = new Set(check?.warnings.flatMap(({ faces }) => faces));
  const cell = (/** @type {string | null} */ tile, /** @type {number} */ face) =>
    html`<button
      type="button"
      class="label ${doubted.has(face) ? "doubted" : ""}"
      onClick=${() => openDialog(app, { kind: "label", face })}
    >
      <span><${Face} teaching=${teaching} face=${face} />${tile && html`<${Tile} tile=${tile} />`}</span>
      ${tile ? tileName(tile) : say("leftOut")}
    </button>`;
  /** @param {"add" | "replace" | null} how @param {string} words @param {string} look */
  const save = (how, words, look) =>
    html`<${Button}
      look=${look}
      disabled=${!labels.some(Boolean)}
      onClick=${() => lessons.saveLesson(app, how)}
      >${say(words, { name })}<//
    >`;
  return html`<${Card} title=${stepTitle(3, "checkLesson")}><p class="quiet">${say("checkLessonHelp")}</p><//>
    ${
      warnings.size > 0 &&
      html`<${Card} title=${say("doubts")} look="warning"
        >${[...warnings].map((words) => html`<p>${words}</p>`)}<//
      >`
    }
    <div class="labels" role="group" aria-label=${say("checkLesson")}>${labels.map(cell)}</div>
    ${
      lessons.isNameTaken(app)
        ? [save("add", "addToSet", "primary"), save("replace", "replaceNamedSet", "")]
        : save(null, "saveSet", "primary")
    }
    <${Back} />`;
}

/** @param {{ face: number }} props */
export function LabelFace({ face }) {
  const { teaching, catalogue } = app.state;
  if (!teaching?.labels) return null;
  const kinds = Object.keys(catalogue?.names ?? {});
  const pieces = teaching.labels.filter((tile) => tile && isPiece(tile)).length;
  const palettes = [kinds.filter((tile) => !isPiece(tile)), kinds.filter(isPiece)];
  const palette = (/** @type {string[]} */ some) =>
    html`<${Palette}
      kinds=${some}
      chosen=${[teaching.labels?.[face]]}
      onPick=${(/** @type {string} */ tile) => lessons.label(app, face, tile)}
    />`;
  return html`<${Dialog} title=${say("whichTile")}>
    <div class="alternatives">
      <${Face} teaching=${teaching} face=${face} />
      <${Button} icon="bin" onClick=${() => lessons.label(app, face, null)}>${say("leaveOut")}<//>
    </div>
    ${(2 * pieces > teaching.labels.length ? palettes.reverse() : palettes).map(palette)}
  <//>`;
}

export function Teach() {
  const { teaching, tilesets, failures } = app.state;
  if (!tilesets) return html`<${NotLoaded} failure=${failures.tilesets} />`;
  if (teaching?.isBusy)
    return html`<${Scanning} words=${say(teaching.step === "check" ? "learning" : "reading")} /><${Back} />`;
  const View = teaching ? { name: Naming, photo: LayingOut, check: Checking }[teaching.step] : Sets;
  return html`${failures.tilesets && html`<${Failure} failure=${failures.tilesets} />`}
    <${View} tilesets=${tilesets} teaching=${teaching} />`;
}

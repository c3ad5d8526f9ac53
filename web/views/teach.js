// "Teach my tiles": name the set, photograph it, and check each label before anything is saved.

/** @import { OpenLesson, Teaching, Tilesets } from "../state/types.js" */

import { goBack, openDialog } from "../state/navigation.js";
import { confirmFirst } from "../state/store.js";
import * as lessons from "../state/teaching.js";
import { language } from "../state/words.js";
import { app, say, tileName } from "./current.js";
import { Dialog, Failure, NotLoaded } from "./dialog.js";
import { KindPicker, LearntFace, MyTiles } from "./my-tiles.js";
import { Button, Card, Choice, FileButton, html, inputOf, submitted } from "./parts.js";
import { Crop } from "./photo.js";
import { MissedFace } from "./remember.js";
import { Scanning } from "./start.js";
import { Tile, TileButton, Tiles } from "./tiles.js";

/** @typedef {{ tilesets: Tilesets, teaching: Teaching }} Step */

const MOST_OFFERED = 2; // missing kinds, beside a face

/** @param {number} n @param {string} title */
const stepTitle = (n, title) => `${say("step", { n })} · ${say(title)}`;

const Back = () => html`<${Button} onClick=${() => goBack(app)}>${say("back")}<//>`;

function Resume() {
  const { lesson, lessonPhoto } = app.state;
  if (!lesson || !lessonPhoto) return null;
  const discard = () => confirmFirst(app, say("discardLesson"), say("remove"), () => lessons.dropLesson(app));
  return html`<${Card} title=${say("unsavedLesson", { name: lesson.name })}>
    <div class="pair">
      <${Button} icon="bin" onClick=${discard}>${say("remove")}<//>
      <${Button} look="primary" onClick=${() => lessons.resumeLesson(app)}>${say("checkLesson")}<//>
    </div>
  <//>`;
}

/** @param {Step} props */
const Sets = ({ tilesets }) =>
  html`<${Resume} />
    <${MyTiles} tilesets=${tilesets}>
      <${Card} title=${say("unusualTiles")}>
        <p class="quiet">${say("teachHelp")}</p>
        <${Button} icon="teach" look="primary" onClick=${() => lessons.teach(app, {})}>${say("teach")}<//>
      <//>
    <//>`;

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
  return html`<${Resume} />
    <${Card} title=${stepTitle(2, "layOut")}>
      <p class="quiet">${say(rows ? "layOutHelp" : "layOutAnyHelp")}</p>
      ${rows && html`<div class="felt layout">${rows.map((row) => html`<${Tiles} tiles=${row} />`)}</div>`}
    <//>
    <div class="pair"><${Back} /><${FileButton} icon="picture" onFile=${check}>${say("choosePhoto")}<//></div>
    <${FileButton} icon="camera" look="primary" capture="environment" onFile=${check}
      >${say("takePhoto")}<//
    >`;
}

/** @param {{ lesson: OpenLesson, face: number }} props */
function Face({ lesson: { check }, face }) {
  const { picture } = app.state.lessonPhoto ?? {};
  return picture && html`<${Crop} picture=${picture} size=${check.photos[0]} box=${check.faces[face].box} />`;
}

/** @param {{ lesson: OpenLesson }} props */
function Warnings({ lesson }) {
  const { missing, doubled } = lessons.gapsIn(app.state, lesson);
  const isTranslated = lesson.language === language(app);
  const open = lesson.check.warnings.filter(
    ({ faces }) => !faces.length || faces.some((face) => !lesson.checked.includes(face)),
  );
  const warnings = new Set(open.map(({ message }) => (isTranslated ? message : say("checkThese"))));
  /** @param {string} key @param {string[]} kinds */
  const naming = (key, kinds) =>
    kinds.length ? [say(key, { tiles: kinds.map(tileName).join(say("comma")) })] : [];
  const lines = [...naming("missingKinds", missing), ...naming("doubledKinds", doubled), ...warnings];
  return (
    lines.length > 0 &&
    html`<${Card} title=${say("doubts")} look="warning">${lines.map((words) => html`<p>${words}</p>`)}<//>`
  );
}

/** @param {Step} props */
function Checking({ tilesets, teaching }) {
  const { lesson, lessonPhoto } = app.state;
  if (!lesson || !lessonPhoto) return html`<${LayingOut} tilesets=${tilesets} teaching=${teaching} />`;
  const { labels, first } = lesson;
  const troubles = lessons.troublesIn(app.state, lesson);
  const cell = (/** @type {number} */ face) => {
    const [tile, trouble] = [labels[face], troubles[face]];
    return html`<button
      type="button"
      class="label ${trouble ? "doubted" : ""}"
      onClick=${() => openDialog(app, { kind: "label", face })}
    >
      <span><${Face} lesson=${lesson} face=${face} />${tile && html`<${Tile} tile=${tile} />`}</span>
      ${tile ? tileName(tile) : say("leftOut")} ${trouble && html`<small>${say(`label_${trouble}`)}</small>`}
    </button>`;
  };
  /** @param {() => unknown} action @param {string} words @param {string} look */
  const save = (action, words, look) =>
    html`<${Button} look=${look} disabled=${!labels.some(Boolean)} onClick=${action}
      >${say(words, { name: teaching.name })}<//
    >`;
  const taken = [
    save(() => lessons.saveLesson(app, "add"), "addToSet", "primary"),
    save(() => lessons.replaceSet(app), "replaceNamedSet", ""),
  ];
  return html`<${Card} title=${stepTitle(3, "checkLesson")}><p class="quiet">${say("checkLessonHelp")}</p><//>
    <${Warnings} lesson=${lesson} />
    <div class="labels" role="group" aria-label=${say("checkLesson")}>
      ${[...new Set([...first, ...labels.keys()])].map(cell)}
    </div>
    ${teaching.isTaken ? taken : save(() => lessons.saveLesson(app, null), "saveSet", "primary")}
    <${Back} />`;
}

/** @param {{ face: number }} props */
function LabelFace({ face }) {
  const { lesson } = app.state;
  if (!lesson) return null;
  const pick = (/** @type {string | null} */ tile) => lessons.label(app, face, tile);
  const { missing } = lessons.gapsIn(app.state, lesson);
  return html`<${Dialog} title=${say("whichTile")}>
    <div class="alternatives">
      <${Face} lesson=${lesson} face=${face} />
      ${missing.slice(0, MOST_OFFERED).map((tile) => html`<${TileButton} tile=${tile} onClick=${() => pick(tile)} />`)}
      <${Button} icon="bin" onClick=${() => pick(null)}>${say("leaveOut")}<//>
    </div>
    <${KindPicker} among=${lesson.labels} chosen=${lesson.labels[face]} onPick=${pick} />
  <//>`;
}

export const TEACHING_DIALOGS = { label: LabelFace, learnt: LearntFace, missed: MissedFace };

export function Teach() {
  const { teaching, tilesets, failures } = app.state;
  if (!tilesets) return html`<${NotLoaded} failure=${failures.tilesets} />`;
  if (teaching?.isBusy)
    return html`<${Scanning} words=${say(teaching.step === "check" ? "learning" : "reading")} /><${Back} />`;
  const View = teaching ? { name: Naming, photo: LayingOut, check: Checking }[teaching.step] : Sets;
  return html`${failures.tilesets && html`<${Failure} failure=${failures.tilesets} />`}
    <${View} tilesets=${tilesets} teaching=${teaching} />`;
}

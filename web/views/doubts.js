// What is worth a look in a photo, and the other ways to read it.

/** @import { Doubt, Draft, OtherReading } from "../state/types.js" */

import { forgetSources } from "../state/draft.js";
import { takeReading } from "../state/reading.js";
import { confirmTiles } from "../state/remember.js";
import { openDoubts } from "../state/verdict.js";
import { language } from "../state/words.js";
import { app, say } from "./current.js";
import { Alternatives, changeWords } from "./marked-photo.js";
import { Button, Card, html } from "./parts.js";
import { Crop } from "./photo.js";
import { Tiles } from "./tiles.js";

const MOST_FACES_SHOWN = 4; // a doubt about more is about the layout, not about each tile

/**
 * One tap takes a runner-up. Each button shows the faces that it changes.
 * @param {{ draft: Draft }} props
 */
export function OtherReadings({ draft: { photo, otherReadings } }) {
  if (!photo || !otherReadings?.length) return null;
  const picture = app.state.photos[photo.id];
  const crop = (/** @type {OtherReading["changes"][0]} */ { face }) =>
    html`<${Crop} picture=${picture} size=${photo.image} box=${photo.faces[face].box} />`;
  const button = (/** @type {OtherReading} */ reading) => {
    const shown = reading.changes.slice(0, MOST_FACES_SHOWN);
    const tiles = shown.flatMap(({ tile }) => tile ?? []);
    return html`<${Button} look="other-reading" onClick=${() => takeReading(app, reading)}>
      ${picture && html`<span class="crops">${shown.map(crop)}</span>`}
      <span>${changeWords(reading)}</span>
      ${tiles.length > 0 && html`<${Tiles} tiles=${tiles} />`}
    <//>`;
  };
  return html`<div class="stack" role="group" aria-label=${say("otherReadings")}>
    ${otherReadings.map(button)}
  </div>`;
}

/** @param {{ draft: Draft }} props */
export function Doubts({ draft }) {
  const doubts = openDoubts(draft);
  const isAboutPhoto = doubts.some((each) => draft.doubts.includes(each));
  const accept = isAboutPhoto
    ? confirmTiles
    : doubts.some(({ code }) => code === "chow_source") && forgetSources;
  const isTranslated = draft.photo?.language === language(app);
  const offered = draft.otherReadings?.flatMap(({ changes }) => changes.map(({ face }) => face)) ?? [];
  const doubt = (/** @type {Doubt} */ each) =>
    html`<p>${isTranslated || !draft.doubts.includes(each) ? each.message : say("checkThese")}</p>
      ${
        each.faces.length <= MOST_FACES_SHOWN &&
        each.faces
          .filter((face) => !offered.includes(face))
          .map((face) => html`<${Alternatives} face=${face} />`)
      }`;
  return html`<${Card} title=${say("doubts")} look="first warning doubts">
    ${doubts.map(doubt)}
    <${OtherReadings} draft=${draft} />
    ${accept && html`<${Button} icon="check" onClick=${() => accept(app)}>${say("looksRight")}<//>`}
  <//>`;
}

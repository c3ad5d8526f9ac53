// Before there is a hand: the ways to give one, and the wait while a photo is read.

/** @import { Recognition } from "../state/types.js" */
/** @import { Props } from "./parts.js" */

import { enterByHand } from "../state/draft.js";
import { closeDialog, goTo, openDialog } from "../state/navigation.js";
import { cancelReading, openPhoto, photoFields, readAgain, readPhoto } from "../state/reading.js";
import { isUnasked } from "../state/rules.js";
import { isPlaying } from "../state/settling.js";
import { explain, language } from "../state/words.js";
import { app, say, Viewfinder } from "./current.js";
import { Failure } from "./dialog.js";
import { EarlierButton } from "./earlier.js";
import { Button, Card, FileButton, html } from "./parts.js";
import { PhotoCanvas } from "./photo.js";
import { AskRules } from "./table-rules.js";
import { Tile } from "./tiles.js";

/** @type {Record<string, string[]>} */
const FANS = { mahjong: ["1s", "5p", "7z", "6z", "9m"], xiangqi: ["4k", "2r", "1r", "3r", "5k"] };

/** @param {File} file */
const read = (file) => readPhoto(app, file);

/** @param {Props} props */
export const TakePhoto = ({ look, children }) =>
  Viewfinder
    ? html`<${Button} icon="camera" look=${look} onClick=${() => openDialog(app, { kind: "camera" })}
        >${children}<//
      >`
    : html`<${FileButton} icon="camera" look=${look} capture="environment" onFile=${read}>${children}<//>`;

/** @param {Props} props */
export const ChoosePhoto = ({ look }) =>
  html`<${FileButton} icon="picture" look=${look} onFile=${read}>${say("choosePhoto")}<//>`;

export function Camera() {
  const take = (/** @type {Blob} */ photo, /** @type {Recognition | undefined} */ reply) =>
    reply ? openPhoto(app, photo, reply) : readPhoto(app, photo);
  return html`<div class="camera">
    <${Viewfinder}
      fields=${photoFields(app)}
      language=${language(app)}
      onPhoto=${take}
      onClose=${() => closeDialog(app)}
    />
  </div>`;
}

export function Start() {
  const { table, view, catalogue, failures } = app.state;
  const [rules, isAsking] = [table?.description, catalogue && isUnasked(app.state)];
  const game = isPlaying(app.state) && view;
  return html`${failures.view && html`<${Failure} failure=${failures.view} />`}
    <section class="felt welcome ${isAsking ? "brief" : ""}">
      <div class="fan">${FANS[rules?.game ?? "mahjong"].map((tile) => html`<${Tile} tile=${tile} />`)}</div>
      <h2>${say("welcome")}</h2>
      <p>${say("welcomeHelp")}</p>
      <div class="tags">
        ${
          catalogue &&
          html`<button type="button" onClick=${() => goTo(app, "rules")}>
            ${rules?.title ?? say("rulesByTiles")}
          </button>`
        }
        ${game && html`<button type="button" onClick=${() => goTo(app, "sheet")}>${game.standing.text}</button>`}
      </div>
    </section>
    ${isAsking && html`<${AskRules} />`}
    <${EarlierButton} />
    <div class="pair">
      <${ChoosePhoto} />
      <${Button} icon="pencil" disabled=${!catalogue} onClick=${() => enterByHand(app)}
        >${say("enterTiles")}<//
      >
    </div>
    <${TakePhoto} look="primary large">${say("takePhoto")}<//>`;
}

/** @param {{ picture?: Blob | null, words: string }} props */
export const Scanning = ({ picture, words }) =>
  html`<section class="felt welcome">
    <div class="scanning">${picture && html`<${PhotoCanvas} picture=${picture} />`}</div>
    <p role="status">${words}</p>
  </section>`;

export function Reading() {
  const { picture, failure } = app.state.reading ?? {};
  const cancel = html`<${Button} onClick=${() => cancelReading(app)}>${say("cancel")}<//>`;
  if (!failure) return html`<${Scanning} picture=${picture} words=${say("reading")} />${cancel}`;
  if (failure.isPassing || ["unknown_tileset", "key_required"].includes(failure.code)) {
    return html`<${Failure} failure=${failure} retry=${() => readAgain(app)}>${cancel}<//>`;
  }
  return html`<${Card} title=${say("notRead")} look="warning"><p role="alert">${explain(app, failure)}</p><//>
    <div class="pair">
      <${ChoosePhoto} />
      <${Button} icon="pencil" onClick=${() => enterByHand(app)}>${say("enterTiles")}<//>
    </div>
    <${TakePhoto} look="primary">${say("takePhoto")}<//>
    ${cancel}`;
}

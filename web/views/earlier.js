// Hands that were put aside.

/** @import { Draft, SavedDraft } from "../state/types.js" */

import { bringBack, scoreUnder } from "../state/draft.js";
import { drawnAs, inOrder } from "../state/hand.js";
import { openDialog } from "../state/navigation.js";
import { shownHand } from "../state/verdict.js";
import { language } from "../state/words.js";
import { summaryOf } from "./action-bar.js";
import { app, say } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, html } from "./parts.js";
import { Tiles } from "./tiles.js";

export const EarlierButton = () =>
  app.state.earlier.length > 0 &&
  html`<${Button} icon="clock" look="plain" onClick=${() => openDialog(app, { kind: "earlier" })}
    >${say("earlierHands")}<//
  >`;

/**
 * The time of day, with the date unless it is today's.
 * @param {number} time
 */
function when(time) {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(language(app), {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
}

export function EarlierHands() {
  const row = (/** @type {SavedDraft} */ saved) =>
    html`<button type="button" class="earlier felt" key=${saved.id} onClick=${() => bringBack(app, saved.id)}>
      <${Tiles} tiles=${inOrder(shownHand(saved)).map(drawnAs)} />
      <span><b>${saved.verdict && summaryOf(saved.verdict)}</b>${saved.time && when(saved.time)}</span>
    </button>`;
  return html`<${Dialog} title=${say("earlierHands")}>
    <p class="quiet">${say("earlierHelp")}</p>
    ${app.state.earlier.map(row)}
  <//>`;
}

/** @param {{ draft: Draft }} props */
export const OwnRules = ({ draft }) =>
  draft.rules &&
  html`<div class="banner info">
    <p>${say("keepsRules")}</p>
    <${Button} look="small" onClick=${() => scoreUnder(app, null)}>${say("useTableRules")}<//>
  </div>`;

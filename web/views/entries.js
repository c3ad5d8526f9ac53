// Adding, opening and changing the sheet's entries.

/** @import { Place, Question, SheetView } from "../state/types.js" */

import { enterByHand } from "../state/draft.js";
import { drawnAs, fromJson, inOrder } from "../state/hand.js";
import { closeDialog, openDialog } from "../state/navigation.js";
import { paidOnSheet } from "../state/paying.js";
import { locate } from "../state/settling.js";
import { beginEntry, openEntry, record, remove } from "../state/sheet.js";
import { canRecord } from "../state/verdict.js";
import { Payments } from "./breakdown.js";
import { app, say } from "./current.js";
import { Dialog, Failure } from "./dialog.js";
import { Button, Card, html } from "./parts.js";
import { Ask, Dropped, questionsOf } from "./questions.js";
import { Amounts, Names } from "./sheet.js";
import { Tiles } from "./tiles.js";

/** @param {string} kind */
const kindLabel = (kind) =>
  kind === "win"
    ? say("winByTotal")
    : (app.state.view?.entry_kinds.find(({ value }) => value === kind)?.label ?? say("entry"));

/** @param {{ place: Place | null }} props */
export function EntryKinds({ place }) {
  const kind = (/** @type {{ value: string }} */ { value }) =>
    html`<${Button} onClick=${() => beginEntry(app, value, place)}>${kindLabel(value)}<//>`;
  return html`<${Dialog} title=${say(place ? "insertBefore" : "addEntry")}>
    <${Button} icon="tile" look="primary" onClick=${() => enterByHand(app, place)}>${say("handByTiles")}<//>
    ${app.state.view?.entry_kinds.map(kind)}
  <//>`;
}

/** An entry with no tiles. The core says what there is to ask. */
export function EntryForm() {
  const { entry, isSaving } = app.state;
  if (!entry) return null;
  const { reply, failure, place } = entry;
  const ask = (/** @type {Question} */ question) =>
    html`<${Ask} key=${question.field} slot="entry" draft=${entry} question=${question} />`;
  return html`<${Dialog} title=${kindLabel(entry.kind)} look="steady">
    ${questionsOf(entry).map(ask)} ${!reply && !failure && html`<p class="loading">${say("loading")}</p>`}
    ${failure && html`<${Failure} failure=${failure} />`}
    <${Dropped} slot="entry" draft=${entry} />
    ${reply?.problem && html`<${Card} look="warning"><p role="alert">${reply.problem.message}</p><//>`}
    ${
      reply?.row &&
      !failure &&
      html`<${Card} aria-busy=${entry.isWaiting}><${Payments} ...${paidOnSheet(app, reply.row)} /><//>`
    }
    <${Button}
      look="primary last"
      disabled=${!canRecord(app.state, entry) || isSaving}
      onClick=${() => record(app, "entry")}
    >
      ${say(place?.replace ? "saveChange" : "addToSheet")}
    <//>
  <//>`;
}

/** @param {{ place: Place }} props */
export function RowDetails({ place }) {
  const [{ view, isSaving }, found] = [app.state, locate(app.state, place)];
  if (!view || !found) return null;
  const [row, { hand }] = [view.rows[found.at], view.sheet.entries[found.at]];
  return html`<${Dialog} title=${row.when}>
    <p>${row.text}</p>
    ${hand && html`<div class="felt tray"><${Tiles} tiles=${inOrder(fromJson(hand)).map(drawnAs)} /></div>`}
    ${row.problem && html`<${Card} look="warning"><p role="alert">${row.problem.message}</p><//>`}
    <${Card}><${Payments} ...${paidOnSheet(app, row)} /><//>
    <${Button} icon="pencil" look="primary" onClick=${() => openEntry(app, place)}>${say("change")}<//>
    <div class="pair">
      <${Button}
        icon="plus"
        onClick=${() => openDialog(app, { kind: "kinds", place: { ...place, replace: false } })}
        >${say("insertBefore")}<//
      >
      <${Button} icon="bin" disabled=${isSaving} onClick=${() => remove(app, place)}>${say("remove")}<//>
    </div>
  <//>`;
}

/**
 * What a step does to later entries, before it is saved.
 * @param {{ view: SheetView, save: () => unknown }} props
 */
export function Preview({ view, save }) {
  /** @param {string} label @param {number[]} amounts */
  const figures = (label, amounts) =>
    html`<small class="quiet">${label}</small><${Amounts} amounts=${amounts} />`;
  const change = (/** @type {SheetView["changes"][0]} */ { at, before, after }) =>
    html`<li>
      <span class="what"
        ><span class="badge">${at + 1}</span><span>${after.text}<small>${after.when}</small></span></span
      >
      <div class="was">${figures(say("was"), before.amounts)}</div>
      ${figures(say("becomes"), after.amounts)}
      ${after.problem && html`<span class="problem">${after.problem.message}</span>`}
    </li>`;
  return html`<${Dialog} title=${say("alsoChanges", { n: view.changes.length })}>
    <${Card}>
      <${Names} names=${view.names} />
      <ul class="history changes">
        ${view.changes.map(change)}
        <li>${figures(say("newTotals"), view.standing.totals)}</li>
      </ul>
    <//>
    <div class="pair last">
      <${Button} onClick=${() => closeDialog(app)}>${say("cancel")}<//>
      <${Button} look="primary" onClick=${save}>${say("saveAll")}<//>
    </div>
  <//>`;
}

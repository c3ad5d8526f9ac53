// Adding, opening and changing the sheet's entries.

/** @import { Draft, Place, Question, SheetView } from "../state/types.js" */

import { enterByHand } from "../state/draft.js";
import { drawnAs, fromJson, inOrder } from "../state/hand.js";
import { closeDialog, openDialog } from "../state/navigation.js";
import { paidOnSheet } from "../state/paying.js";
import { answer, locate } from "../state/settling.js";
import { beginEntry, openEntry, record, remove } from "../state/sheet.js";
import { canRecord } from "../state/verdict.js";
import { Amounts, Names, Payments } from "./amounts.js";
import { app, figure, say } from "./current.js";
import { Dialog, Failure } from "./dialog.js";
import { Button, Card, Chip, Group, html } from "./parts.js";
import { Ask, Dropped, questionsOf } from "./questions.js";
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
    ${app.state.view?.entry_kinds.filter(({ possible }) => place || possible !== false).map(kind)}
  <//>`;
}

/**
 * The totals that the rules allow, each with what it would collect, in place of a keyboard.
 * @param {{ entry: Draft, question: Question }} props
 */
function Totals({ entry, question }) {
  const totals = entry.reply?.totals ?? [];
  const chip = (/** @type {typeof totals[0]} */ { answers, label, amount, chosen }) => {
    const given = Object.entries(answers).map(([field, value]) => [field, value || null]);
    return html`<${Chip} isOn=${chosen} onClick=${() => answer(app, "entry", Object.fromEntries(given))}>
      ${label}<small>${amount === null ? "\u00a0" : figure(amount)}</small>
    <//>`;
  };
  return html`<${Group} label=${question.text} look="totals">${totals.map(chip)}<//>`;
}

/** What a win by its total is asked first, and what its buttons for totals answer. */
const [LEADING, TOTAL_FIELDS] = [
  ["winner", "self_drawn", "same_discard"],
  ["total", "fu"],
];

/** An entry with no tiles. The core says what there is to ask. */
export function EntryForm() {
  const { entry, isSaving } = app.state;
  if (!entry) return null;
  const { reply, failure, place } = entry;
  const ask = (/** @type {Question} */ question) =>
    html`<${Ask} key=${question.field} slot="entry" draft=${entry} question=${question} />`;
  const all = questionsOf(entry);
  const among = (/** @type {string[]} */ fields) => all.filter(({ field }) => fields.includes(field));
  const [leading, typed] = reply?.totals?.length ? [among(LEADING), among(TOTAL_FIELDS)] : [[], []];
  return html`<${Dialog} title=${kindLabel(entry.kind)} look="steady">
    ${leading.map(ask)}
    ${
      typed.length > 0 &&
      html`<${Totals} entry=${entry} question=${typed[0]} />
        <details key="typed">
          <summary>${say("otherTotal")}</summary>
          <div class="stack">${typed.map(ask)}</div>
        </details>`
    }
    ${all.filter((question) => ![...leading, ...typed].includes(question)).map(ask)}
    ${!reply && !failure && html`<p class="loading">${say("loading")}</p>`}
    ${failure && html`<${Failure} failure=${failure} />`}
    <${Dropped} slot="entry" draft=${entry} />
    ${reply?.problem && html`<${Card} look="warning"><p role="alert">${reply.problem.message}</p><//>`}
    ${
      reply?.row?.amounts.some(Boolean) &&
      !failure &&
      html`<${Card} aria-busy=${entry.isWaiting}><${Payments} ...${paidOnSheet(app, reply.row)} /><//>`
    }
    <div class="last stack">
      ${reply?.row && !failure && html`<p role="status" aria-busy=${entry.isWaiting}>${reply.pays ?? reply.row.text}</p>`}
      <${Button}
        look="primary"
        disabled=${!canRecord(app.state, entry) || isSaving}
        onClick=${() => record(app, "entry")}
      >
        ${say(place?.replace ? "saveChange" : "addToSheet")}
      <//>
    </div>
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
    ${row.amounts.some(Boolean) && html`<${Card}><${Payments} ...${paidOnSheet(app, row)} /><//>`}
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
 * What a step does to other entries, before it is saved.
 * @param {{ view: SheetView, save: () => unknown }} props
 */
export function Preview({ view, save }) {
  /** @param {string} label @param {number[]} amounts */
  const figures = (label, amounts) =>
    html`<small class="quiet">${label}</small><${Amounts} names=${view.names} amounts=${amounts} />`;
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

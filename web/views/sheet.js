// The score sheet: who sits where, the totals, and a line for each entry.

/** @import { Row, SheetView } from "../state/types.js" */

import { today } from "../browser/files.js";
import { openDialog } from "../state/navigation.js";
import { beginEntry, endGame, placeOf, redo, undo } from "../state/sheet.js";
import { Amount } from "./breakdown.js";
import { app, figure, say, signed } from "./current.js";
import { Failure, NotLoaded } from "./dialog.js";
import { NewGame, OtherGames, WindTile } from "./new-game.js";
import { Button, Card, html, Icon, IconButton } from "./parts.js";
import { saveFile } from "./saving.js";
import { TakePhoto } from "./start.js";

export function exportSheet() {
  const { sheet } = app.state;
  if (sheet) saveFile(new Blob([sheet], { type: "application/json" }), `tilesight-${today()}.json`);
}

/** @param {{ view: SheetView }} props */
function Players({ view: { title, names, rows, standing } }) {
  const { seats, totals, dealer, dealer_repeats, finished, out, barred, honba, riichi_sticks } = standing;
  // Where all start with points in hand, a total is no gain or loss.
  const start = rows.length ? rows[0].totals[0] - rows[0].amounts[0] : totals[0];
  const badge = (/** @type {number} */ player) => {
    if (finished) return totals[player] === Math.max(...totals) && say("top");
    if (out.includes(player)) return say("hasWon");
    if (barred.includes(player)) return say("barred");
    return (
      player === dealer && (dealer_repeats ? say("dealerRepeats", { n: dealer_repeats }) : say("dealer"))
    );
  };
  const seat = (/** @type {string} */ wind, /** @type {number} */ player) =>
    html`<li class=${player === dealer && !finished ? "dealer" : ""}>
      <span role="img" aria-label=${say(`seat_${wind}`)}><${WindTile} seat=${wind} /></span>
      <div>
        <span class="name">${names[player]}</span>
        <${Amount} amount=${0} text=${(Math.round(start) ? figure : signed)(totals[player])} />
      </div>
      ${badge(player) && html`<small>${badge(player)}</small>`}
    </li>`;
  const onTable = [
    honba > 0 && say("counters", { n: honba }),
    riichi_sticks > 0 && say("sticks", { n: riichi_sticks }),
  ];
  return html`<section class="felt table">
    <p class="rules-name">${title}</p>
    <h2>${standing.text}</h2>
    ${onTable.some(Boolean) && html`<p class="on-table">${onTable.filter(Boolean).join(" · ")}</p>`}
    <ul class="players">
      ${seats.map(seat)}
    </ul>
  </section>`;
}

/** @param {{ amounts: number[] }} props */
export const Amounts = ({ amounts }) =>
  html`<span class="columns"
    >${amounts.map((amount) => html`<span><${Amount} amount=${amount} /></span>`)}</span
  >`;

/** @param {{ names: string[] }} props */
export const Names = ({ names }) =>
  html`<div class="columns names">${names.map((name) => html`<span>${name}</span>`)}</div>`;

/** @param {{ view: SheetView }} props */
function History({ view }) {
  const line = (/** @type {Row} */ { when, text, amounts, problem }, /** @type {number} */ at) =>
    html`<li key=${at}>
      <button type="button" onClick=${() => openDialog(app, { kind: "row", place: placeOf(view, at, true) })}>
        <span class="what"
          ><span class="badge">${at + 1}</span><span>${text}<small>${when}</small></span
          ><${Icon} name="more"
        /></span>
        <${Amounts} amounts=${amounts} />
        ${problem && html`<span class="problem">${problem.message}</span>`}
      </button>
    </li>`;
  return html`<${Card} title=${say("history")}>
    <${Names} names=${view.names} />
    <ul class="history">
      ${view.rows.map(line).reverse()}
    </ul>
  <//>`;
}

export function Sheet() {
  const { sheet, view, failures, isSaving } = app.state;
  if (!sheet) return html`<${NewGame} />`;
  if (!view) {
    return html`<${NotLoaded} failure=${failures.view} />
      ${failures.view && html`<${Button} icon="save" look="plain" onClick=${exportSheet}>${say("export")}<//>`}`;
  }
  const { finished } = view.standing;
  const isFlawed = view.rows.some(({ problem }) => problem);
  const quick = view.entry_kinds.filter(({ value }) => ["draw", "kong"].includes(value) && !finished);
  return html`${failures.view && html`<${Failure} failure=${failures.view} />`}
    <${Players} view=${view} />
    ${isFlawed && html`<${Card} look="warning"><p role="alert">${say("sheetFlawed")}</p><//>`}
    ${!finished && html`<${TakePhoto} look="primary">${say("scoreNext")}<//>`}
    <div class="pair sheet-actions">
      ${quick.map(
        ({ value, label }) =>
          html`<${Button} look="small" disabled=${isSaving} onClick=${() => beginEntry(app, value)}
            >${label}<//
          >`,
      )}
      <${Button} look="small" icon="plus" onClick=${() => openDialog(app, { kind: "kinds", place: null })}
        >${say("otherEntry")}<//
      >
      <${IconButton}
        icon="undo"
        label=${say("undo")}
        disabled=${!view.can_undo || isSaving}
        onClick=${() => undo(app)}
      />
      <${IconButton}
        icon="redo"
        label=${say("redo")}
        disabled=${!view.can_redo || isSaving}
        onClick=${() => redo(app)}
      />
    </div>
    ${view.rows.length > 0 && html`<${History} view=${view} />`}
    <div class="pair">
      <${Button} icon="pencil" look="plain" onClick=${() => openDialog(app, { kind: "names" })}
        >${say("names")}<//
      >
      <${Button} icon="save" look="plain" onClick=${exportSheet}>${say("export")}<//>
      <${Button} icon="plus" look="plain" onClick=${() => endGame(app)}>${say("newGame")}<//>
    </div>
    <${OtherGames} />`;
}

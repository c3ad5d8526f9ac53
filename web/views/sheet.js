// The score sheet: the table or the game's results, what can be entered, and a line for each entry.

/** @import { Row, SheetView } from "../state/types.js" */

import { switchGame } from "../state/game.js";
import { lookAt } from "../state/history.js";
import { openDialog } from "../state/navigation.js";
import { beginEntry, placeOf, redo, undo } from "../state/sheet.js";
import { Amounts, Names } from "./amounts.js";
import { app, say } from "./current.js";
import { Failure, NotLoaded } from "./dialog.js";
import { exportSheet, ImportGames } from "./game-files.js";
import { NewGame } from "./new-game.js";
import { Button, Card, html, Icon, IconButton } from "./parts.js";
import { Players } from "./players.js";
import { Places, Results } from "./results.js";
import { TakePhoto } from "./start.js";

/** The entries that have a button of their own, in a running game and in a finished one. */
const QUICK = { running: ["draw", "kong", "seats"], finished: ["play_on"] };

/**
 * A game's entries, the latest first.
 * @param {{ view: SheetView, onOpen?: (at: number) => unknown }} props
 */
export function Lines({ view: { names, rows }, onOpen }) {
  const line = (/** @type {Row} */ { when, text, amounts, problem }, /** @type {number} */ at) =>
    html`<li key=${at}>
      <button type="button" disabled=${!onOpen} onClick=${() => onOpen?.(at)}>
        <span class="what"
          ><span class="badge">${at + 1}</span><span>${text}<small>${when}</small></span
          >${onOpen && html`<${Icon} name="more" />`}</span
        >
        <${Amounts} names=${names} amounts=${amounts} />
        ${problem && html`<span class="problem">${problem.message}</span>`}
      </button>
    </li>`;
  return (
    rows.length > 0 &&
    html`<${Card} title=${say("handsPlayed")}>
      <${Names} names=${names} />
      <ul class="history">
        ${rows.map(line).reverse()}
      </ul>
    <//>`
  );
}

/** @param {{ view: SheetView }} props */
function Actions({ view }) {
  const { isSaving } = app.state;
  const quick = QUICK[view.standing.finished ? "finished" : "running"];
  return html`<div class="pair sheet-actions">
    ${view.entry_kinds
      .filter(({ value }) => quick.includes(value))
      .map(
        ({ value, label }) =>
          html`<${Button} look="small" disabled=${isSaving} onClick=${() => beginEntry(app, value)}
            >${label}<//
          >`,
      )}
    <${Button} look="small" icon="plus" onClick=${() => openDialog(app, { kind: "kinds", place: null })}
      >${say("otherEntry")}<//
    >
    <span class="inline">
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
    </span>
  </div>`;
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
  const newGame = (/** @type {string} */ look) =>
    html`<${Button} icon="plus" look=${look} onClick=${() => switchGame(app, null)}>${say("newGame")}<//>`;
  const openRow = (/** @type {number} */ at) =>
    openDialog(app, { kind: "row", place: placeOf(view, at, true) });
  return html`${failures.view && html`<${Failure} failure=${failures.view} />`}
    <${finished ? Places : Players} view=${view} />
    ${isFlawed && html`<${Card} look="warning"><p role="alert">${say("sheetFlawed")}</p><//>`}
    ${finished ? newGame("primary") : html`<${TakePhoto} look="primary">${say("scoreNext")}<//>`}
    <${Actions} view=${view} />
    ${finished && html`<${Results} view=${view} />`}
    ${
      !finished &&
      view.rows.length > 0 &&
      html`<div class="pair">
        <${Button} look="small" onClick=${() => lookAt(app, { id: view.summary.id })}
          >${say("resultsSoFar")}<//
        >
        <${Button} look="small" disabled=${isSaving} onClick=${() => beginEntry(app, "finish")}
          >${say("finishGame")}<//
        >
      </div>`
    }
    <${Lines} view=${view} onOpen=${openRow} />
    <div class="pair">
      <${Button} icon="pencil" look="plain" onClick=${() => openDialog(app, { kind: "names" })}
        >${say("players")}<//
      >
      ${!finished && newGame("plain")}
    </div>
    <div class="pair">
      <${Button} icon="save" look="plain" onClick=${() => openDialog(app, { kind: "exportGames", view })}
        >${say("export")}<//
      >
      <${ImportGames} />
    </div>`;
}

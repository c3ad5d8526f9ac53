// How a game came out: places, who pays whom, the chart, each player's record and the best hand.

/** @import { SheetView } from "../state/types.js" */

import { drawnAs, fromJson, inOrder } from "../state/hand.js";
import { openDialog } from "../state/navigation.js";
import { Amount } from "./amounts.js";
import { Chart, Swatch } from "./chart.js";
import { app, dayOf, figure, say } from "./current.js";
import { Button, Card, html } from "./parts.js";
import { Tiles } from "./tiles.js";

/** The rules and the date. @param {SheetView} view */
export const headingOf = ({ title, summary }) =>
  [title, summary.evening && dayOf(summary.evening)].filter(Boolean).join(" · ");

/** The sentences that settle up. @param {{ transfers: { text: string }[], notes: string[] }} props */
export const Transfers = ({ transfers, notes }) =>
  html`<ul class="transfers" aria-label=${say("settlingUp")}>
    ${transfers.map(({ text }) => html`<li>${text}</li>`)}
    ${notes.map((note) => html`<li class="note">${note}</li>`)}
  </ul>`;

/** @param {{ view: SheetView }} props */
export function Places({ view }) {
  const line = (/** @type {SheetView["outcome"]["players"][0]} */ { name, place, total, result }) =>
    html`<li>
      <span class="badge">${place ?? "–"}</span>
      <span class="name">${name}</span>
      ${result !== total && html`<span class="points">${figure(total)}</span>`}
      <${Amount} amount=${result} />
    </li>`;
  return html`<section class="felt table">
    <p class="rules-name">${headingOf(view)}</p>
    <h2>${view.standing.text}</h2>
    <ul class="places">
      ${view.outcome.players.map(line)}
    </ul>
    <${Transfers} ...${view.outcome} />
  </section>`;
}

/**
 * Counts by player, each name on a line of its own so that it has room.
 * @template {{ name: string, player?: number, result: number }} Player
 * @param {{ players: Player[], counts: (keyof Player & string)[] }} props
 */
export const Records = ({ players, counts }) =>
  html`<ul class="records">
    ${players.map(
      (each) =>
        html`<li>
          <span class="name"
            >${each.player !== undefined && html`<${Swatch} player=${each.player} />`}${each.name}</span
          >
          <${Amount} amount=${each.result} />
          <small
            >${counts.map((count) => say(`count_${count}`, { n: each[count] }).replaceAll(" ", "\u00a0")).join(" · ")}</small
          >
        </li>`,
    )}
  </ul>`;

/** @param {{ view: SheetView }} props */
export function Results({ view }) {
  const { players, best_hand: best } = view.outcome;
  const hand = best && view.sheet.entries[best.at].hand;
  return html`<${Card} title=${say("results")}>
      <${Chart} view=${view} />
      <${Records} players=${players} counts=${["wins", "self_draws", "deal_ins"]} />
      <${Button} icon="share" onClick=${() => openDialog(app, { kind: "shareGame", view })}
        >${say("shareGame")}<//
      >
    <//>
    ${
      best &&
      html`<${Card} title=${say("bestHand")}>
        <p>${best.text}</p>
        ${hand && html`<div class="felt tray"><${Tiles} tiles=${inOrder(fromJson(hand)).map(drawnAs)} /></div>`}
      <//>`
    }`;
}

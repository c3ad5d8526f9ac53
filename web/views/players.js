// The table: who sits where, with what total. A tap on a player enters their win.

/** @import { SheetView } from "../state/types.js" */

import { SEATS } from "../state/paying.js";
import { beginWin, declareRiichi } from "../state/sheet.js";
import { Amount, longestWord } from "./amounts.js";
import { app, figure, say, signed } from "./current.js";
import { html, Icon } from "./parts.js";
import { Tile } from "./tiles.js";

const LONGEST_IN_A_HALF = 12; // letters of a name that fit in half of the screen

/** @param {{ seat: string | null }} props */
export const SeatTile = ({ seat }) =>
  html`<span class="seat" role="img" aria-label=${say(seat ? `seat_${seat}` : "sitsOut")}>
    ${seat ? html`<${Tile} tile="${SEATS.indexOf(seat) + 1}z" />` : html`<${Icon} name="clock" />`}
  </span>`;

/**
 * Writes a game's totals. Where all start with points in hand, a total is no gain or loss.
 * @param {SheetView} view
 */
export const totalWriter = ({ outcome }) => (outcome.chart.totals.some(([start]) => start) ? figure : signed);

/** @param {SheetView["standing"]} standing @param {number} player */
function badgeOf({ dealer, dealer_repeats, out, barred }, player) {
  if (out.includes(player)) return say("hasWon");
  if (barred.includes(player)) return say("barred");
  return player === dealer && (dealer_repeats ? say("dealerRepeats", { n: dealer_repeats }) : say("dealer"));
}

/** @param {{ view: SheetView, player: number }} props */
function Player({ view, player }) {
  const { names, standing, entry_kinds: kinds } = view;
  const [seat, name, badge] = [standing.seats[player], names[player], badgeOf(standing, player)];
  const canWin = seat && ![...standing.out, ...standing.barred].includes(player);
  const hasDeclared = standing.declared.includes(player);
  return html`<li class="${player === standing.dealer ? "dealer" : ""} ${seat ? "" : "away"}">
    <button type="button" disabled=${!canWin} onClick=${() => beginWin(app, player)}>
      <${SeatTile} seat=${seat} />
      <div>
        <span class="name">${name}</span>
        <${Amount} amount=${0} text=${totalWriter(view)(standing.totals[player])} />
      </div>
    </button>
    ${badge && html`<small>${badge}</small>`}
    ${
      canWin &&
      kinds.some(({ value }) => value === "riichi") &&
      html`<button
        type="button"
        class="stick"
        aria-label=${say("declares", { name })}
        aria-pressed=${hasDeclared}
        disabled=${hasDeclared}
        onClick=${() => declareRiichi(app, player)}
      >
        ${say("riichi")}
      </button>`
    }
  </li>`;
}

/** @param {{ view: SheetView }} props */
export function Players({ view }) {
  const { title, names, standing } = view;
  const onTable = [
    standing.honba > 0 && say("counters", { n: standing.honba }),
    standing.riichi_sticks > 0 && say("sticks", { n: standing.riichi_sticks }),
  ].filter(Boolean);
  return html`<section class="felt table">
    <p class="rules-name">${title}</p>
    <h2>${standing.text}</h2>
    ${onTable.length > 0 && html`<p class="on-table">${onTable.join(" · ")}</p>`}
    <ul class="players ${longestWord(names) > LONGEST_IN_A_HALF ? "wide" : ""}">
      ${names.map((_, player) => html`<${Player} view=${view} player=${player} />`)}
    </ul>
    <p class="hint">${say("tapWinner")}</p>
  </section>`;
}

// Draws a game's results as a picture.

/** @import { SheetView } from "../state/types.js" */

import { FOOTER, GOLD, HEADER, INNER, LINE, MARGIN, newCard, NOTE } from "./card.js";
import { chartOf, COLOURS } from "./chart.js";
import { figure, signed } from "./current.js";
import { headingOf } from "./results.js";

const CHART = 110;

/** @param {SheetView} view */
export function drawResults(view) {
  const { players, transfers, notes, best_hand: best, chart } = view.outcome;
  const sentences = [...transfers.map(({ text }) => text), ...notes, ...(best ? [`★ ${best.text}`] : [])];
  const card = newCard(HEADER + LINE * (players.length + 1) + CHART + NOTE * sentences.length + FOOTER);
  const { pen } = card;
  card.head(headingOf(view), view.standing.text);

  let y = HEADER - LINE / 2;
  for (const { player, name, place, total, result } of players) {
    y += LINE;
    card.line(
      `${place ?? "–"}  ${name}`,
      (result === total ? "" : `${figure(total)}   `) + signed(result),
      y,
    );
    pen.fillStyle = COLOURS[player];
    pen.fillRect(MARGIN - 10, y - 16, 4, 14);
  }
  y += LINE;
  pen.save();
  pen.translate(MARGIN, y);
  chartOf(chart.totals, INNER, CHART).paths.forEach((path, player) => {
    Object.assign(pen, { strokeStyle: COLOURS[player], lineWidth: 2, lineJoin: "round" });
    pen.stroke(new Path2D(path));
  });
  pen.restore();
  y += CHART + LINE / 2;
  sentences.forEach((text, at) => card.note(text, (y += NOTE), at < transfers.length ? GOLD : undefined));
  return card.picture();
}

// Who pays whom for a hand.

/** @import { App, Draft, PaymentLine, Row, RowLine } from "./types.js" */

import { ruleSet } from "./rules.js";
import { rulesInPlay } from "./settling.js";
import { isCalled } from "./verdict.js";
import { say } from "./words.js";

export const SEATS = ["east", "south", "west", "north"];

/** @typedef {{ names: string[], amounts: number[], lines: RowLine[] }} Paid */

/** @param {App} app @param {Row} row @returns {Paid} */
export const paidOnSheet = (app, { amounts, lines }) => ({
  names: app.state.view?.names ?? [],
  amounts,
  lines,
});

/**
 * What a hand pays once no question is open: by player during a game, and otherwise by seat.
 * @param {App} app @param {Draft} draft @returns {Paid | null}
 */
export function paidFor(app, draft) {
  const { reply, failure } = draft;
  if (failure || reply?.questions.some(({ open }) => open)) return null;
  if (reply?.score?.result.wins === false && !isCalled(draft)) return null;
  if (reply?.row) return paidOnSheet(app, reply.row);
  if (!reply?.score || reply.problem) return null;
  const { wins, payments, payment_lines, problems } = reply.score.result;
  const offence = problems.find(({ penalty }) => penalty);
  const [amounts, lines] = wins ? [payments, payment_lines] : [offence?.penalty, offence?.penalty_lines];
  if (!amounts) return null;
  const { players } = rulesInPlay(app.state) ?? ruleSet(app.state, reply.score.rules) ?? {};
  const numbered = (/** @type {PaymentLine} */ line) => ({
    ...line,
    payers: line.payers.map((seat) => SEATS.indexOf(seat)),
    payee: line.payee === null ? null : SEATS.indexOf(line.payee),
  });
  return {
    names: SEATS.slice(0, players).map((seat) => say(app, `seat_${seat}`)),
    amounts,
    lines: (lines ?? []).map(numbered),
  };
}

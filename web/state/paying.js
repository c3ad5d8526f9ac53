// Who pays whom for a hand.

/** @import { App, Draft, PaymentLine, Row, RowLine } from "./types.js" */

import { ruleSet } from "./rules.js";
import { isCalled } from "./verdict.js";
import { figure, language, say } from "./words.js";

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
  const { players } = app.state.rulesInPlay ?? ruleSet(app.state, reply.score.rules) ?? {};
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

/**
 * Sentences such as "Kit pays Dad 96". Those who pay one player the same share a sentence.
 * @param {App} app @param {Paid} paid
 */
export function whoPays(app, { names, lines }) {
  const players = [...names.keys()];
  /** @param {number} from @param {number} to */
  const owed = (from, to) =>
    lines.reduce((sum, line) => sum + (line.payee === to && line.payers.includes(from) ? line.amount : 0), 0);
  const debts = players
    .flatMap((from) => players.map((to) => ({ from, to, amount: owed(from, to) - owed(to, from) })))
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount);
  const hasOnePayer = debts.every(({ from }) => from === debts[0].from);
  const keyOf = (/** @type {typeof debts[0]} */ { to, amount }) => [amount, hasOnePayer || to].join();
  const listed = (/** @type {number[]} */ some) =>
    new Intl.ListFormat(language(app)).format([...new Set(some)].map((player) => names[player]));
  return [...new Set(debts.map(keyOf))].map((key) => {
    const alike = debts.filter((debt) => keyOf(debt) === key);
    const words = alike.length === 1 ? "pays" : hasOnePayer ? "paysEach" : "eachPays";
    const [from, to] = [listed(alike.map((debt) => debt.from)), listed(alike.map((debt) => debt.to))];
    return say(app, words, { from, to, amount: figure(app, alike[0].amount) });
  });
}

// Sums by player. Names stand in columns only where each fits whole.

/** @import { Paid } from "../state/paying.js" */
/** @import { RowLine } from "../state/types.js" */

import { figure, say, signed } from "./current.js";
import { html } from "./parts.js";

const LETTERS_ACROSS = 34; // that fit in the columns of a narrow phone

/** The letters in the longest word of any name. Chinese and Japanese ones count double. @param {string[]} names */
export const longestWord = (names) =>
  Math.max(
    ...names
      .flatMap((name) => name.replace(/[^\0-\u2e7f]/gu, "..").split(/[\s-]/))
      .map(({ length }) => length),
  );

/** @param {string[]} names */
const fitsColumns = (names) => Math.max(longestWord(names), 6) * names.length <= LETTERS_ACROSS;

/**
 * Long figures get smaller type, so that none wraps.
 * @param {{ amount: number, text?: string }} props
 */
export const Amount = ({ amount, text = signed(amount) }) =>
  html`<b
    class="amount ${amount > 0 ? "gain" : amount < 0 ? "loss" : "quiet"}"
    style=${{ "--length": text.length }}
    >${text}</b
  >`;

/** The heading of a list of `Amounts`. @param {{ names: string[] }} props */
export const Names = ({ names }) =>
  fitsColumns(names) &&
  html`<div class="columns names">${names.map((name) => html`<span>${name}</span>`)}</div>`;

/** @param {{ names: string[], amounts: number[] }} props */
export function Amounts({ names, amounts }) {
  if (!amounts.some(Boolean)) return null;
  if (fitsColumns(names))
    return html`<span class="columns"
      >${amounts.map((amount) => html`<span><${Amount} amount=${amount} /></span>`)}</span
    >`;
  const named = (/** @type {number} */ amount, /** @type {number} */ player) =>
    amount !== 0 && html`<span>${`${names[player]} `}<${Amount} amount=${amount} /></span>`;
  return html`<span class="named">${amounts.map(named)}</span>`;
}

/** What each player gains or loses, and the lines that make it up. @param {Paid} props */
export function Payments({ names, amounts, lines }) {
  const line = (/** @type {RowLine} */ { text, amount, payers, payee }) => {
    const from = names.filter((_, player) => payers.includes(player)).join(say("comma")) || say("theTable");
    return html`<li>
      <span>${text}<small>${`${from} → ${payee === null ? say("theTable") : names[payee]}`}</small></span>
      <b>${payers.length > 1 ? say("each", { amount: figure(amount) }) : figure(amount)}</b>
    </li>`;
  };
  return html`<ul class="payments ${fitsColumns(names) ? "" : "wide"}">
      ${names.map((name, player) => html`<li><span>${name}</span><${Amount} amount=${amounts[player]} /></li>`)}
    </ul>
    ${
      lines.length > 0 &&
      html`<ul class="lines">
        ${lines.map(line)}
      </ul>`
    }`;
}

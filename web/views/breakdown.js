// How a score is made up: why a hand does not win, its patterns, its fu and limit, and who pays what for.

/** @import { Paid } from "../state/paying.js" */
/** @import { Result, RowLine, Score } from "../state/types.js" */

import { language } from "../state/words.js";
import { app, figure, say, signed, tileName, unitName } from "./current.js";
import { Card, html } from "./parts.js";
import { Tile, Tiles } from "./tiles.js";

const LONGEST_IN_A_COLUMN = 8; // characters of a name

/** @param {{ result: Result, isCalled: boolean }} props */
export function Problems({ result: { problems, waits, unit }, isCalled }) {
  if (!problems.length && !waits.length) return null;
  const wait = (/** @type {Result["waits"][0]} */ { tile, total, wins }) =>
    html`<li class=${wins ? "" : "quiet"}>
      <${Tiles}
        tiles=${[tile]}
      />${`${total} ${unitName(unit, total)}`}${!wins && html`<small>${say("status_tooFew")}</small>`}
    </li>`;
  return html`<${Card} title=${say("whyNot")}>
    ${problems.map(({ message }) => html`<p>${isCalled ? message : message.split(/(?<=[.。])/)[0]}</p>`)}
    ${
      waits.length > 0 &&
      html`<ul class="waits">
        ${waits.map(wait)}
      </ul>`
    }
  <//>`;
}

/**
 * In English, the name that players of the game use stands beside it.
 * @param {{ pattern: Result["patterns"][0] | import("../state/types.js").Pattern }} props
 */
export function PatternName({ pattern: { label, name, name_zh, name_ja, romaji } }) {
  if (language(app) !== "en") return label;
  const others = romaji ? [label === name ? romaji : name, name_ja] : [name_zh];
  return html`${`${label} `}<span class="quiet" lang=${romaji ? "ja" : "zh"}
      >${others.filter((other) => other !== label).join(" ")}</span
    >`;
}

/** @param {{ rows: [unknown, unknown][], total: [string, unknown] }} props */
const Sum = ({ rows, total }) =>
  html`<table class="patterns">
    <tbody>
      ${rows.map(
        ([name, value]) =>
          html`<tr>
            <th scope="row">${name}</th>
            <td>${value}</td>
          </tr>`,
      )}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row">${total[0]}</th>
        <td>${total[1]}</td>
      </tr>
    </tfoot>
  </table>`;

/** @param {{ score: Score }} props */
export function Patterns({ score: { result, assumptions } }) {
  if (result.total === null) return null;
  const patterns = result.patterns.map((pattern) => [
    html`<${PatternName} pattern=${pattern} />${pattern.count > 1 && ` ×${pattern.count}`}`,
    pattern.value * pattern.count,
  ]);
  const wild = (/** @type {{ tile: string, as: string }} */ { tile, as }) =>
    html`<span
      class="wild"
      role="img"
      aria-label=${say("wildAs", { wild: tileName(tile), tile: tileName(as) })}
    >
      <${Tile} tile=${tile} />→<${Tile} tile=${as} />
    </span>`;
  const assumed = assumptions
    .filter(({ lowest, highest, decisive }) => decisive || lowest !== highest)
    .map(
      ({ message, lowest, highest }) =>
        html`<li>${message}${lowest !== highest && ` (${lowest}–${highest})`}</li>`,
    );
  return html`<${Card} title=${say("patterns")}>
      <div class="sets">
        ${result.sets.map(
          ({ tiles }) => html`<${Tiles} tiles=${tiles} />`,
        )}${result.sets.flatMap(({ wilds }) => wilds.map(wild))}
      </div>
      <${Sum} rows=${patterns} total=${[say("total"), result.total]} />
      ${result.limit_text && html`<p class="limit">${result.limit_text}</p>`}
      ${
        assumed.length > 0 &&
        html`<ul class="assumed">
          ${assumed}
        </ul>`
      }
    <//>
    ${
      result.fu_lines.length > 0 &&
      html`<${Card} title=${say("fu")} look="fu">
        <${Sum}
          rows=${result.fu_lines.map(({ text, fu }) => [text, fu])}
          total=${[say("total"), result.fu]}
        />
      <//>`
    }`;
}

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

/** @param {Paid} props */
export function Payments({ names, amounts, lines }) {
  const line = (/** @type {RowLine} */ { text, amount, payers, payee }) => {
    const from = names.filter((_, player) => payers.includes(player)).join(say("comma")) || say("theTable");
    return html`<li>
      <span>${text}<small>${`${from} → ${payee === null ? say("theTable") : names[payee]}`}</small></span>
      <b>${payers.length > 1 ? say("each", { amount: figure(amount) }) : figure(amount)}</b>
    </li>`;
  };
  const isWide = names.some((name) => name.length > LONGEST_IN_A_COLUMN);
  return html`<ul class="payments ${isWide ? "wide" : ""}">
      ${names.map((name, player) => html`<li><span>${name}</span><${Amount} amount=${amounts[player]} /></li>`)}
    </ul>
    ${
      lines.length > 0 &&
      html`<ul class="lines">
        ${lines.map(line)}
      </ul>`
    }`;
}

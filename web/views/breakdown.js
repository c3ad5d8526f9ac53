// How a score is made up: why a hand does not win, its patterns, and its fu and limit.

/** @import { Result, Score } from "../state/types.js" */

import { scoreUnder } from "../state/draft.js";
import { ruleSet } from "../state/rules.js";
import { app, say, tileName, unitName } from "./current.js";
import { Absorbed, EarnedPattern } from "./explain.js";
import { Button, Card, html } from "./parts.js";
import { Tile, Tiles } from "./tiles.js";

/** @param {{ result: Result, isCalled: boolean }} props */
export function Problems({ result: { problems, waits, unit }, isCalled }) {
  if (!problems.length && !waits.length) return null;
  const fitting = ruleSet(app.state, problems.find(({ rules }) => rules)?.rules);
  const wait = (/** @type {Result["waits"][0]} */ { tile, total, wins, certain, assumptions }) => {
    const totals = [
      total,
      ...assumptions.flatMap(({ lowest, highest }) => [lowest ?? total, highest ?? total]),
    ];
    const range = [...new Set([Math.min(...totals), Math.max(...totals)])].join("–");
    const status = certain ? !wins && "tooFew" : "depends";
    return html`<li class=${certain && !wins ? "quiet" : ""}>
      <${Tiles} tiles=${[tile]} />${`${range} ${unitName(unit, total)}`}
      ${status && html`<small>${say(`status_${status}`)}</small>`}
    </li>`;
  };
  return html`<${Card} title=${say("whyNot")}>
    ${problems.map(({ message, reason }) => html`<p>${isCalled ? message : reason}</p>`)}
    ${
      fitting &&
      html`<${Button} look="primary" onClick=${() => scoreUnder(app, fitting.name)}
        >${say("scoreAs", { title: fitting.title })}<//
      >`
    }
    ${
      waits.length > 0 &&
      html`<ul class="waits">
        ${waits.map(wait)}
      </ul>`
    }
  <//>`;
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
    html`<${EarnedPattern} pattern=${pattern} />`,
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
      <${Absorbed} result=${result} />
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

// The reference: every pattern at the table's own value, with its meaning and an example, and the game's words.

/** @import { EarnedPattern, Pattern, RuleSet, RulesJson, WorkedExample } from "../state/types.js" */

import { drawnAs } from "../state/hand.js";
import { openDialog } from "../state/navigation.js";
import { described, exampleOf, holds, nameOf, rulesToLookIn, search } from "../state/reference.js";
import { language } from "../state/words.js";
import { Component } from "../vendor/preact.js";
import { app, say, unitName } from "./current.js";
import { Dialog, Failure, NotLoaded } from "./dialog.js";
import { Button, html, inputOf } from "./parts.js";
import { Tiles } from "./tiles.js";

const WORDS = ["chow", "pung", "kong", "pair", "honours", "claim", "ready", "selfDrawn"];
const RIICHI_WORDS = ["yaku", "fu"];

/** @param {string} [pattern] The id of one to show first. */
export const openReference = (pattern) => openDialog(app, { kind: "reference", pattern });

export const ReferenceButton = () =>
  html`<${Button} icon="rules" onClick=${() => openReference()}>${say("lookUp")}<//>`;

/**
 * In English, the name that players of the game use stands beside it.
 * @param {{ pattern: Pattern | EarnedPattern }} props
 */
export function PatternName({ pattern: { label, name, name_zh, name_ja, romaji } }) {
  if (language(app) !== "en") return label;
  const others = romaji ? [label === name ? romaji : name, name_ja] : [name_zh];
  return html`${`${label} `}<span class="quiet" lang=${romaji ? "ja" : "zh"}
      >${others.filter((other) => other !== label).join(" ")}</span
    >`;
}

/**
 * The tiles that earned a pattern, as they are drawn.
 * @param {EarnedPattern} pattern
 */
export const earnedTiles = ({ id, tiles }) => tiles.map((tile) => drawnAs({ tile, red: id === "aka_dora" }));

/** @param {{ worked: WorkedExample, id: string }} props */
function Example({ worked: { score, conditions }, id }) {
  const { result, hand } = score;
  const earned = result.patterns.filter((pattern) => pattern.id === id).flatMap(earnedTiles);
  const sets = result.sets.length ? result.sets : [{ tiles: hand.concealed, claimed: false }];
  const labelled = (/** @type {string[]} */ tiles, /** @type {string | false} */ label) =>
    html`<span><${Tiles} tiles=${tiles} />${label && html`<small>${say(label)}</small>`}</span>`;
  const line = (/** @type {EarnedPattern} */ { label, value, count }) => `${label} ${value * count}`;
  return html`<figure class="example">
    <figcaption>${say("example")}</figcaption>
    <div class="example-sets">
      ${sets.map(({ tiles, claimed }) => labelled(tiles, claimed && "exampleClaimed"))}
      ${hand.bonus.length > 0 && labelled(hand.bonus, false)}
    </div>
    <p>${conditions.join(" · ")}</p>
    ${earned.length > 0 && earned.length < sets.flatMap(({ tiles }) => tiles).length && html`<div class="earned-by"><small>${say("earnedBy")}</small><${Tiles} tiles=${earned} /></div>`}
    <p>
      <b>${`${result.total} ${unitName(result.unit, result.total)}`}</b
      >${` · ${result.patterns.map(line).join(say("comma"))}`}
    </p>
  </figure>`;
}

/** @param {{ pattern: Pattern, rules: RuleSet, json: RulesJson }} props */
function Meaning({ pattern, rules, json }) {
  const { reply, failure, retry } = exampleOf(app, json, pattern.id);
  const { value, open_value: whenOpen, excludes } = pattern;
  const absorbed = rules.patterns.filter(({ id, enabled }) => enabled && excludes.includes(id));
  const notes = [
    !pattern.enabled && say("patternOff"),
    whenOpen === null && say("closedOnly"),
    whenOpen !== null &&
      whenOpen !== value &&
      say("whenOpen", { n: whenOpen, unit: unitName(rules.unit, whenOpen ?? 0) }),
    absorbed.length > 0 &&
      say("absorbs", { patterns: absorbed.map(({ label }) => label).join(say("comma")) }),
  ];
  return html`<p>${pattern.description}</p>
    ${notes.filter(Boolean).map((note) => html`<p class="quiet">${note}</p>`)}
    ${reply?.found && html`<${Example} worked=${reply.found} id=${pattern.id} />`}
    ${failure && html`<${Failure} failure=${failure} retry=${retry} />`}`;
}

/** @extends {Component<{ pattern?: string }, { words: string, name: string | null, opened: string[] }>} */
export class Reference extends Component {
  state = { words: "", name: null, opened: this.props.pattern ? [this.props.pattern] : [] };

  /** @param {Pattern} pattern @param {RuleSet} rules @param {RulesJson} json @param {boolean} isAlone */
  entry(pattern, rules, json, isAlone) {
    const { id, value, enabled } = pattern;
    const isOpen = isAlone || this.state.opened.includes(id);
    const flip = (/** @type {Event} */ event) => {
      event.preventDefault();
      const others = this.state.opened.filter((other) => other !== id);
      this.setState({ opened: isOpen ? others : [...others, id] });
    };
    return html`<details key=${id} class="pattern ${enabled ? "" : "off"}" open=${isOpen}>
      <summary onClick=${flip}>
        <span><${PatternName} pattern=${pattern} /></span>
        <b>${enabled ? `${value} ${unitName(rules.unit, value)}` : say("offShort")}</b>
      </summary>
      ${isOpen && html`<${Meaning} pattern=${pattern} rules=${rules} json=${json} />`}
    </details>`;
  }

  /** @param {RuleSet} rules @param {RulesJson} json */
  entries(rules, json) {
    const { words } = this.state;
    const first = rules.patterns.filter(({ id }) => id === this.props.pattern);
    const found = search([...new Set([...first, ...rules.patterns])], words);
    const terms = [...WORDS, ...(rules.unit === "han" ? RIICHI_WORDS : [])]
      .map((word) => [say(`word_${word}`), say(`meaning_${word}`)])
      .filter(([term]) => holds(term, words));
    return html`<div>${found.map((pattern) => this.entry(pattern, rules, json, found.length === 1))}</div>
      ${!found.length && !terms.length && html`<p class="quiet" role="status">${say("nothingFound", { title: rules.title })}</p>`}
      ${
        terms.length > 0 &&
        html`<h3>${say("words")}</h3>
          <dl>
            ${terms.map(
              ([term, meaning]) =>
                html`<dt>${term}</dt>
                  <dd>${meaning}</dd>`,
            )}
          </dl>`
      }`;
  }

  render() {
    const json = rulesToLookIn(app.state, this.state.name);
    const { reply, failure, retry } = described(app, json);
    const choose = (/** @type {Event} */ event) => this.setState({ name: inputOf(event).value });
    const type = (/** @type {Event} */ event) => this.setState({ words: inputOf(event).value });
    return html`<${Dialog} title=${say("reference")} look="reference">
      <select aria-label=${say("lookIn")} value=${nameOf(json)} onChange=${choose}>
        ${app.state.catalogue?.rules.map(({ name, title }) => html`<option value=${name}>${title}</option>`)}
      </select>
      <input
        type="search"
        aria-label=${say("searchPatterns")}
        placeholder=${say("searchPatterns")}
        autocapitalize="off"
        autocomplete="off"
        spellcheck=${false}
        onInput=${type}
      />
      ${reply ? this.entries(reply.description, json) : failure ? html`<${Failure} failure=${failure} retry=${retry} />` : html`<${NotLoaded} />`}
    <//>`;
  }
}

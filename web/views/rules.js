// The table's own changes to its rules. The options are those that the core describes.

/** @import { Setting } from "../state/rules.js" */
/** @import { House, Option, Pattern, RuleSet } from "../state/types.js" */
/** @import { Props } from "./parts.js" */

import { changeSetting, chosen, importHouse, resetHouse, ruleSet, SECTIONS } from "../state/rules.js";
import { isPlaying } from "../state/settling.js";
import { app, say } from "./current.js";
import { Failure } from "./dialog.js";
import { Button, Card, Choice, html, inputOf, OpenFile, Switch } from "./parts.js";
import { PatternName, ReferenceButton } from "./reference.js";
import { TableRules } from "./table-rules.js";

const MOST_POINTS = 1000; // for a minimum or a limit

/** @typedef {{ rules: RuleSet, plain: RuleSet, house: House }} Shown The rules in force, and as they are built in. */

/**
 * Left alone while it is typed in; a refused value springs back.
 * @param {Props & { value: unknown, onValue: (value: number | null) => unknown }} props
 */
function NumberInput({ value, onValue, ...rest }) {
  const enter = async (/** @type {Event} */ event) => {
    const input = inputOf(event);
    await onValue(input.value === "" ? null : input.valueAsNumber);
    input.value = input.defaultValue;
  };
  return html`<input
    key=${value}
    type="number"
    inputmode="decimal"
    step="any"
    defaultValue=${value ?? ""}
    onChange=${enter}
    ...${rest}
  />`;
}

/** @param {{ section: string, option: Option }} props */
function OptionRow({ section, option }) {
  const { name: key, description: label, value, lowest, highest, choices = [] } = option;
  // A typed number holds until it is cleared, whatever else is changed.
  const usual = option.kind === "number" ? null : option.default;
  const change = (/** @type {unknown} */ given) =>
    changeSetting(app, { section, key, label, usual, lowest, highest }, given);
  if (option.kind === "choice") {
    const choice = (/** @type {{ value: string, label: string }} */ each) =>
      html`<${Choice}
        name="${section}.${key}"
        title=${each.label}
        checked=${each.value === value}
        onChange=${() => change(each.value)}
      />`;
    return html`<fieldset class="group options">
      <legend>${label}</legend>
      ${choices.map(choice)}
    </fieldset>`;
  }
  return html`<label class="setting">
    <span>${label}</span>
    ${
      option.kind === "flag"
        ? html`<${Switch} isOn=${Boolean(value)} onFlip=${change} />`
        : html`<${NumberInput} value=${value} placeholder="–" onValue=${change} />`
    }
  </label>`;
}

/** @param {{ house: House, pattern: Pattern }} props */
function PatternRow({ house, pattern }) {
  const usual = pattern.enabled ? pattern.value : false;
  const given = house.patterns?.[pattern.id] ?? usual;
  // A file may have said more of a pattern than its value, and that is kept.
  const details = typeof given === "object" ? given : null;
  const value = details?.value ?? (typeof given === "number" ? given : pattern.value);
  const isOn = details ? details.enabled !== false : given !== false;
  /** @type {Setting} */
  const setting = { section: "patterns", key: pattern.id, label: pattern.label, usual };
  /** @param {number} worth @param {boolean} enabled */
  const change = (worth, enabled) =>
    changeSetting(app, setting, details ? { ...details, value: worth, enabled } : enabled && worth);
  const id = `pattern-${pattern.id}`;
  return html`<div class="setting">
    <span id=${id}><${PatternName} pattern=${pattern} /></span>
    <${NumberInput}
      value=${value}
      disabled=${!isOn}
      aria-labelledby=${id}
      onValue=${(/** @type {number | null} */ n) => change(n ?? pattern.value, true)}
    />
    <${Switch}
      isOn=${isOn}
      aria-labelledby=${id}
      onFlip=${(/** @type {boolean} */ on) => change(value, on)}
    />
  </div>`;
}

/** @param {Shown} props */
function Limits({ rules, plain }) {
  /** @param {"minimum" | "limit"} key @param {number} lowest */
  const row = (key, lowest) => {
    const setting = { section: null, key, label: say(key), usual: plain[key], lowest, highest: MOST_POINTS };
    const change = (/** @type {number | null} */ n) =>
      changeSetting(app, setting, n ?? (key === "limit" ? null : 0));
    return html`<label class="setting">
      <span>${say(key)}</span>
      <${NumberInput} value=${rules[key]} placeholder=${say("none")} onValue=${change} />
    </label>`;
  };
  return [row("minimum", 0), row("limit", 1)];
}

/** Whether each of its choices has a button above already. @param {Option} option */
const isAmongPresets = ({ name, choices }) =>
  app.state.table?.presets.some((each) => each.group === name && each.choices.length === choices?.length);

/** @param {Shown} shown */
function HouseRules(shown) {
  const { rules, plain, house } = shown;
  const section = (/** @type {typeof SECTIONS[number]} */ name) =>
    (name === "options" || rules[name].length > 0) &&
    html`<${Card} title=${say(`section_${name}`)}>
      ${name === "options" && html`<${Limits} ...${shown} />`}
      ${rules[name].filter((option) => !isAmongPresets(option)).map((option) => html`<${OptionRow} key=${option.name} section=${name} option=${option} />`)}
    <//>`;
  const isFromFile = house.name || rules.patterns.length > plain.patterns.length || house.payments?.table;
  return html`${isFromFile && html`<p class="banner info">${say("fromFile", { name: rules.title })}</p>`}
    ${SECTIONS.map(section)}
    <${Card}>
      <details>
        <summary>${say("patternValues")}</summary>
        <div class="stack">
          ${plain.patterns.map((pattern) => html`<${PatternRow} key=${pattern.id} house=${house} pattern=${pattern} />`)}
        </div>
      </details>
    <//>
    <${Button} icon="undo" disabled=${!Object.keys(house).length} onClick=${() => resetHouse(app)}
      >${say("resetHouse")}<//
    >`;
}

export function Rules() {
  const { state } = app;
  const [{ name, house }, rules, isForGame] = [chosen(state), state.table?.description, isPlaying(state)];
  const plain = ruleSet(state, rules?.extends ?? rules?.name);
  return html`${isForGame && html`<p class="banner info" role="status">${say("correctingGame")}</p>`}
    ${state.failures.table && html`<${Failure} failure=${state.failures.table} />`}
    <${Card}><${TableRules} isForGame=${isForGame} /><//>
    <${ReferenceButton} />
    ${plain?.name === name && html`<${HouseRules} key=${name} rules=${rules} plain=${plain} house=${house} />`}
    <${OpenFile} onFile=${(/** @type {File} */ file) => importHouse(app, file)}>${say("loadHouse")}<//>`;
}

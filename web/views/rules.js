// Choosing the rule set, and the table's own changes to it. The options are those that the core describes.

/** @import { Setting } from "../state/rules.js" */
/** @import { House, Option, Pattern, RuleSet } from "../state/types.js" */
/** @import { Props } from "./parts.js" */

import {
  changeSetting,
  chooseRules,
  houseOf,
  importHouse,
  resetHouse,
  ruleSet,
  SECTIONS,
} from "../state/rules.js";
import { isPlaying } from "../state/settling.js";
import { update } from "../state/store.js";
import { PatternName } from "./breakdown.js";
import { app, say, unitName } from "./current.js";
import { Button, Card, Choice, html, inputOf, OpenFile, Switch } from "./parts.js";

/** @typedef {{ rules: RuleSet, house: House }} Shown */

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

/** @param {Shown & { section: string, option: Option }} props */
function OptionRow({ rules, house, section, option }) {
  const { name: key, description: label, default: usual, lowest, highest, choices = [] } = option;
  const value = house[section]?.[key] ?? usual;
  const change = (/** @type {unknown} */ chosen) =>
    changeSetting(app, rules.name, { section, key, label, usual, lowest, highest }, chosen ?? usual);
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

/** @param {Shown & { pattern: Pattern }} props */
function PatternRow({ rules, house, pattern }) {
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
    changeSetting(
      app,
      rules.name,
      setting,
      details ? { ...details, value: worth, enabled } : enabled && worth,
    );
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
function Limits({ rules, house }) {
  /** @param {"minimum" | "limit"} key @param {number} lowest */
  const row = (key, lowest) => {
    const setting = { section: null, key, label: say(key), usual: rules[key], lowest };
    const change = (/** @type {number | null} */ n) =>
      changeSetting(app, rules.name, setting, n ?? (key === "limit" ? null : 0));
    return html`<label class="setting">
      <span>${say(key)}</span>
      <${NumberInput}
        value=${key in house ? house[key] : rules[key]}
        placeholder=${say("none")}
        onValue=${change}
      />
    </label>`;
  };
  return [row("minimum", 0), row("limit", 1)];
}

/** @param {Shown & { isFixed: boolean }} props */
function HouseRules({ rules, house, isFixed }) {
  const section = (/** @type {typeof SECTIONS[number]} */ name) =>
    (name === "options" || rules[name].length > 0) &&
    html`<${Card} title=${say(`section_${name}`)}>
      ${name === "options" && html`<${Limits} rules=${rules} house=${house} />`}
      ${rules[name].map(
        (option) =>
          html`<${OptionRow}
            key=${option.name}
            rules=${rules}
            house=${house}
            section=${name}
            option=${option}
          />`,
      )}
    <//>`;
  const own = Object.entries(house.patterns ?? {}).filter(
    ([id]) => !rules.patterns.some((pattern) => pattern.id === id),
  );
  const isFromFile = house.name || own.length > 0 || house.payments?.table;
  return html`<fieldset class="stack group" disabled=${isFixed}>
    ${isFromFile && html`<p class="banner info">${say("fromFile", { name: house.name ?? rules.title })}</p>`}
    ${SECTIONS.map(section)}
    <${Card}>
      <details>
        <summary>${say("patternValues")}</summary>
        <div class="stack">
          ${rules.patterns.map(
            (pattern) =>
              html`<${PatternRow} key=${pattern.id} rules=${rules} house=${house} pattern=${pattern} />`,
          )}
        </div>
      </details>
    <//>
    ${
      !isFixed &&
      html`<${Button}
        icon="undo"
        disabled=${!Object.keys(house).length}
        onClick=${() => resetHouse(app, rules.name)}
        >${say("resetHouse")}<//
      >`
    }
  </fieldset>`;
}

export function Rules() {
  const { state } = app;
  const game = isPlaying(state) ? state.view : null;
  const isFixed = game !== null && state.lookingAt === null;
  const name = game ? state.lookingAt : state.preferences.rules;
  const rules = ruleSet(state, isFixed ? game.rules : name);
  const house = isFixed
    ? typeof game.sheet.rules === "string"
      ? {}
      : game.sheet.rules
    : houseOf(state, name ?? "");
  const row = (/** @type {RuleSet} */ each) => {
    const minimum = houseOf(state, each.name).minimum ?? each.minimum;
    const least = minimum ? say("toWin", { n: minimum, unit: unitName(each.unit, minimum) }) : say("anyHand");
    const note = `${say("tileCount", { n: each.hand_size })} · ${least}`;
    return html`<${Choice}
      name="rules"
      title=${each.title}
      note=${note}
      checked=${each.name === name}
      onChange=${() => chooseRules(app, each.name)}
    />`;
  };
  const first = game
    ? { title: say("thisGame"), note: game.title, onChange: () => update(app, { lookingAt: null }) }
    : { title: say("rulesByTiles"), note: say("rulesByTilesHelp"), onChange: () => chooseRules(app, null) };
  return html`${
      game &&
      html`<p class="banner info" role="status">
        ${say(isFixed ? "rulesFixed" : "onlyLooking", { title: game.title })}
      </p>`
    }
    <${Card} title=${say("ruleSet")}>
      <div role="radiogroup" aria-label=${say("ruleSet")}>
        <${Choice} name="rules" checked=${name === null} ...${first} />
        ${state.catalogue?.rules.map(row)}
      </div>
    <//>
    ${
      rules &&
      html`<${HouseRules}
        key=${[rules.name, isFixed].join()}
        rules=${rules}
        house=${house}
        isFixed=${isFixed}
      />`
    }
    <${OpenFile} onFile=${(/** @type {File} */ file) => importHouse(app, file)}>${say("loadHouse")}<//>`;
}

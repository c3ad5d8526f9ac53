// The core's questions, each drawn by its kind. Nothing here knows what a rule set asks.

/** @import { Draft, Question, Slot } from "../state/types.js" */

import { amend, answer, flipSet, TYPED } from "../state/settling.js";
import { app, say } from "./current.js";
import { Chip, Group, html, IconButton, inputOf, Switch } from "./parts.js";
import { Palette, TileButton, Tiles } from "./tiles.js";

const NONE = "none";
/** Flags that no score assumes, so that a No is an answer too. */
const ASKED_OUTRIGHT = ["ready_declared", "ippatsu"];
const SEVERAL = ["tiles", "seats", "players"];

/** @typedef {{ slot: Slot, draft: Draft, question: Question }} Asked */

/**
 * What was just tapped shows at once, before the core has replied.
 * @param {Asked} asked
 */
const given = ({ draft, question: { field, answer: inForce } }) =>
  draft.latest.includes(field) ? (draft.answers[field] ?? null) : inForce;

/** @param {Asked} asked @param {string | null} value @param {boolean} [isWhole] */
const give = ({ slot, question }, value, isWhole) => answer(app, slot, { [question.field]: value }, isWhole);

/**
 * Whether it takes more than one tap to answer.
 * @param {Question} question
 */
export const takesSeveral = ({ kind, sets }) => [...SEVERAL, ...TYPED].includes(kind) || sets.length > 0;

/** @param {{ option: Question["options"][0], isOn: boolean, onClick: () => unknown }} props */
function Option({ option: { label, tiles, possible }, isOn, onClick }) {
  if (tiles.flat().length === 1) {
    return html`<${TileButton} tile=${tiles[0][0]} label=${label} aria-pressed=${isOn} onClick=${onClick} />`;
  }
  const look = `${tiles.length ? "of-tiles" : ""} ${possible ? "" : "clashes"}`;
  return html`<${Chip} look=${look} isOn=${isOn} aria-label=${label} onClick=${onClick}>
    ${tiles.length ? tiles.map((group) => html`<${Tiles} tiles=${group} />`) : label}
  <//>`;
}

/** @param {Asked} asked */
function OneOf(asked) {
  const { text, options } = asked.question;
  const option = (/** @type {Question["options"][0]} */ each) => {
    const isOn = each.value === given(asked);
    return html`<${Option}
      option=${each}
      isOn=${isOn}
      onClick=${() => give(asked, isOn ? null : each.value)}
    />`;
  };
  const look = options.some(({ tiles }) => tiles.length) ? "of-tiles" : "even";
  return html`<${Group} label=${text} look=${look}>${options.map(option)}<//>`;
}

/**
 * A self-draw and the players who may have discarded are one choice.
 * @param {Asked} asked
 */
function Source(asked) {
  const { slot, draft } = asked;
  const discarder = draft.reply?.questions.find(({ field }) => field === "discarder");
  const chip = (
    /** @type {string} */ label,
    /** @type {boolean} */ isOn,
    /** @type {Record<string, string | null>} */ answers,
  ) => html`<${Chip} isOn=${isOn} onClick=${() => answer(app, slot, answers)}>${label}<//>`;
  const from = discarder && given({ ...asked, question: discarder });
  return html`<${Group} label=${say("source")} look="even">
    ${chip(say("selfDrawn"), given(asked) === "true", { discarder: null, self_drawn: "true" })}
    ${
      discarder
        ? discarder.options
            .filter(({ value }) => value !== (draft.answers.winner ?? draft.answers.seat_wind))
            .map(({ value, label }) => chip(label, from === value, { self_drawn: null, discarder: value }))
        : chip(say("discard"), given(asked) === "false", { self_drawn: "false" })
    }
  <//>`;
}

/** @param {Asked} asked */
function Claims(asked) {
  const { text, sets, options, open } = asked.question;
  const laidApart = String(sets.filter(({ chosen }) => chosen).map(({ tiles }) => tiles));
  const guess = open && laidApart && options.find(({ tiles }) => String(tiles) === laidApart);
  const chip = (/** @type {Question["sets"][0]} */ { tiles, label, chosen }, /** @type {number} */ place) =>
    html`<${Chip}
      look="of-tiles"
      isOn=${chosen}
      aria-label=${label}
      onClick=${() => flipSet(app, asked.slot, asked.question.field, place)}
      ><${Tiles} tiles=${tiles}
    /><//>`;
  return html`<${Group} label=${text}>
    ${sets.map(chip)}
    <${Chip} isOn=${given(asked) === NONE} onClick=${() => give(asked, NONE)}>${say("nothingClaimed")}<//>
    ${
      guess &&
      html`<${Chip} look="suggested" onClick=${() => give(asked, guess.value)}>${say("asMarked")}<//>`
    }
  <//>`;
}

/** @param {Asked} asked */
const picksOf = (asked) =>
  (asked.question.lowest ?? 0) > 1 && asked.question.open
    ? asked.draft.tooFew
    : (given(asked)
        ?.split(" ")
        .filter((value) => value && value !== NONE) ?? []);

/** @param {Asked} asked @param {string[]} picks */
function pick(asked, picks) {
  const { lowest, highest } = asked.question;
  if (picks.length >= (lowest ?? 0))
    return give(asked, picks.slice(-(highest ?? Infinity)).join(" ") || NONE, false);
  if (!asked.question.open) give(asked, null);
  amend(app, asked.slot, { tooFew: picks });
}

/** @param {string[]} picks @param {string} value */
const flipped = (picks, value) =>
  picks.includes(value) ? picks.filter((other) => other !== value) : [...picks, value];

/** @param {Asked} asked */
function SeveralOf(asked) {
  const { text, options } = asked.question;
  const picks = picksOf(asked);
  const option = (/** @type {Question["options"][0]} */ each) =>
    html`<${Option}
      option=${each}
      isOn=${picks.includes(each.value)}
      onClick=${() => pick(asked, flipped(picks, each.value))}
    />`;
  return html`<${Group} label=${text} look="even">
    ${options.filter(({ value }) => value !== NONE).map(option)}
    <${Chip} isOn=${given(asked) === NONE} onClick=${() => give(asked, NONE)}>${say("nobody")}<//>
  <//>`;
}

/** @param {Asked & { isFirst?: boolean }} asked */
function SomeTiles(asked) {
  const { field, text, options, repeats, lowest } = asked.question;
  const [picks, offered] = [picksOf(asked), asked.draft.photo?.offered?.[field]];
  const picked = (/** @type {string} */ tile, /** @type {number} */ place) =>
    html`<${TileButton}
      tile=${tile}
      aria-pressed
      onClick=${() =>
        pick(
          asked,
          picks.filter((_, other) => other !== place),
        )}
    />`;
  const palette = html`<${Palette}
    kinds=${options.map(({ value }) => value)}
    repeats=${repeats}
    onPick=${(/** @type {string} */ tile) => pick(asked, repeats ? [...picks, tile] : flipped(picks, tile))}
  />`;
  return html`<${Group} label=${text} look="of-tiles picks">
    ${picks.map(picked)}
    ${
      offered &&
      !picks.length &&
      html`<${Chip} look="of-tiles suggested" onClick=${() => give(asked, offered.join(" "))}
        >${`${say("inPhoto")} `}<${Tiles} tiles=${offered}
      /><//>`
    }
    ${
      !lowest &&
      html`<${Chip} isOn=${given(asked) === NONE} onClick=${() => give(asked, NONE)}>${say("none")}<//>`
    }
    ${
      asked.isFirst
        ? palette
        : html`<details>
            <summary>${say("pickTiles")}</summary>
            ${palette}
          </details>`
    }
  <//>`;
}

/** @param {Asked} asked */
const Flag = (asked) =>
  html`<label class="setting">
    <span>${asked.question.text}</span>
    <${Switch}
      isOn=${given(asked) === "true"}
      onFlip=${(/** @type {boolean} */ isOn) => give(asked, isOn ? "true" : null)}
    />
  </label>`;

/**
 * Left alone while it is typed in.
 * @param {Asked} asked
 */
function Typed(asked) {
  const { kind, text, lowest, highest, whole } = asked.question;
  const enter = (/** @type {Event} */ event) => give(asked, inputOf(event).value.trim() || null, false);
  const follow = (/** @type {HTMLInputElement | null} */ input) => {
    if (input && input !== document.activeElement) input.value = given(asked) ?? "";
  };
  if (kind === "text")
    return html`<label class="field"
      >${text}<input ref=${follow} maxlength=${highest} onInput=${enter}
    /></label>`;
  // A phone's numeric keypad has no minus sign.
  const keypad = (lowest ?? 0) < 0 ? null : whole === false ? "decimal" : "numeric";
  return html`<label class="setting">
    <span>${text}</span>
    <input
      ref=${follow}
      type="number"
      inputmode=${keypad}
      step=${whole === false ? "any" : 1}
      min=${lowest}
      max=${highest}
      onInput=${enter}
    />
  </label>`;
}

/** @param {Question} question */
function controlFor({ field, kind, sets, open }) {
  if (field === "self_drawn") return Source;
  if (sets.length) return Claims;
  if (kind === "tiles") return SomeTiles;
  if (SEVERAL.includes(kind)) return SeveralOf;
  if (TYPED.includes(kind)) return Typed;
  return kind === "flag" && !open && !ASKED_OUTRIGHT.includes(field) ? Flag : OneOf;
}

/**
 * The discarder is asked together with the self-draw.
 * @param {Draft} draft @param {Question} question
 */
export function shownAs({ reply }, question) {
  const source =
    question.field === "discarder" && reply?.questions.find(({ field }) => field === "self_drawn");
  return source || question;
}

/** @param {Draft} draft */
export const questionsOf = (draft) => [
  ...new Set(draft.reply?.questions.map((each) => shownAs(draft, each))),
];

/** @param {Asked & { isFirst?: boolean }} asked */
export const Ask = (asked) => html`<${controlFor(asked.question)} ...${asked} />`;

/**
 * Says which answers had to go, and why.
 * @param {{ slot?: Slot, draft: Draft }} props
 */
export const Dropped = ({ slot = "draft", draft }) =>
  draft.dropped.length > 0 &&
  html`<div class="notice dropped" role="alert">
    <p>${draft.dropped.join(" ")}</p>
    <${IconButton} icon="close" label=${say("dismiss")} onClick=${() => amend(app, slot, { dropped: [] })} />
  </div>`;

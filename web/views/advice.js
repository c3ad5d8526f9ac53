// Help with an unfinished hand: what to discard, what to wait for, and which tiles are gone.

/** @import { Advice as Reply, Discard, Question, ScoredWait, UsefulTile } from "../state/types.js" */

import { addGone, adviceOf, discard, goneInPhoto, removeGone, take } from "../state/advice.js";
import { ruleSet } from "../state/rules.js";
import { rulesInPlay } from "../state/settling.js";
import { matters } from "../state/verdict.js";
import { Component } from "../vendor/preact.js";
import { app, say, tileName, unitName } from "./current.js";
import { Failure } from "./dialog.js";
import { Button, Card, html } from "./parts.js";
import { Ask } from "./questions.js";
import { Palette, TileButton, Tiles } from "./tiles.js";

const DISCARDS_SHOWN = 2; // the others are folded away

const rulesOf = (/** @type {Reply} */ advice) => rulesInPlay(app.state) ?? ruleSet(app.state, advice.rules);

/** @param {{ shanten: number, useful: UsefulTile[] }} props */
function Distance({ shanten, useful }) {
  const left = useful.reduce((sum, each) => sum + each.left, 0);
  return html`<p class="distance">
    <b>${shanten ? say("fromReady", { n: shanten }) : say("isReady")}</b>
    <small>${say("usefulLeft", { n: left })}</small>
  </p>`;
}

/** @param {{ tile: string, canTake: boolean }} props */
const Wanted = ({ tile, canTake }) =>
  canTake
    ? html`<${TileButton}
        tile=${tile}
        label=${say("takeTile", { tile: tileName(tile) })}
        onClick=${() => take(app, tile)}
      />`
    : html`<${Tiles} tiles=${[tile]} />`;

/** @param {{ wait: ScoredWait, unit: string, canTake: boolean }} props */
function Wait({ wait: { tile, left, total, obstacle, self_drawn: drawn }, unit, canTake }) {
  const points = (/** @type {number} */ n) => `${n} ${unitName(unit, n)}`;
  const differs = drawn && (drawn.total !== total || drawn.wins === Boolean(obstacle));
  return html`<li class=${left ? "" : "none-left"}>
    <${Wanted} tile=${tile} canTake=${canTake} />
    <p>
      <b>${points(total)}</b>${obstacle && html` <span class="loss">${obstacle.message}</span>`}
      ${differs && html`<small>${say(drawn.wins ? "ifSelfDrawn" : "ifSelfDrawnNoWin", { score: points(drawn.total) })}</small>`}
    </p>
    <small>${say("copiesLeft", { n: left })}</small>
  </li>`;
}

/**
 * A ready hand's waits, or the tiles that bring any other closer.
 * @param {{ hand: Reply | Discard, unit: string, canTake?: boolean }} props
 */
function Prospects({ hand: { useful, waits }, unit, canTake = false }) {
  if (waits.length)
    return html`<ul class="scored-waits">
      ${waits.map((wait) => html`<${Wait} wait=${wait} unit=${unit} canTake=${canTake} />`)}
    </ul>`;
  const wanted = (/** @type {UsefulTile} */ { tile, left }) =>
    html`<li class=${left ? "" : "none-left"}>
      <${Wanted} tile=${tile} canTake=${canTake} /><small>×${left}</small>
    </li>`;
  return html`<ul class="useful ${canTake ? "to-take" : ""}">
    ${useful.map(wanted)}
  </ul>`;
}

/** @param {{ advice: Reply, unit: string }} props */
function Discards({ advice: { discards }, unit }) {
  const row = (/** @type {Discard} */ each) =>
    html`<li key=${each.tile} class="discard">
      <header>
        <${Tiles} tiles=${[each.tile]} />
        <${Distance} ...${each} />
        <${Button}
          look=${each === discards[0] ? "small primary" : "small"}
          aria-label=${say("discardTile", { tile: tileName(each.tile) })}
          onClick=${() => discard(app, each.tile)}
          >${say("giveUp")}<//
        >
      </header>
      <${Prospects} hand=${each} unit=${unit} />
    </li>`;
  const others = discards.slice(DISCARDS_SHOWN);
  return html`<ul>
      ${discards.slice(0, DISCARDS_SHOWN).map(row)}
    </ul>
    ${
      others.length > 0 &&
      html`<details>
        <summary>${say("otherDiscards")}<span class="badge">${others.length}</span></summary>
        <ul>
          ${others.map(row)}
        </ul>
      </details>`
    }`;
}

/** @param {{ advice: Reply }} props */
function Gone({ advice }) {
  const { draft } = app.state;
  const gone = draft ? [...goneInPhoto(draft), ...(draft.gone ?? [])] : [];
  const kinds = Object.keys(rulesOf(advice)?.tiles ?? {}).filter((tile) => !/[fa]$/.test(tile));
  const back = (/** @type {string} */ tile) =>
    html`<${TileButton}
      tile=${tile}
      label=${say("notGone", { tile: tileName(tile) })}
      onClick=${() => removeGone(app, tile)}
    />`;
  return html`<details class="gone">
    <summary>${say("goneTiles")}<span class="badge">${gone.length}</span></summary>
    <div class="stack">
      <p class="quiet">${say("goneHelp")}</p>
      <${Palette} kinds=${kinds} repeats onPick=${(/** @type {string} */ tile) => addGone(app, tile)} />
      ${
        gone.length > 0 &&
        html`<p class="quiet">${say("goneNow")}</p>
          <div class="gone-tiles">${gone.map(back)}</div>`
      }
    </div>
  </details>`;
}

/** @param {{ advice: Reply }} props */
function Assumed({ advice: { assumptions } }) {
  // Each wait already shows what it scores when self-drawn.
  const others = assumptions.filter(({ code }) => code !== "self_drawn");
  const line = (/** @type {Reply["assumptions"][0]} */ { message, lowest, highest }) =>
    html`<li>${message}${lowest !== highest && ` (${lowest}–\u2060${highest})`}</li>`;
  const { draft } = app.state;
  if (!draft || !others.length) return null;
  // Nobody is asked how an unfinished hand was won, but the waits' scores may turn on these.
  const questions = (draft.reply?.questions ?? []).filter(
    (question) => others.some(({ code }) => code === question.field) && !matters(draft, question),
  );
  const ask = (/** @type {Question} */ question) => {
    const text = question.field === "seat_wind" ? say("yourSeat") : question.text;
    return html`<${Ask} key=${question.field} slot="draft" draft=${draft} question=${{ ...question, text }} />`;
  };
  return html`<ul class="assumed">
      ${others.map(line)}
    </ul>
    ${questions.map(ask)}`;
}

/**
 * The last advice stays, dimmed, until the next has come, so that nothing jumps or folds up meanwhile.
 * @extends {Component<{}>}
 */
export class Advice extends Component {
  /** @type {Reply | undefined} */
  shown;

  render() {
    const now = adviceOf(app);
    const isRescoring = !now && Boolean(app.state.draft?.isWaiting && !app.state.draft.reply);
    if (!isRescoring) this.shown = now?.reply ?? (now && !now.failure ? this.shown : undefined);
    if (now?.failure) return html`<${Failure} failure=${now.failure} retry=${now.retry} />`;
    const advice = this.shown;
    if (!advice) return null;
    const unit = rulesOf(advice)?.unit ?? "";
    const hasSpare = advice.discards.length > 0;
    const title = say(hasSpare ? "whatToDiscard" : advice.shanten ? "whatHelps" : "whatWins");
    return html`<${Card} title=${title} look="advice" aria-busy=${!now?.reply}>
      ${[
        ...advice.review.filter(({ code }) => code === "gone_copies").map(({ message }) => message),
        ...advice.warnings,
      ].map((warning) => html`<p class="caution">${warning}</p>`)}
      ${
        hasSpare
          ? html`<${Discards} advice=${advice} unit=${unit} />`
          : html`<${Distance} ...${advice} />
              <${Prospects} hand=${advice} unit=${unit} canTake />
              <p class="quiet">${say("tapWhenItComes")}</p>`
      }
      <${Assumed} advice=${advice} />
      <${Gone} key="gone" advice=${advice} />
    <//>`;
  }
}

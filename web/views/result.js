// The open hand: its verdict and tiles, then whatever is still to be settled, then how the score is made up.

/** @import { Draft, Item, Question } from "../state/types.js" */

import { adviceOf } from "../state/advice.js";
import { askClaimsAgain, callWin, open, redoEdit, shareLastDiscard, undoEdit } from "../state/draft.js";
import * as hands from "../state/hand.js";
import { openDialog } from "../state/navigation.js";
import { paidFor } from "../state/paying.js";
import { ruleSet } from "../state/rules.js";
import { amend, locate, mayShareDiscard, rulesInPlay } from "../state/settling.js";
import {
  firstQuestion,
  isCalled,
  isSettled,
  matters,
  mayBeCalled,
  openDoubts,
  scoreOf,
  shownHand,
  verdictOf,
} from "../state/verdict.js";
import { Component } from "../vendor/preact.js";
import { upshot, verdictWords } from "./action-bar.js";
import { Advice } from "./advice.js";
import { Payments } from "./amounts.js";
import { Patterns, Problems } from "./breakdown.js";
import { app, say, tileName } from "./current.js";
import { Failure } from "./dialog.js";
import { Doubts, OtherReadings } from "./doubts.js";
import { EarlierButton, OwnRules } from "./earlier.js";
import { KongOffers } from "./editor.js";
import { NearMisses } from "./explain.js";
import { doubtedFaces, groupOf, MarkedPhoto } from "./marked-photo.js";
import { Button, Card, html, IconButton } from "./parts.js";
import { Ask, questionsOf, shownAs, takesSeveral } from "./questions.js";
import { RememberTiles } from "./remember.js";
import { ChoosePhoto, TakePhoto } from "./start.js";
import { AskRules } from "./table-rules.js";
import { TileButton } from "./tiles.js";

/** @param {Draft} draft */
export const rulesTitle = (draft) =>
  (rulesInPlay(app.state) ?? ruleSet(app.state, scoreOf(draft)?.rules))?.title;

/** @param {{ draft: Draft }} props */
function Verdict({ draft }) {
  const { status, total, unit } = verdictWords(draft);
  const { fu, limit_name } = (isSettled(draft) && scoreOf(draft)?.result) || {};
  const detail = [fu && say("fuCount", { n: fu }), limit_name].filter(Boolean).join(" · ");
  return html`<header class="verdict ${verdictOf(draft)?.status ?? ""}" aria-busy=${draft.isWaiting}>
    <div>
      <p class="rules-name">${rulesTitle(draft)}</p>
      <h2>${status}</h2>
    </div>
    ${total && html`<p class="total ${total.includes("–") ? "range" : ""}"><b>${total}</b>${` ${unit}`}</p>`}
    ${detail && html`<p class="detail">${detail}</p>`}
    ${upshot(draft).map((sentence) => html`<p class="upshot">${sentence}</p>`)}
  </header>`;
}

/** @param {{ draft: Draft }} props */
function HandTiles({ draft }) {
  const { melds, concealed, winning, bonus } = hands.groups(shownHand(draft));
  const doubted = doubtedFaces(draft);
  const button = (/** @type {Item} */ it) => {
    const isDoubted = it.face !== null && doubted.has(it.face);
    const label = [
      tileName(hands.drawnAs(it)),
      say(`group_${groupOf(it)}`),
      ...(isDoubted ? [say("group_doubt")] : []),
    ];
    return html`<${TileButton}
      key=${it.id}
      tile=${hands.drawnAs(it)}
      label=${label.join(say("comma"))}
      look=${isDoubted ? "doubted" : ""}
      onClick=${() => openDialog(app, { kind: "edit", id: it.id })}
    />`;
  };
  /** @param {Item[]} items @param {string} label */
  const labelled = (items, label) =>
    html`<div class="set ${groupOf(items[0])}">
      <div>${items.map(button)}</div>
      <small aria-hidden="true">${say(label)}</small>
    </div>`;
  return html`<div class="hand" role="group" aria-label=${say("tab_hand")}>
    <div class="row">${concealed.map(button)}</div>
    <div class="row apart">
      ${winning && labelled([winning], "winningShort")}
      ${melds.map(({ meld, items }) => labelled(items, meld.concealed ? "concealedKong" : "group_meld"))}
      ${bonus.length > 0 && labelled(bonus, "group_bonus")}
    </div>
  </div>`;
}

/**
 * The question that the score waits for. Each in turn is brought into view.
 * @extends {Component<{ draft: Draft, question: Question }>}
 */
class FirstQuestion extends Component {
  componentDidMount() {
    if (!app.state.dialog) /** @type {Element} */ (this.base).scrollIntoView({ block: "nearest" });
  }

  render() {
    const { draft, question } = this.props;
    const done = () => amend(app, "draft", { pinned: null });
    return html`<${Card} look="first asking" aria-label=${say("stillOpen")}>
      <p class="eyebrow">${say("stillOpen")}</p>
      <${Ask} slot="draft" draft=${draft} question=${question} isFirst />
      ${
        takesSeveral(question) &&
        draft.pinned &&
        html`<${Button} look="primary" onClick=${done}>${say("done")}<//>`
      }
    <//>`;
  }
}

/** Never needed for a score, but too common to be folded away. */
const COMMON_FIELDS = ["self_drawn", "ready_declared", "ippatsu", "ready_when", "same_discard", "wilds"];

/** @param {Question} question */
const isUnusual = ({ field, kind, open: isOpen, answer }) =>
  !isOpen && !COMMON_FIELDS.includes(field) && (answer === null || kind === "flag" || kind === "number");

/** @param {{ draft: Draft, first?: Question }} props */
function Questions({ draft, first }) {
  const others = questionsOf(draft).filter((question) => question !== first && matters(draft, question));
  const [usual, unusual] = [others.filter((each) => !isUnusual(each)), others.filter(isUnusual)];
  const ask = (/** @type {Question} */ question) =>
    html`<${Ask} key=${question.field} slot="draft" draft=${draft} question=${question} />`;
  const answered = unusual.filter(({ field }) => field in draft.answers).length;
  const result = scoreOf(draft)?.result;
  const canAskClaims = result?.complete && draft.hand?.claimsKnown && !("claimed" in draft.answers);
  if (!others.length && !canAskClaims) return null;
  // One of these may be what a hand that falls short lacks. Once open, it stays so until the player closes it.
  const unfold = (/** @type {HTMLDetailsElement | null} */ details) => {
    if (!details || details.dataset.unfolded || !(answered || (result?.complete && !result.wins))) return;
    details.dataset.unfolded = "true";
    details.open = true;
  };
  return html`<${Card} title=${say("questions")} look="questions">
    ${usual.map(ask)}
    ${
      unusual.length > 0 &&
      html`<details key="unusual" ref=${unfold}>
        <summary>${say("unusual")}${answered > 0 && html`<span class="badge">${answered}</span>`}</summary>
        <div class="stack">${unusual.map(ask)}</div>
      </details>`
    }
    ${
      canAskClaims &&
      html`<${Button} look="plain" onClick=${() => askClaimsAgain(app)}>${say("changeClaims")}<//>`
    }
  <//>`;
}

/**
 * Says which line of the sheet this hand changes or goes before, or how it can still join a finished game.
 * @param {{ draft: Draft }} props
 */
function PlaceOnSheet({ draft }) {
  if (mayShareDiscard(app.state)) {
    return html`<div class="banner info">
      <p>${say("gameIsOver")}</p>
      <${Button} look="small" onClick=${() => shareLastDiscard(app)}>${say("secondWinner")}<//>
    </div>`;
  }
  const found = locate(app.state, draft.place);
  if (!found) return null;
  const { when } = app.state.view?.rows[found.at] ?? {};
  return html`<div class="banner info">
    <p>${say(found.replace ? "changing" : "inserting", { n: found.at + 1, when })}</p>
    <${Button} look="small" onClick=${() => open(app, null)}>${say("cancel")}<//>
  </div>`;
}

/** @param {{ draft: Draft }} props */
function Outcome({ draft }) {
  const score = scoreOf(draft);
  if (!score) return null;
  const paid = paidFor(app, draft);
  const problem = draft.reply?.problem;
  return html`<div class="stack outcome" aria-busy=${draft.isWaiting}>
    ${
      problem &&
      problem.code !== "not_called" &&
      html`<${Card} look="warning"><p role="alert">${problem.message}</p><//>`
    }
    ${(isCalled(draft) || !adviceOf(app)) && html`<${Problems} result=${score.result} isCalled=${isCalled(draft)} />`}
    <${Patterns} score=${score} />
    ${score.result.wins && html`<${NearMisses} />`}
    ${
      paid &&
      html`<${Card} title=${say(score.result.wins ? "payments" : "penalty")}><${Payments} ...${paid} /><//>`
    }
  </div>`;
}

/** A hand whose score waits for the table to say what it plays. */
export const Unscored = () =>
  html`<section class="felt tray"><${HandTiles} draft=${app.state.draft} /></section>
    <${AskRules} />`;

export function Result() {
  const { draft } = app.state;
  if (!draft) return null;
  const isDoubted = openDoubts(draft).length > 0;
  const asked = firstQuestion(draft);
  const first = asked && !isDoubted ? shownAs(draft, asked) : undefined;
  const offersKong =
    scoreOf(draft)?.result.complete === false &&
    asked?.field !== "claimed" &&
    hands.possibleKongs(shownHand(draft)).length > 0;
  const canShare = isSettled(draft) && scoreOf(draft)?.result.total !== null;
  return html`<${PlaceOnSheet} draft=${draft} />
    <${OwnRules} draft=${draft} />
    <section class="felt scored">
      <${Verdict} draft=${draft} />
      <${HandTiles} draft=${draft} />
      <footer>
        <p>${say("tapToChange")}</p>
        ${
          draft.past.length + draft.future.length > 0 &&
          html`<${IconButton}
              icon="undo"
              label=${say("undoEdit")}
              disabled=${!draft.past.length}
              onClick=${() => undoEdit(app)}
            />
            <${IconButton}
              icon="redo"
              label=${say("redo")}
              disabled=${!draft.future.length}
              onClick=${() => redoEdit(app)}
            />`
        }
        <${IconButton}
          icon="plus"
          label=${say("addTiles")}
          onClick=${() => openDialog(app, { kind: "add" })}
        />
        ${
          canShare &&
          html`<${IconButton}
            icon="share"
            label=${say("share")}
            onClick=${() => openDialog(app, { kind: "share" })}
          />`
        }
      </footer>
    </section>
    ${draft.failure && html`<${Failure} failure=${draft.failure} />`}
    ${offersKong && html`<${Card} look="asking"><${KongOffers} hand=${shownHand(draft)} /><//>`}
    ${isDoubted && html`<${Doubts} draft=${draft} />`}
    ${first && html`<${FirstQuestion} key=${first.field} draft=${draft} question=${first} />`}
    <${Advice} key="advice" />
    ${scoreOf(draft)?.result.wins === false && html`<${NearMisses} />`}
    ${
      mayBeCalled(draft) &&
      !first &&
      !isDoubted &&
      html`<${Button} onClick=${() => callWin(app)}>${say("winCalled")}<//>`
    }
    <${RememberTiles} draft=${draft} />
    <${MarkedPhoto} draft=${draft} />
    ${!isDoubted && html`<${OtherReadings} draft=${draft} />`}
    <${Questions} draft=${draft} first=${first} />
    <${Outcome} draft=${draft} />
    <div class="pair"><${ChoosePhoto} look="small" /><${TakePhoto} look="small">${say("retake")}<//></div>
    <div class="pair">
      <${EarlierButton} />
      <${Button} icon="close" look="plain" onClick=${() => open(app, null)}>${say("putHandAside")}<//>
    </div>`;
}

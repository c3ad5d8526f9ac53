// The verdict in a few words, and the one thing to do next.

/** @import { Draft, Verdict } from "../state/types.js" */

import { adviceOf } from "../state/advice.js";
import { open } from "../state/draft.js";
import { paidFor } from "../state/paying.js";
import { isOnSheet, locate } from "../state/settling.js";
import { record } from "../state/sheet.js";
import { canRecord, firstQuestion, isCalled, openDoubts, scoreOf, verdictOf } from "../state/verdict.js";
import { app, say, unitName } from "./current.js";
import { Button, html } from "./parts.js";
import { Dropped } from "./questions.js";

/** @param {Verdict} verdict @returns {{ status: string, total?: string, unit?: string }} */
function wordsOf({ status, lowest, highest, unit }) {
  const total = lowest === highest ? String(lowest) : `${lowest}–${highest}`;
  return {
    status: say(`status_${status}`),
    ...(lowest !== null && { total, unit: unitName(unit, highest) }),
  };
}

/** @param {Draft} draft @returns {ReturnType<typeof wordsOf>} */
export function verdictWords(draft) {
  const verdict = verdictOf(draft);
  if (verdict?.status === "noWin" && !isCalled(draft) && adviceOf(app))
    return { status: say("status_unfinished") };
  if (verdict) return wordsOf(verdict);
  return { status: draft.failure ? say("notScored") : draft.isWaiting ? "…" : say("noTiles") };
}

/** A line that breaks only at its dot. @param {ReturnType<typeof wordsOf>} words */
const inALine = ({ status, total, unit }) =>
  total ? `${status} · ${total.replace("–", "–\u2060")}\u00a0${unit}` : status;

/** @param {Verdict} verdict */
export const summaryOf = (verdict) => inALine(wordsOf(verdict));
/** @param {Draft} draft */
export const summary = (draft) => inALine(verdictWords(draft));

/**
 * What the table came for, in sentences: why the hand does not win, and who pays whom.
 * @param {Draft} draft @returns {string[]}
 */
export function upshot(draft) {
  const advice = !isCalled(draft) && adviceOf(app);
  if (advice && !advice.failure) return advice.reply ? [advice.reply.summary] : [];
  const isDecided = ["noWin", "tooFew", "ready"].includes(verdictOf(draft)?.status ?? "");
  const problem = isDecided && scoreOf(draft)?.result.problems[0];
  const pays = !openDoubts(draft).length && paidFor(app, draft) && draft.reply?.pays;
  return [...(problem ? [problem.reason] : []), ...(pays ? [pays] : [])];
}

/** @param {{ draft: Draft }} props */
function NextStep({ draft }) {
  const isDoubted = openDoubts(draft).length > 0;
  if (isDoubted || firstQuestion({ ...draft, pinned: null })) {
    const show = () =>
      document.querySelector(".first")?.scrollIntoView({ behavior: "smooth", block: "center" });
    return html`<${Button} onClick=${show}>${say(isDoubted ? "checkTiles" : "answerFirst")}<//>`;
  }
  if (!isOnSheet(app.state, draft) || !draft.reply?.row) {
    return html`<${Button} disabled=${draft.isWaiting} onClick=${() => open(app, null)}
      >${say(draft.place ? "close" : "nextHand")}<//
    >`;
  }
  const wins = draft.reply.score?.result.wins;
  const words = locate(app.state, draft.place)?.replace
    ? "saveChange"
    : wins
      ? "addToSheet"
      : "recordFalseWin";
  const isReady = canRecord(app.state, draft) && !app.state.isSaving;
  return html`<${Button}
    look=${wins ? "primary" : ""}
    disabled=${!isReady}
    onClick=${() => record(app, "draft")}
    >${say(words)}<//
  >`;
}

export function ActionBar() {
  const { draft } = app.state;
  return (
    draft &&
    html`<${Dropped} draft=${draft} />
      <div class="action-bar">
        <p role="status" aria-busy=${draft.isWaiting}>
          ${summary(draft)}<small>${upshot(draft).join(" · ")}</small>
        </p>
        <${NextStep} draft=${draft} />
      </div>`
  );
}

// A settled hand as a picture, to send to the table.

import { canShare, share, today, urlOf } from "../browser/files.js";
import { drawnAs, groups } from "../state/hand.js";
import { paidFor } from "../state/paying.js";
import { scoreOf, shownHand } from "../state/verdict.js";
import { Component } from "../vendor/preact.js";
import { summary, verdictWords } from "./action-bar.js";
import { app, say, signed } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, html } from "./parts.js";
import { rulesTitle } from "./result.js";
import { saveFile } from "./saving.js";
import { drawScoreCard } from "./score-card.js";

/** @param {import("../state/types.js").Draft} draft @returns {import("./score-card.js").ScoreCard} */
function cardOf(draft) {
  const { melds, concealed, winning, bonus } = groups(shownHand(draft));
  const [{ status, total = "", unit = "" }, paid] = [verdictWords(draft), paidFor(app, draft)];
  const { patterns = [], fu, limit_text } = scoreOf(draft)?.result ?? {};
  const sets = [concealed, winning ? [winning] : [], ...melds.map(({ items }) => items), bonus];
  return {
    heading: [rulesTitle(draft), draft.reply?.row?.when].filter(Boolean).join(" · "),
    status,
    total,
    unit: fu ? `${unit} ${say("fuCount", { n: fu })}` : unit,
    sets: sets.filter((items) => items.length).map((items) => items.map(drawnAs)),
    patterns: patterns.map(({ label, count, value }) => [
      count > 1 ? `${label} ×${count}` : label,
      String(value * count),
    ]),
    notes: [limit_text, draft.reply?.row?.text].flatMap((note) => note ?? []),
    payments: paid?.names.map((name, player) => [name, signed(paid.amounts[player])]) ?? [],
  };
}

/** @extends {Component<{}, { file?: File }>} */
export class Share extends Component {
  /**
   * The reply that the picture shows.
   * @type {unknown}
   */
  drawn = null;

  componentDidMount() {
    this.componentDidUpdate();
  }

  async componentDidUpdate() {
    const { draft } = app.state;
    if (!draft?.reply || draft.reply === this.drawn) return;
    this.drawn = draft.reply;
    const picture = await drawScoreCard(cardOf(draft));
    this.setState({ file: new File([picture], `tilesight-${today()}.png`, { type: picture.type }) });
  }

  render() {
    const [{ file }, { draft }] = [this.state, app.state];
    const send = file && canShare(file) && (() => share(file));
    return html`<${Dialog} title=${say("share")}>
      ${
        file && draft
          ? html`<img class="score-card" src=${urlOf(file)} alt=${summary(draft)} />`
          : html`<p class="loading">${say("loading")}</p>`
      }
      <div class="pair">
        <${Button}
          icon="save"
          look=${send ? "" : "primary"}
          disabled=${!file}
          onClick=${() => file && saveFile(file, file.name)}
          >${say("savePicture")}<//
        >
        ${send && html`<${Button} icon="share" look="primary" onClick=${send}>${say("send")}<//>`}
      </div>
    <//>`;
  }
}

// A settled hand or a game's results, to send to the table.

/** @import { SheetView } from "../state/types.js" */

import { canShare, readDataUrl, share, today } from "../browser/files.js";
import { drawnAs, groups } from "../state/hand.js";
import { paidFor } from "../state/paying.js";
import { call, latest, showDone, showError } from "../state/store.js";
import { scoreOf, shownHand } from "../state/verdict.js";
import { Component } from "../vendor/preact.js";
import { summary, verdictWords } from "./action-bar.js";
import { app, say, signed } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, html } from "./parts.js";
import { rulesTitle } from "./result.js";
import { drawResults } from "./results-card.js";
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

/**
 * A picture with the ways to save and send it. It is drawn again when its `source` changes.
 * @extends {Component<{ source: unknown, draw: () => Promise<Blob>, alt: string }, { file?: File, url?: string }>}
 */
class Picture extends Component {
  /** @type {unknown} */
  drawn = null;

  componentDidMount() {
    this.componentDidUpdate();
  }

  async componentDidUpdate() {
    const { source, draw } = this.props;
    if (!source || source === this.drawn) return;
    this.drawn = source;
    const picture = await draw();
    const file = new File([picture], `tilesight-${today()}.png`, { type: picture.type });
    this.setState({ file, url: await readDataUrl(file) });
  }

  render() {
    const { file, url } = this.state;
    if (!file) return html`<p class="loading">${say("loading")}</p>`;
    const send = canShare(file) && (() => share(file));
    return html`<img class="score-card" src=${url} alt=${this.props.alt} />
      <div class="pair">
        <${Button} icon="save" look=${send ? "" : "primary"} onClick=${() => saveFile(file, file.name)}
          >${say("savePicture")}<//
        >
        ${send && html`<${Button} icon="share" look="primary" onClick=${send}>${say("send")}<//>`}
      </div>`;
  }
}

export function ShareHand() {
  const { draft } = app.state;
  return (
    draft &&
    html`<${Dialog} title=${say("share")}>
      <${Picture} source=${draft.reply} draw=${() => drawScoreCard(cardOf(draft))} alt=${summary(draft)} />
    <//>`
  );
}

/**
 * A link that holds the whole game, after its `#`, which a browser sends to nobody.
 * @extends {Component<{ view: SheetView }, { url?: string }>}
 */
class Link extends Component {
  async componentDidMount() {
    const { sheet } = this.props.view;
    const outcome = await latest(app, "link", (signal) =>
      call(app, "POST sheet/link", { sheet }, { signal }),
    );
    if (outcome?.failure) showError(app, outcome.failure, () => this.componentDidMount());
    else if (outcome) this.setState({ url: new URL(`#game=${outcome.reply.link}`, location.href).href });
  }

  render() {
    const { url } = this.state;
    // A table's own network has no HTTPS, and so no `navigator.clipboard`.
    const copy = () => {
      /** @type {Element} */ (this.base).querySelector("input")?.select();
      if (document.execCommand("copy")) showDone(app, say("linkCopied"));
    };
    return html`<div class="inline">
      <input readonly value=${url} aria-label=${say("gameLink")} />
      <${Button} disabled=${!url} onClick=${copy}>${say("copyLink")}<//>
    </div>`;
  }
}

/** @param {{ view: SheetView }} props */
export const ShareGame = ({ view }) =>
  html`<${Dialog} title=${say("shareGame")} look="with-link">
    <${Picture} source=${view} draw=${() => drawResults(view)} alt=${say("results")} />
    <${Link} view=${view} />
    <p class="quiet">${say("linkHelp")}</p>
  <//>`;

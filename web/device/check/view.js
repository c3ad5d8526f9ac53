// "Check this phone": runs the checks, and gives their results as text to copy. It sends nothing.

import { openDialog } from "../../state/navigation.js";
import { Component } from "../../vendor/preact.js";
import { app, say } from "../../views/current.js";
import { Dialog } from "../../views/dialog.js";
import { Button, html } from "../../views/parts.js";
import { STRINGS } from "../strings.js";
import { check, CHECK_NAMES, heading } from "./checks.js";

/** @import { Core } from "../core.js" */
/** @import { Finding } from "./checks.js" */
/** @typedef {{ findings: Record<string, Finding>, isCopied: boolean }} State */

/** @extends {Component<{ core: Core }, State>} */
class Checks extends Component {
  /** @type {State} */
  state = { findings: {}, isCopied: false };
  /** @type {{ current: HTMLTextAreaElement | null }} */
  report = { current: null };

  async componentDidMount() {
    for (const name of CHECK_NAMES) {
      const finding = await check(name, this.props.core);
      if (!this.report.current) return; // closed
      this.setState(({ findings }) => ({ findings: { ...findings, [name]: finding }, isCopied: false }));
    }
  }

  /** Where there is no clipboard, as on plain HTTP, the text is left selected. */
  copy = () => {
    const report = /** @type {HTMLTextAreaElement} */ (this.report.current);
    report.select();
    navigator.clipboard?.writeText(report.value).then(
      () => this.setState({ isCopied: true }),
      () => {},
    );
  };

  render() {
    const { findings, isCopied } = this.state;
    const lines = Object.entries(findings).map(
      ([name, { outcome, detail }]) => `${STRINGS.en[name]}: ${outcome} (${detail})`,
    );
    const row = (/** @type {string} */ name) => {
      const outcome = findings[name]?.outcome;
      return html`<li>${say(name)}<b class=${outcome}>${outcome ? say(`check_${outcome}`) : "…"}</b></li>`;
    };
    return html`<${Dialog} title=${say("checkPhone")}>
      <ul class="checks" aria-live="polite">
        ${CHECK_NAMES.map(row)}
      </ul>
      <p class="quiet">${say("checkHelp")}</p>
      <textarea
        class="report"
        readonly
        rows="5"
        lang="en"
        ref=${this.report}
        aria-label=${say("checkReport")}
        value=${[...heading(), ...lines].join("\n")}
      />
      <${Button} look="primary" onClick=${this.copy}>${say(isCopied ? "checkCopied" : "checkCopy")}<//>
    <//>`;
  }
}

/** @param {Core} core */
export const checkFor = (core) => () =>
  html`<${Button} look="plain" onClick=${() => openDialog(app, { kind: "check" })}>${say("checkPhone")}<//>
    ${app.state.dialog?.kind === "check" && html`<${Checks} core=${core} />`}`;

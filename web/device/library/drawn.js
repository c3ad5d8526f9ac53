import { render } from "../../vendor/preact.js";
import { html } from "../../views/parts.js";

/** @import { ComponentChildren } from "../../vendor/preact.js" */

const STYLES = new URL("elements.css", import.meta.url).href;

/** @type {typeof HTMLElement} A worker, or a server that renders pages, may import this and has no elements. */
const Base = globalThis.HTMLElement ?? Object;

/** An element that shows its `view` in a shadow tree, apart from the styles of the page round it. */
export class DrawnElement extends Base {
  #root = this.attachShadow({ mode: "open" });

  connectedCallback() {
    // A property that was set before the element was defined hides the class's own.
    for (const [name, value] of Object.entries(this)) {
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.draw();
  }

  disconnectedCallback() {
    render(null, this.#root);
  }

  attributeChangedCallback() {
    this.draw();
  }

  /** @returns {ComponentChildren} */
  view() {
    return null;
  }

  draw() {
    if (this.isConnected) render([html`<link rel="stylesheet" href=${STYLES} />`, this.view()], this.#root);
  }
}

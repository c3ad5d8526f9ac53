// <tilesight-viewfinder>: the live camera. It fires `hand` with the photo and the reply of `recognize`.

import { Button, html } from "../../views/parts.js";
import { PhotoCanvas } from "../../views/photo.js";
import { inLanguage } from "../failure.js";
import { languageOf, wordsFor } from "../strings.js";
import { viewfinderFor } from "../viewfinder/view.js";
import { sharedCore } from "./cores.js";
import { DrawnElement } from "./drawn.js";

const Viewfinder = viewfinderFor(sharedCore);
const FIELDS_AS_ATTRIBUTES = ["rules", "tileset"];

export class ViewfinderElement extends DrawnElement {
  static observedAttributes = ["lang", ...FIELDS_AS_ATTRIBUTES];
  /** @type {object} */
  #fields = {};
  /** @type {{ photo: Blob, words: string } | null} What shows in place of the camera. */
  #taken = null;

  get fields() {
    return this.#fields;
  }

  set fields(fields) {
    this.#fields = fields;
    this.draw();
  }

  /** Shows the camera again after a photo has been taken. */
  start() {
    this.#taken = null;
    this.draw();
  }

  get #language() {
    return languageOf(this.closest("[lang]")?.getAttribute("lang") ?? "en");
  }

  get #allFields() {
    const given = FIELDS_AS_ATTRIBUTES.filter((name) => this.getAttribute(name));
    return { ...Object.fromEntries(given.map((name) => [name, this.getAttribute(name)])), ...this.#fields };
  }

  /** @param {Blob} photo @param {object} [reply] There is none after the shutter, or for a chosen photo. */
  async #take(photo, reply) {
    const language = this.#language;
    const taken = (this.#taken = { photo, words: wordsFor(language).cameraReading });
    this.draw();
    /** @type {(type: string, detail: unknown, words?: string) => void} */
    const fire = (type, detail, words = "") => {
      if (this.#taken !== taken) return; // the player has gone back to the camera
      taken.words = words;
      this.draw();
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
    };
    try {
      reply ??= await sharedCore.call("recognize", this.#allFields, [photo], language);
      fire("hand", { photo, reply });
    } catch (/** @type {any} */ error) {
      const failure = inLanguage(error, language);
      fire("failure", failure, failure.message);
    }
  }

  view() {
    const words = wordsFor(this.#language);
    if (this.#taken) {
      return html`<div class="viewfinder">
        <div class="viewfinder-picture">
          <${PhotoCanvas} picture=${this.#taken.photo} />
          <div class="viewfinder-over"><p role="status">${this.#taken.words}</p></div>
        </div>
        <div class="viewfinder-controls">
          <${Button} icon="camera" look="alone" onClick=${() => this.start()}>${words.cameraAgain}<//>
        </div>
      </div>`;
    }
    return html`<${Viewfinder}
      fields=${this.#allFields}
      language=${this.#language}
      onPhoto=${(/** @type {Blob} */ photo, /** @type {object} */ reply) => this.#take(photo, reply)}
    />`;
  }
}

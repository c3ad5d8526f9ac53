// Starts the core for the page. One banner says how far it has come, or what stopped it.

import { stayAwake } from "../browser/wake.js";
import { isReplacedOnHost, reload } from "./reloading.js";

/** @import { Banner } from "../state/types.js" */
/** @import { Core, Part } from "./core.js" */
/** @import { Failure } from "./failure.js" */

export class Loading {
  /** @type {Promise<void> | null} */
  #attempt = null;
  /** @type {((value?: unknown) => void)[]} Calls that wait for the next attempt. */
  #waiting = [];
  #canScore = false;
  /** @type {number | null} The percentage in the banner, if that is all that it says. */
  #percent = null;
  #core;
  #show;
  #onLoaded;

  /**
   * @param {Core} core
   * @param {(banner: Banner | null) => void} show
   * @param {() => void} onLoaded
   */
  constructor(core, show, onLoaded) {
    this.#core = core;
    this.#show = show;
    this.#onLoaded = onLoaded;
    core.downloads.onProgress = (share) => {
      this.start(); // after a failure, a call from the page has started the downloads again
      if (Math.floor(share * 100) !== this.#percent) this.#showProgress();
    };
    core.downloads.onStall = () => this.#showStopped("deviceStalled");
    addEventListener("online", () => this.#waiting.length && this.start());
  }

  start() {
    this.#attempt ??= this.#load().finally(() => (this.#attempt = null));
  }

  /**
   * Resolves once a part is ready, however many tries that takes. So the page keeps what it was asked to
   * do, and has no failure of its own to show beside the banner.
   * @param {Part} part
   */
  async ready(part) {
    for (;;) {
      try {
        return await this.#core.ready(part);
      } catch (/** @type {any} */ failure) {
        if (failure.code === "browser_too_old") throw failure;
        await this.#stopped(failure);
      }
    }
  }

  async #load() {
    this.#waiting.splice(0).forEach((resume) => resume());
    this.#showBanner({ text: "deviceStarting" });
    stayAwake("loading", true);
    try {
      const vision = this.#core.ready("vision");
      vision.catch(() => {}); // awaited below, unless scoring fails first
      await this.#core.ready("scoring");
      this.#canScore = true;
      if (this.#percent !== null || this.#core.downloads.share === 1) this.#showProgress();
      await vision;
      this.#showBanner(null);
      this.#onLoaded();
    } catch (/** @type {any} */ failure) {
      if (failure.code === "browser_too_old")
        this.#showBanner({ text: "error_browser_too_old", tone: "error" });
      else this.#stopped(failure);
    }
    stayAwake("loading", false);
  }

  /** Resolves when the next attempt begins. @param {Failure} failure */
  #stopped({ code }) {
    this.#showStopped(`error_${code}`);
    return new Promise((resume) => this.#waiting.push(resume));
  }

  async #retry() {
    this.#core.downloads.stop();
    await this.#attempt;
    this.start();
    if (await isReplacedOnHost()) reload();
  }

  /** @param {Banner | null} banner */
  #showBanner(banner) {
    this.#percent = null;
    this.#show(banner);
  }

  #showProgress() {
    const { share } = this.#core.downloads;
    const percent = Math.floor(share * 100);
    if (percent === 100) return this.#showBanner(this.#canScore ? null : { text: "deviceStarting" });
    const text = this.#canScore ? "deviceLoadingVision" : "deviceLoading";
    this.#showBanner({ text, values: { percent }, progress: share });
    this.#percent = percent;
  }

  /** @param {string} text */
  #showStopped(text) {
    const { share } = this.#core.downloads;
    this.#showBanner({
      text,
      tone: "error",
      progress: text === "error_core_stopped" ? undefined : share,
      action: { text: "deviceTryAgain", run: () => this.#retry() },
    });
  }
}

// The Python core in its worker, as the page's thread sees it.

import { storedSize } from "../browser/jpeg.js";
import { free } from "../browser/memory.js";
import { Downloads } from "./downloads.js";
import { Failure } from "./failure.js";
import { ROUTES } from "./release.js";
import { remember, remembered } from "./remembered.js";
import { isSupported } from "./support.js";

/** @import { Reply } from "./worker/worker.js" */
/** @typedef {"scoring" | "networks" | "vision"} Part `vision` is the networks, known to compute rightly. */

const JPEG_HEADER_BYTES = 200_000; // nearly always enough to reach its size

/** One life of the worker. Python's state is unknown after a fault, so a fault ends it. */
class Thread {
  /** @type {Failure | null} */
  failure = null;
  /** @type {Partial<Record<Part, Promise<unknown>>>} */
  started = {};
  #worker = new Worker(new URL("worker/worker.js", import.meta.url), {
    type: "module",
    name: String(navigator.maxTouchPoints ?? 0), // for worker/ipad.js
  });
  /** @type {Map<number, { resolve: (result: any) => void, reject: (failure: Failure) => void }>} */
  #waiting = new Map();
  #lastId = 0;

  constructor() {
    this.#worker.onmessage = ({ data: { id, result, failure, cause } }) => {
      if (failure) return this.end(failure, cause);
      this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
    // Only an error in a script has a message. The others are scripts that did not arrive.
    this.#worker.onerror = ({ message }) =>
      this.end(
        !message ? "download_failed" : /SyntaxError/.test(message) ? "browser_too_old" : "core_stopped",
        message,
      );
  }

  /**
   * @param {keyof typeof import("./worker/worker.js").JOBS} job
   * @param {unknown[]} values
   * @param {Transferable[]} [transfer]
   * @returns {Promise<any>}
   */
  ask(job, values, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.#worker.postMessage({ id: ++this.#lastId, job, values }, transfer);
      this.#waiting.set(this.#lastId, { resolve, reject });
    });
  }

  /** @param {string} code @param {string} [cause] The browser's own words, for a bug report. */
  end(code, cause) {
    this.failure = new Failure(code, { cause });
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.failure);
    this.#waiting.clear();
  }
}

/**
 * From a photo's header, so that the core can refuse one that would exhaust the phone. 0 if it is unknown.
 * @param {Blob} file
 * @returns {Promise<number>}
 */
async function pixelsIn(file) {
  // An image element holds the whole file until it is collected, so it is used only for other formats.
  const header = await file
    .slice(0, JPEG_HEADER_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const size = storedSize(new Uint8Array(header));
  free(header);
  if (size) return size[0] * size[1];
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = image.onerror = () => {
      resolve(image.naturalWidth * image.naturalHeight);
      URL.revokeObjectURL(image.src);
      image.removeAttribute("src");
    };
    image.src = URL.createObjectURL(file);
  });
}

/** @param {Reply} reply */
function contentOf([status, body]) {
  if (typeof body !== "string") return new Blob([body], { type: "application/zip" });
  const json = JSON.parse(body);
  if (status >= 400) throw new Failure(json.error.code, { ...json.error, status });
  return json;
}

/** @type {(route: string) => Part} */
export const partFor = (route) => (ROUTES[route].needsVision ? "vision" : "scoring");

export class Core {
  /** @type {Thread | undefined} */
  #thread;

  /** It starts nothing until a part is asked for. @param {{ keep?: boolean }} [how] As for `Downloads`. */
  constructor({ keep = false } = {}) {
    this.downloads = new Downloads(keep);
  }

  /**
   * Downloads and starts a part of the core, once. After a failure, the next call tries again.
   * @param {Part} part
   * @returns {Promise<Thread>}
   */
  async ready(part) {
    if (!isSupported()) throw new Failure("browser_too_old");
    if (!this.#thread || this.#thread.failure) this.#thread = new Thread();
    const thread = this.#thread;
    thread.started[part] ??= this.#starts[part](thread).catch((error) => {
      if (error.code !== "browser_too_old") delete thread.started[part];
      throw error;
    });
    await thread.started[part];
    return thread;
  }

  /** @type {Record<Part, (thread: Thread) => Promise<void>>} */
  #starts = {
    scoring: async (thread) => {
      const files = await this.downloads.of("scoring");
      // The worker answers once its scripts have arrived.
      await this.downloads.watch(thread.ask("describe", []), () => thread.end("download_failed"));
      await thread.ask("scoring", [files]);
    },

    networks: async (thread) => {
      // Scoring's files have the connection to themselves. Vision's then arrive while Python starts.
      const files = this.downloads.of("scoring").then(() => this.downloads.of("vision"));
      await Promise.all([this.ready("scoring"), files]);
      await new Promise((resolve) => setTimeout(resolve)); // calls that waited for scoring go first
      await thread.ask("networks", [await files]);
    },

    vision: async (thread) => {
      await this.ready("networks");
      const releaseAndBrowser = `${import.meta.url} ${navigator.userAgent}`;
      if (remembered("checked") === releaseAndBrowser) return;
      if (!(await thread.ask("readsKnownPicture", []))) throw new Failure("browser_too_old");
      remember("checked", releaseAndBrowser);
    },
  };

  /**
   * Resolves to a route's JSON, or a Blob where it gives a file. Rejects with a `Failure`.
   * @param {string} route
   * @param {unknown} request
   * @param {Blob[]} files
   * @param {string} language
   */
  async call(route, request, files, language) {
    const thread = await this.ready(partFor(route));
    const mostPixels = Math.max(0, ...(await Promise.all(files.map(pixelsIn))));
    return contentOf(await thread.ask("call", [route, JSON.stringify(request), files, mostPixels, language]));
  }

  /**
   * Gives the viewfinder one more frame, which is used up.
   * @param {number} scan The same for all the frames that are to be used together.
   * @param {ImageBitmap} frame
   * @param {object} fields
   * @param {string} language
   */
  async look(scan, frame, fields, language) {
    const thread = await this.ready("vision");
    return contentOf(await thread.ask("look", [scan, frame, JSON.stringify(fields), language], [frame]));
  }

  close() {
    this.#thread?.end("core_stopped");
  }
}

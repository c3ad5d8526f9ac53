// Runs the Python core, away from the page's thread. core.js is the other end of these messages.

import "./ipad.js"; // before Pyodide
import { free } from "../../browser/memory.js";
import { PYODIDE_INFO, ROUTES } from "../release.js";
import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import browser from "./browser.js";
import { openNetworks } from "./networks.js";

/** @import { Pyodide } from "../vendor/pyodide.js" */
/** @typedef {Record<string, Blob>} Files */

const PACKAGES = "/packages";

/** @type {Pyodide} */
let python;
/** @type {any} The module bridge.py. */
let bridge;
/** @type {Promise<unknown>} */
let lastVisionJob = Promise.resolve();

/**
 * A network takes one batch at a time, and one photo's pixels are enough to hold.
 * @template T
 * @param {() => Promise<T>} job
 */
function inTurn(job) {
  const result = lastVisionJob.then(job);
  lastVisionJob = result.catch(() => {});
  return result;
}

/**
 * The reply of one of the bridge's coroutines, which JavaScript must free by hand.
 * @param {any} coroutine
 */
async function finished(coroutine) {
  try {
    return await coroutine;
  } finally {
    coroutine.destroy();
  }
}

/** @param {Blob} archive */
async function install(archive) {
  const content = await archive.arrayBuffer();
  python.unpackArchive(content, "zip", { extractDir: PACKAGES });
  free(content);
  python.pyimport("importlib").invalidate_caches();
}

/** @param {Files} files */
async function startPython({ pyodide, stdlib }) {
  const code = await pyodide.arrayBuffer();
  // Pyodide would wait for ever for code that the browser cannot compile.
  if (!WebAssembly.validate(code)) throw new WebAssembly.CompileError("Pyodide needs a newer browser.");
  free(code);
  // Pyodide would use stack switching where there is any. Without it, all browsers run what was tested.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  // Pyodide asks for its two files by address, and they are here already.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(pyodide, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: { info: PYODIDE_INFO, packages: {} },
    createPyodideModule,
    env: { PYTHONPATH: PACKAGES },
  });
}

export const JOBS = {
  describe: () => ({ touchPoints: navigator.maxTouchPoints, pythonBytes: python?._module.HEAPU8.length }),

  /** @param {Files} files */
  async scoring(files) {
    python = await startPython(files);
    python.registerJsModule("browser", browser);
    await install(files.core);
    bridge = python.pyimport("tilesight.web.device.worker.bridge");
  },

  /** @param {Files} files */
  async networks({ numpy, onnxruntime, detector, classifier, numbers }) {
    await install(numpy);
    await openNetworks(onnxruntime, { detector, classifier, numbers });
    bridge.start_vision();
  },

  /** @returns {Promise<boolean>} */
  readsKnownPicture: () => inTurn(() => finished(bridge.reads_known_picture())),

  /**
   * @param {string} route
   * @param {string} request As JSON.
   * @param {Blob[]} files
   * @param {number} mostPixels Of the largest photo among the files.
   * @param {string} language
   * @returns {Promise<Reply>}
   */
  call(route, request, files, mostPixels, language) {
    const job = async () => {
      // One byte over the limit is enough for the core to refuse a file.
      const contents = await Promise.all(
        files.map((file) => file.slice(0, bridge.MAX_BYTES + 1).arrayBuffer()),
      );
      const reply = await finished(bridge.answer(route, request, contents, mostPixels, language));
      contents.forEach(free);
      return reply;
    };
    return ROUTES[route].needsVision ? inTurn(job) : job();
  },

  /**
   * @param {number} scan The same for all the frames that are to be used together.
   * @param {ImageBitmap} frame
   * @param {string} fields As JSON.
   * @param {string} language
   * @returns {Promise<Reply>}
   */
  look: (scan, frame, fields, language) =>
    inTurn(() => finished(bridge.look(scan, frame, fields, language))).finally(() => frame.close()),
};

/** @typedef {[status: number, body: string | Uint8Array<ArrayBuffer>]} Reply The body is JSON, or a file. */

onmessage = async ({ data: { id, job, values } }) => {
  try {
    postMessage({ id, result: await Reflect.get(JOBS, job)(...values) });
  } catch (error) {
    console.error(error);
    const cause = String(error);
    postMessage({ id, failure: cause.includes("CompileError") ? "browser_too_old" : "core_stopped", cause });
  }
};

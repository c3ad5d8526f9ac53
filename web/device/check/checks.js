// What "Check this phone" tries. Details are in English, since they are for a bug report.

import { savesByShare } from "../../browser/files.js";
import { canDecodeReduced } from "../../browser/jpeg.js";
import { VERSION } from "../release.js";
import { backLenses, hasTorch, openCamera } from "../viewfinder/camera.js";

/** @import { Core } from "../core.js" */
/** @typedef {"ok" | "failed" | "lacking"} Outcome The app works without what is lacking. */
/** @typedef {{ outcome: Outcome, detail: string }} Finding */

const WINNING_HAND = "[777z] 123456p 78p 55s +9p";

/** @type {(detail: string) => Finding} */
const ok = (detail) => ({ outcome: "ok", detail });
/** @type {(detail: string) => Finding} */
const failed = (detail) => ({ outcome: "failed", detail });
/** @type {(detail: string) => Finding} */
const lacking = (detail) => ({ outcome: "lacking", detail });

const megabytes = (bytes = 0) => `${Math.round(bytes / 1e6)} MB`;
const since = (/** @type {number} */ start) => `${Math.round(performance.now() - start)} ms`;

/** @type {Record<string, (core: Core) => Promise<Finding>>} By the key of each one's title. */
const CHECKS = {
  async checkScoring(core) {
    await core.ready("scoring");
    const start = performance.now();
    const { result } = await core.call("score", { hand: WINNING_HAND }, [], "en");
    return result.wins ? ok(since(start)) : failed("a winning hand does not win");
  },

  async checkMemory(core) {
    const { pythonBytes } = await (await core.ready("networks")).ask("describe", []);
    return ok(`both runtimes have theirs; Python holds ${megabytes(pythonBytes)}`);
  },

  async checkTablet(core) {
    const { touchPoints } = await (await core.ready("scoring")).ask("describe", []);
    const detail = `${navigator.platform}; the worker knows of ${touchPoints} touch points`;
    return touchPoints === navigator.maxTouchPoints ? ok(detail) : failed(detail);
  },

  async checkPicture(core) {
    const thread = await core.ready("networks");
    if (!(await thread.ask("readsKnownPicture", []))) return failed("its tiles were read wrongly");
    const start = performance.now(); // the first reading also compiles the code
    await thread.ask("readsKnownPicture", []);
    return ok(`read in ${since(start)}`);
  },

  checkLargePhotos: async () =>
    canDecodeReduced() ? ok("decoded at reduced size") : lacking("decoded whole, which takes more memory"),

  async checkOffline() {
    if (!navigator.serviceWorker?.controller) return lacking("not stored yet, or no HTTPS");
    const { usage, quota } = (await navigator.storage?.estimate?.()) ?? {};
    const kept = (await navigator.storage?.persisted?.()) ? "kept for good" : "the browser may clear it";
    return ok(`${megabytes(usage)} of ${megabytes(quota)}; ${kept}`);
  },

  async checkSaving() {
    if (savesByShare(new File(["{}"], "backup.json", { type: "application/json" }))) return ok("share sheet");
    return Reflect.get(navigator, "standalone") ? failed("installed, with no share sheet") : ok("download");
  },

  async checkScreen() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    await lock?.release();
    return lock ? ok("wake lock granted") : lacking("no wake lock");
  },

  // Last, since it may wait for the player's permission.
  async checkCamera() {
    if (!navigator.mediaDevices) return lacking("no live camera without HTTPS");
    const track = await openCamera().catch((error) => String(error.name));
    if (typeof track === "string") return lacking(track);
    try {
      const { width, height } = track.getSettings();
      const lenses = `lenses: ${(await backLenses()).length}`;
      return ok(`${track.label}, ${width}x${height}; ${lenses}; ${hasTorch(track) ? "torch" : "no torch"}`);
    } finally {
      track.stop();
    }
  },
};

export const CHECK_NAMES = Object.keys(CHECKS);

/**
 * Resolves to what one check found. It never rejects.
 * @param {string} name @param {Core} core
 */
export const check = (name, core) =>
  CHECKS[name](core).catch(({ code, name: kind, cause, message }) =>
    failed(`${typeof code === "string" ? code : kind}: ${cause ?? message}`),
  );

/** The lines of a report that say which release ran on what. */
export function heading() {
  const isInstalled =
    matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");
  const screen = `${innerWidth}x${innerHeight} at ${devicePixelRatio}x`;
  return [
    `tilesight ${VERSION} (${import.meta.url.match(/app-\w+(?=\/device\/)/)})`,
    navigator.userAgent,
    `${screen}; ${navigator.hardwareConcurrency} cores; ${isInstalled ? "installed" : "in a browser tab"}`,
  ];
}

// Fetches the release's large files, checks them, and may keep them for the service worker to serve.

import { free } from "../browser/memory.js";
import { Failure } from "./failure.js";
import { FILES } from "./release.js";

/** @import { LargeFile } from "./release.js" */

/** This module lies in `app-HASH/device/`. */
export const SITE_ROOT = new URL("../../", import.meta.url);

const CACHE = `tilesight ${SITE_ROOT.pathname}`; // as in the service worker
// With no byte of any file. One file alone may wait far longer for its turn on a slow connection.
const [STALLED_MS, GIVEN_UP_MS] = [6000, 30_000];
const ALL_FILES = Object.values(FILES).flatMap(Object.values);
const ALL_BYTES = ALL_FILES.reduce((sum, file) => sum + file.bytes, 0);

/**
 * A host, or a hotel's Wi-Fi, may answer with a page of its own. Only HTTPS and localhost can hash.
 * @param {Blob} blob
 * @param {LargeFile} file
 */
async function isIntact(blob, { bytes, sha256 }) {
  if (blob.size !== bytes || !crypto.subtle) return blob.size === bytes;
  const content = await blob.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  free(content);
  return btoa(String.fromCharCode(...digest)) === sha256;
}

export class Downloads {
  /** Whether a file could not be kept for want of room. */
  isStoreFull = false;
  /** @type {((share: number) => void) | undefined} Files that were kept cause no calls. */
  onProgress;
  /** @type {(() => void) | undefined} Nothing has arrived for some seconds, though it still may. */
  onStall;
  /** @type {Map<LargeFile, Promise<Blob>>} */
  #blobs = new Map();
  /** @type {Map<LargeFile, number>} */
  #received = new Map();
  /** @type {Set<() => void>} How to break off each thing that is on its way. */
  #underWay = new Set();
  /** @type {number[]} */
  #timers = [];
  #keep;

  /** @param {boolean} keep Each finished file is stored, so an interrupted load goes on from there. */
  constructor(keep) {
    this.#keep = keep;
  }

  /** How much has arrived, from 0 to 1. */
  get share() {
    return Math.min(1, [...this.#received.values()].reduce((sum, each) => sum + each, 0) / ALL_BYTES);
  }

  /**
   * The files of one part of the core. After a failure, asking again fetches only what is missing.
   * @param {keyof typeof FILES} part
   * @returns {Promise<Record<string, Blob>>}
   */
  async of(part) {
    const named = Object.entries(FILES[part]).map(async ([name, file]) => [name, await this.#once(file)]);
    await Promise.allSettled(named);
    return Object.fromEntries(await Promise.all(named));
  }

  /**
   * Waits for something that comes over the network, and calls `breakOff` if the network is given up.
   * @template T
   * @param {Promise<T>} arrival
   * @param {() => void} breakOff
   */
  async watch(arrival, breakOff) {
    this.#underWay.add(breakOff);
    this.#restartClock();
    try {
      return await arrival;
    } finally {
      this.#underWay.delete(breakOff);
      this.#restartClock();
    }
  }

  /** Breaks off all that is on its way. */
  stop() {
    for (const breakOff of this.#underWay) breakOff();
  }

  #restartClock() {
    this.#timers.splice(0).forEach((timer) => clearTimeout(timer));
    if (!this.#underWay.size) return;
    this.#timers.push(
      setTimeout(() => this.onStall?.(), STALLED_MS),
      setTimeout(() => this.stop(), GIVEN_UP_MS),
    );
  }

  /** @param {LargeFile} file */
  #once(file) {
    const blob = this.#blobs.get(file) ?? this.#load(file);
    this.#blobs.set(file, blob);
    blob.catch(() => this.#blobs.delete(file));
    return blob;
  }

  /** @param {LargeFile} file */
  async #load(file) {
    const address = new URL(file.path, SITE_ROOT);
    // Private windows and plain HTTP may have no cache. The app then works while it is online.
    const cache = this.#keep ? await globalThis.caches?.open(CACHE).catch(() => undefined) : undefined;
    const kept = await cache
      ?.match(address, { ignoreVary: true })
      .then((response) => response?.blob())
      .catch(() => undefined);
    this.#received.set(file, kept ? file.bytes : 0);
    if (kept) return kept;
    const blob = await this.#fetch(address, file);
    if (!blob || !(await isIntact(blob, file))) throw new Failure("download_failed");
    await cache?.put(address, new Response(blob)).catch(() => (this.isStoreFull = true));
    return blob;
  }

  /**
   * The file, or null. Unlike `fetch`, this reports progress without passing the bytes through the tab.
   * @param {URL} address
   * @param {LargeFile} file
   * @returns {Promise<Blob | null>}
   */
  #fetch(address, file) {
    const request = new XMLHttpRequest();
    request.open("GET", address);
    request.responseType = "blob";
    request.onprogress = ({ loaded }) => {
      if (loaded <= (this.#received.get(file) ?? 0)) return;
      this.#received.set(file, Math.min(loaded, file.bytes));
      this.#restartClock();
      this.onProgress?.(this.share);
    };
    const arrival = new Promise((resolve) => {
      request.onloadend = () => resolve(request.status === 200 ? request.response : null);
    });
    request.send();
    return this.watch(arrival, () => request.abort());
  }
}

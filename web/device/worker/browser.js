// The module `browser` that host.py imports. Pixels stay in NumPy's arrays, which are read and filled in place.

import { free } from "../../browser/memory.js";
import { run } from "./networks.js";
import { decode, encodeJpeg, readBitmap } from "./photos.js";
import { resize, warp } from "./pixels.js";
import * as tilesets from "./tilesets.js";

/** @import { PyBuffer } from "../vendor/pyodide.js" */
/** @typedef {{ data: any, shape: number[] }} View */

/**
 * Lends the arrays' memory to `use`, which must not keep it: it moves whenever Python's heap grows.
 * @template T
 * @param {PyBuffer[]} arrays
 * @param {(...views: View[]) => T} use
 */
function borrow(arrays, use) {
  const views = arrays.map((array) => array.getBuffer());
  try {
    return use(...views);
  } finally {
    views.forEach((view) => view.release());
  }
}

/** @param {View} view */
const asPixels = ({ data, shape: [height, width] }) => ({ data, width, height });

/**
 * Lends a copy of an array to work that takes time, and frees it afterwards.
 * @template T
 * @param {PyBuffer} array
 * @param {(copy: View) => Promise<T>} use
 */
function withCopy(array, use) {
  const copy = borrow([array], ({ data, shape }) => ({ data: data.slice(), shape }));
  return use(copy).finally(() => free(copy.data.buffer));
}

/**
 * Python would wait for ever on a promise that rejects with anything but a plain Error, as IndexedDB's do.
 * @param {(...values: any[]) => Promise<unknown>} work
 */
const awaitable =
  (work) =>
  (/** @type {any[]} */ ...values) =>
    work(...values).catch((cause) => {
      throw Object.assign(new Error(String(cause)), { name: cause?.name ?? "Error" });
    });

export default {
  decode: awaitable((bytes, atLeast) => withCopy(bytes, ({ data }) => decode(data, atLeast))),

  /** @type {(bitmap: ImageBitmap, factor: number, target: PyBuffer) => void} */
  readBitmap: (bitmap, factor, target) => borrow([target], (to) => readBitmap(bitmap, factor, asPixels(to))),

  encodeJpeg: awaitable((pixels, quality) => withCopy(pixels, (copy) => encodeJpeg(asPixels(copy), quality))),

  /** @type {(source: PyBuffer, target: PyBuffer) => void} */
  resize: (source, target) => borrow([source, target], (from, to) => resize(asPixels(from), asPixels(to))),

  /** @type {(source: PyBuffer, crop: PyBuffer, toSource: PyBuffer, samples: number) => void} */
  warp: (source, crop, toSource, samples) =>
    borrow([source, crop, toSource], (from, to, map) =>
      warp(asPixels(from), asPixels(to), map.data, samples),
    ),

  run: awaitable((network, batch, ...outputs) =>
    withCopy(batch, ({ data, shape }) => run(network, data, shape, outputs)),
  ),

  tilesets: Object.fromEntries(Object.entries(tilesets).map(([name, work]) => [name, awaitable(work)])),
};

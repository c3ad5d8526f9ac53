// Showing photos. An image element would leave each one, decoded whole, in the browser's cache.

/** @import { Box, Size } from "../state/types.js" */

import { decodeReduced } from "./jpeg.js";
import { free } from "./memory.js";

const SHARP_ENOUGH = 1600; // pixels on the photo's long side

/** @param {Blob} photo */
async function decoded(photo) {
  const content = await photo.arrayBuffer();
  const reduced = await decodeReduced(new Uint8Array(content), SHARP_ENOUGH);
  free(content);
  return reduced?.bitmap ?? createImageBitmap(photo);
}

/** The drawings that wait for each photo, and share one decoding. @type {Map<Blob, ((it: ImageBitmap) => void)[]>} */
const waiting = new Map();

/** @param {Blob} photo @param {(bitmap: ImageBitmap) => void} draw */
async function withBitmap(photo, draw) {
  if (waiting.get(photo)?.push(draw)) return;
  const drawings = [draw];
  waiting.set(photo, drawings);
  const bitmap = await decoded(photo).catch(() => null); // reading it says what is wrong with it
  waiting.delete(photo);
  if (!bitmap) return;
  for (const each of drawings) each(bitmap);
  bitmap.close();
}

/** @typedef {{ picture: Blob, size?: Size, part?: Box, pixels: number }} Shown `part` is in the pixels of `size`. */

/**
 * Fills a canvas with a photo, or a part of it, at most `pixels` on its long side.
 * @param {HTMLCanvasElement} canvas @param {Shown} shown @param {() => boolean} isWanted
 */
export const drawPhoto = (canvas, { picture, size, part, pixels }, isWanted) =>
  withBitmap(picture, (bitmap) => {
    if (!isWanted()) return;
    const { width, height } = size ?? bitmap;
    const [left, top, right, bottom] = part ?? [0, 0, width, height];
    const scale = Math.min(bitmap.width / width, pixels / Math.max(right - left, bottom - top));
    canvas.width = Math.ceil((right - left) * scale);
    canvas.height = Math.ceil((bottom - top) * scale);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.drawImage(bitmap, -left * scale, -top * scale, width * scale, height * scale);
  });

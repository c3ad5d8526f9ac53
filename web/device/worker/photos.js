// Decoding and encoding photos with the browser's own codecs.

import { decodeReduced } from "../../browser/jpeg.js";
import { free } from "../../browser/memory.js";
import { reduceInto } from "./pixels.js";

/** @import { Pixels } from "./pixels.js" */

// A photo is read out in strips: iPhones refuse a canvas of over 16 megapixels, and a small one spares memory.
const STRIP_PIXELS = 1_000_000;

/**
 * The upright photo and its full size, or null if this browser cannot decode it. Colour profiles are ignored,
 * as in training.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} atLeast The bitmap may be smaller than the photo, if its long side keeps this many pixels.
 */
export const decode = async (bytes, atLeast = Infinity) =>
  (await decodeReduced(bytes, atLeast)) ??
  createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" }).then(
    (bitmap) => ({ bitmap, width: bitmap.width, height: bitmap.height }),
    () => null,
  );

/**
 * @param {number} width
 * @param {number} height
 */
function penFor(width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser gave no canvas.");
  return pen;
}

/**
 * Fills `target` with the bitmap on white, reduced by a whole `factor`. A canvas could scale it, but each
 * browser would do so in its own way.
 * @param {ImageBitmap} bitmap
 * @param {number} factor
 * @param {Pixels} target
 */
export function readBitmap(bitmap, factor, target) {
  const { width, height } = bitmap;
  const step = Math.ceil(STRIP_PIXELS / width / factor) * factor;
  const pen = penFor(width, Math.min(step, height));
  pen.fillStyle = "white";
  for (let top = 0; top < height; top += step) {
    pen.fillRect(0, 0, width, step);
    // Not drawImage's source rectangle, which browsers apply differently to a photo that EXIF turns.
    pen.drawImage(bitmap, 0, -top);
    const strip = pen.getImageData(0, 0, width, Math.min(step, height - top));
    reduceInto(strip, factor, target, top / factor);
    free(strip.data.buffer);
  }
  pen.canvas.width = 0; // frees its memory now
}

/**
 * @param {Pixels} pixels
 * @param {number} quality From 1 to 100.
 */
export async function encodeJpeg({ data, width, height }, quality) {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let i = 0; i < data.length; i++) image.data[i + Math.floor(i / 3)] = data[i];
  const pen = penFor(width, height);
  pen.putImageData(image, 0, 0);
  free(image.data.buffer);
  const jpeg = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  pen.canvas.width = 0;
  return new Uint8Array(await jpeg.arrayBuffer());
}

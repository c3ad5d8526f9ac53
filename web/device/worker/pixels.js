// Resizing and warping, as tilesight.imaging.sampling defines them, only faster.

import { free } from "../../browser/memory.js";

/** @typedef {{ data: Uint8Array, width: number, height: number }} Pixels Rows of RGB. */

const OUTSIDE = 114; // the grey beyond a picture's edges

/**
 * Where each place along a side of `length` falls on a side of `sourceLength`.
 * @param {number} length
 * @param {number} sourceLength
 */
function placesAlong(length, sourceLength) {
  const before = new Int32Array(length);
  const after = new Int32Array(length);
  const share = new Float32Array(length);
  for (let i = 0; i < length; i++) {
    const place = Math.max(0, ((i + 0.5) * sourceLength) / length - 0.5);
    before[i] = Math.min(Math.floor(place), sourceLength - 1);
    after[i] = Math.min(before[i] + 1, sourceLength - 1);
    share[i] = place - before[i];
  }
  return { before, after, share };
}

/**
 * @param {Pixels} source
 * @param {Pixels} target
 */
function interpolate(source, target) {
  const [from, to] = [source.data, target.data];
  const columns = placesAlong(target.width, source.width);
  const rows = placesAlong(target.height, source.height);
  for (let y = 0, at = 0; y < target.height; y++) {
    const above = rows.before[y] * source.width * 3;
    const below = rows.after[y] * source.width * 3;
    const down = rows.share[y];
    for (let x = 0; x < target.width; x++) {
      const across = columns.share[x];
      let left = columns.before[x] * 3;
      let right = columns.after[x] * 3;
      for (let channel = 0; channel < 3; channel++, left++, right++) {
        const top = from[above + left] + (from[above + right] - from[above + left]) * across;
        const bottom = from[below + left] + (from[below + right] - from[below + left]) * across;
        to[at++] = top + (bottom - top) * down + 0.5;
      }
    }
  }
}

/**
 * Fills `target` with `source`. Halving first averages, so that thin strokes survive.
 * @param {Pixels} source
 * @param {Pixels} target
 */
export function resize(source, target) {
  if (source.width < 2 * target.width || source.height < 2 * target.height)
    return interpolate(source, target);
  const [width, height] = [source.width >> 1, source.height >> 1];
  const half = { data: new Uint8Array(width * height * 3), width, height };
  interpolate(source, half);
  resize(half, target);
  free(half.data.buffer);
}

/**
 * Adds the colour at a place between pixels to `sums`.
 * @param {Pixels} source
 * @param {number} x
 * @param {number} y
 * @param {Float64Array} sums
 */
function addSample({ data, width, height }, x, y, sums) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = x - left;
  const down = y - top;
  if (left >= 0 && top >= 0 && left < width - 1 && top < height - 1) {
    // Nearly every place is inside, and needs none of the tests below.
    const at = (top * width + left) * 3;
    const below = at + width * 3;
    const bottomRight = across * down;
    const [topRight, bottomLeft] = [across - bottomRight, down - bottomRight];
    const topLeft = 1 - across - bottomLeft;
    for (let channel = 0; channel < 3; channel++)
      sums[channel] +=
        data[at + channel] * topLeft +
        data[at + channel + 3] * topRight +
        data[below + channel] * bottomLeft +
        data[below + channel + 3] * bottomRight;
    return;
  }
  const hasLeft = left >= 0 && left < width;
  const hasRight = left >= -1 && left < width - 1;
  const hasTop = top >= 0 && top < height;
  const hasBottom = top >= -1 && top < height - 1;
  for (let channel = 0, at = (top * width + left) * 3; channel < 3; channel++, at++) {
    const topLeft = hasTop && hasLeft ? data[at] : OUTSIDE;
    const topRight = hasTop && hasRight ? data[at + 3] : OUTSIDE;
    const bottomLeft = hasBottom && hasLeft ? data[at + width * 3] : OUTSIDE;
    const bottomRight = hasBottom && hasRight ? data[at + width * 3 + 3] : OUTSIDE;
    const upper = topLeft + (topRight - topLeft) * across;
    const lower = bottomLeft + (bottomRight - bottomLeft) * across;
    sums[channel] += upper + (lower - upper) * down;
  }
}

/**
 * Fills `crop`, each of whose pixels is the mean of `samples` x `samples` places in `source`.
 * @param {Pixels} source
 * @param {Pixels} crop
 * @param {ArrayLike<number>} toSource The 2 x 3 map from the crop's pixels to the source's, row by row.
 * @param {number} samples
 */
export function warp(source, crop, toSource, samples) {
  const [xByColumn, xByRow, xAtOrigin, yByColumn, yByRow, yAtOrigin] = Array.from(toSource);
  const sums = new Float64Array(3);
  for (let row = 0, at = 0; row < crop.height; row++) {
    for (let column = 0; column < crop.width; column++) {
      sums[0] = sums[1] = sums[2] = 0;
      for (let i = 0; i < samples; i++) {
        const v = row + (i + 0.5) / samples - 0.5;
        for (let j = 0; j < samples; j++) {
          const u = column + (j + 0.5) / samples - 0.5;
          const x = xByColumn * u + xByRow * v + xAtOrigin;
          addSample(source, x, yByColumn * u + yByRow * v + yAtOrigin, sums);
        }
      }
      for (let channel = 0; channel < 3; channel++) crop.data[at++] = sums[channel] / samples ** 2 + 0.5;
    }
  }
}

/**
 * Writes the mean of each `factor` x `factor` block of a canvas's RGBA into rows of `target`.
 * @param {{ data: Uint8ClampedArray, width: number, height: number }} strip
 * @param {number} factor
 * @param {Pixels} target
 * @param {number} firstRow
 */
export function reduceInto({ data, width, height }, factor, target, firstRow) {
  const [from, to] = [new Int32Array(data.buffer, data.byteOffset, width * height), target.data];
  let at = firstRow * target.width * 3;
  if (factor === 1) {
    for (let i = 0; i < from.length; i++) {
      to[at++] = from[i];
      to[at++] = from[i] >> 8;
      to[at++] = from[i] >> 16;
    }
    return;
  }
  for (let top = 0; top < height; top += factor) {
    const rows = Math.min(factor, height - top);
    for (let left = 0; left < width; left += factor) {
      const columns = Math.min(factor, width - left);
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let y = top; y < top + rows; y++) {
        // A pixel is read as one word, and red and blue are summed together. Up to 257 columns fit.
        let redAndBlue = 0;
        for (let i = y * width + left, end = i + columns; i < end; i++) {
          redAndBlue = (redAndBlue + (from[i] & 0xff00ff)) | 0;
          green += (from[i] >> 8) & 0xff;
        }
        red += redAndBlue & 0xffff;
        blue += redAndBlue >>> 16;
      }
      const count = rows * columns;
      to[at++] = red / count + 0.5;
      to[at++] = green / count + 0.5;
      to[at++] = blue / count + 0.5;
    }
  }
}

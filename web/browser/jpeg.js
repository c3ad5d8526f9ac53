// Decoding a JPEG at reduced size, which takes a fifth of the time and far less memory. Chromium can do it.

const REDUCTIONS = [8, 4, 2];
const FRAME_HEADERS = [0xffc0, 0xffc1, 0xffc2]; // baseline, extended and progressive

/**
 * A JPEG's width and height before EXIF turns it, or null for any other file.
 * @param {Uint8Array} bytes
 */
export function storedSize(bytes) {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return null;
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff; at += 2 + file.getUint16(at + 2)) {
    if (FRAME_HEADERS.includes(file.getUint16(at))) return [file.getUint16(at + 7), file.getUint16(at + 5)];
  }
  return null;
}

/** A frame without `rotation` would not say how EXIF turns the photo. */
export const canDecodeReduced = () =>
  typeof ImageDecoder !== "undefined" && "rotation" in VideoFrame.prototype;

/**
 * The upright photo with a long side of `atLeast` or more, or null if it has to be decoded whole.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {number} atLeast
 */
export async function decodeReduced(bytes, atLeast) {
  if (!canDecodeReduced()) return null;
  const size = storedSize(bytes);
  const factor = size && REDUCTIONS.find((each) => Math.max(...size) >= each * atLeast);
  if (!size || !factor) return null;
  const [desiredWidth, desiredHeight] = size.map((side) => Math.ceil(side / factor));
  const decoder = new ImageDecoder({
    data: bytes,
    type: "image/jpeg",
    colorSpaceConversion: "none",
    desiredWidth,
    desiredHeight,
  });
  try {
    const { image } = await decoder.decode();
    const [width, height] = Reflect.get(image, "rotation") % 180 ? size.reverse() : size;
    const bitmap = await createImageBitmap(image, { colorSpaceConversion: "none" }).finally(() =>
      image.close(),
    );
    return { bitmap, width, height };
  } catch {
    return null; // decoding it whole decides whether it is damaged
  } finally {
    decoder.close();
  }
}

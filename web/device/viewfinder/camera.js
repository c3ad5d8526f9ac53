// The phone's back cameras, and one of them shown in a video element.

import { remember, remembered } from "../remembered.js";

// Enough for a row of 18 tiles from arm's length. More would only slow each frame.
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const JPEG_QUALITY = 0.92;

/** @param {MediaTrackConstraints} which */
const trackOf = async (which) =>
  (await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } })).getVideoTracks()[0];

/**
 * The track of a lens, or else of the one that the browser takes for the back camera. On some phones that
 * one cannot focus on a table, so the player's choice is remembered.
 * @param {string | null} [lens] A device's id.
 * @returns {Promise<MediaStreamTrack>}
 */
export async function openCamera(lens = remembered("lens")) {
  if (!lens) return trackOf({ facingMode: { ideal: "environment" } });
  try {
    const track = await trackOf({ deviceId: { exact: lens } });
    remember("lens", lens);
    return track;
  } catch (/** @type {any} */ error) {
    if (error.name === "NotAllowedError") throw error;
    return openCamera(null); // it is busy, or the browser has given its cameras new ids
  }
}

/** The ids of the cameras that do not face the player. They are known only once one has been opened. */
export async function backLenses() {
  /** @param {Partial<InputDeviceInfo>} device */
  const isFront = (device) =>
    device.getCapabilities?.().facingMode?.includes("user") || /\bfront\b/i.test(device.label ?? "");
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter((each) => each.kind === "videoinput" && !isFront(each)).map((each) => each.deviceId);
}

/** @param {MediaStreamTrack} track */
export const hasTorch = (track) => Boolean(Reflect.get(track.getCapabilities?.() ?? {}, "torch"));

/** @param {MediaStreamTrack} track @param {boolean} torch */
export const switchTorch = (track, torch) =>
  track.applyConstraints({ advanced: [/** @type {MediaTrackConstraintSet} */ ({ torch })] });

/**
 * Resolves once frames are showing, and stops the track when `signal` is aborted, even before then.
 * @param {HTMLVideoElement} video
 * @param {MediaStreamTrack} track
 * @param {AbortSignal} signal
 */
export async function showCamera(video, track, signal) {
  if (signal.aborted) return track.stop();
  signal.addEventListener("abort", () => track.stop());
  video.srcObject = new MediaStream([track]);
  await video.play();
}

/**
 * Copies the frame that is showing.
 * @param {HTMLVideoElement} video
 * @param {HTMLCanvasElement} canvas
 */
export function capture(video, canvas) {
  [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob | null>}
 */
export const asPhoto = (canvas) =>
  new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));

/**
 * Waits for a new frame. A frozen picture would always agree with itself.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export const nextFrame = (video, signal) =>
  new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve(), { once: true });
    if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(() => resolve());
    else video.addEventListener("timeupdate", () => resolve(), { once: true });
  });

// The live camera, with the tiles marked. What is a tile, what to hint and when to take the hand are all
// decided in tilesight.vision.viewfinder.

import { stayAwake } from "../../browser/wake.js";
import { Component } from "../../vendor/preact.js";
import { Button, FileButton, html, IconButton } from "../../views/parts.js";
import { wordsFor } from "../strings.js";
import * as camera from "./camera.js";

/** @import { Core } from "../core.js" */

/**
 * @typedef {object} Glimpse The core's reply to one frame.
 * @property {{ width: number, height: number }} image
 * @property {{ box: number[], state: "hand" | "doubted" | "other" }[]} marks
 * @property {{ code: string, message: string } | null} hint
 * @property {number} progress From 0 to 1: how near the frames are to agreeing.
 * @property {object | null} taken The reply of /v1/recognize, once they agree.
 */

/**
 * @typedef {object} Props
 * @property {Core} core
 * @property {object} fields
 * @property {string} language
 * @property {(photo: Blob, reply?: object) => void} onPhoto
 * @property {() => void} [onClose]
 */

/**
 * @typedef {object} State
 * @property {string} status The key of a string, or empty while frames are being read.
 * @property {string | null} message The core's own words, in place of that string.
 * @property {Glimpse | null} glimpse
 * @property {string[]} lenses
 * @property {string | undefined} lens The one that was asked for, even if another had to be opened.
 * @property {MediaStreamTrack | null} track
 * @property {boolean} isTorchOn
 */

const WITHOUT_CAMERA = ["cameraRefused", "cameraMissing"];

let lastScan = 0;

/** @param {{ glimpse: Glimpse }} props */
function Marks({ glimpse: { image, marks } }) {
  const boxes = marks.map(
    ({ state, box: [left, top, right, bottom] }) =>
      html`<rect class=${state} x=${left} y=${top} width=${right - left} height=${bottom - top} rx="6" />`,
  );
  return html`<svg viewBox="0 0 ${image.width} ${image.height}" aria-hidden="true">${boxes}</svg>`;
}

/** @extends {Component<Props, State>} */
class Viewfinder extends Component {
  /** @type {State} */
  state = {
    status: "cameraOpening",
    message: null,
    glimpse: null,
    lenses: [],
    lens: undefined,
    track: null,
    isTorchOn: false,
  };
  /** @type {{ current: HTMLVideoElement | null }} */
  video = { current: null };
  running = new AbortController();
  isHandedOver = false;

  componentDidMount() {
    document.addEventListener("visibilitychange", this.restart);
    stayAwake("camera", true);
    this.restart();
  }

  componentWillUnmount() {
    document.removeEventListener("visibilitychange", this.restart);
    stayAwake("camera", false);
    this.running.abort();
  }

  restart = () => this.start();

  /** @param {string} [lens] */
  async start(lens) {
    this.running.abort();
    const { signal } = (this.running = new AbortController());
    const video = this.video.current;
    if (document.hidden || !video) return;
    /** @type {(status: string, message?: string | null) => void} */
    const report = (status, message = null) =>
      void (signal.aborted || this.setState({ status, message, glimpse: null }));
    /** @param {string} status */
    const lose = (status) => {
      report(status);
      if (!signal.aborted) this.running.abort();
    };
    report("cameraOpening");
    this.setState({ track: null, isTorchOn: false });
    try {
      const track = await camera.openCamera(lens);
      track.onended = () => lose("cameraMissing"); // the system has taken it away
      await camera.showCamera(video, track, signal);
      const lenses = await camera.backLenses();
      if (signal.aborted) return;
      this.setState({ track, lenses, lens: lens ?? track.getSettings().deviceId });
    } catch (/** @type {any} */ error) {
      return lose(
        ["NotAllowedError", "SecurityError"].includes(error.name) ? "cameraRefused" : "cameraMissing",
      );
    }
    try {
      report("cameraWaiting");
      await this.props.core.ready("vision");
      await this.scan(video, signal);
    } catch (/** @type {any} */ error) {
      report("cameraStopped", error.status ? error.message : null);
    }
  }

  /** The place of the lens among the back ones, or -1. */
  get lensNumber() {
    return this.state.lenses.indexOf(this.state.lens ?? "");
  }

  nextLens = () => {
    const { lenses, status } = this.state;
    if (status !== "cameraOpening") this.start(lenses[(this.lensNumber + 1) % lenses.length]);
  };

  flipTorch = () => {
    const { track, isTorchOn } = this.state;
    if (!track) return;
    camera.switchTorch(track, !isTorchOn).then(
      () => track === this.state.track && this.setState({ isTorchOn: !isTorchOn }),
      () => {}, // a hot phone refuses, and the button stays as it was
    );
  };

  /**
   * Reads frame after frame, each as soon as the last is done.
   * @param {HTMLVideoElement} video
   * @param {AbortSignal} signal
   */
  async scan(video, signal) {
    const [scan, canvas] = [++lastScan, document.createElement("canvas")];
    for (let fresh = camera.nextFrame(video, signal); await fresh, !signal.aborted;) {
      const frame = await createImageBitmap(camera.capture(video, canvas));
      fresh = camera.nextFrame(video, signal);
      const { core, fields, language } = this.props;
      /** @type {Glimpse} */
      const glimpse = await core.look(scan, frame, fields, language);
      if (signal.aborted) return;
      this.setState({ status: "", glimpse });
      if (glimpse.taken) return this.handOver(canvas, glimpse.taken);
    }
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {object} [reply]
   */
  async handOver(canvas, reply) {
    if (this.isHandedOver) return; // the shutter and the frames may both come at once
    this.isHandedOver = true;
    const { signal } = this.running;
    const photo = await camera.asPhoto(canvas);
    this.isHandedOver = Boolean(photo) && !signal.aborted;
    if (photo && this.isHandedOver) this.props.onPhoto(photo, reply);
  }

  shutter = () => {
    const video = this.video.current;
    if (video?.videoWidth) this.handOver(camera.capture(video, document.createElement("canvas")));
  };

  /** @param {Record<string, string>} words */
  tools(words) {
    const { lenses, track, isTorchOn } = this.state;
    const { onClose } = this.props;
    const which = this.lensNumber < 0 ? "" : ` ${this.lensNumber + 1}/${lenses.length}`;
    return html`<div class="viewfinder-tools">
      ${lenses.length > 1 && html`<${Button} onClick=${this.nextLens}>${words.cameraLens}${which}<//>`}
      ${
        track?.readyState === "live" &&
        camera.hasTorch(track) &&
        html`<${Button} aria-pressed=${isTorchOn} onClick=${this.flipTorch}>${words.cameraTorch}<//>`
      }
      ${onClose && html`<${IconButton} icon="close" label=${words.cameraClose} onClick=${onClose} />`}
    </div>`;
  }

  render() {
    const { status, message, glimpse } = this.state;
    const words = wordsFor(this.props.language);
    const hasNoCamera = WITHOUT_CAMERA.includes(status);
    /** @param {Blob} file */
    const onFile = (file) => this.props.onPhoto(file);
    return html`<div class="viewfinder">
      <div class="viewfinder-picture">
        <video ref=${this.video} muted playsinline hidden=${hasNoCamera} />
        ${glimpse && html`<${Marks} glimpse=${glimpse} />`}
        <div class="viewfinder-over">
          ${this.tools(words)}
          <p role=${hasNoCamera ? "alert" : "status"}>
            ${message ?? words[status] ?? glimpse?.hint?.message}
          </p>
          ${hasNoCamera && html`<${Button} onClick=${this.restart}>${words.deviceTryAgain}<//>`}
        </div>
      </div>
      <div class="viewfinder-controls">
        <${FileButton} icon="picture" onFile=${onFile}>${words.cameraPicker}<//>
        <button
          type="button"
          class="shutter"
          style=${{ "--progress": glimpse?.progress ?? 0 }}
          aria-label=${words.cameraShutter}
          disabled=${hasNoCamera}
          onClick=${this.shutter}
        />
        <${FileButton} icon="camera" capture="environment" onFile=${onFile}>${words.cameraApp}<//>
      </div>
    </div>`;
  }
}

/** @param {Core} core */
export const viewfinderFor = (core) => (/** @type {Omit<Props, "core">} */ props) =>
  html`<${Viewfinder} core=${core} ...${props} />`;

// The elements share a core with the page's first `open`, whichever needs it first. Each core takes much memory.

import { Core } from "../core.js";

export const sharedCore = new Core();

let isTaken = false;

export function coreForOpen() {
  const core = isTaken ? new Core() : sharedCore;
  isTaken = true;
  return core;
}

// The page's one state. Views read `app.state`, and change it only through the functions in this folder,
// none of which touches the DOM.

/** @import { App, Host } from "./types.js" */

import { ALL_STORED, readChanges, USUAL_PREFERENCES } from "./saved.js";

/**
 * The state as the last visit left it. `connect` then fetches the rest.
 * @param {Host} host @returns {App}
 */
export function createApp(host) {
  /** @type {App} */
  const app = {
    ...host,
    listeners: [],
    calls: new Map(),
    stored: new Map(),
    queues: { rules: Promise.resolve(), photos: Promise.resolve(), tiles: Promise.resolve() },
    state: {
      preferences: USUAL_PREFERENCES,
      tabs: ["hand"],
      dialog: null,
      notice: null,
      banners: {},
      isLeaving: false,
      needsKey: false,
      offeredKeys: [],
      catalogue: null,
      table: null,
      handRules: null,
      failures: {},
      sheet: null,
      previousSheet: null,
      view: null,
      isSaving: false,
      isStoreFull: false,
      newGame: { names: [] },
      games: null,
      period: null,
      periodTotals: null,
      lookedAt: null,
      lookedAtView: null,
      draft: null,
      entry: null,
      earlier: [],
      reading: null,
      photos: {},
      tilesets: null,
      teaching: null,
      lesson: null,
      lessonPhoto: null,
      taught: [],
      remembered: null,
      learntFaces: null,
    },
  };
  app.state = { ...app.state, ...readChanges(app, ALL_STORED) };
  return app;
}

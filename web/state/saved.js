// What the browser keeps between visits, and shares between tabs. Each entry is JSON with a `format` number.

/** @import { App, Preferences, State } from "./types.js" */

import { savedPart, unscored } from "./draft-parts.js";

const PREFIX = "tilesight.";
const FORMAT = 1;

/** @type {Preferences} */
export const USUAL_PREFERENCES = {
  format: FORMAT,
  language: null,
  theme: null,
  key: null,
  tileset: null,
  rules: null,
  house: {},
};

/**
 * @typedef {object} Stored
 * @property {(keyof State)[]} from The parts of the state that it holds.
 * @property {(state: State) => string | null} write
 * @property {(text: string | null) => Partial<State>} read
 */

/** @param {object} content */
const versioned = (content) => JSON.stringify({ format: FORMAT, ...content });

/** @param {string | null} text */
function parsed(text) {
  const content = JSON.parse(text ?? versioned({}));
  if (content.format !== FORMAT) throw new RangeError("another format");
  return content;
}

/**
 * In order of worth: the sheet is written first.
 * @type {Record<string, Stored>}
 */
const STORED = {
  sheet: { from: ["sheet"], write: ({ sheet }) => sheet, read: (sheet) => ({ sheet }) },
  hands: {
    from: ["draft", "earlier"],
    write: ({ draft, earlier }) => versioned({ draft: draft && savedPart(draft), earlier }),
    read(text) {
      const { draft = null, earlier = [] } = parsed(text);
      return { draft: draft && unscored(draft), earlier };
    },
  },
  preferences: {
    from: ["preferences"],
    write: ({ preferences }) => JSON.stringify(preferences),
    read: (text) => ({ preferences: { ...USUAL_PREFERENCES, ...parsed(text) } }),
  },
  // Written by release 0.2.0, and removed once its game is in the history.
  "sheet.previous": {
    from: ["previousSheet"],
    write: ({ previousSheet }) => previousSheet,
    read: (previousSheet) => ({ previousSheet }),
  },
  taught: {
    from: ["taught"],
    write: ({ taught }) => versioned({ taught }),
    read: (text) => ({ taught: parsed(text).taught ?? [] }),
  },
  // Its photo is fetched from the photo store, where another tab may have put a new one.
  lesson: {
    from: ["lesson"],
    write: ({ lesson }) => lesson && versioned({ lesson }),
    read: (text) => ({ lesson: parsed(text).lesson ?? null, lessonPhoto: null }),
  },
  // A phone may discard the page while its camera is open.
  screen: {
    from: ["tabs", "newGame", "lookedAt", "teaching"],
    write({ tabs, newGame, lookedAt, teaching }) {
      return versioned({
        tabs,
        newGame,
        lookedAt,
        teaching: teaching && { step: teaching.step, name: teaching.name, layout: teaching.layout },
      });
    },
    read(text) {
      const { tabs = ["hand"], newGame = { names: [] }, lookedAt = null, teaching = null } = parsed(text);
      return { tabs, newGame, lookedAt, teaching };
    },
  },
};

export const ALL_STORED = Object.keys(STORED);
/** What follows another tab. Each tab keeps its own screen. */
export const SHARED = ALL_STORED.filter((name) => name !== "screen");

/** @param {App} app @param {string} name */
function readText(app, name) {
  try {
    return app.storage.getItem(PREFIX + name);
  } catch {
    return null; // the browser is set to store nothing
  }
}

/** @param {App} app @param {string} name @param {string | null} text */
function writeText(app, name, text) {
  try {
    if (text === null) app.storage.removeItem(PREFIX + name);
    else app.storage.setItem(PREFIX + name, text);
    app.stored.set(name, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Keeps a copy of what this version cannot read, so that writing over it loses nothing.
 * @param {App} app @param {string} name
 */
export const setAside = (app, name) => writeText(app, `${name}.unreadable`, readText(app, name));

/**
 * The parts of the state that have changed in storage since this tab last looked.
 * @param {App} app @param {string[]} names @returns {Partial<State>}
 */
export function readChanges(app, names) {
  const changes = {};
  for (const name of names) {
    const text = readText(app, name);
    if (app.stored.get(name) === text) continue;
    app.stored.set(name, text);
    try {
      Object.assign(changes, STORED[name].read(text));
    } catch {
      setAside(app, name);
    }
  }
  return changes;
}

/**
 * Stores what has changed, with whatever could not be stored before, and says whether all of it fitted.
 * It stops at the first failure: a hand that the stored sheet lacks must stay among the stored hands.
 * @param {App} app @param {Partial<State>} changes
 */
export function writeChanges(app, changes) {
  return Object.entries(STORED).every(([name, { from, write }]) => {
    if (!app.state.isStoreFull && !from.some((part) => part in changes)) return true;
    const text = write(app.state);
    return text === app.stored.get(name) || writeText(app, name, text);
  });
}

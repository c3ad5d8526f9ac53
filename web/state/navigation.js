// The tabs, the dialog, and what Back does.

/** @import { App, Dialog, State } from "./types.js" */

import { showDone, supersede, update } from "./store.js";
import { say } from "./words.js";

/** A game that is looked at has a screen too, "game", but no button of its own. */
export const TABS = ["hand", "sheet", "history", "rules", "teach"];

/** @param {State} state */
export const currentTab = ({ tabs }) => tabs[tabs.length - 1];

/**
 * Going to a tab that is already on the way back shortens the way.
 * @param {State} state @param {string} tab
 */
export function withTab({ tabs }, tab) {
  const earlier = tabs.slice(1).filter((other) => other !== tab);
  return {
    tabs: ["hand", ...earlier, tab].filter((each, place, all) => each !== all[place - 1]),
    isLeaving: false,
  };
}

/** @param {App} app @param {string} tab */
export function goTo(app, tab) {
  update(app, { ...withTab(app.state, tab), notice: null });
}

/** @param {App} app @param {Dialog} dialog */
export const openDialog = (app, dialog) => update(app, { dialog, notice: null, isLeaving: false });

/**
 * Closing the preview of a change goes back to the form that made it.
 * @param {App} app
 */
export function closeDialog(app) {
  const { dialog, entry, draft } = app.state;
  if (dialog?.kind === "preview" && entry) return update(app, { dialog: { kind: "entry" } });
  supersede(app, "entry");
  const isBlank = draft?.hand?.items.length === 0 && !draft.past.length && !draft.place;
  update(app, { dialog: null, entry: null, ...(isBlank && { draft: null }) });
}

const TEACHING_STEPS = /** @type {const} */ (["name", "photo", "check"]);

/**
 * How many times Back has something to do before it leaves the page.
 * @param {State} state
 */
export function depth(state) {
  const { dialog, entry, reading, teaching, tabs, draft, isLeaving } = state;
  const steps = teaching && tabs.includes("teach") ? TEACHING_STEPS.indexOf(teaching.step) + 1 : 0;
  const layers = [dialog, dialog?.kind === "preview" && entry, reading, draft && !isLeaving];
  return layers.filter(Boolean).length + steps + tabs.length - 1;
}

/**
 * Undoes one layer, and says whether there was one.
 * @param {App} app
 */
export function goBack(app) {
  const { dialog, reading, teaching, tabs, draft, isLeaving } = app.state;
  const tab = currentTab(app.state);
  if (dialog) closeDialog(app);
  else if (reading && tab === "hand") {
    supersede(app, "reading");
    update(app, { reading: null });
  } else if (teaching && tab === "teach") {
    const step = TEACHING_STEPS[TEACHING_STEPS.indexOf(teaching.step) - 1];
    supersede(app, "teaching");
    update(app, {
      teaching: step ? { step, name: teaching.name, layout: teaching.layout } : null,
      notice: null,
    });
  } else if (tabs.length > 1) update(app, { tabs: tabs.slice(0, -1), notice: null });
  else if (draft && !isLeaving) {
    update(app, { isLeaving: true });
    showDone(app, say(app, "backAgain"));
  } else return false;
  return true;
}

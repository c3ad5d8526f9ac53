// Changing the state, and calling the back end on its behalf.

/** @import { App, Notice, Preferences, State } from "./types.js" */

import { Refusal } from "../backend.js";
import { writeChanges } from "./saved.js";
import { explain, language, say } from "./words.js";

/**
 * Shows changes without storing them.
 * @param {App} app @param {Partial<State>} changes
 */
export function show(app, changes) {
  app.state = { ...app.state, ...changes };
  for (const listener of app.listeners) listener();
}

/** @param {App} app @param {Partial<State>} changes */
export function update(app, changes) {
  app.state = { ...app.state, ...changes };
  show(app, { isStoreFull: !writeChanges(app, changes) });
}

/** @param {App} app @param {Partial<Preferences>} changes */
export const prefer = (app, changes) =>
  update(app, { preferences: { ...app.state.preferences, ...changes } });

/** @param {App} app @param {unknown} error @param {() => unknown} [retry] */
export function showError(app, error, retry) {
  const canRetry = retry && error instanceof Refusal && error.isPassing;
  const action = canRetry ? { label: say(app, "tryAgain"), run: retry } : undefined;
  update(app, { notice: { message: explain(app, error), action } });
}

/** @param {App} app @param {string} message @param {Notice["action"]} [action] */
export const showDone = (app, message, action) => update(app, { notice: { message, isGood: true, action } });

/** @param {App} app @param {string} message @param {string} label @param {() => unknown} run */
export const confirmFirst = (app, message, label, run) =>
  update(app, { dialog: { kind: "confirm", message, label, run }, notice: null });

/**
 * What goes with every call.
 * @param {App} app
 */
export const caller = (app) => ({ language: language(app), key: app.state.preferences.key });

/**
 * @param {App} app
 * @param {string} route Such as `POST settle`.
 * @param {Record<string, unknown>} [fields] Those that are null are left out.
 * @param {{ photo?: Blob, signal?: AbortSignal, key?: string }} [more]
 */
export async function call(app, route, fields, more) {
  const [method, path] = route.split(" ");
  const body =
    fields && Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? null) !== null));
  const { key } = app.state.preferences;
  try {
    return await app.backend.call(method, path, { body, ...caller(app), ...more });
  } catch (error) {
    const isOwnKey = !more?.key && key === app.state.preferences.key;
    if (error instanceof Refusal && error.code === "key_required" && isOwnKey)
      update(app, { needsKey: true });
    throw error;
  }
}

/**
 * Gives up the call of this sort that is under way, and returns the signal for the next.
 * @param {App} app @param {string} sort
 */
export function supersede(app, sort) {
  const controller = new AbortController();
  app.calls.get(sort)?.abort();
  app.calls.set(sort, controller);
  return controller.signal;
}

/**
 * Runs `work` in place of earlier work of its sort. Null if it is itself superseded before it ends.
 * @template T
 * @param {App} app @param {string} sort @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<{ reply: T, failure: null } | { reply: null, failure: Refusal } | null>}
 */
export async function latest(app, sort, work) {
  const signal = supersede(app, sort);
  try {
    const reply = await work(signal);
    return signal.aborted ? null : { reply, failure: null };
  } catch (failure) {
    if (signal.aborted) return null;
    if (failure instanceof Refusal) return { reply: null, failure };
    throw failure;
  }
}

/** `randomUUID` needs HTTPS, which a table's own network lacks. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Whether two values make the same JSON. @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// The app that the views draw, and its words.

/** @import { App } from "../state/types.js" */
/** @import { ComponentType } from "../vendor/preact.js" */

import * as words from "../state/words.js";

/** @type {App} */
export let app;
/** @type {ComponentType<any> | undefined} */
export let Viewfinder;
/** @type {ComponentType<any> | undefined} */
export let About;

/** @param {App} started @param {ComponentType<any>} [viewfinder] @param {ComponentType<any>} [about] */
export function use(started, viewfinder, about) {
  [app, Viewfinder, About] = [started, viewfinder, about];
}

/** @param {string} key @param {Record<string, unknown>} [values] */
export const say = (key, values) => words.say(app, key, values);
/** @param {number} amount */
export const figure = (amount) => words.figure(app, amount);
/** @param {number} amount */
export const signed = (amount) => words.signed(app, amount);
/** @param {string} unit @param {number | null} n */
export const unitName = (unit, n) => say(`unit_${unit}`, { n });

/** @param {string} drawn A tile's code, with `0` for a red five. */
export function tileName(drawn) {
  const name = words.tileName(app, drawn.replace(/^0/, "5"));
  return drawn.startsWith("0") ? say("redFive", { name }) : name;
}

export const systemTheme = matchMedia("(prefers-color-scheme: dark)");

export const theme = () => app.state.preferences.theme ?? (systemTheme.matches ? "dark" : "light");

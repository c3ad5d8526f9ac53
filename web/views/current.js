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

/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/** A long list of games would spend most of its time in making formats. @param {"dateStyle" | "timeStyle"} part @param {string} style */
function formatOf(part, style) {
  const key = words.language(app) + part;
  const format = formats.get(key) ?? new Intl.DateTimeFormat(words.language(app), { [part]: style });
  formats.set(key, format);
  return format;
}

/** @param {string} day Such as `2026-03-07`. */
export const dayOf = (day) => formatOf("dateStyle", "long").format(new Date(`${day}T12:00`));
/** The time of day as it was where the game was played. @param {string} time */
export const timeOf = (time) => formatOf("timeStyle", "short").format(new Date(time.slice(0, 16)));

// The page's own words, in the player's language.

/** @import { App } from "./types.js" */

import { Refusal } from "../backend.js";
import advice from "../strings/advice.js";
import connection from "../strings/connection.js";
import frame from "../strings/frame.js";
import hand from "../strings/hand.js";
import history from "../strings/history.js";
import reference from "../strings/reference.js";
import rules from "../strings/rules.js";
import sheet from "../strings/sheet.js";
import teach from "../strings/teach.js";

export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文", ja: "日本語" };
/** @type {Record<string, Record<string, string>>[]} */
const TOPICS = [advice, connection, frame, hand, history, reference, rules, sheet, teach];
/** @type {Record<string, Record<string, string>>} */
export const STRINGS = Object.fromEntries(
  Object.keys(LANGUAGES).map((tag) => [tag, Object.assign({}, ...TOPICS.map((topic) => topic[tag]))]),
);

/** @param {App} app */
export function language(app) {
  const chosen = app.state.preferences.language;
  if (chosen && Object.hasOwn(STRINGS, chosen)) return chosen;
  const tag = app.languages.find((offered) => /^(en|zh|ja)\b/i.test(offered)) ?? "en";
  const locale = new Intl.Locale(tag).maximize();
  return locale.language === "zh" ? `zh-${locale.script === "Hant" ? "Hant" : "Hans"}` : locale.language;
}

/** @param {App} app @param {string} key @returns {string | undefined} */
export const lookUp = (app, key) => app.strings?.[language(app)]?.[key] ?? STRINGS[language(app)][key];

/**
 * A string with its `{placeholders}` filled. Where `n` is 1, the key that ends in `_one` is preferred.
 * @param {App} app @param {string} key @param {Record<string, unknown>} [values]
 */
export function say(app, key, values = {}) {
  const words = (values.n === 1 && lookUp(app, `${key}_one`)) || (lookUp(app, key) ?? key);
  return words.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * What went wrong and what to do about it. The core's sentence serves unless it was written for programmers.
 * @param {App} app @param {unknown} error
 */
export function explain(app, error) {
  if (!(error instanceof Refusal)) throw error;
  return lookUp(app, `error_${error.code}`) ? say(app, `error_${error.code}`, error.details) : error.message;
}

/** @param {App} app @param {string} tile */
export const tileName = (app, tile) => app.state.catalogue?.names[tile] ?? tile;

/** @param {App} app @param {number} amount */
export const figure = (app, amount) =>
  amount.toLocaleString(language(app), { maximumFractionDigits: 4 }).replace("-", "−");

/** @param {App} app @param {number} amount */
export const signed = (app, amount) => (amount > 0 ? "+" : "") + figure(app, amount || 0);

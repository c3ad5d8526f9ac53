// Looking things up: replies that only their request decides, and the search for a pattern.

/** @import { App, FoundExample, Pattern, RuleSet, RulesJson, State } from "./types.js" */

import { Refusal } from "../backend.js";
import { ownRules, rulesForHand } from "./settling.js";
import { call, show } from "./store.js";
import { scoreOf } from "./verdict.js";
import { language } from "./words.js";

/**
 * With neither a reply nor a failure, it is still under way.
 * @template T
 * @typedef {{ reply?: T, failure?: Refusal, retry: () => void }} Asked
 */

const MOST_KEPT = 60;

/** @type {WeakMap<App, Map<string, Asked<any>>>} */
const kept = new WeakMap();

/**
 * What the core says to a request. The first time, the request is sent, and the page is drawn again on the reply.
 * @param {App} app @param {string} route @param {Record<string, unknown>} body @returns {Asked<any>}
 */
export function asked(app, route, body) {
  const replies = kept.get(app) ?? new Map();
  kept.set(app, replies);
  const key = JSON.stringify([route, body, language(app)]);
  const known = replies.get(key);
  const retry = () => {
    replies.delete(key);
    show(app, {});
  };
  /** @type {Asked<any>} */
  const entry = known ?? { retry };
  replies.delete(key); // so that the one that is dropped is the one least recently wanted
  replies.set(key, entry);
  if (replies.size > MOST_KEPT) replies.delete(replies.keys().next().value);
  if (!known) send(app, route, body, entry);
  return entry;
}

/** @param {App} app @param {string} route @param {Record<string, unknown>} body @param {Asked<any>} entry */
async function send(app, route, body, entry) {
  try {
    entry.reply = await call(app, route, body);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    entry.failure = error;
  }
  show(app, {});
}

/**
 * The rules to look in: the table's, unless another rule set is named.
 * @param {State} state @param {string | null} name @returns {RulesJson}
 */
export function rulesToLookIn(state, name) {
  const scored = state.draft && scoreOf(state.draft)?.rules;
  const table = rulesForHand(state) ?? scored ?? state.catalogue?.rules[0].name ?? "";
  return name === null || name === nameOf(table) ? table : (ownRules(state, name) ?? name);
}

/** @param {RulesJson} rules @returns {string} */
export const nameOf = (rules) => (typeof rules === "string" ? rules : rules.extends);

/**
 * The rules with their patterns, at the table's own values.
 * @param {App} app @param {RulesJson} rules @returns {Asked<{ description: RuleSet }>}
 */
export function described(app, rules) {
  const description = app.state.catalogue?.rules.find(({ name }) => name === rules);
  return description ? { reply: { description }, retry() {} } : asked(app, "POST rules/check", { rules });
}

/** @param {App} app @param {RulesJson} rules @param {string} pattern @returns {Asked<FoundExample>} */
export const exampleOf = (app, rules, pattern) => asked(app, "POST rules/example", { rules, pattern });

/**
 * A name without its case, width, spacing or choice of kana.
 * @param {string} name
 */
const letters = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))
    .replaceAll("honour", "honor")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {string} text @param {string} words */
export const holds = (text, words) => letters(text).includes(letters(words));

/**
 * The patterns that have these words as a name, then in a name, then in their description.
 * @param {Pattern[]} patterns @param {string} words
 */
export function search(patterns, words) {
  if (!letters(words)) return patterns;
  const exact = patterns.filter(({ names }) => names.some((name) => letters(name) === letters(words)));
  const named = patterns.filter(({ names }) => names.some((name) => holds(name, words)));
  return [...new Set([...exact, ...named, ...patterns.filter((each) => holds(each.description, words))])];
}

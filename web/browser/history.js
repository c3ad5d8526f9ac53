// Back closes what is open before it leaves the page.

/** @import { App } from "../state/types.js" */

import { depth, goBack } from "../state/navigation.js";

/**
 * Keeps at least as many entries in the browser's history as Back has things to do.
 * Spare ones, left by what was closed with a tap, are passed over on the way out.
 * @param {App} app
 */
export function followHistory(app) {
  history.scrollRestoration = "manual"; // or Back would also jump to where an earlier screen was scrolled
  const entries = () => history.state?.depth ?? 0;
  let known = entries();
  const fill = () => {
    while (entries() < depth(app.state)) history.pushState({ depth: entries() + 1 }, "");
    known = entries();
  };
  app.listeners.push(() => queueMicrotask(fill));
  fill();
  addEventListener("popstate", () => {
    const isBack = entries() < known && !location.hash;
    known = entries();
    if (isBack && !goBack(app)) history.go(-entries() - 1);
  });
}

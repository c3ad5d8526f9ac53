// Joins the state to a browser and to a back end, and draws it.

/** @import { Backend } from "./backend.js" */
/** @import { App, Banner, Strings } from "./state/types.js" */
/** @import { ComponentType } from "./vendor/preact.js" */

import { followHistory } from "./browser/history.js";
import { uncoverQuestion } from "./browser/notices.js";
import { gameStore, localStore, photoStore } from "./browser/storage.js";
import { holdTappedStill, ignoreDoubleTaps } from "./browser/taps.js";
import { stayAwake } from "./browser/wake.js";
import { createApp } from "./state/app.js";
import { connect, loadTab, offerKey } from "./state/connection.js";
import { loadPhoto } from "./state/draft.js";
import { lookAt } from "./state/history.js";
import { currentTab } from "./state/navigation.js";
import { isPlaying } from "./state/settling.js";
import { followOtherTab } from "./state/sheet.js";
import { show } from "./state/store.js";
import { language } from "./state/words.js";
import { render } from "./vendor/preact.js";
import { say, systemTheme, theme, use } from "./views/current.js";
import { html } from "./views/parts.js";
import { Shell } from "./views/shell.js";

/**
 * Takes a key or a game out of the address, which the table may see. Says whether it was a key.
 * @param {App} app
 */
function takeLink(app) {
  const [link, sort, content] = location.hash.match(/^#(key|game)=(.*)/s) ?? [];
  if (!link) return false;
  history.replaceState(history.state, "", location.pathname + location.search);
  if (sort === "key") offerKey(app, link);
  else lookAt(app, { link: content });
  return sort === "key";
}

/**
 * Draws once for all the changes that one event makes.
 * @param {App} app
 */
function keepDrawn(app) {
  let isDue = false;
  const draw = () => {
    isDue = false;
    document.documentElement.lang = language(app);
    document.documentElement.dataset.theme = theme();
    render(html`<${Shell} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
    requestAnimationFrame(uncoverQuestion);
  };
  app.listeners.push(() => {
    if (!isDue) queueMicrotask(draw);
    isDue = true;
  });
  systemTheme.addEventListener("change", draw);
  draw();
}

/**
 * @param {object} parts
 * @param {Backend} parts.backend
 * @param {Strings} [parts.strings] By language, added to the page's own.
 * @param {ComponentType<any>} [parts.Viewfinder] Takes the place of the phone's camera app.
 * @param {ComponentType<any>} [parts.About] Goes at the foot of the first screen.
 */
export function start({ backend, strings, Viewfinder, About }) {
  const app = createApp({
    backend,
    strings,
    storage: localStore,
    photos: photoStore,
    games: gameStore,
    languages: navigator.languages,
  });
  use(app, Viewfinder, About);
  keepDrawn(app);
  followHistory(app);
  ignoreDoubleTaps();
  holdTappedStill();
  app.listeners.push(() => stayAwake("table", isPlaying(app.state) || app.state.teaching !== null));
  if (!takeLink(app)) connect(app);

  const follow = async () => {
    const [spoken, { key }] = [language(app), app.state.preferences];
    await followOtherTab(app);
    const isSame = language(app) === spoken && app.state.preferences.key === key;
    await (isSame ? loadPhoto(app) : connect(app));
    if (currentTab(app.state) === "history") await loadTab(app);
  };
  addEventListener("storage", follow);
  document.addEventListener("visibilitychange", follow); // a frozen tab misses events
  addEventListener("hashchange", () => takeLink(app));
  addEventListener("online", () => connect(app));

  return {
    say,
    language: () => language(app),
    saved: () => app.queues.photos,
    /**
     * Shows a strip under the header, or with null removes it.
     * @param {string} id @param {Banner | null} banner
     */
    banner(id, banner) {
      const { [id]: _, ...others } = app.state.banners;
      show(app, { banners: banner ? { ...app.state.banners, [id]: banner } : others });
    },
  };
}

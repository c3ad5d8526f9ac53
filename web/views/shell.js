// The header, the tabs and whatever is on show between them.

/** @import { Banner as BannerState } from "../state/types.js" */

import { chooseLanguage, loadTab, offerKey } from "../state/connection.js";
import { currentTab, goTo, TABS } from "../state/navigation.js";
import { isUnasked } from "../state/rules.js";
import { prefer } from "../state/store.js";
import { language, LANGUAGES } from "../state/words.js";
import { Component } from "../vendor/preact.js";
import { ActionBar } from "./action-bar.js";
import { About, app, say, systemTheme, theme } from "./current.js";
import { Confirm, Failure, Notice, NotLoaded } from "./dialog.js";
import { EarlierHands } from "./earlier.js";
import { AddTiles, EditTile } from "./editor.js";
import { EntryForm, EntryKinds, Preview, RowDetails } from "./entries.js";
import { ExportGames, exportSheet } from "./game-files.js";
import { History, PastGame } from "./history.js";
import { PlayerNames } from "./new-game.js";
import { Button, Card, html, Icon, IconButton, inputOf, submitted } from "./parts.js";
import { Reference } from "./reference.js";
import { Region } from "./region.js";
import { Remembered } from "./remember.js";
import { Result, Unscored } from "./result.js";
import { Rules } from "./rules.js";
import { ShareGame, ShareHand } from "./share.js";
import { Sheet } from "./sheet.js";
import { Camera, Reading, Start } from "./start.js";
import { Teach, TEACHING_DIALOGS } from "./teach.js";
import { TileArt } from "./tile-art.js";
import { withRedFives } from "./tiles.js";

/** @type {Record<string, string>} */
const TAB_ICONS = { hand: "tile", sheet: "sheet", history: "clock", rules: "rules", teach: "teach" };
/** @type {Record<string, unknown>} */
const DIALOGS = {
  add: AddTiles,
  edit: EditTile,
  region: Region,
  reference: Reference,
  share: ShareHand,
  shareGame: ShareGame,
  exportGames: ExportGames,
  earlier: EarlierHands,
  camera: Camera,
  entry: EntryForm,
  kinds: EntryKinds,
  row: RowDetails,
  preview: Preview,
  names: PlayerNames,
  ...TEACHING_DIALOGS,
  confirm: Confirm,
};
/** Drawn before the back end has named any tile. */
const FIRST_TILES = ["1s", "5p", "7z", "6z", "9m"];

function KeyForm() {
  return html`<${Card} title=${say("keyTitle")}>
    <form class="stack" onSubmit=${submitted((fields) => offerKey(app, String(fields.get("key"))))}>
      <p class="quiet">${say("keyHelp")}</p>
      <label class="field">
        ${say("key")}<input name="key" required autocomplete="off" autocapitalize="off" spellcheck=${false} />
      </label>
      <${Button} type="submit" look="primary">${say("connect")}<//>
    </form>
  <//>`;
}

const Unloaded = () => !app.state.failures.catalogue && html`<${NotLoaded} />`;

function screen() {
  const { needsKey, catalogue, reading, draft } = app.state;
  const tab = currentTab(app.state);
  if (needsKey) return KeyForm;
  if (tab === "hand" && reading) return Reading;
  if (tab === "hand" && !draft) return Start;
  if (!catalogue) return Unloaded;
  if (tab === "hand" && isUnasked(app.state)) return Unscored;
  return { sheet: Sheet, history: History, game: PastGame, rules: Rules, teach: Teach }[tab] ?? Result;
}

/** Flipping back to the system's look follows the system again. */
function flipTheme() {
  const flipped = theme() === "dark" ? "light" : "dark";
  prefer(app, { theme: systemTheme.matches === (flipped === "dark") ? null : flipped });
}

function Header() {
  const speak = (/** @type {Event} */ event) => chooseLanguage(app, inputOf(event).value);
  return html`<header class="top">
    <img src=${new URL("../icon.svg", import.meta.url).href} alt="" width="28" height="28" />
    <h1>tilesight</h1>
    <select aria-label=${say("language")} value=${language(app)} onChange=${speak}>
      ${Object.entries(LANGUAGES).map(([tag, name]) => html`<option value=${tag} lang=${tag}>${name}</option>`)}
    </select>
    <${IconButton} icon="theme" label=${say("theme")} onClick=${flipTheme} />
  </header>`;
}

/** @param {BannerState} props */
const Banner = ({ text, values, progress, tone = "info", action }) =>
  html`<div class="banner ${tone}" role=${tone === "error" ? "alert" : "status"}>
    <p>${say(text, values)}</p>
    ${action && html`<${Button} look="small" onClick=${action.run}>${say(action.text)}<//>`}
    ${progress !== undefined && html`<progress value=${progress} aria-label=${say(text, values)} />`}
  </div>`;

function Banners() {
  const { banners, isStoreFull, sheet } = app.state;
  const rescue = sheet && { text: "export", run: exportSheet };
  return [
    ...Object.entries(banners).map(([id, banner]) => html`<${Banner} key=${id} ...${banner} />`),
    isStoreFull && html`<${Banner} text="notSaved" tone="error" action=${rescue} />`,
  ];
}

/** @param {{ tab: string }} props */
function Tab({ tab }) {
  const open = () => {
    goTo(app, tab);
    loadTab(app);
  };
  return html`<button
    type="button"
    aria-current=${currentTab(app.state).replace("game", "history") === tab ? "page" : null}
    onClick=${open}
  >
    <${Icon} name=${TAB_ICONS[tab]} />${say(`tab_${tab}`)}
  </button>`;
}

/**
 * Each new screen starts at its top.
 * @extends {Component<{ children: any }>}
 */
class Main extends Component {
  componentDidMount() {
    scrollTo(0, 0);
  }

  render() {
    return html`<main>${this.props.children}</main>`;
  }
}

export function Shell() {
  const { catalogue, failures, dialog, needsKey, draft, teaching, sheet, view } = app.state;
  const Screen = screen();
  const Dialog = dialog && !needsKey && (catalogue || dialog.kind === "camera") && DIALOGS[dialog.kind];
  const place = [
    Screen.name,
    Screen === Result && draft?.id,
    Screen === Teach && teaching?.step,
    Screen === Sheet && [!sheet, view?.standing.finished],
  ].join();
  return html`<${TileArt} tiles=${catalogue ? withRedFives(Object.keys(catalogue.names)) : FIRST_TILES} />
    <${Header} />
    <${Banners} />
    <${Main} key=${place}>
      ${
        failures.catalogue &&
        !needsKey &&
        !app.state.reading &&
        html`<${Failure} failure=${failures.catalogue} />`
      }
      <${Screen} />
      ${Screen === Start && About && html`<${About} />`}
    <//>
    <footer class="bottom">
      ${!Dialog && html`<${Remembered} /><${Notice} />`} ${Screen === Result && html`<${ActionBar} />`}
      <nav>${TABS.map((tab) => html`<${Tab} tab=${tab} />`)}</nav>
    </footer>
    ${Dialog && html`<${Dialog} key=${dialog.kind} ...${dialog} />`}`;
}

// Changing one tile, and adding tiles.

/** @import { Hand, Item } from "../state/types.js" */

import * as drafts from "../state/draft.js";
import * as hands from "../state/hand.js";
import { closeDialog, openDialog } from "../state/navigation.js";
import { rulesInPlay } from "../state/settling.js";
import { shownHand } from "../state/verdict.js";
import { Component } from "../vendor/preact.js";
import { summary } from "./action-bar.js";
import { app, say, tileName } from "./current.js";
import { Dialog } from "./dialog.js";
import { Alternatives } from "./marked-photo.js";
import { Button, Chip, Group, html, submitted } from "./parts.js";
import { NotATile } from "./remember.js";
import { isPiece } from "./tile-art.js";
import { kindsIn, Palette, Tiles } from "./tiles.js";

const GAMES = ["mahjong", "xiangqi"];
/**
 * What one tap on the palette adds, besides a single tile.
 * @type {Record<string, (tile: string) => string[]>}
 */
const SETS = {
  chow: hands.chowOf,
  pung: (tile) => hands.alike(tile, 3),
  pair: (tile) => hands.alike(tile, 2),
};

/**
 * With no rules chosen, the palette is that of the game's first rule set.
 * @param {Hand} hand @param {string} [game]
 */
function paletteRules(hand, game = GAMES[0]) {
  const held = hand.items.length ? GAMES[Number(hand.items.some(({ tile }) => isPiece(tile)))] : game;
  return rulesInPlay(app.state) ?? app.state.catalogue?.rules.find((rules) => rules.game === held);
}

/** @param {(hand: Hand) => Hand} change */
function regroup(change) {
  if (app.state.dialog?.kind === "edit") closeDialog(app);
  drafts.regroup(app, change);
}

/** @param {{ items: Item[] }} props */
const LayDown = ({ items }) =>
  html`<${Chip} look="of-tiles" onClick=${() => regroup((hand) => hands.laidDown(hand, items))}>
      <${Tiles} tiles=${items.map(hands.drawnAs)} />
    <//>
    ${
      items.length === 4 &&
      html`<${Chip} onClick=${() => regroup((hand) => hands.laidDown(hand, items, true))}
        >${say("concealedKong")}<//
      >`
    }`;

/** @param {{ hand: Hand, it: Item }} props */
function Grouping({ hand, it }) {
  const { meld } = it;
  const kongs = hands.possibleKongs(hand).filter((items) => items.some(({ id }) => id === it.id));
  const sets = [...kongs, ...(meld || it.winning ? [] : hands.setsWith(hand, it))];
  const own = hand.items.filter((other) => meld && other.meld?.id === meld.id);
  return html`${
    meld &&
    html`<div class="chips">
      <${Chip} onClick=${() => regroup((now) => hands.unclaimed(now, meld))}>${say("unclaim")}<//>
      ${
        own.length === 4 &&
        html`<${Chip}
          isOn=${meld.concealed}
          onClick=${() => regroup((now) => hands.laidDown(now, own, !meld.concealed))}
          >${say("concealedKong")}<//
        >`
      }
    </div>`
  }
  ${
    sets.length > 0 &&
    html`<${Group} label=${say("claimIn")}>${sets.map((items) => html`<${LayDown} items=${items} />`)}<//>`
  }`;
}

/** @param {{ id: number }} props */
export function EditTile({ id }) {
  const hand = app.state.draft && shownHand(app.state.draft);
  const it = hand?.items.find((other) => other.id === id);
  if (!hand || !it) return null;
  const closing = (/** @type {(tile: string) => unknown} */ action) => (/** @type {string} */ tile) => {
    closeDialog(app);
    action(tile);
  };
  const markWinning = () => regroup((now) => hands.withWinning(now, it.winning ? null : id));
  return html`<${Dialog} title=${tileName(hands.drawnAs(it))}>
    ${it.face !== null && html`<${Alternatives} face=${it.face} />`}
    <${Grouping} hand=${hand} it=${it} />
    <div class="pair wrapping">
      ${
        hands.canWin(it) &&
        html`<${Button} icon="star" aria-pressed=${it.winning} onClick=${markWinning}
          >${say("group_winning")}<//
        >`
      }
      <${Button} icon="bin" onClick=${closing(() => drafts.removeTile(app, it))}>${say("remove")}<//>
      <${NotATile} it=${it} />
    </div>
    <fieldset class="group">
      <legend>${say("changeTo")}</legend>
      <${Palette}
        kinds=${kindsIn(paletteRules(hand))}
        chosen=${[hands.drawnAs(it)]}
        onPick=${closing((tile) => drafts.renameTile(app, it, tile))}
      />
    </fieldset>
  <//>`;
}

/** @extends {Component<{ kinds: string[] }, { shape: string }>} */
class TilesToAdd extends Component {
  state = { shape: "tile" };

  render() {
    const { shape } = this.state;
    const chip = (/** @type {string} */ name) =>
      html`<${Chip} isOn=${name === shape} onClick=${() => this.setState({ shape: name })}
        >${say(`shape_${name}`)}<//
      >`;
    const add = (/** @type {string} */ tile) =>
      shape in SETS ? drafts.addTiles(app, SETS[shape](tile)) : drafts.addTile(app, tile);
    return html`<${Group} label=${say(shape === "chow" ? "tapAddsChow" : "tapAdds")} look="even">
        ${["tile", ...Object.keys(SETS)].map(chip)}
      <//>
      <${Palette} kinds=${this.props.kinds} repeats onPick=${add} />`;
  }
}

/** @param {{ game?: string }} props */
export function AddTiles({ game }) {
  const { draft } = app.state;
  if (!draft) return null;
  const hand = shownHand(draft);
  const rules = paletteRules(hand, game);
  const count = hand.items.length;
  const gameChip = (/** @type {string} */ name) =>
    html`<${Chip}
      isOn=${rules?.game === name}
      disabled=${count > 0}
      onClick=${() => openDialog(app, { kind: "add", game: name })}
    >
      ${say(`game_${name}`)}
    <//>`;
  const type = submitted((fields) => drafts.typeHand(app, String(fields.get("hand"))));
  return html`<${Dialog} title=${say("addTiles")}>
    <details>
      <summary>${say("typeInstead")}</summary>
      <form class="inline" onSubmit=${type}>
        <input
          name="hand"
          required
          aria-label=${say("typeInstead")}
          placeholder="[777z] 567m 123345p 2m +2m"
          maxlength="400"
          autocapitalize="off"
          autocomplete="off"
          spellcheck=${false}
        />
        <${Button} type="submit">${say("score")}<//>
      </form>
    </details>
    <div class="felt tray">
      <${Tiles} tiles=${hand.items.map(hands.drawnAs)} />
      <p role="status">
        ${count ? `${say("tileCount", { n: count })} · ${summary(draft)}` : say("tapToAdd")}
      </p>
    </div>
    ${!rulesInPlay(app.state) && html`<div class="chips even">${GAMES.map(gameChip)}</div>`}
    <${TilesToAdd} kinds=${kindsIn(rules)} />
    <div class="pair">
      <${Button} icon="undo" disabled=${!draft.past.length} onClick=${() => drafts.undoEdit(app)}
        >${say("undo")}<//
      >
      <${Button} look="primary" onClick=${() => closeDialog(app)}>${say("done")}<//>
    </div>
  <//>`;
}

/**
 * A fourth tile beside a pung.
 * @param {{ hand: Hand }} props
 */
export const KongOffers = ({ hand }) =>
  hands
    .possibleKongs(hand)
    .map((items) => html`<${Group} label=${say("makeKong")}><${LayDown} items=${items} /><//>`);

// Starting a score sheet, and naming its players.

import { readText } from "../browser/files.js";
import { SEATS } from "../state/paying.js";
import { houseOf, ruleSet } from "../state/rules.js";
import {
  bringBackGame,
  importFile,
  MAX_NAME_LENGTH,
  planGame,
  rename,
  rulesOfNewGame,
  startGame,
} from "../state/sheet.js";
import { app, say } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, Card, html, inputOf, OpenFile, submitted } from "./parts.js";
import { Tile } from "./tiles.js";

/** @param {{ seat: string }} props */
export const WindTile = ({ seat }) => html`<${Tile} tile="${SEATS.indexOf(seat) + 1}z" />`;

/** @param {import("./parts.js").Props & { seat: string, player: number }} props */
const NameField = ({ seat, player, ...rest }) =>
  html`<label class="name-field">
    <${WindTile} seat=${seat} />
    <input
      name="name"
      maxlength=${MAX_NAME_LENGTH}
      aria-label=${say("nameAt", { seat: say(`seat_${seat}`) })}
      placeholder=${say("player", { n: player + 1 })}
      autocomplete="off"
      ...${rest}
    />
  </label>`;

export const OtherGames = () =>
  html`<div class="pair">
    <${OpenFile} onFile=${(/** @type {File} */ file) => importFile(app, file, readText)}>${say("import")}<//>
    ${
      app.state.previousSheet &&
      html`<${Button} icon="clock" look="plain" onClick=${() => bringBackGame(app)}
        >${say("previousGame")}<//
      >`
    }
  </div>`;

export function NewGame() {
  const { newGame, catalogue, isSaving } = app.state;
  const chosen = rulesOfNewGame(app.state) ?? "";
  const house = houseOf(app.state, chosen);
  const players = Number(house.table?.players ?? ruleSet(app.state, chosen)?.players ?? SEATS.length);
  const field = (/** @type {string} */ seat, /** @type {number} */ player) => {
    const type = (/** @type {Event} */ event) =>
      planGame(app, {
        names: SEATS.map((_, other) =>
          other === player ? inputOf(event).value : (app.state.newGame.names[other] ?? ""),
        ),
      });
    return html`<${NameField}
      seat=${seat}
      player=${player}
      value=${newGame.names[player] ?? ""}
      onInput=${type}
    />`;
  };
  return html`<${Card} title=${say("newSheet")}>
      <form class="stack" onSubmit=${submitted(() => startGame(app))}>
        <p class="quiet">${say("newSheetHelp")}</p>
        ${SEATS.slice(0, players).map(field)}
        <label class="field">
          ${say("tab_rules")}
          <select
            value=${chosen}
            onChange=${(/** @type {Event} */ event) => planGame(app, { rules: inputOf(event).value })}
          >
            ${catalogue?.rules.map(({ name, title }) => html`<option value=${name}>${title}</option>`)}
          </select>
        </label>
        <p class="quiet">${say(Object.keys(house).length ? "withHouse" : "houseHint")}</p>
        <${Button} type="submit" look="primary" disabled=${isSaving}>${say("startGame")}<//>
      </form>
    <//>
    <${OtherGames} />`;
}

export function Rename() {
  const { view } = app.state;
  const save = submitted((fields) =>
    rename(
      app,
      fields.getAll("name").map((name) => String(name).trim()),
    ),
  );
  return html`<${Dialog} title=${say("names")}>
    <form class="stack" onSubmit=${save}>
      ${view?.standing.seats.map(
        (seat, player) =>
          html`<${NameField} seat=${seat} player=${player} defaultValue=${view.sheet.names[player]} />`,
      )}
      <${Button} type="submit" look="primary">${say("done")}<//>
    </form>
  <//>`;
}

// Starting a score sheet, and naming its players.

import { MAX_NAME_LENGTH, MOST_PLAYERS, planGame, seatCount, startGame } from "../state/game.js";
import { SEATS } from "../state/paying.js";
import { join, rename } from "../state/sheet.js";
import { app, say } from "./current.js";
import { Dialog, Failure } from "./dialog.js";
import { ImportGames } from "./game-files.js";
import { Button, Card, html, inputOf, submitted } from "./parts.js";
import { SeatTile } from "./players.js";
import { TableRules } from "./table-rules.js";

/** @param {import("./parts.js").Props & { seat: string | null, player: number }} props */
const NameField = ({ seat, player, ...rest }) =>
  html`<label class="name-field">
    <${SeatTile} seat=${seat} />
    <input
      name="name"
      maxlength=${MAX_NAME_LENGTH}
      aria-label=${seat ? say("nameAt", { seat: say(`seat_${seat}`) }) : say("nameSittingOut")}
      placeholder=${seat ? say("player", { n: player + 1 }) : say("sitsOut")}
      autocomplete="off"
      ...${rest}
    />
  </label>`;

export function NewGame() {
  const { newGame, table, failures, isSaving } = app.state;
  const seats = SEATS.slice(0, seatCount(app.state));
  const names = Array.from(
    { length: Math.max(seats.length, newGame.names.length) },
    (_, at) => newGame.names[at] ?? "",
  );
  const field = (/** @type {string} */ name, /** @type {number} */ player) =>
    html`<${NameField}
      seat=${seats[player] ?? null}
      player=${player}
      value=${name}
      onInput=${(/** @type {Event} */ event) => planGame(app, names.with(player, inputOf(event).value))}
    />`;
  return html`${failures.table && html`<${Failure} failure=${failures.table} />`}
    <form class="stack" onSubmit=${submitted(() => startGame(app))}>
      <${Card} title=${say("newSheet")}><${TableRules} isForGame /><//>
      <${Card} title=${say("players")}>
        ${names.map(field)}
        ${
          names.length < MOST_PLAYERS &&
          html`<${Button} icon="plus" look="plain" onClick=${() => planGame(app, [...names, ""])}
            >${say("addSittingOut")}<//
          >`
        }
      <//>
      <${Button} type="submit" look="primary floating" disabled=${isSaving || !table}>${say("startGame")}<//>
    </form>
    <${ImportGames} />`;
}

export function PlayerNames() {
  const { view } = app.state;
  if (!view) return null;
  const namesIn = (/** @type {FormData} */ fields) =>
    fields.getAll("name").map((name) => String(name).trim());
  return html`<${Dialog} title=${say("players")}>
    <form class="stack" onSubmit=${submitted((fields) => rename(app, namesIn(fields)))}>
      ${view.standing.seats.map(
        (seat, player) =>
          html`<${NameField} seat=${seat} player=${player} defaultValue=${view.sheet.names[player]} />`,
      )}
      <${Button} type="submit" look="primary">${say("done")}<//>
    </form>
    ${
      view.names.length < MOST_PLAYERS &&
      html`<form class="stack" onSubmit=${submitted((fields) => join(app, namesIn(fields)[0]))}>
        <p class="quiet">${say("joinHelp")}</p>
        <div class="inline">
          <input
            name="name"
            required
            maxlength=${MAX_NAME_LENGTH}
            aria-label=${say("newcomer")}
            autocomplete="off"
          />
          <${Button} type="submit">${say("join")}<//>
        </div>
      </form>`
    }
  <//>`;
}

// Past games: the totals of an evening or of all time, the list, and one game's results.

/** @import { State, Summary } from "../state/types.js" */

import { switchGame } from "../state/game.js";
import { keepLinked } from "../state/backup.js";
import { ALL_TIME, allGames, deleteGame, loadTotals, lookAt, periodOf } from "../state/history.js";
import { openDialog } from "../state/navigation.js";
import { ruleSet } from "../state/rules.js";
import { app, dayOf, say, signed, timeOf } from "./current.js";
import { Failure, NotLoaded } from "./dialog.js";
import { ImportGames } from "./game-files.js";
import { Button, Card, html, Icon, inputOf } from "./parts.js";
import { Places, Records, Results, Transfers } from "./results.js";
import { Lines } from "./sheet.js";

/** @param {{ evenings: string[] }} props */
function Totals({ evenings }) {
  const period = periodOf(app.state);
  const table = (/** @type {NonNullable<State["periodTotals"]>[0]} */ each) =>
    html`<h3>${`${each.title} · ${say("count_games", { n: each.games })}`}</h3>
      <${Records} players=${each.players} counts=${["games", "firsts", "wins", "self_draws", "deal_ins"]} />
      ${period !== ALL_TIME && html`<${Transfers} ...${each} />`}`;
  return html`<${Card} look="totals">
    <select
      aria-label=${say("totalsOf")}
      value=${period}
      onChange=${(/** @type {Event} */ event) => loadTotals(app, inputOf(event).value)}
    >
      <option value=${ALL_TIME}>${say("allTime")}</option>
      ${evenings.map((evening) => html`<option value=${evening}>${dayOf(evening)}</option>`)}
    </select>
    ${app.state.periodTotals?.map(table)}
  <//>`;
}

/** @param {Summary} summary */
function gameLine({ id, started, rules, finished, hands, players }) {
  const about = [
    started && timeOf(started),
    ruleSet(app.state, rules)?.title,
    say("count_hands", { n: hands }),
    !finished && say(id === app.state.view?.summary.id ? "onTheTable" : "unfinished"),
  ];
  const results = players.map(
    ({ name, result }, at) => `${name || say("player", { n: at + 1 })}\u00a0${signed(result)}`,
  );
  return html`<li key=${id}>
    <button type="button" class="what" onClick=${() => lookAt(app, { id })}>
      <span>${results.join(say("comma"))}<small>${about.filter(Boolean).join(" · ")}</small></span>
      <${Icon} name="more" />
    </button>
  </li>`;
}

export function History() {
  const { games: stored, failures } = app.state;
  if (!stored) return html`<${NotLoaded} />`;
  const games = allGames(app.state);
  const evenings = [...new Set(games.map(({ evening }) => evening))];
  const list = (/** @type {string | null} */ evening) =>
    html`<${Card} key=${evening} look="evening" title=${evening ? dayOf(evening) : say("undated")}>
      <ul class="games">
        ${games.filter((game) => game.evening === evening).map(gameLine)}
      </ul>
    <//>`;
  const exportAll = () => openDialog(app, { kind: "exportGames", view: null });
  return html`${failures.games && html`<${Failure} failure=${failures.games} />`}
    ${games.length ? html`<${Totals} evenings=${evenings.filter(Boolean)} />` : html`<p class="loading">${say("noGames")}</p>`}
    <div class="pair">
      ${games.length > 0 && html`<${Button} icon="save" look="plain" onClick=${exportAll}>${say("exportAll")}<//>`}
      <${ImportGames} />
    </div>
    ${evenings.map(list)}`;
}

/** A game of the history, or of a link. */
export function PastGame() {
  const { lookedAt, lookedAtView: view, failures } = app.state;
  if (!lookedAt) return html`<p class="loading">${say("error_game_gone")}</p>`;
  if (!view) return html`<${NotLoaded} failure=${failures.lookedAt} />`;
  return html`<${Places} view=${view} />
    ${"link" in lookedAt && html`<${Button} look="primary" onClick=${() => keepLinked(app, view)}>${say("keepGame")}<//>`}
    <${Results} view=${view} />
    ${
      "id" in lookedAt &&
      html`<${Button} icon="sheet" onClick=${() => switchGame(app, view)}>${say("openOnSheet")}<//>
        <div class="pair">
          <${Button} icon="save" look="plain" onClick=${() => openDialog(app, { kind: "exportGames", view })}
            >${say("export")}<//
          >
          <${Button} icon="bin" look="plain" onClick=${() => deleteGame(app, view)}>${say("deleteGame")}<//>
        </div>`
    }
    <${Lines} view=${view} />`;
}

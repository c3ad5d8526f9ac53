// Why a complete hand scores what it does: each pattern's meaning and tiles, what was absorbed, and near misses.

/** @import { EarnedPattern as Earned, Result } from "../state/types.js" */

import { explanationOf } from "../state/advice.js";
import { app, say } from "./current.js";
import { Failure } from "./dialog.js";
import { Button, Card, html } from "./parts.js";
import { earnedTiles, openReference, PatternName } from "./reference.js";
import { Tiles } from "./tiles.js";

/**
 * A line of the score, which opens to show what the pattern means.
 * @param {{ pattern: Earned }} props
 */
export const EarnedPattern = ({ pattern }) =>
  html`<details class="pattern" key=${pattern.id}>
    <summary>
      <span><${PatternName} pattern=${pattern} />${pattern.count > 1 && ` ×${pattern.count}`}</span>
    </summary>
    <p>${pattern.description}</p>
    ${pattern.tiles.length > 0 && html`<div class="earned-by"><${Tiles} tiles=${earnedTiles(pattern)} /></div>`}
    <${Button} look="plain" onClick=${() => openReference(pattern.id)}>${say("seeExample")}<//>
  </details>`;

/** @param {{ result: Result }} props */
export const Absorbed = ({ result: { absorbed } }) =>
  absorbed.length > 0 &&
  html`<ul class="absorbed" aria-label=${say("notCounted")}>
    ${absorbed.map(({ message }) => html`<li>${message}</li>`)}
  </ul>`;

export function NearMisses() {
  const { reply, failure, retry } = explanationOf(app) ?? {};
  if (failure) return html`<${Failure} failure=${failure} retry=${retry} />`;
  if (!reply?.near_misses.length) return null;
  const line = (/** @type {typeof reply.near_misses[0]} */ { message, patterns }) =>
    html`<li>
      ${patterns.length ? html`<button type="button" onClick=${() => openReference(patterns[0])}>${message}</button>` : html`<p>${message}</p>`}
    </li>`;
  return html`<${Card} title=${say("nearMisses")}
    ><ul class="near-misses">
      ${reply.near_misses.map(line)}
    </ul><//
  >`;
}

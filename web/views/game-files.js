// Exporting and importing games.

/** @import { SheetView } from "../state/types.js" */

import { readText, today } from "../browser/files.js";
import { exportGames, importFile } from "../state/backup.js";
import { closeDialog } from "../state/navigation.js";
import { app, say } from "./current.js";
import { Dialog } from "./dialog.js";
import { Button, html, OpenFile } from "./parts.js";
import { saveFile } from "./saving.js";

/** @param {string} text @param {string} type @param {string} ending */
const save = (text, type, ending) =>
  saveFile(new Blob([text], { type }), `tilesight-${today()}.${ending}`, () => closeDialog(app));

/** Saves the game on the table. It needs nothing of the core, which may be out of reach. */
export const exportSheet = () => app.state.sheet && save(app.state.sheet, "application/json", "json");

export const ImportGames = () =>
  html`<${OpenFile} onFile=${(/** @type {File} */ file) => importFile(app, file, readText)}
    >${say("import")}<//
  >`;

/** @param {{ view: SheetView | null }} props With no game, it exports all. */
export function ExportGames({ view }) {
  const as = (/** @type {"backup" | "csv"} */ format) => async () => {
    if (view && format === "backup") return save(JSON.stringify(view.sheet), "application/json", "json");
    const file = await exportGames(app, format, view ? [view.sheet] : undefined);
    return file && save(file.text, file.media_type, format === "csv" ? "csv" : "games.json");
  };
  return html`<${Dialog} title=${say(view ? "export" : "exportAll")}>
    <${Button} icon="save" look="primary" onClick=${as("backup")}>${say("asBackup")}<//>
    <${Button} icon="sheet" onClick=${as("csv")}>${say("asCsv")}<//>
    <p class="quiet">${say("exportHelp")}</p>
  <//>`;
}

// The one way that the page hands a file to the player.

import { save } from "../browser/files.js";
import { show } from "../state/store.js";
import { app, say } from "./current.js";

/**
 * Downloads a file or, in an installed iPhone app, offers it on the share sheet. If the file took so long
 * to make that the sheet is refused, a notice asks for one more tap.
 * @param {Blob} content
 * @param {string} name
 * @param {() => unknown} [onSaved] Not called if the player closes the share sheet.
 */
export async function saveFile(content, name, onSaved) {
  const outcome = await save(new File([content], name, { type: content.type }));
  if (outcome === "done") onSaved?.();
  if (outcome !== "refused") return;
  const action = { label: say("saveNow"), run: () => saveFile(content, name, onSaved) };
  show(app, { notice: { message: say("notSavedYet", { name }), action } });
}

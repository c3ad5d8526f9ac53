// Reloading the page into another release, with the photo that is waiting to be read.

import { photoStore } from "../browser/storage.js";
import { readPhoto } from "../state/reading.js";
import { app } from "../views/current.js";
import { SITE_ROOT } from "./downloads.js";

const WAITING = "waiting"; // among the ids of the page's photos

export async function reload() {
  const { reading } = app.state;
  if (reading && !reading.region) await photoStore.put(WAITING, reading.file).catch(() => {});
  await app.queues.photos;
  location.reload();
}

export async function readWaitingPhoto() {
  const photo = await photoStore.get(WAITING).catch(() => null);
  if (!photo) return;
  await photoStore.delete(WAITING);
  await readPhoto(app, photo);
}

/** Whether the host now has another release, so that the missing files of this one will never come. */
export async function isReplacedOnHost() {
  const page = await fetch(SITE_ROOT, { cache: "no-store" }).then(
    (response) => response.text(),
    () => "",
  );
  const [folder] = page.match(/\bapp-\w+\//) ?? [];
  return folder !== undefined && !import.meta.url.includes(folder);
}

// The page with the core on the device, and the banners about its use offline.

import { start } from "../start.js";
import { deviceBackend } from "./backend.js";
import { checkFor } from "./check/view.js";
import { Core } from "./core.js";
import { Loading } from "./loading.js";
import { onReplaced, storeOffline } from "./offline.js";
import { readWaitingPhoto, reload } from "./reloading.js";
import { STRINGS } from "./strings.js";
import { viewfinderFor } from "./viewfinder/view.js";

const GOOD_NEWS_MS = 8000;

const core = new Core({ keep: true });
const loading = new Loading(core, (banner) => page.banner("load", banner), keepOffline);
const page = start({
  backend: deviceBackend(core, (part) => loading.ready(part)),
  strings: STRINGS,
  // Only HTTPS and localhost have a live camera. Elsewhere the page opens the phone's camera app.
  Viewfinder: navigator.mediaDevices ? viewfinderFor(core) : undefined,
  About: checkFor(core),
});

/** @type {any} The event with which Chromium offers to add the app to the home screen. */
let installOffer;

/** @type {(text: string, run: () => void) => void} */
const showNotStored = (text, run) =>
  page.banner("offline", { text, tone: "error", action: { text: "deviceTryAgain", run } });

async function keepOffline() {
  if (!navigator.serviceWorker) return;
  if (core.downloads.isStoreFull) return showNotStored("deviceStoreFull", reload);
  page.banner("offline", null);
  try {
    const isNew = await storeOffline((run) =>
      page.banner("update", { text: "deviceUpdate", action: { text: "deviceReload", run } }),
    );
    if (!isNew) return;
    const action = installOffer && { text: "deviceInstall", run: () => installOffer.prompt() };
    page.banner("offline", { text: "deviceOffline", action });
    setTimeout(() => page.banner("offline", null), GOOD_NEWS_MS);
  } catch {
    if (navigator.serviceWorker.controller) return; // it is stored, and only the look for an update failed
    showNotStored("deviceNotStored", keepOffline);
  }
}

addEventListener("beforeinstallprompt", (event) => (installOffer = event));
if (navigator.serviceWorker) onReplaced(reload);
loading.start();
readWaitingPhoto();

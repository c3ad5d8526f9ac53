// tilesight.js: the REST routes as methods, and two custom elements, for other people's pages.

import { Failure, inLanguage } from "../failure.js";
import { ROUTES } from "../release.js";
import { coreForOpen } from "./cores.js";
import { TilesElement } from "./tiles.js";
import { ViewfinderElement } from "./viewfinder.js";

const ELEMENTS = { "tilesight-tiles": TilesElement, "tilesight-viewfinder": ViewfinderElement };
for (const [name, element] of Object.entries(ELEMENTS)) {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}

export { Failure };

/**
 * Resolves once typed hands can be scored. Methods that read photos wait for the rest by themselves.
 * @param {{ language?: string, onProgress?: (share: number) => void }} [options]
 */
export async function open({ language = "en", onProgress } = {}) {
  const core = coreForOpen();
  core.downloads.onProgress = onProgress;

  /** @type {(error: Failure) => never} */
  const refuse = (error) => {
    throw inLanguage(error, language);
  };

  const methods = Object.entries(ROUTES).map(([name, { path, mostFiles, jsName }]) => {
    /** @param {any[]} values The name in the path and the files, where the route takes them; then the rest. */
    const method = async (...values) => {
      const named = path.includes("{name}") ? { name: values.shift() } : null;
      const files = mostFiles ? [values.shift()].flat() : [];
      if (!files.every((file) => file instanceof Blob))
        throw new TypeError(`${jsName} takes a Blob or File.`);
      const body = values[0] ?? {};
      return core.call(name, named ? { ...body, ...named } : body, files, language).catch(refuse);
    };
    return [jsName, method];
  });

  const ready = async () => void (await core.ready("vision").catch(refuse));
  ready().catch(() => {}); // the first call that needs it tries again
  await core.ready("scoring").catch((error) => {
    core.close();
    refuse(error);
  });
  return { ...Object.fromEntries(methods), ready, close: () => core.close() };
}

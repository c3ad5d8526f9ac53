// The page's back end on the device: each REST path goes to the same route's function in the worker.

import { Refusal } from "../backend.js";
import { partFor } from "./core.js";
import { ROUTES } from "./release.js";

/** @import { Backend, Call } from "../backend.js" */
/** @import { Core, Part } from "./core.js" */
/** @import { Failure } from "./failure.js" */

const PASSING_CODES = ["download_failed", "core_stopped"];

/** @type {(error: Failure) => never} */
function refuse(error) {
  throw new Refusal({ ...error, message: error.message, isPassing: PASSING_CODES.includes(error.code) });
}

/**
 * The route's name, and the fields that its path holds.
 * @param {string} method
 * @param {string} path
 */
function routeOf(method, path) {
  for (const [name, route] of Object.entries(ROUTES)) {
    const match = route.method === method && path.match(`^${route.path.replace("{name}", "([^/]*)")}$`);
    if (match) return { name, fields: match.length > 1 ? { name: decodeURIComponent(match[1]) } : {} };
  }
  throw new Error(`There is no route ${method} ${path}.`);
}

/**
 * @param {Core} core
 * @param {(part: Part) => Promise<unknown>} ready Waits for a part of the core, through any broken download.
 * @returns {Backend}
 */
export function deviceBackend(core, ready) {
  /** @type {(route: string, request: object, files: Blob[], call: Call) => Promise<any>} */
  async function ask(route, request, files, { language, signal }) {
    await ready(partFor(route)).catch(refuse);
    if (signal?.aborted) throw new Refusal({ code: "no_answer", isPassing: true });
    return core.call(route, request, files, language).catch(refuse);
  }
  return {
    isOnDevice: true,
    async call(method, path, call) {
      const { name, fields } = routeOf(method, path);
      return ask(name, { ...call.body, ...fields }, call.photo ? [call.photo].flat() : [], call);
    },
    exportTileset: (name, call) => ask("export_tileset", { name }, [], call),
    importTileset: (file, call) => ask("import_tileset", { replace: call.replace }, [file], call),
  };
}

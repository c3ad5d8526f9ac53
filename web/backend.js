// What the page asks of whatever scores its hands: a server over HTTP, or the same core on the device.

/**
 * @typedef {object} Call
 * @property {Record<string, unknown>} [body] The route's JSON or, beside a photo, its form's fields.
 * @property {Blob} [photo]
 * @property {string} language
 * @property {string | null} [key] The server's key, where there is a server.
 * @property {AbortSignal} [signal] Aborted when nobody waits for the reply any more.
 */

/**
 * @typedef {object} Backend
 * @property {(method: string, path: string, call: Call) => Promise<any>} call
 *   Resolves to the JSON of the route `/v1/PATH`, or rejects with a `Refusal`.
 * @property {boolean} [isOnDevice] Whether what it is sent stays on this phone.
 * @property {(photo: Blob) => Promise<Blob | null>} [prepare]
 *   Makes a photo fit to send. Null says that this browser cannot show it, though the back end may read it.
 * @property {(name: string, call: Call) => Promise<Blob>} exportTileset
 * @property {(file: Blob, call: Call & { replace: boolean }) => Promise<{ name: string }>} importTileset
 */

const PASSING_CODES = ["unreachable", "busy", "upload_timeout", "upload_broken"];

/** A route's `error`, or a failure to reach the route. */
export class Refusal extends Error {
  /** @param {{ code: string, message?: string, isPassing?: boolean, [detail: string]: any }} error */
  constructor({ code, message = code, isPassing = PASSING_CODES.includes(code), ...details }) {
    super(message);
    this.code = code;
    /** Whether the same call may succeed if it is made again. */
    this.isPassing = isPassing;
    this.details = details;
  }
}

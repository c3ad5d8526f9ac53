import { wordsFor } from "./strings.js";

/** A route's `error` with its HTTP status, or a failure of the device itself, whose status is 0. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {{ message?: string, status?: number, [detail: string]: unknown }} [details]
   */
  constructor(code, { message = wordsFor("en")[`error_${code}`], status = 0, ...details } = {}) {
    super(message);
    this.code = code;
    this.status = status;
    Object.assign(this, details);
  }
}

/**
 * The failure with its message in a language. A route's is so already.
 * @param {Failure} failure @param {string} language
 */
export const inLanguage = (failure, language) =>
  failure.status === 0
    ? new Failure(failure.code, {
        message: wordsFor(language)[`error_${failure.code}`],
        cause: failure.cause,
      })
    : failure;

// Times as the core takes them.

const MINUTE_MS = 60_000;

/** The local time with its offset, such as `2026-03-07T19:30:00+08:00`. The core tells evenings apart by it. */
export function now() {
  const date = new Date();
  const ahead = -date.getTimezoneOffset();
  const clock = (/** @type {number} */ ms) => new Date(ms).toISOString();
  const offset = (ahead < 0 ? "-" : "+") + clock(Math.abs(ahead) * MINUTE_MS).slice(11, 16);
  return clock(date.getTime() + ahead * MINUTE_MS).slice(0, 19) + offset;
}

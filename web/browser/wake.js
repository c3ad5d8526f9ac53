// Keeps the screen on. Browsers without wake locks, and pages on plain HTTP, go on without.

/** @type {Set<string>} */
const reasons = new Set();
/** @type {WakeLockSentinel | undefined} */
let lock;
let lastChange = Promise.resolve();

async function holdOrRelease() {
  if (!reasons.size) return lock?.release();
  if ((lock?.released ?? true) && !document.hidden) lock = await navigator.wakeLock?.request("screen");
}

// A refusal, as on a low battery, leaves the lock to be asked for at the next change.
const change = () => void (lastChange = lastChange.then(holdOrRelease).catch(() => {}));

/**
 * The screen stays on while any reason holds. Saying the same again costs nothing.
 * @param {string} reason @param {boolean} holds
 */
export function stayAwake(reason, holds) {
  if (reasons.has(reason) === holds) return;
  reasons[holds ? "add" : "delete"](reason);
  change();
}

// A browser takes the lock back when the page is hidden, and Safari grants one only after a tap.
for (const type of ["visibilitychange", "click"]) globalThis.document?.addEventListener(type, change);

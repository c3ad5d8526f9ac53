// What this browser has shown before: that it computes rightly, and which lens the player chose.
// Where storage is blocked or full, it is only found out again.

/** @param {"checked" | "lens"} name */
export function remembered(name) {
  try {
    return localStorage.getItem(`tilesight.device.${name}`);
  } catch {
    return null;
  }
}

/** @param {"checked" | "lens"} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`tilesight.device.${name}`, value);
  } catch {
    // See above.
  }
}

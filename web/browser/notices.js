const GAP = 8;

/** Scrolls what the page is asking out from under a notice, which on a small screen may land on its buttons. */
export function uncoverQuestion() {
  const boxes = (/** @type {string} */ parts) =>
    [...document.querySelectorAll(parts)].map((part) => part.getBoundingClientRect());
  const [notices, buttons] = [boxes(".bottom .notice"), boxes("main .first button")];
  const isCovered = buttons.some(({ top, bottom }) =>
    notices.some((notice) => top < notice.bottom && bottom > notice.top),
  );
  if (isCovered) scrollBy(0, buttons[buttons.length - 1].bottom - notices[0].top + GAP);
}

import { tapFilter } from "../state/taps.js";

/**
 * Keeps the control that was just tapped where it is on the screen, while the reply changes what is above it.
 * Otherwise the next tap would land on something else.
 */
export function holdTappedStill() {
  /** @type {{ control: Element, top: number } | null} */
  let tapped = null;
  /** @type {HTMLElement | null} */
  let padded = null;
  const topOf = (/** @type {Element} */ control) => control.getBoundingClientRect().top;
  const remember = (/** @type {Event} */ { target }) => {
    const control = target instanceof Element && target.closest("main fieldset button");
    tapped = control ? { control, top: topOf(control) } : null;
  };
  addEventListener("click", remember, true);
  for (const scrolling of ["wheel", "touchmove", "keydown"])
    addEventListener(scrolling, () => (tapped = null), { passive: true });
  addEventListener("scroll", () => tapped && (tapped.top = topOf(tapped.control)), { passive: true });
  new MutationObserver(() => {
    if (padded) padded.style.marginTop = "";
    padded = tapped?.control.isConnected ? tapped.control.closest("main > *") : null;
    if (!tapped || !padded) return;
    scrollBy({ top: topOf(tapped.control) - tapped.top, behavior: "instant" });
    // At the top of the page there is nowhere to scroll to, so a gap makes up the rest.
    padded.style.marginTop = `${Math.max(0, tapped.top - topOf(tapped.control))}px`;
  }).observe(document.body, { childList: true, characterData: true, subtree: true });
}

/** Stops the second click of a double tap before anything on the page hears of it. */
export function ignoreDoubleTaps() {
  const counts = tapFilter();
  let isPressed = false;
  addEventListener("pointerdown", () => (isPressed = true), true);
  addEventListener(
    "click",
    (event) => {
      // A key, and a label that passes its click on, press nothing.
      if (!isPressed || !(event.target instanceof Element)) return;
      isPressed = false;
      const repeats = Boolean(event.target.closest("[data-repeats], input:not([type=checkbox])"));
      if (counts({ x: event.clientX, y: event.clientY, ms: event.timeStamp, repeats })) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}

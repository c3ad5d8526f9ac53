// Small parts that every view uses. Text is always set as text, never as markup.

/** @import { ComponentChildren } from "../vendor/preact.js" */

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);

/** @typedef {{ look?: string, children?: ComponentChildren, [attribute: string]: unknown }} Props */

/** @type {Record<string, string>} */
const ICONS = {
  camera:
    "M3 8.5A1.5 1.5 0 0 1 4.5 7H7l1.5-2.5h7L17 7h2.5A1.5 1.5 0 0 1 21 8.5V18a1.5 1.5 0 0 1-1.5 1.5h-15A1.5 1.5 0 0 1 3 18zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
  pencil: "M4 20l1-4.5L16 4.5l3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  tile: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  sheet: "M5 4h14v16H5zM5 9h14M5 14.5h14M10 4v16",
  rules: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  teach: "M2.5 9.5L12 5l9.5 4.5L12 14zM6.5 12v4.5c3 2.5 8 2.5 11 0V12",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  star: "M12 4l2.4 5.2 5.6.7-4.1 3.9 1 5.6-4.9-2.7-4.9 2.7 1-5.6L4 9.9l5.6-.7z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  theme: "M19 14.5A7.5 7.5 0 0 1 9.5 5a7.5 7.5 0 1 0 9.5 9.5z",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3",
  share: "M12 15V4M8 7.5L12 4l4 3.5M7 11H5v9h14v-9h-2",
  save: "M12 4v11M8 11.5l4 3.5 4-3.5M5 20h14",
  open: "M4 19V6h6l2 2h8v11z",
  crop: "M7 3v14h14M3 7h14v14",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4.5l3 1.5",
  more: "M9.5 6l6 6-6 6",
};

/** @param {{ name: string }} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/** @param {Props & { icon?: string }} props */
export const Button = ({ icon, look = "", children, ...rest }) =>
  html`<button type="button" class="button ${look}" ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </button>`;

/** @param {Props & { icon: string, label: string }} props */
export const IconButton = ({ icon, label, ...rest }) =>
  html`<${Button} icon=${icon} look="bare" aria-label=${label} title=${label} ...${rest} />`;

/** @param {Props & { isOn?: unknown }} props */
export const Chip = ({ isOn, look = "", children, ...rest }) =>
  html`<button type="button" class="chip ${look}" aria-pressed=${Boolean(isOn)} ...${rest}>
    ${children}
  </button>`;

/** @param {Props & { label: string }} props */
export const Group = ({ label, look = "", children }) =>
  html`<fieldset class="group">
    <legend>${label}</legend>
    <div class="chips ${look}">${children}</div>
  </fieldset>`;

/** @param {Props & { title?: string }} props */
export const Card = ({ title, look = "", children, ...rest }) =>
  html`<section class="card ${look}" aria-label=${title} ...${rest}>
    ${title && html`<h2>${title}</h2>`}${children}
  </section>`;

/**
 * It moves when the state does, so one whose change is refused stays where it was.
 * @param {Props & { isOn: boolean, onFlip: (isOn: boolean) => unknown }} props
 */
export const Switch = ({ isOn, onFlip, ...rest }) =>
  html`<button type="button" role="switch" aria-checked=${isOn} onClick=${() => onFlip(!isOn)} ...${rest} />`;

/**
 * One of a list of radio buttons.
 * @param {Props & { title: string, note?: string }} props
 */
export const Choice = ({ title, note, ...rest }) =>
  html`<label class="choice">
    <input type="radio" ...${rest} />
    <span>${title}${note && html`<small>${note}</small>`}</span>
  </label>`;

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * `capture` opens the camera but hides the gallery, so each needs an input of its own.
 * @param {Props & { icon?: string, accept?: string, capture?: string, onFile: (file: File) => unknown }} props
 */
export function FileButton({ icon, look = "", accept = "image/*,.heic,.heif", capture, onFile, children }) {
  const chosen = (/** @type {Event} */ event) => {
    const file = inputOf(event).files?.[0];
    inputOf(event).value = ""; // or choosing the same file again would do nothing
    if (file) onFile(file);
  };
  return html`<label class="button ${look}">
    ${icon && html`<${Icon} name=${icon} />`}${children}
    <input class="unseen" type="file" accept=${accept} capture=${capture} onChange=${chosen} />
  </label>`;
}

/**
 * Picks any file but a photo. It names no endings, since Safari greys out those that it does not know.
 * @param {Props & { onFile: (file: File) => unknown }} props
 */
export const OpenFile = (props) => html`<${FileButton} icon="open" look="plain" accept="" ...${props} />`;

/**
 * A submit handler that is given the form's fields.
 * @param {(fields: FormData) => unknown} action
 */
export const submitted = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  action(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)));
};

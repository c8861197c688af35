// One big button, and a grid of them.
import { html } from "/scenery/drawing.js";
import { tap } from "./link.js";
import { doubleTapLeft } from "./once.js";
import { button } from "./parts.js";

/** A finger that was already falling was meant for the last prompt. */
const SETTLING_MS = 300;
export const FEW_BUTTONS = 6;
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/**
 * A tap on what this view showed. They go in order, so that the tick never overtakes the last tap of a count.
 * @param {import("./view.js").View} view
 * @param {string} what
 * @param {object} [details]
 */
export function send(view, what, details) {
  sending = sending.then(() => view.isDemo || tap(what, { ...details, stamp: view.stamp }));
  return sending;
}

/**
 * @param {string} key
 * @param {Element | string | null} art
 * @param {string} label
 * @param {() => unknown} whenTapped
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLElement}
 */
export function answer(key, art, label, whenTapped, attributes = {}) {
  const onclick = () => node.hasAttribute("aria-disabled") || whenTapped();
  const node = button(key, art, label, onclick, { class: "answer", "aria-disabled": "true", ...attributes });
  node.classList.toggle("numeral", Boolean(art) && /^\d+$/.test(label));
  setTimeout(() => node.removeAttribute("aria-disabled"), Math.max(SETTLING_MS, doubleTapLeft()));
  return node;
}

/**
 * @param {unknown[]} buttons
 * @returns {HTMLElement | false}
 */
export function grid(buttons) {
  const all = buttons.flat().filter((node) => node instanceof HTMLElement);
  const isWordy = all.filter((node) => /\S{7}/.test(node.textContent ?? "")).length > 1;
  const count = all.length > FEW_BUTTONS ? "many" : all.length;
  return all.length > 0 && html("div", { class: "grid", "data-count": count, "data-wordy": isWordy }, all);
}

// A double tap counts once, on every screen. A shield lies for a moment over whatever was tapped, so the second tap
// cannot reach whatever has taken its place. A control that is meant to be tapped again and again has `data-repeats`.
import { html } from "/scenery/drawing.js";

const DOUBLE_TAP_MS = 560;
/** A child's second tap wanders. */
const WANDER_PX = 24;
const CONTROLS = "button, a, summary, [role=button]";

let until = 0;
/** The last shield: the control under it, where it lies, when its tap was made, and when it was lifted. */
let last = { key: "", box: new DOMRect(), made: 0, lifted: 0 };

/** @param {Element} control */
const keyOf = (control) => control.getAttribute("data-key") ?? control.textContent ?? "";

/** How long the last tap may still be followed by its double. */
export const doubleTapLeft = () => Math.max(0, until - performance.now());

/**
 * @param {Element} control
 * @param {MouseEvent} [finger]
 */
export function shield(control, finger) {
  const box = control.getBoundingClientRect();
  const { clientX: x, clientY: y } = finger ?? { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  const [left, top] = [Math.min(box.left, x - WANDER_PX), Math.min(box.top, y - WANDER_PX)];
  const [right, bottom] = [Math.max(box.right, x + WANDER_PX), Math.max(box.bottom, y + WANDER_PX)];
  // The tap may open the dialog or close it, and a dialog is above all else.
  for (const layer of [document.body, ...document.querySelectorAll("dialog")]) {
    const cover = html("div", { class: "shield", onmousedown: (/** @type {Event} */ tap) => tap.preventDefault() });
    cover.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    // After the tap's own redraw, which may empty the dialog.
    setTimeout(() => layer.append(cover));
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  }
  until = performance.now() + DOUBLE_TAP_MS;
  const place = new DOMRect(left, top, right - left, bottom - top);
  const laid = { key: keyOf(control), box: place, made: finger?.timeStamp ?? -Infinity, lifted: Infinity };
  last = laid;
  setTimeout(() => {
    laid.lifted = performance.now();
  }, DOUBLE_TAP_MS);
}

/**
 * A key on the keyboard gets past the shield. So does a tap that a busy tablet hands over after the shield has gone,
 * which is why it is judged by when the finger made it.
 * @param {MouseEvent} click
 * @param {Element | null} control
 */
function isSecond({ timeStamp, detail, clientX: x, clientY: y }, control) {
  const { key, box, made, lifted } = last;
  // The two taps are timed against each other too, in case a browser's events keep another clock than its page.
  const isLate = timeStamp < lifted && timeStamp > made && timeStamp - made < DOUBLE_TAP_MS;
  const isOnShield = detail > 0 && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return (lifted === Infinity || isLate) && (isOnShield || (control !== null && keyOf(control) === key));
}

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element) || event.target.closest("[data-repeats], [aria-disabled]")) return;
    const control = event.target.closest(CONTROLS);
    if (isSecond(event, control)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control) shield(control, event.detail ? event : undefined);
  },
  { capture: true },
);

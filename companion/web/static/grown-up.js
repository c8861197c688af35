// The grown-up's gesture on a screen.
import { answer, grid } from "./answer.js";
import { say } from "./words.js";

const HOLD_MS = 1200;

/**
 * What lasts takes a long press, which a small child does not give by accident.
 * @param {() => unknown} yes
 * @param {() => unknown} no
 */
export function askGrownUp(yes, no) {
  let timer = 0;
  const stop = () => clearTimeout(timer);
  const start = (/** @type {Event} */ event) => {
    if (event instanceof KeyboardEvent && (event.repeat || ![" ", "Enter"].includes(event.key))) return;
    timer = setTimeout(yes, HOLD_MS);
  };
  const held = {
    class: "answer to-hold",
    "data-repeats": "",
    onpointerdown: start,
    onkeydown: start,
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    ...Object.fromEntries(
      ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"].map((on) => [`on${on}`, stop]),
    ),
  };
  return grid([
    answer("yes", "tick", say("web.table.hold-for-yes"), stop, held),
    answer("no", "cross", say("web.table.no"), no),
  ]);
}

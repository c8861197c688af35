// The grown-up's gesture on a screen: a long press, which a small child does not give by accident.
import { html, redraw } from "/scenery/drawing.js";
import { button, heading } from "./parts.js";
import { say } from "./words.js";

const HOLD_MS = 1200;
const PASS_MS = 120_000;
const LEFT_MS = 20_000;
const gate = /** @type {HTMLDialogElement} */ (document.getElementById("gate"));

let passUntil = 0;
/** The finger or the key that gave the long press must not also work whatever has come up under it. */
let isSpent = false;
/** @type {(isAgreed: boolean) => void} */
let settle = () => {};

/**
 * @param {() => unknown} yes
 * @param {() => unknown} no
 */
export function askGrownUp(yes, no) {
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    figure.removeAttribute("data-held");
  };
  const agree = () => {
    isSpent = true;
    yes();
  };
  const start = (/** @type {Event} */ event) => {
    if (event instanceof KeyboardEvent) {
      if (![" ", "Enter"].includes(event.key)) return;
      // Enter would click as it goes down, and a click is a press that has ended.
      event.preventDefault();
      if (event.repeat) return;
    }
    stop();
    figure.setAttribute("data-held", "");
    timer = setTimeout(agree, HOLD_MS);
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
  // Not the green tick, which children are told to tap.
  const figure = button("yes", "person", say("web.table.hold-for-yes"), stop, held);
  return html(
    "div",
    { class: "grid", "data-count": 2 },
    figure,
    button("no", "cross", say("web.table.no"), no, { class: "answer" }),
  );
}

/** Whether a grown-up has just given the long press. */
export const hasPass = () => performance.now() < passUntil;

/** The screen may be going back to the children. */
export function endPass() {
  passUntil = 0;
}

/**
 * Resolves to whether a grown-up has agreed. A `question` is always put. With none, a recent long press is enough.
 * @param {string} [question]
 * @returns {Promise<boolean>}
 */
export async function grownUp(question) {
  if (!question && hasPass()) return true;
  settle(false);
  return new Promise((resolve) => {
    // Left standing, it would hide the game from children who cannot read it.
    const timer = setTimeout(() => settle(false), question ? PASS_MS : LEFT_MS);
    settle = (isAgreed) => {
      settle = () => {};
      clearTimeout(timer);
      gate.close();
      if (isAgreed) passUntil = performance.now() + PASS_MS;
      resolve(isAgreed);
    };
    const title = heading("h2", "gear", question ?? say("web.gate"));
    title.id = "gate-title";
    const answers = askGrownUp(
      () => settle(true),
      () => settle(false),
    );
    redraw(gate, html("div", { class: "column" }, title, answers));
    gate.showModal();
  });
}

// Whoever is typing a collection in is no small child, and is not asked again at every tenth tile.
addEventListener("input", () => {
  if (hasPass()) passUntil = performance.now() + PASS_MS;
});
gate.addEventListener("cancel", () => settle(false));
gate.addEventListener("click", (event) => event.target === gate && settle(false));

/** @param {Event} event */
function spare(event) {
  if (event.type === "pointerdown" || (event instanceof KeyboardEvent && !event.repeat)) isSpent = false;
  if (!(isSpent && event.isTrusted)) return;
  isSpent = event.type !== "click";
  event.preventDefault();
  event.stopImmediatePropagation();
}

for (const kind of ["pointerdown", "keydown", "click"]) addEventListener(kind, spare, { capture: true });

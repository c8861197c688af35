// Gamepads as the table's buttons. Each has a usual layout, and a grown-up can teach any other.
import { html, redraw } from "/scenery/drawing.js";
import { tap } from "./link.js";
import { button, heading, remembered } from "./parts.js";
import { say } from "./words.js";

const POLL_MS = 16;
const HOLD_MS = 1000;
const BUTTONS = ["seat1", "seat2", "seat3", "seat4", "a", "b", "c", "ok", "undo"];
/** In the standard layout: the four face buttons, the shoulders, then Select and Start. */
const STANDARD = ["seat", "b", "a", "c", "undo", "ok", null, null, "undo", "ok"];
/** Two of a Buzz set's handsets, as hw/usb/keys.py has them: the big button, then yellow, green, orange and blue. */
const BUZZ = ["b", "c"].flatMap((orange) => ["seat", "undo", "ok", orange, "a"]);
const ON_A_HANDSET = 5;

/** What each button has been taught to mean, by its pad's place and its own. */
const taught = remembered("pads");
/** @type {Map<string, number>} When each button that is down went down. */
const down = new Map();
const status = html("div", { class: "column", role: "status" });
/** @type {{ place: number, meanings: Record<string, string> } | null} */
let teaching = null;
let polling = 0;

const pads = () => [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
/** @param {Gamepad} pad */
const isBuzz = (pad) => /buzz|\b0?54c\D+(0{0,3}2|1000)\b/i.test(pad.id);

/**
 * @param {Gamepad} pad
 * @param {number} number
 */
function usualMeaning(pad, number) {
  const meaning = isBuzz(pad) ? BUZZ[number % BUZZ.length] : STANDARD[number];
  const seat = isBuzz(pad) ? Math.floor(number / ON_A_HANDSET) : pad.index;
  return meaning === "seat" ? BUTTONS.slice(0, 4)[seat] : meaning;
}

/** @param {string | null} key Null for a button that the family does without. */
function learn(key) {
  if (!teaching || (key && key in teaching.meanings)) return;
  if (key) teaching.meanings[key] = BUTTONS[teaching.place];
  if (++teaching.place === BUTTONS.length) {
    taught.set(Object.keys(teaching.meanings).length ? teaching.meanings : null);
    teaching = null;
  }
  draw();
}

/**
 * The tick acts as it is let go, since it may yet be held for the menu.
 * @param {Gamepad} pad
 * @param {number} number
 */
function look(pad, number) {
  const [key, now, isDown] = [`${pad.index}/${number}`, performance.now(), pad.buttons[number].pressed];
  const since = down.get(key);
  if (!isDown && since === undefined) return;
  const meaning = taught.get() ? taught.get()[key] : usualMeaning(pad, number);
  const press = (/** @type {boolean} */ isHeld) => {
    down.set(key, Number.POSITIVE_INFINITY);
    if (meaning) tap("pad", { button: meaning, isHeld });
  };
  if (since === undefined) {
    down.set(key, teaching ? Number.POSITIVE_INFINITY : now);
    if (teaching) learn(key);
    else if (meaning !== "ok") press(false);
  } else if (Number.isFinite(since) && (!isDown || now - since >= HOLD_MS)) press(isDown);
  if (!isDown) down.delete(key);
}

function poll() {
  if (!status.isConnected || !status.closest("dialog[open]")) teaching = null;
  for (const pad of pads()) for (const number of pad.buttons.keys()) look(pad, number);
}

function draw() {
  const name = teaching && BUTTONS[teaching.place];
  const teach = () => {
    teaching = { place: 0, meanings: {} };
    draw();
  };
  if (name) {
    const label = say(name.startsWith("seat") ? `colour.${name}` : `web.rig.${name}`);
    const skip = button("pad-skip", "next", say("teach.skip"), () => learn(null));
    redraw(status, html("p", {}, say("web.pads.press", { button: label })), skip);
  } else if (pads().length) {
    const usual = pads().some(isBuzz) ? "usb.buzzers" : "web.pads.usual";
    const about = html("p", {}, say(taught.get() ? "web.pads.taught" : usual));
    redraw(status, about, button("pad-teach", "pencil", say("web.pads.teach"), teach));
  } else redraw(status, html("p", { class: "small" }, say("web.pads.none")));
}

/** For the grown-up's panel. */
export function padsSection() {
  draw();
  return [heading("h3", "gamepad", say("web.pads.title")), status];
}

/** A button that is down as its pad is unplugged was never let go, and so is no press. */
function plugged() {
  const here = pads().map((pad) => `${pad.index}/`);
  for (const key of down.keys()) if (!here.some((start) => key.startsWith(start))) down.delete(key);
  clearInterval(polling);
  if (here.length) polling = setInterval(poll, POLL_MS);
  draw();
}

addEventListener("gamepadconnected", plugged);
addEventListener("gamepaddisconnected", plugged);

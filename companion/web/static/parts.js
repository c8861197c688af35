// The small pieces that every screen is built from.
import { html, picture, redraw } from "/scenery/drawing.js";
import { say } from "./words.js";

const NOTICE_MS = 6000;
const MS_A_LETTER = 90;
const notices = document.getElementById("notices");
const drawn = new WeakMap();
let fading = 0;

export const icon = (name) => picture(`common/${name}`);
const asPicture = (art) => (typeof art === "string" ? icon(art) : art);

/** `art` is an element, a common picture's name or null. `key` keeps the keyboard's place through a redraw. */
export function button(key, art, label, onclick, attributes = {}) {
  const all = { type: "button", class: "pill", "data-key": key, onclick, ...attributes };
  return html("button", all, asPicture(art), label && html("span", { class: "label" }, label));
}

export const link = (href, art, label, attributes = {}) =>
  html(
    "a",
    { href, class: "pill", "data-key": href, ...attributes },
    asPicture(art),
    html("span", { class: "label" }, label),
  );

export const heading = (tag, art, text) => html(tag, { class: "heading" }, asPicture(art), html("span", {}, text));

/** The voice calls a picture button by its letter. */
export const letter = (name) => html("span", { class: "letter", "aria-hidden": "true" }, name.toUpperCase());

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** What the companion or the system said went wrong is in English, so on a page in another language it is folded away. */
export function technical(text) {
  if (document.documentElement.lang === "en") return html("span", { class: "small" }, text);
  const summary = html("summary", {}, say("web.in-english"));
  return html("details", { class: "small technical" }, summary, html("span", { lang: "en" }, text));
}

/** Redraw only if `facts` have changed, so that a finger that is on its way down still finds its button. */
export function drawIfChanged(root, facts, draw) {
  const now = JSON.stringify(facts);
  if (drawn.get(root) === now) return;
  drawn.set(root, now);
  redraw(root, draw());
}

/** A notice that `stays` is up until it is replaced. */
export function notify(text, { stays = false, art = "pip-think" } = {}) {
  clearTimeout(fading);
  // All else is behind an open dialog, and hidden from a screen reader.
  const layer = document.querySelector("#panel[open]") ?? document.body;
  if (notices.parentNode !== layer) layer.append(notices);
  notices.replaceChildren(...(text ? [html("p", { class: "notice" }, icon(art), html("span", {}, text))] : []));
  if (!stays) fading = setTimeout(() => notices.replaceChildren(), Math.max(NOTICE_MS, MS_A_LETTER * text.length));
}

document.getElementById("panel").addEventListener("close", () => document.body.append(notices));

/** Take this notice down, and leave any other. */
export const withdraw = (text) => notices.textContent === text && notify("");

/** A choice that belongs to this browser, or with "sessionStorage" to this tab. Private windows may refuse to keep it. */
export function remembered(name, storage = "localStorage") {
  let value = null;
  try {
    value = JSON.parse(window[storage].getItem(name));
  } catch {}
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        window[storage].setItem(name, JSON.stringify(next));
      } catch {}
    },
  };
}

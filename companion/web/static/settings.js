// The grown-up's settings.
import { html, times } from "/scenery/drawing.js";
import { tap } from "./link.js";
import { button, heading, sentence } from "./parts.js";
import { inLanguage, say } from "./words.js";

/** @import { View } from "./view.js" */

const MAX_VOLUME = 10;
const IDLE_MINUTES = [15, 30, 60, 0];

/** @param {string} name @param {unknown} value */
const set = (name, value) => () => tap("settings", { [name]: value });

/** @param {number} volume */
function volumeRow(volume) {
  const step = (/** @type {string} */ key, /** @type {string} */ art, /** @type {number} */ to) =>
    button(key, art, null, set("volume", Math.max(0, Math.min(MAX_VOLUME, to))), {
      class: "pill round",
      "aria-label": say(`web.settings.${key}`),
    });
  const meter = {
    class: "meter",
    role: "meter",
    "aria-label": say("web.settings.volume"),
    "aria-valuenow": volume,
    "aria-valuemin": 0,
    "aria-valuemax": MAX_VOLUME,
  };
  const bars = times(MAX_VOLUME, (/** @type {number} */ at) => html("i", { class: at < volume && "on" }));
  return html(
    "div",
    { class: "row volume", "data-repeats": "" },
    step("quieter", "minus", volume - 1),
    html("div", meter, bars),
    step("louder", "plus", volume + 1),
  );
}

/** @param {string} key @param {string} name @param {boolean} isOn */
const toggle = (key, name, isOn) =>
  button(key, html("span", { class: "slot" }), say(`web.settings.${key}`), set(name, !isOn), {
    class: "switch",
    role: "switch",
    "aria-checked": `${isOn}`,
  });

/**
 * @template T
 * @param {string} name @param {string} art @param {T[]} values @param {T} chosen @param {(value: T) => string} label
 */
function among(name, art, values, chosen, label) {
  const choice = (/** @type {T} */ value) =>
    button(`${name}-${value}`, null, label(value), set(name, value), { "aria-pressed": `${value === chosen}` });
  return [
    heading("h3", art, say(`web.settings.${name}`)),
    html("div", { class: `row among-${name}` }, values.map(choice)),
  ];
}

/** @param {string} language */
function ownName(language) {
  const named = (/** @type {string} */ code) => new Intl.DisplayNames([code], { type: "language" }).of(code);
  return sentence(inLanguage(language, named, language));
}

/** @param {View} view */
export function settings({ settings, family, languages, language }) {
  const ceilings = times(MAX_VOLUME, (/** @type {number} */ at) => at + 1);
  const wait = (/** @type {number} */ count) => say(count ? "web.settings.minutes" : "web.settings.never", { count });
  return [
    heading("h3", "sound", say("web.settings.volume")),
    volumeRow(settings.volume),
    toggle("hints", "hints", settings.hints),
    toggle("talk-less", "talkLess", settings.talkLess),
    toggle("music", "music", settings.music),
    among("spinner", "spin", ["own", "companion"], family.spinner, (value) => say(`web.spinner.${value}`)),
    among("loudest", "sound", ceilings, family.loudest, String),
    among("idle", "pip-sleep", IDLE_MINUTES, family.idle, wait),
    among("language", "book", languages, language, ownName),
    html("p", { class: "small" }, say("web.settings.about-language")),
  ];
}

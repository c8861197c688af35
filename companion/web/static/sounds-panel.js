// The part of the grown-up's panel for the natural voices, and for a family's own music and recordings.
import { html, redraw } from "/scenery/drawing.js";
import { change, get } from "./link.js";
import { button, heading, notify, technical } from "./parts.js";
import { say } from "./words.js";

/**
 * @typedef {{name: string, label: string, isOwn: boolean}} Item
 * @typedef {{name: string, title: string, places: Item[], lines: Item[]}} Game
 * @typedef {{voices: {state: string, isOffered: boolean, progress: string}, names: Item[], games: Game[]}} Sounds
 * @typedef {"music" | "name" | "line"} Kind
 */

const RATE = 32_000;
const MAX_SECONDS = 120;
const POLL_MS = 1500;
const WAV_HEADER_BYTES = 44;

const box = html("div", { class: "column sounds-panel" });
const picked = { game: "", line: "", name: "" };
/** @type {Sounds | null} */
let sounds = null;
let polling = 0;

/** A phone records in formats that only a browser may be able to read, so it is sent as plain samples.
 * @param {File} file @returns {Promise<BodyInit>} */
async function asWav(file) {
  const clip = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer()).catch(() => null);
  if (!clip) return file;
  const length = Math.min(clip.length, MAX_SECONDS * RATE);
  const channels = Array.from({ length: clip.numberOfChannels }, (_, at) => clip.getChannelData(at));
  const wav = new DataView(new ArrayBuffer(WAV_HEADER_BYTES + 2 * length));
  const header = ["RIFF", 36 + 2 * length, "WAVE", "fmt ", 16, 0x10001, RATE, 2 * RATE, 0x100002, "data", 2 * length];
  header.forEach((field, at) => {
    if (typeof field === "number") wav.setUint32(4 * at, field, true);
    else new Uint8Array(wav.buffer).set(new TextEncoder().encode(field), 4 * at);
  });
  for (let at = 0; at < length; at++) {
    const level = channels.reduce((sum, channel) => sum + channel[at], 0) / channels.length;
    wav.setInt16(WAV_HEADER_BYTES + 2 * at, 32767 * Math.max(-1, Math.min(1, level)), true);
  }
  return wav.buffer;
}

/** @param {Sounds} fresh Every route answers with the whole list. */
function take(fresh) {
  clearTimeout(polling);
  sounds = fresh;
  draw();
  if (fresh.voices.state === "fetching" && box.isConnected) polling = setTimeout(load, POLL_MS);
}

const load = () => get("/page/sounds").then(take, (error) => notify(error.message));

/** @param {string} path @param {RequestInit} request */
async function send(path, request) {
  const fresh = await change(path, request);
  if (fresh) take(fresh);
  return fresh;
}

/** @param {Kind} kind @param {string} name */
const pathOf = (kind, name) => `/page/sounds/own?${new URLSearchParams({ kind, name, game: picked.game })}`;

/** @param {Kind} kind @param {string} key @param {() => string} name @param {string} label */
function chooser(kind, key, name, label) {
  const input = html("input", { type: "file", accept: "audio/*", hidden: true });
  input.addEventListener("change", async () => {
    const [file, path] = [input.files[0], pathOf(kind, name())];
    if (!file) return;
    input.value = "";
    notify(say("web.sounds.sending"), { stays: true });
    if (await send(path, { body: await asWav(file) })) notify(say("web.sounds.kept"), { art: "pip-cheer" });
  });
  const words = say("web.sounds.choose");
  return [input, button(`choose-${key}`, null, words, () => input.click(), { "aria-label": `${words}: ${label}` })];
}

/** @param {Kind} kind @param {Item} item */
function row(kind, { name, label, isOwn }) {
  const words = say("web.sounds.remove");
  const remove = () => send(pathOf(kind, name), { method: "DELETE" });
  return html(
    "div",
    { class: "row" },
    html("b", {}, label),
    chooser(kind, `${kind}-${name}`, () => name, label),
    isOwn && button(`remove-${kind}-${name}`, "cross", words, remove, { "aria-label": `${words}: ${label}` }),
  );
}

/** @param {"game" | "line"} what @param {{name: string, label: string}[]} items */
function list(what, items) {
  if (!items.some((item) => item.name === picked[what])) picked[what] = items[0]?.name ?? "";
  const options = items.map(({ name, label }) =>
    html("option", { value: name, selected: name === picked[what] }, label),
  );
  const select = html("select", { "data-key": `pick-${what}`, "aria-label": say(`web.sounds.${what}`) }, options);
  select.addEventListener("change", () => {
    picked[what] = select.value;
    draw();
  });
  return select;
}

/** @param {Sounds["voices"]} voices */
function offer({ state, isOffered, progress }) {
  if (!isOffered) return [];
  return [
    heading("h3", "sound", say("web.sounds.voices")),
    html("p", { class: "small" }, say(`web.sounds.${state}`)),
    progress && technical(progress),
    state === "plain" && button("get-voices", "plus", say("web.sounds.get"), () => send("/page/sounds/voices", {})),
  ];
}

function otherName() {
  const label = say("web.sounds.other-name");
  const input = html("input", { maxlength: 40, "data-key": "other-name", "aria-label": label });
  Object.assign(input, { value: picked.name, placeholder: label });
  input.addEventListener("input", () => {
    picked.name = input.value;
  });
  return html(
    "div",
    { class: "row" },
    input,
    chooser("name", "other-name", () => picked.name, label),
  );
}

function draw() {
  if (!sounds) return;
  const games = list(
    "game",
    sounds.games.map(({ name, title }) => ({ name, label: title })),
  );
  const { places = [], lines = [] } = sounds.games.find((game) => game.name === picked.game) ?? {};
  redraw(box, [
    offer(sounds.voices),
    heading("h3", "star", say("web.sounds.title")),
    html("p", { class: "small" }, say("web.sounds.about")),
    html("h4", {}, say("web.sounds.names")),
    sounds.names.map((item) => row("name", item)),
    otherName(),
    html("h4", {}, say("web.sounds.places")),
    games,
    places.map((item) => row("music", item)),
    lines.length > 0 && [html("h4", {}, say("web.sounds.lines")), list("line", lines)],
    lines.filter((item) => item.isOwn || item.name === picked.line).map((item) => row("line", item)),
  ]);
}

/** The same element each time, so that drawing the panel again loses nothing that is being chosen. */
export function soundsPanel() {
  if (!box.isConnected) load();
  return box;
}

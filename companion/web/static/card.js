// The part of the grown-up's panel that turns a freshly imaged card into a box.
import { html } from "/scenery/drawing.js";
import { change } from "./link.js";
import { button, drawIfChanged, heading, technical } from "./parts.js";
import { say } from "./words.js";

/**
 * @typedef {object} News
 * @property {string[]} cards
 * @property {string[]} rigs
 * @property {"idle" | "writing" | "ready" | "failed"} state
 * @property {string[]} warnings
 * @property {string} [step]
 * @property {number} [done]
 * @property {number} [total]
 */

const POLL_MS = 1000;
/** These outlive a redraw of the panel, which any move on another screen brings. */
const section = html("div", { class: "column" });
const bar = html("progress", { "aria-labelledby": "card-state" });
const chosen = { rig: "", lan: false };
let timer = 0;

async function ask() {
  const response = await fetch("/page/card").catch(() => null);
  clearTimeout(timer);
  /** @type {News | null | undefined} */
  const news = response?.ok ? await response.json() : undefined;
  if (news) draw(news);
  // A card may be put in at any time. A null means that this screen may not write one.
  if (news !== null) timer = setTimeout(askIfShown, POLL_MS);
}

function askIfShown() {
  if (section.offsetParent) ask();
  else timer = setTimeout(askIfShown, POLL_MS);
}

/** @param {News} news */
function draw({ done, total, ...facts }) {
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  const { state, step, cards, rigs, warnings } = facts;
  const words = state === "writing" ? `step.${step}` : state === "idle" && cards.length ? "found" : state;
  drawIfChanged(section, [facts, say("web.card.title")], () => [
    heading("h3", "box", say("web.card.title")),
    html("p", { id: "card-state", class: "small", role: "status" }, say(`web.card.${words}`)),
    warnings.map(technical),
    state === "writing" ? bar : cards.length > 0 && choices(cards, rigs),
  ]);
}

/**
 * @param {string[]} cards
 * @param {string[]} rigs
 */
function choices(cards, rigs) {
  const options = ["", ...rigs].map((name) => html("option", { value: name }, name || say("web.card.usual")));
  const rig = html("select", { "data-key": "card-rig", onchange: () => (chosen.rig = rig.value) }, options);
  const lan = html("input", { type: "checkbox", "data-key": "card-lan", onchange: () => (chosen.lan = lan.checked) });
  rig.value = chosen.rig;
  lan.checked = chosen.lan;
  /** @param {string} card */
  const write = (card) => change("/page/card", { body: JSON.stringify({ card, ...chosen }) }).then(ask);
  return [
    html("label", { class: "row" }, say("web.card.rig"), rig),
    html("label", { class: "row" }, lan, say("web.card.lan")),
    html(
      "div",
      { class: "row" },
      cards.map((card) => button(`card ${card}`, "plus", say("web.card.write", { card }), () => write(card))),
    ),
  ];
}

export function cardSection() {
  ask();
  return section;
}

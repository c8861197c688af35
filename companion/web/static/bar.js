// The bar along the top, and the rig's strip of lights hung in it.
import { html, isCalm, times } from "/scenery/drawing.js";
import { on, tap } from "./link.js";
import { openPanel } from "./panel.js";
import { button, drawIfChanged, icon } from "./parts.js";
import { isRigOpen } from "./rig.js";
import { isSounding, toggleSound } from "./sound.js";
import { say } from "./words.js";

const SETTLED_MS = 250;
const bar = document.getElementById("bar");
const strip = html("div", { class: "strip", role: "img" });
let underButtons = null;
let frame = [];
let settling = 0;
/** With the virtual rig out, the strip is the only running light there is to see. */
let isAimedAt = false;

/** An LED at a tenth of its power still looks lit, and a screen's pixel does not. */
function seen(colour) {
  const power = Math.max(1, ...colour);
  return `rgb(${colour.map((part) => Math.round((255 * part * (power / 255) ** 0.14) / power)).join(" ")})`;
}

function paint() {
  const bulbs = underButtons === null ? [] : frame.slice(underButtons);
  if (strip.children.length !== bulbs.length) strip.replaceChildren(...times(bulbs.length, () => html("i")));
  bulbs.forEach((colour, place) => {
    strip.children[place].style.setProperty("--bulb", seen(colour));
    strip.children[place].classList.toggle("on", colour.some(Boolean));
  });
}

on("lights", (next) => {
  frame = next;
  clearTimeout(settling);
  if (isCalm() && !isAimedAt) settling = setTimeout(paint, SETTLED_MS);
  else paint();
});

function tools(view, page, again) {
  const tool = (key, art, onclick, attributes) =>
    button(key, art, say(`web.bar.${key}`), onclick, { class: "pill tool", ...attributes });
  const flip = (change) => () => {
    change();
    again();
  };
  const isFaulty = view.health.some((part) => part.faults.length);
  return html(
    "div",
    { class: "tools" },
    view.rig &&
      page.hasRig &&
      tool("rig", "plug", () => tap("way", { way: isRigOpen(view) ? "box" : "rig" }), {
        "aria-pressed": `${isRigOpen(view)}`,
      }),
    tool(
      "sound",
      isSounding(view) ? "sound" : "mute",
      flip(() => toggleSound(view)),
      { "aria-pressed": `${isSounding(view)}` },
    ),
    tool("grown-ups", "gear", () => openPanel(isFaulty ? "health" : null), {
      "aria-haspopup": "dialog",
      "data-alert": isFaulty,
    }),
  );
}

/** With no view, it is only the name. `again` draws the page afresh. */
export function showBar(view, page, again) {
  if (!view) frame = [];
  isAimedAt = Boolean(view?.runner && isRigOpen(view));
  if (!view || view.litButtons.length !== underButtons) {
    underButtons = view?.litButtons.length ?? null;
    paint();
  }
  strip.toggleAttribute("data-needed", Boolean(view && isRigOpen(view)));
  strip.setAttribute("aria-label", say("web.bar.lights"));
  const facts = view && [page.key, view.health, view.unheard, isSounding(view), isRigOpen(view)];
  drawIfChanged(bar, [facts], () => [
    html(
      "a",
      { class: "brand", href: "#home", "data-key": "home", title: say("web.bar.home") },
      html("span", { class: "medal" }, icon(page.title ? "home" : "logo")),
      html(
        "span",
        { class: "name" },
        page.title && html("span", { class: "unseen" }, `${say("web.bar.home")}: `),
        page.title ?? say("web.name"),
      ),
    ),
    strip,
    view && tools(view, page, again),
  ]);
}

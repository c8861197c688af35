// The card with what the companion has said, and its passing remarks.
import { colourOf, html } from "/scenery/drawing.js";
import { drawIfChanged } from "./parts.js";

/** @import { View } from "./view.js" */

const LONG_ASK = 70;

/** @returns {HTMLElement} */
export const emptyPrompt = () =>
  html("div", { class: "prompt card", "aria-live": "polite" }, html("div", { class: "asked" }));

/**
 * @param {HTMLElement} root
 * @param {{ ask: string, news: string, art: Element | null, seat?: number }} said It takes that seat's colour.
 */
export function promptCard(root, { ask, news, art, seat = -1 }) {
  root.dataset.seat = seat < 0 ? "0" : colourOf(seat);
  drawIfChanged(root.firstChild, [ask, news, art?.outerHTML], () => [
    news && html("p", { class: "news", tabindex: 0 }, news),
    html("div", { class: ask.length > LONG_ASK ? "asking long" : "asking" }, art, html("h1", {}, ask)),
  ]);
}

/** A remark may come at any moment, so it goes below the answers, where it moves none of them. */
export function remarks() {
  const node = html("div", { class: "remarks", "aria-live": "polite" });
  return {
    node,
    /** @param {View} view */
    show({ remark, isRemarkAskedFor }) {
      node.toggleAttribute("data-asked-for", isRemarkAskedFor);
      drawIfChanged(node, remark, () => remark && html("p", { class: "remark" }, remark));
    },
  };
}

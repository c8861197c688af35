// The plain choices that a new game starts from: how the family plays, and whose spinner they use.
import { html } from "/scenery/drawing.js";
import { icon, remembered } from "./parts.js";
import { say } from "./words.js";

/** @import { Game, View } from "./view.js" */

const lastWay = remembered("way");

/**
 * @param {string} name
 * @param {string[]} values
 * @param {string} chosen
 * @param {(value: string) => void} whenChosen
 */
function inPictures(name, values, chosen, whenChosen) {
  const choice = (/** @type {string} */ value) =>
    html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name, value, checked: value === chosen, onchange: () => whenChosen(value) }),
      icon(`${name}-${value}`),
      html("b", {}, say(`web.${name}.${value}`)),
      html("span", { class: "small" }, say(`web.${name}.${value}-about`)),
    );
  return html(
    "fieldset",
    { class: "card wide in-pictures" },
    html("legend", {}, html("h2", {}, say(`web.${name}.ask`))),
    html("div", {}, values.map(choice)),
  );
}

/** @param {Game} game */
const waysOf = (game) => {
  const hasSample = game.boards.some((/** @type {{ choice: string }} */ { choice }) => choice === "sample");
  return hasSample ? ["box", "no-box", "rig"] : ["box", "rig"];
};

/**
 * @param {View} view
 * @param {Game} [game]
 * @returns {string}
 */
export function usualWay(view, game) {
  const way = lastWay.get();
  return way && (!game || waysOf(game).includes(way)) ? way : view.rig ? "box" : "rig";
}

/**
 * @param {Game} game
 * @param {string} chosen
 * @param {(way: string) => void} whenChosen
 */
export const wayChoice = (game, chosen, whenChosen) =>
  inPictures("way", waysOf(game), chosen, (way) => {
    lastWay.set(way);
    whenChosen(way);
  });

/**
 * @param {string} chosen
 * @param {(spinner: string) => void} whenChosen
 */
export const spinnerChoice = (chosen, whenChosen) => inPictures("spinner", ["own", "companion"], chosen, whenChosen);

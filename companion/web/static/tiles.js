// The tiles: each picture once.
import { colourOf, html } from "/scenery/drawing.js";
import { answer, FEW_BUTTONS, grid, send } from "./answer.js";
import { sentence } from "./parts.js";
import { optionPicture, sceneView } from "./shelf.js";
import { say } from "./words.js";

/** @import { Game, Tile, View } from "./view.js" */

/**
 * @param {Game} game
 * @param {View} view
 * @param {Tile} tile
 */
function tileButton(game, view, { move, label, size }) {
  const seat = view.state.players.indexOf(label);
  const own = { class: size === "small" ? "pill" : "answer", "data-seat": seat >= 0 && colourOf(seat) };
  const tapped = () => send(view, "move", { move });
  return answer(move, optionPicture(game, view, move), seat < 0 ? sentence(label) : label, tapped, own);
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function tiles(game, view) {
  /** @type {Tile[]} */
  const all = view.tiles.filter((/** @type {Tile} */ { move }) => !game.scene.isInScene(sceneView(view), move));
  const of = (/** @type {string} */ size) =>
    all.filter((tile) => tile.size === size).map((tile) => tileButton(game, view, tile));
  const big = of("big");
  const numbers = big.filter((node) => node.matches(".numeral"));
  const isMixed = numbers.length > FEW_BUTTONS / 2 && numbers.length < big.length;
  const [small, rare] = [of("small"), of("rare")];
  return [
    isMixed && html("div", { class: "numbers" }, numbers),
    grid(big.filter((node) => !isMixed || !numbers.includes(node))),
    small.length > 0 && html("div", { class: "helpers" }, small),
    rare.length > 0 && html("details", {}, html("summary", { "data-key": "more" }, say("web.table.more")), grid(rare)),
  ];
}

// The tiles: each picture once.
import { colourOf, html, seatPicture } from "/scenery/drawing.js";
import { answer, FEW_BUTTONS, grid, send } from "./answer.js";
import { sentence } from "./parts.js";
import { optionPicture, sceneView } from "./shelf.js";
import { say } from "./words.js";

/** @import { Game, Tile, View } from "./view.js" */

const MOST_BUTTONS = 14;
/** @type {Record<string, string>} */
const CLASSES = { big: "answer", small: "pill", rare: "answer" };

/**
 * @param {Game} game
 * @param {View} view
 * @param {Tile} tile
 */
function tileButton(game, view, { move, label, seat, size }) {
  const named = view.state.players.indexOf(label);
  const tapped = () => send(view, "move", { move, ...(seat === null ? {} : { seat }) });
  const node = answer(move, optionPicture(game, view, move), named < 0 ? sentence(label) : label, tapped, {
    class: CLASSES[size],
    "data-seat": named < 0 ? seat !== null && colourOf(seat) : colourOf(named),
  });
  if (seat !== null) node.append(html("span", { class: "corner" }, seatPicture(seat)));
  return node;
}

/**
 * A game that has not sized its tiles gives all its options, and a crowd is thinned.
 * @param {Game} game
 * @param {View} view
 * @returns {Tile[]}
 */
function sized(game, view) {
  /** @type {Tile[]} */
  const all = view.tiles.filter((/** @type {Tile} */ { move }) => !game.scene.isInScene(sceneView(view), move));
  if (!view.isPlain) return all;
  const isDrawn = (/** @type {Tile} */ { move }) =>
    view.standIns.some((/** @type {{ stem: string }} */ { stem }) => move.startsWith(`${stem} `));
  const tiles = all.filter((tile) => view.way !== "no-box" || !isDrawn(tile));
  const shown = tiles.filter((tile) => !isDrawn(tile)).slice(0, MOST_BUTTONS);
  const isAsked = (/** @type {Tile} */ { move }) => move.startsWith(`${view.state.asks} `);
  const isCrowded = view.standIns.length > 0 || (shown.some(isAsked) && shown.length > FEW_BUTTONS);
  const isAside = (/** @type {Tile} */ tile) => isCrowded && !isAsked(tile) && tile.move.includes(" ");
  return tiles.map((tile) => ({ ...tile, size: !shown.includes(tile) ? "rare" : isAside(tile) ? "small" : "big" }));
}

/**
 * @param {Game} game
 * @param {View} view
 */
export function tiles(game, view) {
  const all = sized(game, view);
  const of = (/** @type {string} */ size) =>
    all.filter((tile) => tile.size === size).map((tile) => tileButton(game, view, tile));
  const big = of("big");
  const numbers = big.filter((node) => node.matches(".numeral"));
  const isMixed = numbers.length > FEW_BUTTONS / 2 && numbers.length < big.length;
  const [small, rare] = [of("small"), of("rare")];
  const about = say(view.standIns.length > 0 && view.way !== "no-box" ? "web.table.ourselves" : "web.table.more");
  return [
    isMixed && html("div", { class: "numbers" }, numbers),
    grid(big.filter((node) => !isMixed || !numbers.includes(node))),
    small.length > 0 && html("div", { class: "helpers" }, small),
    rare.length > 0 && html("details", {}, html("summary", { "data-key": "more" }, about), grid(rare)),
  ];
}

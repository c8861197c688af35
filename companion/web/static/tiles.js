// The tiles: what has just happened, and below that the next turn, under the name of the child whose it is.
import { colourOf, html, seatPicture } from "/scenery/drawing.js";
import { answer, FEW_BUTTONS, grid } from "./answer.js";
import { tap } from "./link.js";
import { sentence } from "./parts.js";
import { optionPicture, sceneView } from "./shelf.js";
import { say } from "./words.js";

/** @import { Game, Tile, View } from "./view.js" */

const MOST_BUTTONS = 14;
/** @type {Record<string, string>} */
const CLASSES = { star: "answer star", big: "answer", small: "pill", rare: "answer" };

/**
 * @param {Game} game
 * @param {View} view
 * @param {Tile} tile
 */
function tileButton(game, view, { move, label, seat, size }) {
  const named = view.state.players.indexOf(label);
  const send = () => tap("move", { move, stamp: view.stamp, ...(seat === null ? {} : { seat }) });
  const node = answer(move, optionPicture(game, view, move), named < 0 ? sentence(label) : label, send, {
    class: CLASSES[size],
    "data-seat": named < 0 ? seat !== null && colourOf(seat) : colourOf(named),
    "data-named": named >= 0 && named,
  });
  if (seat !== null && size !== "star") node.append(html("span", { class: "corner" }, seatPicture(seat)));
  return node;
}

/**
 * A game that has not sized its tiles gives all its options. The scene has some, and a crowd is thinned.
 * @param {Game} game
 * @param {View} view
 * @returns {Tile[]}
 */
function sized(game, view) {
  /** @type {Tile[]} */
  const all = view.tiles;
  if (!view.isPlain) return all;
  const isDrawn = (/** @type {Tile} */ { move }) =>
    view.standIns.some((/** @type {{ stem: string }} */ { stem }) => move.startsWith(`${stem} `));
  const tiles = all.filter((tile) => view.way !== "no-box" || !isDrawn(tile));
  const isElsewhere = (/** @type {Tile} */ tile) => isDrawn(tile) || game.scene.isInScene(sceneView(view), tile.move);
  const shown = tiles.filter((tile) => !isElsewhere(tile)).slice(0, MOST_BUTTONS);
  const isAsked = (/** @type {Tile} */ { move }) => move.startsWith(`${view.state.asks} `);
  const isCrowded = view.standIns.length > 0 || (shown.some(isAsked) && shown.length > FEW_BUTTONS);
  const isAside = (/** @type {Tile} */ tile) => isCrowded && !isAsked(tile) && tile.move.includes(" ");
  return tiles.map((tile) => ({ ...tile, size: !shown.includes(tile) ? "rare" : isAside(tile) ? "small" : "big" }));
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {{ shown: number | null, choose: (seat: number) => void }} turn Whose turn is on show, and how to change it.
 * @param {HTMLElement[]} others Small buttons that are no tiles.
 */
export function tiles(game, view, { shown, choose }, others) {
  /** @type {{ seat: number, tiles: Tile[] }[]} */
  const turns = view.turns;
  const [now, next] = [sized(game, view), turns.find(({ seat }) => seat === shown)?.tiles ?? []];
  const of = (/** @type {Tile[]} */ from, /** @type {string} */ size) =>
    from.filter((tile) => tile.size === size).map((tile) => tileButton(game, view, tile));
  const pills = (/** @type {HTMLElement[]} */ all) => all.length > 0 && html("div", { class: "helpers" }, all);
  const tab = (/** @type {{ seat: number }} */ { seat }) => {
    const player = view.state.players[seat];
    const attributes = {
      type: "button",
      class: "turn-tab",
      "data-key": `turn-${seat}`,
      "data-seat": colourOf(seat),
      "data-named": seat,
      "aria-pressed": `${seat === shown}`,
      "aria-label": say("web.table.turn-of", { player }),
      onclick: () => choose(seat),
    };
    return html("button", attributes, seatPicture(seat), html("bdi", {}, player));
  };
  const tray =
    shown !== null &&
    html(
      "div",
      { class: "turn", "data-seat": colourOf(shown), "data-turn": shown },
      html("div", { class: "turn-tabs", role: "group", "aria-label": say("web.table.whose-turn") }, turns.map(tab)),
      html("div", { class: "tray" }, grid(of(next, "star")), grid(of(next, "big")), pills(of(next, "small"))),
    );
  const rare = of([...now, ...next], "rare");
  const isDrawn = view.standIns.length > 0 || [...now, ...next].some(({ size }) => size === "star");
  const about = say(isDrawn && view.way !== "no-box" ? "web.table.ourselves" : "web.table.more");
  const summary = html("summary", { "data-key": "more" }, about);
  return [
    grid(of(now, "star")),
    grid(of(now, "big")),
    tray,
    pills([...of(now, "small"), ...others]),
    rare.length > 0 && html("details", {}, summary, grid(rare)),
  ];
}

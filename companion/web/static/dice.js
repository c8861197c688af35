// The scene of any dice game, drawn from the tracks and piles that it declares.
import { canvas, collage, html, picture, seatName, stamp, svg, times, whenChanged } from "/scenery/drawing.js";
import { track, WIDTH } from "./track.js";

/** @import { Part, Thing, Value } from "./track.js" */
/** @import { Host, View } from "./view.js" */

const DISC = "M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0z";
const PILE = { width: WIDTH / 2, token: 62, across: 5 };

/**
 * A word's picture is a symbol, a colour, or text such as an emoji.
 * @param {View} layout
 * @param {string} word
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function mark(layout, word, x, y, size) {
  const shown = Object.hasOwn(layout.pictures, word) ? layout.pictures[word] : word[0].toUpperCase();
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  if (shown.startsWith("#")) return svg("path", { d: DISC, transform, fill: shown, "stroke-width": 5 });
  if (shown.includes("/")) return stamp(shown, x, y, size);
  const style = { "font-size": size * 0.8, "text-anchor": "middle", stroke: "none", fill: "currentColor" };
  return svg("text", { x, y: y + size * 0.28, ...style }, shown);
}

/**
 * Two to a row. One that the companion is not sure of gets a question mark.
 * @param {View} layout
 * @param {Value[]} values
 * @returns {Part}
 */
function piles(layout, values) {
  const most = (/** @type {Value} */ { thing }) =>
    layout.things.find((/** @type {Thing} */ { name }) => name === thing).most;
  const across = Math.max(PILE.across, Math.ceil(Math.sqrt(4 * Math.max(...values.map(most)))));
  const size = (PILE.token * PILE.across) / across;
  const height = Math.max(PILE.token, Math.ceil(Math.max(...values.map(most)) / across) * size) + 32;
  const trays = values.map((pile, place) => {
    const { thing, seat, value, isGuess } = pile;
    const token = (/** @type {number} */ at) =>
      mark(layout, thing, 74 + ((at % across) + 0.5) * size, 16 + (Math.floor(at / across) + 0.5) * size, size);
    const corner = `translate(${(place % 2) * PILE.width} ${Math.floor(place / 2) * height})`;
    return svg(
      "g",
      { transform: corner, "data-pile": thing },
      svg("rect", { x: 8, y: 8, width: PILE.width - 16, height: height - 16, rx: 18, fill: "#fff7e6" }),
      seat !== null && stamp(seatName(seat), 42, height / 2, 48),
      times(most(pile), (/** @type {number} */ at) => svg("g", { opacity: at < (value ?? 0) ? 1 : 0.15 }, token(at))),
      isGuess && stamp("common/question", PILE.width - 34, 30, 36),
    );
  });
  return { height: height * Math.ceil(values.length / 2), node: svg("g", {}, trays) };
}

/**
 * @param {HTMLElement} root
 * @param {Host} host
 */
export function mount(root, host) {
  return whenChanged((/** @type {View} */ { layout }, /** @type {View | null} */ last) => {
    const of = (/** @type {Value[]} */ values, /** @type {Thing} */ { name }) =>
      values.filter(({ thing }) => thing === name);
    /** @type {Thing[]} */
    const things = layout.things;
    const heaps = things.filter(({ jumps }) => !jumps).flatMap((thing) => of(layout.values, thing));
    const parts = things
      .filter(({ jumps }) => jumps)
      .map((thing) =>
        track(thing, layout.cards, of(layout.values, thing), of(last?.layout.values ?? [], thing), (x, y, size) =>
          mark(layout, thing.name, x, y, size),
        ),
      );
    if (heaps.length > 0) parts.push(piles(layout, heaps));
    let height = 0;
    const placed = parts.map((part) => {
      height += part.height;
      return svg("g", { transform: `translate(0 ${height - part.height})` }, part.node);
    });
    const drawing = canvas(`0 0 ${WIDTH} ${height}`, { label: host.say("art.board") }, placed);
    root.replaceChildren(html("div", { class: "scene-frame" }, drawing));
  });
}

/** @param {View} view */
export const promptPicture = ({ state }) =>
  ["spin", "roll"].includes(state.asks) ? optionPicture({}, state.asks) : null;

/**
 * @param {View} view
 * @param {string} move
 */
export function optionPicture({ layout }, move) {
  const word = move.slice(move.indexOf(" ") + 1);
  if (move === "spin" || move === "roll") return picture(move === "spin" ? "common/spin" : "common/die");
  return move === "ok" || /^\d+$/.test(word) ? null : collage(mark(layout, word, 50, 50, 100));
}

/**
 * @param {View} view
 * @param {string} button
 */
export const buttonPicture = ({ layout }, button) =>
  layout.cards[button] ? collage(mark(layout, layout.cards[button], 50, 50, 100)) : null;

// A track of numbered spaces that winds up the page, with its ladders, snakes and pawns.
import { digits, hop, meaning, seatName, stamp, svg, times } from "/scenery/drawing.js";

/**
 * @typedef {{ name: string, most: number, jumps: [number, number][] | null }} Thing
 * @typedef {{ thing: string, seat: number | null, value: number | null, isGuess: boolean }} Value Null if it is lost.
 * @typedef {{ height: number, node: Element }} Part
 * @typedef {{ x: number, y: number }} Point
 */

export const WIDTH = 800;
const [MARGIN, COLUMNS, TALLEST] = [12, 10, 560];
const SNAKES = ["#58b368", "#ff8a65", "#8d5fd3"];

/**
 * Drawn from the origin along the x axis.
 * @param {number} length
 */
function ladder(length) {
  const count = Math.max(2, Math.round(length / 18));
  const rungs = times(count, (/** @type {number} */ rung) => `M${((rung + 0.5) * length) / count} -9v18`);
  const d = `M0 -9h${length}M0 9h${length}${rungs.join("")}`;
  return [svg("path", { d, "stroke-width": 7 }), svg("path", { d, stroke: "#e3b778", "stroke-width": 3.5 })];
}

/**
 * @param {number} length
 * @param {string} colour
 */
function snake(length, colour) {
  const bends = Math.max(2, Math.round(length / 55));
  const d = `M0 0q${length / bends / 2} 22 ${length / bends} 0${`t${length / bends} 0`.repeat(bends - 1)}`;
  return [
    svg("path", { d, "stroke-width": 11 }),
    svg("path", { d, stroke: colour, "stroke-width": 6.5 }),
    svg("ellipse", { rx: 12, ry: 9, fill: colour, "stroke-width": 2.5 }),
    svg("path", { d: "M-4 -4v.1M-4 4v.1", "stroke-width": 4 }),
  ];
}

/**
 * @param {Thing} thing
 * @param {Record<string, string>} cards The word on each picture button.
 * @param {Value[]} pawns
 * @param {Value[]} before
 * @param {(x: number, y: number, size: number) => Element} sharedPawn
 * @returns {Part}
 */
export function track({ most, jumps }, cards, pawns, before, sharedPawn) {
  const columns = Math.min(most, COLUMNS);
  const rows = Math.ceil(most / columns);
  // One more column holds the start, and above it any pawn that has been lost.
  const width = (WIDTH - 2 * MARGIN) / (columns + 1);
  const height = Math.min(width, 110, TALLEST / rows);

  /** @type {(space: number) => Point} */
  const middle = (space) => {
    const [row, along] = space ? [Math.floor((space - 1) / columns), (space - 1) % columns] : [0, -1];
    const column = 1 + (row % 2 ? columns - 1 - along : along);
    return { x: MARGIN + (column + 0.5) * width, y: MARGIN + (rows - row - 0.5) * height };
  };
  const spaces = times(most + 1, (/** @type {number} */ space) => {
    const { x, y } = middle(space);
    const fill = space === most ? "#ffc93c" : space === 0 ? "#d9f3de" : space % 2 ? "#fff7e6" : "#bfe6f5";
    return svg("rect", { x: x - width / 2, y: y - height / 2, width, height, fill, "stroke-width": 1.5 });
  });
  const numbers = times(most, (/** @type {number} */ place) => {
    const { x, y } = middle(place + 1);
    return digits(place + 1, x - width / 2 + (place < 99 ? 14 : 19), y - height / 2 + 12, 17);
  });
  const links = (jumps ?? []).map(([start, end], place) => {
    const [from, to] = [middle(start), middle(end)];
    const [length, angle] = [Math.hypot(to.x - from.x, to.y - from.y), Math.atan2(to.y - from.y, to.x - from.x)];
    const transform = `translate(${from.x + 8} ${from.y + 6}) rotate(${(angle * 180) / Math.PI})`;
    const drawn = end > start ? ladder(length) : snake(length, SNAKES[place % SNAKES.length]);
    const button = Object.keys(cards).find((each) => cards[each] === (end > start ? "ladder" : "snake"));
    return meaning(button, svg("g", { transform, fill: "none", "data-jump": `${start}-${end}` }, drawn));
  });
  const pieces = pawns.map(({ seat, value, isGuess }, place) => {
    const crowd = pawns.filter((other) => other.value === value);
    const [rank, size] = [crowd.indexOf(pawns[place]), height * (crowd.length > 1 && value !== null ? 0.7 : 0.95)];
    const { x, y } = middle(value ?? 0);
    const at =
      value === null
        ? { x, y: y - Math.min(rows - 1, rank + 2) * height }
        : { x: x + (rank - (crowd.length - 1) / 2) * width * 0.24, y };
    const node = svg(
      "g",
      { "data-pawn": seat ?? "all", "data-space": isGuess ? null : value },
      seat === null ? sharedPawn(at.x, at.y, size) : stamp(seatName(seat), at.x, at.y, size),
      isGuess && stamp("common/question", at.x + size / 3, at.y - size / 4, size * 0.6),
    );
    const was = before[place]?.value ?? null;
    if (value !== null && was !== null && was !== value) hop(node, [middle(was), at]);
    return node;
  });
  return { height: rows * height + 2 * MARGIN, node: svg("g", {}, spaces, links, numbers, pieces) };
}

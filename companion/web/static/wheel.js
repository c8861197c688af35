// A spinner with the board's own wedges, and an arrow that can be sent round it.
import { canvas, isCalm, stamp, svg } from "/scenery/drawing.js";
import { optionPicture } from "./shelf.js";

const TINTS = ["#fff1bf", "#dbeaff", "#ffdedb", "#d9f3de", "#eadcff", "#ffe3c7"];
const RADIUS = 94;
const MOST_PICTURES = 16;

function point(degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return [100 + radius * Math.sin(angle), 100 - radius * Math.cos(angle)];
}

const width = ({ lines }, place) => (lines[(place + 1) % lines.length] - lines[place] + 360) % 360 || 360;

export function middleOf(wheel, face) {
  const place = wheel.wedges.indexOf(face);
  return place < 0 ? wheel.lines[0] : wheel.lines[place] + width(wheel, place) / 2;
}

function wedge(game, view, face, place) {
  const { wheel } = view;
  const [start, span] = [wheel.lines[place], Math.min(359.9, width(wheel, place))];
  const outline = `M100 100L${point(start, RADIUS)}A${RADIUS} ${RADIUS} 0 ${+(span > 180)} 1 ${point(start + span, RADIUS)}z`;
  const art = wheel.wedges.length <= MOST_PICTURES && optionPicture(game, view, `spin ${face}`);
  if (art) {
    const size = Math.min(44, span * 0.95);
    const [x, y] = point(start + span / 2, 66);
    art.removeAttribute("class");
    for (const [name, value] of Object.entries({ x: x - size / 2, y: y - size / 2, width: size, height: size }))
      art.setAttribute(name, value);
  }
  return [svg("path", { d: outline, fill: TINTS[place % TINTS.length] }), art];
}

export function drawWheel(game, view, degrees = 0) {
  const arrow = svg("g", { class: "arrow" }, stamp("common/spinner-arrow", 100, 100, 132));
  const face = view.wheel
    ? view.wheel.wedges.map((each, place) => wedge(game, view, each, place))
    : stamp("common/spinner", 100, 100, 204);
  let resting = degrees;
  arrow.style.rotate = `${resting}deg`;
  return {
    node: canvas("0 0 200 200", { class: "picture wheel" }, face, arrow),
    spinTo(next, duration) {
      const rotate = [`${resting}deg`, `${next + 1080}deg`];
      resting = next;
      arrow.style.rotate = `${next}deg`;
      if (!isCalm()) arrow.animate({ rotate }, { duration, easing: "cubic-bezier(.1, .6, .25, 1)" });
    },
  };
}

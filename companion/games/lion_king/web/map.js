// Simba's way from Start to the battle, with as much of the path as the board file knows.
import { along, hop, meaning, stamp, svg, times } from "/scenery/drawing.js";

export const STOPS = ["graveyard", "jungle", "pond", "battle"];
const PLACES = [
  [84, 122],
  [716, 172],
  [84, 268],
  [716, 364],
  [84, 448],
];
const LEGS = [
  "M130 152C260 112 330 140 410 146S560 150 664 190",
  "M670 222C560 270 500 236 400 246S250 252 136 284",
  "M130 322C250 362 320 326 410 338S560 342 664 378",
  "M672 416C570 480 500 440 410 452S270 446 140 478",
];
const LEG_LENGTH = 530;
const UNSEEN = 3;
const GUESSED_LENGTH = 10;

export const simbaOf = (state) => `lion-king/simba-${["baby", "young"][state.challenges_won] ?? "grown"}`;

/** A leg's spaces. `null` is a stretch of which nothing is known; it always stays ahead of Simba. */
function spacesOf(leg, steps) {
  const known = leg?.spaces ?? [];
  if (leg?.whole) return known;
  const walked = [...known, ...times(steps - known.length, () => "?")];
  return [...walked, ...times(Math.max(UNSEEN, GUESSED_LENGTH - walked.length), () => null)];
}

function space(kind, { x, y }, size, leg) {
  if (kind === null) {
    const transform = `rotate(${leg % 2 ? -90 : 90} ${x} ${y})`;
    return stamp("lion-king/paw", x, y, Math.min(size, 24), { transform, opacity: 0.6 });
  }
  const pen = { "stroke-width": 5 };
  if (kind === "?")
    return stamp("lion-king/stone", x, y, size * 0.86, { ...pen, "stroke-dasharray": "6 13", opacity: 0.8 });
  const nala = kind === "nala" && stamp("lion-king/nala", x, y - size * 0.2, size * 0.98, { "stroke-width": 3.5 });
  return [stamp("lion-king/stone", x, y, size, pen), nala && meaning("landed nala", nala)];
}

function stop(index, state) {
  const [x, y] = PLACES[index + 1];
  const isWon = index < state.challenges_won;
  const place = stamp(`lion-king/${STOPS[index]}`, x, y, 132, { "stroke-width": 2.4 });
  return [
    index === state.challenges_won ? meaning(`landed ${STOPS[index] === "battle" ? "battle" : "challenge"}`, place) : place,
    isWon && stamp("common/done", x + (index % 2 ? -42 : 42), y + 38, 40),
  ];
}

export function map({ state, layout }, last) {
  const current = state.challenges_won;
  const legs = STOPS.map((name, index) => {
    const spaces = spacesOf(layout.path?.[name], index === current ? (state.steps ?? 0) : 0);
    return { spaces, points: along(LEGS[index], spaces.length + 2) };
  });
  const { points } = legs[current];
  const isLost = state.steps === null;
  const index = isLost ? Math.floor(points.length / 2) : Math.min(state.steps ?? 0, points.length - 1);
  const { x, y } = points[index];
  const simba = svg(
    "g",
    {},
    svg("ellipse", { cx: x, cy: y + 4, rx: 34, ry: 12, fill: "#fff", stroke: "none", opacity: 0.75 }),
    svg("g", { class: "bob" }, stamp(simbaOf(state), x, y - 46, 116, { "stroke-width": 2.8 })),
    // Only where the spaces are drawn could a child take the middle of the leg for his real place.
    isLost && legs[current].spaces.some(Boolean) && stamp("common/question", x + 48, y - 84, 38),
  );
  const from = last?.state.challenges_won === current ? last.state.steps : null;
  if (!isLost && from !== null && from < index) hop(simba, points.slice(from, index + 1), 22);
  return [
    stamp("lion-king/land", 400, 260, 800, { height: 520 }),
    LEGS.map((d) => svg("path", { d, fill: "none", stroke: "#fff7e6", "stroke-width": 36, opacity: 0.6 })),
    stamp("lion-king/start", ...PLACES[0], 124, { "stroke-width": 2.4 }),
    legs.map(({ spaces, points }, leg) => {
      const size = Math.min(56, (LEG_LENGTH / (spaces.length + 1)) * 1.02);
      return spaces.map((kind, at) => space(kind, points[at + 1], size, leg));
    }),
    STOPS.map((_, at) => stop(at, state)),
    simba,
  ];
}

/** The four stops in a row, over a challenge, so that the journey stays in sight. */
export function trail(state) {
  const at = (index) => 289 + index * 74;
  return [
    svg("rect", { x: 244, y: -20, width: 312, height: 92, rx: 22, fill: "#fff7e6" }),
    svg("path", { d: `M${at(0)} 44H${at(3)}`, stroke: "#e3b778", "stroke-width": 6, "stroke-dasharray": "0.1 10" }),
    STOPS.map((name, index) => [
      stamp(`lion-king/${name}`, at(index), 35, index === state.challenges_won ? 66 : 48, {
        opacity: index > state.challenges_won ? 0.4 : 1,
      }),
      index < state.challenges_won && stamp("common/done", at(index) + 16, 50, 28),
    ]),
  ];
}

// The streets, the Cathedral and the two paths, with as much of them as the board file knows.
import { along, canvas, confetti, digits, hop, meaning, seatName, stamp, svg, times } from "/scenery/drawing.js";
import { bell, space } from "./spaces.js";

export const SCENES = 6;
const STRETCHES = ["start", ...times(SCENES, (index) => `scene${index + 1}`), "roof"];
const ROOF = STRETCHES.length - 1;
/** Each stretch's first and last x, and its y. The street winds up from the foot of the picture. */
const RUNS = [
  [516, 296, 480],
  [286, 50, 480],
  [50, 286, 368],
  [296, 532, 368],
  [532, 296, 256],
  [286, 50, 256],
  [50, 286, 144],
  [300, 694, 144],
];
const ROAD = "M540 480H60C4 480 4 368 60 368H516c56 0 56-112 0-112H60C4 256 4 144 60 144H300";
const DIAMOND_PATH = "M770 492H640c-50 0-50-52 0-52h96c44 0 40-40-30-40h-30";
const GUESSED_DIAMONDS = 9;
const IN_CLOSE_UP = 7;
const FINE = { "stroke-width": 2.6 };

const spacesOf = (layout, stretch) => layout.path?.[stretch]?.spaces ?? null;
const middleOf = (stretch) => ({ x: (RUNS[stretch][0] + RUNS[stretch][1]) / 2, y: RUNS[stretch][2] });

/** Where a stretch begins, and then each of its spaces. */
function pointsOf(layout, stretch) {
  const [from, to, y] = RUNS[stretch];
  const count = spacesOf(layout, stretch)?.length ?? 0;
  const beginning = { x: stretch ? from : from + 24, y };
  return [beginning, ...times(count, (index) => ({ x: from + ((to - from) * (index + 0.5)) / count, y }))];
}

function drawStretch({ state, layout }, stretch, last) {
  const { x, y } = middleOf(stretch);
  const isScene = stretch > 0 && stretch < ROOF;
  if (isScene && stretch > state.scenes) {
    return meaning(
      "a",
      stamp("hunchback/cobbles", x, y, 236, { height: 64, ...FINE }),
      svg("circle", { cx: x, cy: y - 3, r: 20, fill: "#fff7e6", stroke: "none" }),
      digits(stretch, x, y - 3, 30, "#6b566e"),
    );
  }
  const [from, to] = RUNS[stretch];
  const spaces = spacesOf(layout, stretch);
  const points = pointsOf(layout, stretch);
  const size = Math.min(40, Math.abs(to - from) / (spaces?.length || 1));
  const isNew = last && stretch > last.state.scenes;
  return [
    isScene &&
      svg("g", { class: isNew && "flip-up" }, stamp(`hunchback/street-${stretch}`, x, y - 60, 218, { height: 82 })),
    spaces?.map((kind, index) => space(kind, points[index + 1].x, y, size)) ??
      svg("path", { d: `M${from} ${y}H${to}`, stroke: "#d3a05c", "stroke-width": 12, "stroke-dasharray": "0.1 26" }),
  ];
}

/** Every point from START to the last space, and which of them Quasimodo is on. */
function route({ state, layout }) {
  const stretches = STRETCHES.map((_, stretch) => pointsOf(layout, stretch).slice(stretch ? 1 : 0));
  const stretch = STRETCHES.indexOf(state.quasimodo?.stretch);
  if (stretch < 0) return null;
  const before = stretch ? stretches.slice(0, stretch).flat().length - 1 : 0;
  const isDrawn = spacesOf(layout, stretch) || (stretch === 0 && state.quasimodo.space === 0);
  return isDrawn ? { points: stretches.flat(), index: before + state.quasimodo.space } : null;
}

function quasimodo(view, last) {
  const { state, layout } = view;
  const [now, before] = [route(view), last && route(last)];
  const stretch = Math.max(state.scenes, STRETCHES.indexOf(state.quasimodo?.stretch));
  const guess = state.last_picks
    ? { x: 676, y: 144 }
    : state.asks === "crown"
      ? pointsOf(layout, 0)[0]
      : middleOf(stretch);
  const { x, y } = now?.points[now.index] ?? guess;
  const node = svg(
    "g",
    {},
    svg("circle", { cx: x, cy: y - 54, r: 52, fill: "#fff", stroke: "none", opacity: 0.8 }),
    svg("circle", { cx: x, cy: y, r: 23, fill: "none", stroke: "#8d5fd3", "stroke-width": 6 }),
    svg("g", { class: "bob" }, stamp("hunchback/quasimodo", x, y - 56, 104, { "stroke-width": 3.4 })),
    !now && spacesOf(layout, stretch) && stamp("common/question", x + 44, y - 88, 36),
  );
  if (now && before && before.index < now.index) hop(node, now.points.slice(before.index, now.index + 1), 18);
  return node;
}

function diamondPath({ state, layout }, last) {
  const steps = layout.diamond_steps;
  const points = along(DIAMOND_PATH, (steps ?? GUESSED_DIAMONDS) + 1);
  const size = Math.min(38, 400 / points.length);
  const taken = steps ? (state.pair ?? 0) : 0;
  const { x, y } = points[taken];
  const pair = svg(
    "g",
    {},
    stamp("hunchback/pair", Math.min(x, 752), y - 34, 88),
    steps && state.pair === null ? stamp("common/question", x - 58, y - 62, 30) : null,
  );
  if (steps && last && last.state.pair !== null && last.state.pair < taken)
    hop(pair, points.slice(last.state.pair, taken + 1));
  return [
    svg("path", { d: DIAMOND_PATH, fill: "none", stroke: "#fff7e6", "stroke-width": 32 }),
    points
      .slice(1)
      .map((point) => stamp("hunchback/diamond", point.x, point.y, steps ? size : 22, { opacity: steps ? 1 : 0.45 })),
    state.inside ? null : pair,
  ];
}

const arches = () => times(4, (index) => `M${318 + index * 60} 212v-14a20 20 0 0 1 40 0v14`).join("");

export function town(view, last) {
  const { state, layout } = view;
  return [
    stamp("hunchback/town", 400, 260, 800, { height: 520 }),
    svg("path", { d: ROAD, fill: "none", stroke: "#e3c48c", "stroke-width": 54 }),
    svg("path", { d: ROAD, fill: "none", stroke: "#fff7e6", "stroke-width": 46 }),
    svg(
      "g",
      { stroke: "none" },
      svg("path", { d: "M300 160h270v52H300z", fill: "#d8c7a8" }),
      svg("path", { d: arches(), fill: "#bba785" }),
    ),
    stamp("hunchback/cathedral", 676, 205, 240, { height: 350, ...FINE }),
    svg(
      "g",
      { class: state.inside && last && !last.state.inside && "pop", "data-means": !state.inside && "b" },
      stamp(`hunchback/${state.inside ? "door-open" : "door"}`, 676, 332, 104, FINE),
    ),
    svg("rect", { x: 294, y: 121, width: 412, height: 46, rx: 23, fill: "#f6ecd6", ...FINE }),
    STRETCHES.map((_, stretch) => drawStretch(view, stretch, last)).reverse(),
    spacesOf(layout, ROOF) ? null : meaning("c", stamp("hunchback/mark-finish", 676, 144, 56)),
    state.frollo ? stamp("hunchback/frollo", 756, 116, 84) : stamp("hunchback/frollo", 772, 366, 60),
    diamondPath(view, last),
    state.colour && bell(state.colour, 400, 38, 62),
    quasimodo(view, last),
  ];
}

/** The spaces round Quasimodo, for a screen on which the town's are specks. None that a scene hides is shown. */
export function closeUp({ state, layout }) {
  const now = route({ state, layout });
  if (!now) return null;
  const stretches = STRETCHES.map((_, stretch) => spacesOf(layout, stretch));
  const [at, shown] = [STRETCHES.indexOf(state.quasimodo.stretch), state.scenes < SCENES ? state.scenes : ROOF];
  const isWhole = !stretches.slice(0, Math.max(at, shown) + 1).includes(null);
  if (!isWhole) return null;
  const spaces = [null, ...stretches.slice(0, Math.max(at, shown) + 1).flat()];
  const first = Math.max(0, Math.min(now.index - (IN_CLOSE_UP - 1) / 2, spaces.length - IN_CLOSE_UP));
  const xOf = (index) => 70 + 110 * (index - first);
  const draw = (kind, place) =>
    kind ? space(kind, xOf(first + place), 160, 90) : svg("circle", { cx: xOf(first), cy: 160, r: 16, fill: "#d3a05c" });
  return canvas(
    "0 0 800 224",
    { class: "close-up" },
    svg("path", { d: "M0 160H800", stroke: "#fff7e6", "stroke-width": 112 }),
    spaces.slice(first, first + IN_CLOSE_UP).map(draw),
    stamp("hunchback/quasimodo", xOf(now.index), 66, 120),
  );
}

export function festival({ state }) {
  const moving = (how, ...parts) => svg("g", { class: how }, parts);
  const big = (name, x, y, size, more) => stamp(`hunchback/${name}`, x, y, size, { "stroke-width": 2.2, ...more });
  return [
    stamp("hunchback/festival", 400, 260, 800, { height: 520 }),
    stamp("hunchback/cathedral", 400, 226, 240, { height: 350, opacity: 0.55 }),
    moving("tumble", big("frollo", 680, 200, 124, { transform: "rotate(115 680 200)" })),
    big("hay", 728, 346, 130),
    moving("bob", big("quasimodo", 150, 396, 210)),
    moving("bob", big("pair", 590, 424, 180)),
    moving("pop", stamp(seatName(state.players.indexOf(state.winner)), 400, 390, 200), big("crown", 400, 240, 190)),
    confetti(800, 520),
  ];
}

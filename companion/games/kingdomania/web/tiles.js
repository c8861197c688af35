// Tiles, and a level's map of them, for the referee and the editor alike.
import { canvas, collage, digits, stamp, svg, times } from "/scenery/drawing.js";
import { COLUMNS, ROWS, span } from "./grid.js";

const HALF = 62;
const PITCH = { x: 162, y: 166 };
const NARROW = 480;
const FILLS = {
  nexus: ["#ffe28a", "#d9a23c"],
  lock: ["#dcd0f5", "#9d8ad0"],
  glitch: ["#ffd6e8", "#e08ab2"],
  patch: ["#cdf5e6", "#62bf9f"],
};
const PLAIN = ["#fff7e6", "#cdb78e"];
const SIGNS = ["star", "heart", "bolt", "moon", "leaf", "drop", "flame", "crown", "sun", "shield"];
const SPANISH = ["estrella", "corazón", "rayo", "luna", "hoja", "gota", "llama", "corona", "sol", "escudo"];
const [FIGURES, ITEMS, PLACES] = [8, 4, 16];
const NAME_LETTERS = 15;

export const figureName = (isItem, index) =>
  `kingdomania/${isItem ? `item-${(index % ITEMS) + 1}` : `figure-${(index % FIGURES) + 1}`}`;

/** Each has the look of its place in the collection, unless one before it here already has that. */
function lookOf(name, names, collected, count) {
  const looks = new Map();
  for (const each of names) {
    const choices = times(count, (step) => (Math.max(0, collected.indexOf(each.replace(/ 2$/, ""))) + step) % count);
    looks.set(each, choices.find((look) => ![...looks.values()].includes(look)) ?? choices[0]);
  }
  return looks.get(name);
}

const namesOf = (parts) => parts.map(({ name }) => name);

export function portrait(view, name) {
  const { state, layout } = view;
  const isItem = state.cast.find((figure) => figure.name === name).kind === "item";
  const alike = state.cast.filter(({ kind }) => (kind === "item") === isItem);
  const collected = isItem ? layout.items : layout.characters;
  return figureName(isItem, lookOf(name, namesOf(alike), namesOf(collected), isItem ? ITEMS : FIGURES));
}

/** A picture that no other tile of its level has. */
export function landmark(tile, level, collection) {
  const needsOne = ({ kind }) => kind !== "nexus" && kind !== "lock";
  if (!needsOne(tile)) return `kingdomania/${tile.kind}`;
  const [names, collected] = [level, collection].map((tiles) => namesOf(tiles.filter(needsOne)));
  return `kingdomania/place-${lookOf(tile.name, names, collected, PLACES) + 1}`;
}

function sign(word, x, y, size) {
  const known = SIGNS.find((name, index) => word === name || word === SPANISH[index]);
  if (known) return stamp(`kingdomania/sign-${known}`, x, y, size);
  const letters = svg("text", { x, y: y + size * 0.18, "font-size": size * 0.5 }, [...word].slice(0, 2).join(""));
  return [svg("circle", { cx: x, cy: y, r: size / 2, fill: "#fff", "stroke-width": 1.5 }), letters];
}

export function dieFace(face) {
  if (!/^\d$/.test(face)) return collage(stamp(`kingdomania/face-${face}`, 50, 50, 100));
  return collage(stamp("kingdomania/face", 50, 50, 100), digits(face, 50, 46, 66));
}

/** Squeezed, and at last cut short, to stay on its tile. The whole name is in the tile's label. */
function nameplate(name, isSmall) {
  const letters = [...name];
  const shown = letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS - 1).join("")}…` : name;
  const width = [...shown].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1.7 : 1), 0);
  const [size, fits] = isSmall ? [23, 6] : [18, 9];
  return svg(
    "text",
    { y: HALF - 9, "font-size": size, textLength: width > fits && 108, lengthAdjust: "spacingAndGlyphs" },
    shown,
  );
}

/** A tile about the origin. */
export function tileFace({ name, number, kind, warp, open = true, symbols }, isSmall = false) {
  const [top, edge] = FILLS[kind] ?? PLAIN;
  const square = { x: -HALF, width: 2 * HALF, height: 2 * HALF, rx: 20 };
  const step = Math.min(24, (warp ? 22 : 48) / Math.max(1, symbols.length - 1));
  return [
    svg("rect", { ...square, y: 8 - HALF, fill: edge }),
    svg("rect", { ...square, y: -HALF, fill: top }),
    svg("circle", { cx: 18 - HALF, cy: 18 - HALF, r: 18, fill: "#fff", "stroke-width": 2.5 }),
    digits(number, 18 - HALF, 18 - HALF, Math.min(27, 46 / String(number).length)),
    symbols.map((word, index) => sign(word, 40 - index * step, -43, 24)),
    warp && stamp("kingdomania/warp", -9, -48, 34, { opacity: open ? 1 : 0.4 }),
    nameplate(name, isSmall),
  ];
}

/** Laid over a tile that cannot be tapped while others can. */
export const shade = () =>
  svg("rect", {
    x: -HALF,
    y: -HALF,
    width: 2 * HALF,
    height: 2 * HALF + 8,
    rx: 20,
    fill: "#453c8c",
    stroke: "none",
    opacity: 0.3,
  });

/** In the editor, a tile shows the token that starts on it, or else its landmark. */
export const emblem = (tile, level, collection) =>
  stamp(tile.kind in FILLS ? `kingdomania/${tile.kind}` : landmark(tile, level, collection), 0, 4, 60);

export function ring(attributes) {
  return svg("rect", {
    x: -HALF - 3,
    y: -HALF - 3,
    width: 2 * HALF + 6,
    height: 2 * HALF + 14,
    rx: 23,
    fill: "none",
    ...attributes,
  });
}

export function tileWords({ name, number, kind, warp, open = true, symbols }, host) {
  const what = host.say(`art.kind.${kind in FILLS ? kind : "other"}`);
  return [
    host.say("art.tile", { name, what, number }),
    ...symbols,
    ...(warp && open ? [host.say("art.warp")] : []),
  ].join(", ");
}

/** A phone has the map cropped to its tiles, so that each is still big enough for a finger. */
export function whenResized(root, draw) {
  const screen = { isNarrow: root.clientWidth > 0 && root.clientWidth < NARROW };
  new ResizeObserver(
    ([
      {
        contentRect: { width },
      },
    ]) => {
      if (!width || screen.isNarrow === width < NARROW) return;
      screen.isNarrow = !screen.isNarrow;
      requestAnimationFrame(draw);
    },
  ).observe(root);
  return screen;
}

/** The middle of each tile, and the size of the map round them. */
export function measure(cells, isNarrow) {
  const spots = [...cells].map(([name, { column, row }]) => [name, column, row]);
  const [across, down] = [1, 2].map((axis) => {
    const all = spots.length ? spots.map((spot) => spot[axis]) : [0];
    return { middle: (Math.min(...all) + Math.max(...all)) / 2, count: Math.max(...all) - Math.min(...all) + 1 };
  });
  const width = (isNarrow ? Math.max(COLUMNS - 1, across.count) : COLUMNS) * PITCH.x + 20;
  const height = (isNarrow ? Math.max(2, down.count) : ROWS) * PITCH.y + 20;
  const point = (x, y) => ({
    x: width / 2 + (x - across.middle) * PITCH.x,
    y: height / 2 - 4 + (y - down.middle) * PITCH.y,
  });
  return { width, height, cells, points: new Map(spots.map(([name, x, y]) => [name, point(x, y)])) };
}

function road({ cells, points }, [from, to]) {
  const [a, b] = [points.get(from), points.get(to)];
  // A long link bows out, so that it does not seem to join the tiles between.
  const bow = span(cells.get(from), cells.get(to)) > 2 ? 170 / Math.hypot(b.x - a.x, b.y - a.y) : 0;
  return `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + (b.y - a.y) * bow} ${(a.y + b.y) / 2 - (b.x - a.x) * bow} ${b.x} ${b.y}`;
}

export function levelMap(plan, links, label, ...children) {
  const { width, height } = plan;
  const roads = links
    .map((link) => road(plan, link))
    .map((d) => [
      svg("path", { d, fill: "none", "stroke-width": 32 }),
      svg("path", { d, fill: "none", stroke: "#fff", "stroke-width": 25 }),
      svg("path", { d, fill: "none", stroke: "#c3b5e6", "stroke-width": 6, "stroke-dasharray": "0.1 12" }),
    ]);
  const world = stamp("kingdomania/world", width / 2, height - (width * 0.65) / 2 + 1, width + 2, {
    height: (width + 2) * 0.65,
  });
  return canvas(
    `0 0 ${width} ${height}`,
    { role: "group", "aria-label": label, "aria-hidden": null, class: "level-map" },
    world,
    roads,
    children,
  );
}

export const placed = ({ x, y }, attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, children);

/** Two places for a kind of token, with the first `count` filled. */
export const slots = (name, count) =>
  times(2, (index) => collage(stamp(`kingdomania/${name}`, 50, 50, 100, { class: index >= count && "empty" })));

// The referee's map. The table says which tiles can be tapped, as tiles of its own or as the choices of a list.
import { hop, html, picture, redraw, sampleTag, stamp, svg, tappable, times, words } from "/scenery/drawing.js";
import { laidOut } from "./grid.js";
import { score, scores, scoreWords } from "./levels.js";
import {
  landmark,
  levelMap,
  measure,
  placed,
  portrait,
  ring,
  shade,
  tileFace,
  tileWords,
  whenResized,
} from "./tiles.js";

/**
 * @import { View } from "/static/view.js"
 * @typedef {any} Facts A level, a tile or a figure, as the state has it.
 * @typedef {{ name?: string, kind?: string, locked?: boolean, picture: string, words: string }} Occupant
 * @typedef {{ verb: string, word: string, tile: string, label: string, take: () => unknown }} Target
 */

/** A hint's tile, the acting character's, one that may be chosen, and one out of reach. The first wins a tile. */
export const ON_THE_MAP = ["flag", "here", "tile", "far"];

/** @type {(state: Facts, tile?: string) => Facts | undefined} */
export const levelOf = (state, tile) =>
  state.levels.find((/** @type {Facts} */ level) => level.tiles.some((/** @type {Facts} */ { name }) => name === tile));

/** @type {(view: View, host: any) => Target[]} */
function targetsOf({ state, list, question, tiles }, host) {
  /** @type {[string | null, string, () => unknown][]} */
  const offered = list
    ? list.moves.map((/** @type {string} */ move, /** @type {number} */ at) => [
        move,
        list.title,
        () => host.choose(at),
      ])
    : (question ? [] : tiles).map((/** @type {Facts} */ { move, label }) => [move, label, () => host.send(move)]);
  const targets = offered.map(([move, label, take]) => {
    const [verb, word] = words(move ?? "");
    return { verb, word, tile: verb === "here" ? state.figures[word] : word, label, take };
  });
  return ON_THE_MAP.flatMap((verb) => targets.filter((target) => target.verb === verb));
}

/** @type {(view: View, level: Facts, tile: Facts, host: any) => Occupant[]} */
function occupants(view, level, tile, host) {
  const { state } = view;
  const tokens = (/** @type {string} */ kind, /** @type {number} */ count) =>
    times(count, () => ({ kind, picture: `kingdomania/${kind}`, words: host.say(`art.token.${kind}`) }));
  const figures = state.cast
    .filter((/** @type {Facts} */ figure) => figure.tile === tile.name)
    .map((/** @type {Facts} */ { name, locked }) => ({
      name,
      locked,
      picture: portrait(view, name),
      words: locked ? host.say("art.locked", { figure: name }) : name,
    }));
  return [
    ...tokens("plugged", tile.kind === "nexus" ? level.plugged : 0),
    ...tokens("glitch", countOn(state.glitches, tile.name)),
    ...tokens("patch", countOn(state.patches, tile.name)),
    ...figures,
  ];
}

/** @type {(tiles: string[], tile: string) => number} */
const countOn = (tiles, tile) => tiles.filter((at) => at === tile).length;

/**
 * The tile that something has just left, if it has.
 * @type {(state: Facts, last: Facts | undefined, occupant: Occupant, tile: string) => string | undefined}
 */
function cameFrom(state, last, { name, kind }, tile) {
  if (!last || kind === "plugged") return undefined;
  if (name) return last.figures[name];
  const gain = (/** @type {string} */ at) => countOn(state[`${kind}es`], at) - countOn(last[`${kind}es`], at);
  return gain(tile) > 0 ? last[`${kind}es`].find((/** @type {string} */ at) => gain(at) < 0) : undefined;
}

/** @type {(people: Occupant[], acting?: Facts) => Element[]} */
function crowd(people, acting) {
  const size = [0, 66, 60, 50][people.length] ?? 42;
  const perRow = people.length > 4 ? Math.ceil(people.length / 2) : people.length;
  const step = Math.min(size * 0.86, (116 - size) / Math.max(1, perRow - 1));
  return people.map(({ name, locked, picture }, index) => {
    const x = ((index % perRow) - (perRow - 1) / 2) * step;
    const y = people.length > perRow ? (index < perRow ? -10 : 18) : 3;
    const left = acting && name === acting.name ? acting.actions : 0;
    return svg(
      "g",
      {},
      left > 0 && svg("circle", { cx: x, cy: y, r: size * 0.54, fill: "#fff", stroke: "#8d5fd3", "stroke-width": 4 }),
      svg(
        "g",
        { class: left > 0 && "bob" },
        stamp(picture, x, y, name ? size : size * 0.86, { opacity: locked && 0.55 }),
      ),
      times(left, (/** @type {number} */ at) => svg("circle", { cx: 64, cy: 40 - at * 24, r: 10, fill: "#7fcf6b" })),
    );
  });
}

/** @type {(root: HTMLElement, host: any) => (view: View, last: View | null) => void} */
export function referee(root, host) {
  const screen = whenResized(root, () => view?.state.cast && !view.state.over && draw());
  /** @type {View} */
  let view;
  /** @type {Facts} */
  let shown;

  /** @type {(targets: Target[], last?: Facts) => Element} */
  function map(targets, last) {
    const { state, layout } = view;
    const plan = measure(laidOut(shown.links), screen.isNarrow);
    const here = targets.find(({ verb }) => verb === "here");
    const acting = state.cast.find((/** @type {Facts} */ { name }) => name === here?.word);
    const layers = shown.tiles.map((/** @type {Facts} */ tile) => {
      const point = /** @type {Facts} */ (plan.points.get(tile.name));
      const people = occupants(view, shown, tile, host);
      const target = targets.find((each) => each.tile === tile.name);
      const isLit = target?.verb === "tile" || target?.verb === "flag";
      const label = [tileWords(tile, host), ...people.map((occupant) => occupant.words)].join(", ");
      const mark = landmark(tile, shown.tiles, layout.tiles);
      const node = placed(
        point,
        { role: "img", "aria-label": label, "data-tile": tile.name, "data-first": isLit && "" },
        isLit && ring({ stroke: "#ffe066", "stroke-width": 11, class: "pulse" }),
        tileFace(tile, screen.isNarrow),
        people.length ? stamp(mark, -60, 12, 40) : stamp(mark, 0, 4, 64),
        targets.some(({ verb }) => verb === "tile") && !isLit && target !== here && shade(),
        ring({ class: "focus-ring" }),
        target?.verb === "flag" && svg("g", { class: "bob" }, stamp("kingdomania/flag", 56, -46, 76)),
      );
      if (target?.verb === "far") node.addEventListener("click", target.take);
      else if (target) tappable(node, `tile ${tile.name}`, `${target.label} ${label}`, target.take);
      const pieces = crowd(people, acting);
      pieces.forEach((piece, index) => {
        const from = plan.points.get(cameFrom(state, last, people[index], tile.name));
        if (from && from !== point) hop(piece, [from, point], 40);
      });
      return [node, placed(point, { class: "pieces", "aria-hidden": "true" }, pieces)];
    });
    const layer = (/** @type {number} */ depth) => layers.map((/** @type {Element[]} */ both) => both[depth]);
    return levelMap(plan, shown.links, host.say("art.map", { level: shown.name }), layer(0), layer(1));
  }

  /** @type {(level: Facts, targets: Target[]) => Element} */
  function tab(level, targets) {
    const isShown = level.name === shown.name;
    const isInReach =
      !isShown && targets.some(({ verb, tile }) => verb !== "far" && levelOf(view.state, tile) === level);
    const attributes = {
      type: "button",
      class: `level-chip${isShown ? " is-up" : ""}`,
      "aria-pressed": String(isShown),
      "aria-label": `${scoreWords(level, host)} ${isInReach ? host.say("art.in-reach") : ""}`.trim(),
      "data-key": `level ${level.name}`,
      onclick() {
        shown = level;
        draw();
      },
    };
    const warp = isInReach && html("span", { class: "level-slots pulse" }, picture("kingdomania/warp"));
    return html("button", attributes, score(view.state, level), warp);
  }

  /** @param {Facts} [last] */
  function draw(last) {
    const { state } = view;
    const targets = targetsOf(view, host);
    const tabs = () => state.levels.map((/** @type {Facts} */ level) => tab(level, targets));
    redraw(
      root,
      html(
        "div",
        { class: `scene-frame kingdom${screen.isNarrow ? " is-narrow" : ""}` },
        state.levels.length > 1 ? html("div", { class: "level-bar" }, tabs()) : scores(state, host),
        html("div", { class: "level-board" }, map(targets, last), view.isSample && sampleTag(host)),
      ),
    );
  }

  return (next, last) => {
    view = next;
    const { state } = view;
    // A question leaves in view the level that it is about.
    const name = view.question && shown ? shown.name : state.level;
    shown =
      levelOf(state, targetsOf(view, host).find(({ verb }) => verb !== "far")?.tile) ??
      state.levels.find((/** @type {Facts} */ level) => level.name === name);
    draw(last?.state);
  };
}

// The Lion King on the page. docs/programmer/adding-a-game.md describes what a scene exports.
import {
  badged,
  canvas,
  collage,
  guessed,
  html,
  numeral,
  picture,
  sampleTag,
  stamp,
  svg,
  times,
  whenChanged,
} from "/scenery/drawing.js";
import { arena, isArena } from "./arenas.js";
import { STOPS, map, simbaOf } from "./map.js";

const PROMPTS = {
  holder: () => picture("lion-king/mufasa"),
  spin: () => picture("common/spin"),
  landed: () => badged("lion-king/stone", "common/question"),
  trade: () => badged("lion-king/nala", "common/swap"),
  skull: () => picture("lion-king/skull"),
  bug: () => picture("lion-king/bouncer"),
  dial: () => picture("lion-king/dial"),
  launch: () => picture("lion-king/launcher"),
};
const OPTIONS = {
  holder: "lion-king/token-back",
  extra: "lion-king/friends",
  trade: "common/swap",
  spin: "common/spin",
  "spin number": "common/spin",
  "spin line": "common/spin-line",
  "spin mufasa": "lion-king/mufasa-spun",
  "landed blank": "lion-king/stone",
  "landed nala": "lion-king/nala",
  "landed challenge": "lion-king/rock",
  "landed battle": "lion-king/battle",
  skull: "lion-king/skull",
  "skull hit": "lion-king/hyena",
  "skull miss": "common/miss",
  bug: "lion-king/bouncer",
  "bug hit": "lion-king/bug-on-leaf",
  "bug miss": "common/miss",
  "dial other": "lion-king/lily",
  "dial mufasa": "lion-king/mufasa-in-pond",
  launch: "lion-king/launcher",
  "launch miss": "common/miss",
  "launch boulder": "lion-king/boulder-down",
  "launch scar": "lion-king/scar-down",
};
const ours = (...names) => names.map((name) => `lion-king/${name}`);
export const pieces = {
  "setup.again": ours("simba-baby", "hyena", "bug", "shield", "boulder"),
  "setup.simbas": ours("simba-baby", "simba-young", "simba-grown"),
  "setup.pieces": ours("hyena", "boulder", "bug", "shield", "dial"),
  "setup.own-spinner": ["common/spin"],
  "setup.own-dial": ours("dial"),
  "setup.tokens": ours("mufasa", "friends", "paw", "token-back"),
};

function describe({ state, hints }, host) {
  if (state.over) return host.say("art.over", { player: state.winner });
  if (state.phase === "start") return host.say("art.start");
  if (state.phase === "battle") return host.say("art.battle", { count: state.boulders });
  if (state.phase === "pond") {
    return hints && state.tabs_to_mufasa
      ? host.say("art.pond-distance", { count: state.tabs_to_mufasa })
      : host.say("art.pond");
  }
  if (state.phase !== "path") return host.say(`art.${state.phase}`, { count: 3 - state.hits });
  const way = host.say(`art.to-${STOPS[state.challenges_won]}`);
  return state.steps ? `${way} ${host.say("art.steps", { count: state.steps })}` : way;
}

export function mount(root, host) {
  const stage = (phase) => (isArena(phase) ? phase : "path");
  return whenChanged((view, last) => {
    const { phase } = view.state;
    const attributes = {
      label: describe(view, host),
      class: last && stage(last.state.phase) !== stage(phase) && "arrive",
    };
    const drawing = canvas("0 0 800 520", attributes, isArena(phase) ? arena(view, last) : map(view, last));
    root.replaceChildren(html("div", { class: "scene-frame" }, drawing, view.isSample && sampleTag(host)));
  });
}

export const promptPicture = ({ state }) =>
  state.over ? picture("lion-king/simba-king") : (PROMPTS[state.asks]?.() ?? null);

export function optionPicture({ state }, option) {
  const [, verb, rest] = option.match(/^(\S*) ?(.*)$/);
  if (option in OPTIONS) return picture(OPTIONS[option]);
  if (verb === "spin") return numeral(rest);
  if (verb === "target") return picture(`lion-king/${state.phase === "battle" ? "boulder" : "leaf"}`);
  if (verb === "finished") return badged(simbaOf({ challenges_won: state.challenges_won + 1 }), "common/next");
  if (["holder", "trade", "extra"].includes(verb)) return picture(verb === "holder" ? "lion-king/mufasa" : OPTIONS[verb]);
  if (option !== "launch boulders") return null;
  return collage(stamp("lion-king/boulder-down", 64, 34, 68), stamp("lion-king/boulder-down", 36, 64, 68));
}

/** Always the printed card, so that the page matches the rig; a corner shows a meaning that has changed. */
export function buttonPicture({ state }, button) {
  if (button === "c" && state.phase === "battle") return badged("lion-king/boulder-down", "lion-king/c");
  if (button === "c" && state.phase !== "path" && state.phase !== "start") return badged("lion-king/c", "common/done");
  return picture(`lion-king/${button}`);
}

export const isInScene = () => false;

/** A face here would be tapped for Mufasa, so the odds are only a ring that fills. */
function odds(share, host) {
  const percent = Math.round(share * 100);
  const ring = { cx: 50, cy: 50, r: 41, fill: "none", "stroke-width": 16, "stroke-linecap": "butt" };
  const meter = collage(
    svg("circle", { ...ring, fill: "#fff", stroke: "#e6dccb" }),
    svg("circle", {
      ...ring,
      stroke: "#8d5fd3",
      pathLength: 100,
      "stroke-dasharray": `${percent} 100`,
      transform: "rotate(-90 50 50)",
    }),
    stamp("lion-king/token-back", 50, 50, 58, { opacity: 0.25 + 0.75 * Math.sqrt(share) }),
  );
  return html(
    "span",
    { class: "badge odds", role: "img", "aria-label": host.say("art.odds", { percent }) },
    meter,
    html("span", {}, `${percent}%`),
  );
}

export function seatBadges({ state, hints, unsure }, seat, host) {
  const player = state.players[seat];
  const count = state.shields[player];
  const isGuess = unsure?.includes("shields");
  const shields = times(count, () => html("span", {}, picture("lion-king/shield")));
  return html(
    "span",
    { class: "badges" },
    hints && !state.over && !["start", "battle"].includes(state.phase) && odds(state.mufasa[player], host),
    html("span", { class: "badge heap", role: "img", "aria-label": host.say("art.shields", { count }) }, shields),
    isGuess && count > 0 && guessed(host),
  );
}

// The Lion King on the page. docs/programmer/scenes.md describes what a scene exports.
import {
  badged,
  canvas,
  collage,
  forSeat,
  html,
  numeral,
  picture,
  sampleTag,
  seatOf,
  stamp,
  svg,
  times,
  whenChanged,
} from "/scenery/drawing.js";
import { arena, isArena } from "./arenas.js";
import { STOPS, map } from "./map.js";

const PROMPTS = {
  holder: () => badged("lion-king/mufasa", "common/question"),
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
  finished: "common/done",
  spin: "common/spin",
  "spin number": "common/spin",
  "spin line": "common/spin-line",
  "spin mufasa": "lion-king/mufasa",
  "landed blank": "lion-king/stone",
  "landed nala": "lion-king/nala",
  "landed challenge": "lion-king/rock",
  "landed battle": "lion-king/battle",
  "trade someone": "common/swap",
  skull: "lion-king/skull",
  "skull hit": "lion-king/hyena",
  "skull miss": "common/miss",
  bug: "lion-king/bouncer",
  "bug hit": "lion-king/bug-on-leaf",
  "bug miss": "common/miss",
  "dial other": "lion-king/lily",
  "dial mufasa": "lion-king/mufasa",
  launch: "lion-king/launcher",
  "launch miss": "common/miss",
  "launch boulder": "lion-king/boulder-down",
  "launch scar": "lion-king/scar-down",
};
const FOR_A_PLAYER = { holder: "lion-king/mufasa", trade: "common/swap", extra: "lion-king/friends" };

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
  if (verb in FOR_A_PLAYER) return forSeat(FOR_A_PLAYER[verb], seatOf(state, rest));
  if (verb === "spin") return numeral(rest);
  if (option !== "launch boulders") return null;
  return collage(stamp("lion-king/boulder-down", 64, 34, 68), stamp("lion-king/boulder-down", 36, 64, 68));
}

/** Always the printed card, so that the page matches the rig; a corner shows a meaning that has changed. */
export function buttonPicture({ state }, button) {
  if (button === "a" && state.phase === "battle") return badged("lion-king/boulder-down", "lion-king/a");
  if (button === "c" && state.phase !== "path" && state.phase !== "start") return badged("lion-king/c", "common/done");
  return picture(`lion-king/${button}`);
}

export const isInScene = () => false;

function odds(share, host) {
  const percent = Math.round(share * 100);
  const ring = { cx: 50, cy: 50, r: 43, fill: "none", "stroke-width": 13, "stroke-linecap": "butt" };
  const meter = collage(
    svg("circle", { ...ring, fill: "#fff", stroke: "#e6dccb" }),
    svg("circle", {
      ...ring,
      stroke: "#8d5fd3",
      pathLength: 100,
      "stroke-dasharray": `${percent} 100`,
      transform: "rotate(-90 50 50)",
    }),
    stamp("lion-king/mufasa", 50, 50, 72, { opacity: 0.25 + 0.75 * Math.sqrt(share) }),
  );
  return html(
    "span",
    { class: "badge odds", role: "img", "aria-label": host.say("art.odds", { percent }) },
    meter,
    `${percent}%`,
  );
}

export function seatBadges({ state, hints }, seat, host) {
  const player = state.players[seat];
  const count = state.shields[player];
  const shields = times(Math.max(1, count), () => picture("lion-king/shield"));
  if (!count) shields[0].classList.add("empty");
  return html(
    "span",
    { class: "badges" },
    hints && !state.over && state.phase !== "start" && odds(state.mufasa[player], host),
    html("span", { class: "badge heap", role: "img", "aria-label": host.say("art.shields", { count }) }, shields),
  );
}

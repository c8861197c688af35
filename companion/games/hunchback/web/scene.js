// Hunchback on the page. docs/programmer/adding-a-game.md describes what a scene exports.
import {
  badged,
  canvas,
  collage,
  guessed,
  html,
  numeral,
  picture,
  sampleTag,
  times,
  whenChanged,
} from "/scenery/drawing.js";
import { bell } from "./spaces.js";
import { SCENES, closeUp, festival, town } from "./town.js";

const SHOES_IN_A_ROW = 4;
const PROMPTS = {
  crown: () => picture("hunchback/crown"),
  spin: () => picture("hunchback/piece-spinner"),
  landed: () => badged("hunchback/quasimodo", "common/question"),
  pick: () => picture("hunchback/pick"),
  cathedral: () => badged("hunchback/door", "common/question"),
};
const OPTIONS = {
  crown: "hunchback/crown",
  pick: "hunchback/token-back",
  spin: "hunchback/piece-spinner",
  "spin colour": "hunchback/piece-spinner",
  "spin color": "hunchback/piece-spinner",
  "spin line": "common/spin-line",
  flip: "hunchback/flip",
  "pick nobody": "hunchback/shoe",
  "cathedral yes": "hunchback/door-open",
  "cathedral no": "hunchback/door",
};

const ours = (...names) => names.map((name) => `hunchback/${name}`);
export const pieces = {
  "setup.again": ours("quasimodo", "flip", "pair", "frollo"),
  "setup.scenes": ours("cobbles", "piece-spinner"),
  "setup.pawns": ours("quasimodo", "frollo", "pair", "shoe"),
  "setup.own-spinner": ours("piece-spinner"),
  "setup.tokens": ours("crown", "shoe", "token-back"),
};

function describe(state, host) {
  if (state.over) return host.say("art.over", { player: state.winner });
  return [
    state.crown === null ? host.say("art.crown-hidden") : host.say("art.crown", { player: state.crown }),
    host.say("art.scenes", { up: state.scenes, all: SCENES }),
    host.say(state.inside ? "art.inside" : "art.outside"),
    state.frollo ? host.say("art.frollo") : "",
  ]
    .join(" ")
    .trim();
}

export function mount(root, host) {
  return whenChanged((view, last) => {
    const { state, isSample } = view;
    const drawing = canvas(
      "0 0 800 520",
      { label: describe(state, host) },
      state.over ? festival(view) : town(view, last),
    );
    const near = !state.over && closeUp(view);
    root.replaceChildren(html("div", { class: "scene-frame town" }, near, drawing, isSample && sampleTag(host)));
  });
}

export const promptPicture = ({ state }) =>
  state.over ? picture("hunchback/crown") : (PROMPTS[state.asks]?.() ?? null);

export function optionPicture(_view, option) {
  if (Object.hasOwn(OPTIONS, option)) return picture(OPTIONS[option]);
  const [, verb, rest] = option.match(/^(\S*) ?(.*)$/);
  if (verb === "spin") return collage(bell(rest, 50, 50, 100));
  if (verb === "landed") return picture(`hunchback/mark-${rest.replaceAll(" ", "-")}`);
  if (verb === "crown") return picture("hunchback/crown");
  return verb === "pick" ? picture(`hunchback/${rest.match(/ (shoe|crown)$/)?.[1] ?? "token-back"}`) : null;
}

export const buttonPicture = (_view, button) => picture(`hunchback/${button}`);

export const isInScene = () => false;

/** Shoes are shown only while the companion has seen every pick: otherwise its counts are guesses. */
export function seatBadges({ state, unsure }, seat, host) {
  const player = state.players[seat];
  const hasCrown = state.crown === player;
  const count = state.counted && state.crown !== null ? state.tokens[player] - hasCrown : 0;
  const shoes =
    count > SHOES_IN_A_ROW
      ? [picture("hunchback/shoe"), numeral(count)]
      : times(count, () => html("span", {}, picture("hunchback/shoe")));
  return html(
    "span",
    { class: "badges" },
    hasCrown &&
      html(
        "span",
        { class: "badge crown", role: "img", "aria-label": host.say("art.has-crown") },
        picture("hunchback/crown"),
      ),
    hasCrown && unsure?.includes("crown") && guessed(host),
    count > 0 &&
      html(
        "span",
        {
          class: count > SHOES_IN_A_ROW ? "badge" : "badge heap",
          role: "img",
          "aria-label": host.say("art.shoes", { count }),
        },
        shoes,
      ),
  );
}

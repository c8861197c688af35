// Kingdomania on the page. docs/programmer/adding-a-game.md describes what a scene exports.
import { badged, collage, digits, html, picture, redraw, stamp, times, whenChanged, words } from "/scenery/drawing.js";
import { BUILDING, story } from "./guide.js";
import { levelOf, ON_THE_MAP, referee } from "./referee.js";
import { dieFace, landmark, portrait } from "./tiles.js";

export { setUp } from "./editor.js";

/** @import { View } from "/static/view.js" */

/** @type {Record<string, string>} */
const PROMPTS = {
  levels: "kingdomania/pile",
  check: "kingdomania/move",
  act: "kingdomania/move",
  action: "kingdomania/move",
  roll: "common/die",
  glitch: "kingdomania/push-glitch",
};

/**
 * A picture, and perhaps a smaller one for its corner.
 * @type {Record<string, string[]>}
 */
const MOVES = {
  next: ["common/tick"],
  safe: ["common/tick"],
  ok: ["common/tick"],
  no: ["common/cross"],
  roll: ["common/die"],
  powers: ["kingdomania/power"],
  "nexus patch": ["kingdomania/b"],
  "nexus glitch": ["kingdomania/c"],
  effect: ["kingdomania/power", "common/plus"],
  "effect place": ["kingdomania/move"],
  "effect bonus": ["common/die", "common/plus"],
  "effect bonus-last": ["common/undo", "common/plus"],
  "effect reroll": ["common/die", "common/again"],
  "effect action": ["kingdomania/move", "common/plus"],
  "effect recharge": ["kingdomania/power", "common/again"],
  "effect remove": ["kingdomania/item-1", "common/cross"],
};

/**
 * @param {HTMLElement} root
 * @param {any} host
 */
export function mount(root, host) {
  const showMap = referee(root, host);
  return whenChanged((/** @type {View} */ view, /** @type {View | null} */ last) => {
    const { state } = view;
    const isNewStep = last && (last.state.level !== state.level || last.state.build_step !== state.build_step);
    if (state.mode === "referee" && !state.over) showMap(view, last);
    else redraw(root, story(view, host, isNewStep));
  });
}

/** @param {View} view */
export function promptPicture({ state }) {
  if (state.over) return picture(state.outcome === "won" ? "common/trophy" : "kingdomania/plugged");
  if (state.build_step) return picture(BUILDING[state.build_step - 1]);
  return picture(PROMPTS[state.actions?.length === 1 && state.asks === "action" ? "roll" : state.asks]);
}

/** @type {(view: View, option: string) => Element | null} */
export function optionPicture(view, option) {
  const { state, layout } = view;
  const [verb, word, what, ...rest] = words(option);
  const [whole, corner] = MOVES[option] ?? [];
  if (whole) return corner ? badged(whole, corner) : picture(whole);
  const face = { roll: word, unlock: what, push: rest[1], effect: word === "reroll" && what }[String(verb)];
  if (face) return dieFace(face);
  const isShared = state.cast?.filter((/** @type {View} */ { actions }) => actions).length > 1;
  /** Where several may act, a deed shows whose it is. */
  const deed = (/** @type {string} */ name) => (isShared ? badged(name, portrait(view, word)) : picture(name));
  switch (verb) {
    case "levels":
      return collage(
        times(Number(word), (/** @type {number} */ at) =>
          stamp(
            "kingdomania/nexus",
            word === "1" ? 50 : 26 + (at % 2) * 48,
            Number(word) > 2 ? (at < 2 ? 26 : 74) : 50,
            word === "1" ? 80 : 50,
          ),
        ),
      );
    case "effect":
      return collage(stamp("common/plus", 26, 50, 44), digits(what, 72, 50, 76));
    case "figure":
    case "use":
      return picture(portrait(view, word));
    case "power":
      return badged(portrait(view, word), `kingdomania/${what ? "move" : "power"}`);
    case "token": {
      const { tiles } = levelOf(state, what) ?? {};
      const tile = tiles.find((/** @type {View} */ { name }) => name === what);
      return badged(`kingdomania/${word}`, landmark(tile, tiles, layout.tiles));
    }
    case "move":
      return deed("kingdomania/move");
    case "glitch":
      return picture(PROMPTS.glitch);
    case "unlock":
      return deed("kingdomania/key");
    case "push":
      return deed(`kingdomania/push-${what}`);
    case "throw":
      return badged("kingdomania/throw", portrait(view, what));
    default:
      return null;
  }
}

/**
 * The referee gives the guide's buttons other jobs. The corner keeps the printed card in sight.
 * @type {(view: View, button: string) => Element}
 */
export function buttonPicture({ state }, button) {
  if (state.asks === "glitch") return badged(PROMPTS.glitch, `kingdomania/${button}`);
  const job = state.mode === "referee" && { b: "common/hint", c: "kingdomania/power" }[button];
  return job ? badged(job, `kingdomania/${button}`) : picture(`kingdomania/${button}`);
}

/** @type {(view: View, seat: number, host: any) => Element | null} */
export function seatBadges(view, seat, host) {
  const { cast = [], players } = view.state;
  const badges = cast
    .filter((/** @type {View} */ { player }) => player === players[seat])
    .map((/** @type {View} */ { name, spent }) => {
      const label = host.say(spent ? "art.spent" : "art.charged", { figure: name });
      const face = spent ? picture(portrait(view, name)) : badged(portrait(view, name), "kingdomania/power");
      return html("span", { class: "badge", role: "img", "aria-label": label }, face);
    });
  return badges.length ? html("span", { class: "badges" }, badges) : null;
}

/** @type {(view: View, option: string) => boolean} */
export const isInScene = (_, option) => ON_THE_MAP.includes(words(option)[0]);

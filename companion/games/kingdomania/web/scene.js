// Kingdomania on the page. docs/programmer/scenes.md describes what a scene exports.
import { badged, collage, digits, html, picture, redraw, stamp, whenChanged, words } from "/scenery/drawing.js";
import { deedPicture } from "./deeds.js";
import { story } from "./guide.js";
import { referee } from "./referee.js";
import { dieFace, portrait } from "./tiles.js";

export { setUp } from "./editor.js";

const ON_THE_MAP = ["move", "unlock", "push", "throw", "glitch"];
/** The referee offers one number for the roll that ends a turn, since they all mean the same. */
const ANY_NUMBER = "roll 0";
const PROMPTS = {
  levels: "kingdomania/pile",
  build: "kingdomania/join",
  check: "kingdomania/nexus",
  act: "kingdomania/move",
  action: "kingdomania/move",
  roll: "common/die",
  glitch: "kingdomania/push-glitch",
};

export function mount(root, host) {
  const showMap = referee(root, host);
  return whenChanged((view, last) => {
    const { state } = view;
    if (state.mode === "referee" && !state.over) showMap(view, last);
    else
      redraw(
        root,
        story(state, host, last && (last.state.asks !== state.asks || last.state.build_step !== state.build_step)),
      );
  });
}

export function promptPicture({ state }) {
  if (state.over) return picture(state.outcome === "won" ? "common/trophy" : "kingdomania/plugged");
  if (state.asks === "action" && state.actions.every(({ verb }) => verb === "roll")) return picture(PROMPTS.roll);
  return state.asks in PROMPTS ? picture(PROMPTS[state.asks]) : null;
}

export function optionPicture(view, option) {
  const [verb, word, what] = words(option);
  if (verb === "next") return picture("common/tick");
  if (verb === "help") return picture("common/hint");
  if (verb === "turn") return picture("common/next");
  if (verb === "levels") return collage(stamp("kingdomania/nexus", 36, 50, 72), digits(word, 82, 60, 56));
  if (verb === "nexus") return picture(`kingdomania/${word === "patch" ? "b" : "c"}`);
  if (option === ANY_NUMBER) return badged("common/die", "common/done");
  if (verb === "roll") return word ? dieFace(word) : picture("common/die");
  if (verb === "power") return badged(portrait(view, word), "kingdomania/power");
  if (verb === "glitch") return picture("kingdomania/push-glitch");
  if (!ON_THE_MAP.includes(verb)) return null;
  return badged(portrait(view, word), deedPicture({ verb, what }));
}

/** The referee gives the guide's buttons other jobs. The corner keeps the printed card in sight. */
export function buttonPicture({ state }, button) {
  if (state.asks === "glitch") return badged(PROMPTS.glitch, `kingdomania/${button}`);
  const job = state.mode === "referee" && { b: "common/hint", c: "kingdomania/power" }[button];
  return job ? badged(job, `kingdomania/${button}`) : picture(`kingdomania/${button}`);
}

/** Powers have a list of their own, and at the end of a turn a success is only one more way to roll no Glitch. */
export function isInScene({ state }, option) {
  return state.mode === "referee" && (option === "roll success" || [...ON_THE_MAP, "power"].includes(words(option)[0]));
}

export function seatBadges(view, seat, host) {
  const { state } = view;
  const team = (state.cast ?? []).filter(
    ({ player, kind, locked }) => player === state.players[seat] && kind === "character" && !locked,
  );
  const badge = ({ name, spent }) => {
    const label = host.say(spent ? "art.spent" : "art.charged", { figure: name });
    const face = spent ? picture(portrait(view, name)) : badged(portrait(view, name), "kingdomania/power");
    return html("span", { class: "badge figure", role: "img", "aria-label": label }, face);
  };
  return team.length ? html("span", { class: "badges" }, team.map(badge)) : null;
}

// The referee's actions in words and pictures, and the roll that some of them need.
import { html, picture } from "/scenery/drawing.js";
import { dieFace } from "./tiles.js";

export const deedPicture = ({ verb, what }) => `kingdomania/${{ push: `push-${what}`, unlock: "key" }[verb] ?? verb}`;

/** Actions that differ only in where they lead are one deed. */
export const deedOf = ({ verb, figure, what, from }) => [verb, figure, what, from].join();
const wordingOf = ({ verb, what }) => (verb === "push" ? `push-${what}` : verb);
const slotsOf = ({ figure, what, from, to }) => ({ figure, item: what, from, to });
export const deedLabel = (action, host) => host.say(`art.deed.${wordingOf(action)}`, slotsOf(action));
export const deedWords = (action, host) => host.say(`art.do.${wordingOf(action)}`, slotsOf(action));

/** Asks what the die showed for an action, or offers to roll it where the die is lost. */
export function dieSheet(action, view, host, cancel) {
  const face = (word) => {
    const isEnough = word === "success" || Number(word) >= action.needs;
    const label = host.say(/^\d$/.test(word) ? "art.face.number" : `art.face.${word}`, { number: word });
    const onclick = () => host.send(`${action.move} ${word}`);
    return html(
      "button",
      { type: "button", "aria-label": label, "data-key": `face ${word}`, onclick },
      dieFace(word),
      isEnough && picture("common/done"),
    );
  };
  const standIn = view.standIns?.find(({ stem }) => stem === action.move);
  const roll =
    standIn &&
    html(
      "button",
      { type: "button", class: "toy-key", "data-key": "roll", onclick: () => host.standIn(standIn.stem) },
      picture("common/die"),
      host.say("art.roll-for-me"),
    );
  const words = `${deedWords(action, host)} ${host.say(standIn ? "art.needs" : "art.needs-which", { number: Math.max(0, action.needs) })}`;
  const onkeydown = (event) => event.key === "Escape" && cancel();
  return html(
    "div",
    { class: "die-sheet", role: "group", "aria-label": words, onkeydown },
    html("p", {}, picture(deedPicture(action)), words),
    html("div", { class: "die-faces" }, roll || view.state.faces.map(face)),
    html(
      "button",
      { type: "button", class: "toy-key is-wide", "data-key": "cancel", onclick: cancel },
      picture("common/back"),
      host.say("art.cancel"),
    ),
  );
}

// The answers to whatever the table has asked. Who, and how many, are answered on the row of children.
import { colourOf, html, numeral, redraw } from "/scenery/drawing.js";
import { answer, grid, send } from "./answer.js";
import { askGrownUp } from "./grown-up.js";
import { sentence } from "./parts.js";
import { optionPicture, sceneView } from "./shelf.js";
import { say } from "./words.js";

/** @import { Game, View } from "./view.js" */

/** @type {(view: View, details: object) => () => unknown} */
const reply = (view, details) => () => send(view, "reply", details);
/** @type {(view: View, art: string, label: string, attributes?: Record<string, unknown>) => HTMLElement} */
const yes = (view, art, label, attributes) =>
  answer("yes", art, say(`web.table.${label}`), reply(view, { yes: true }), attributes);
/** @type {(view: View, label: string) => HTMLElement} */
const no = (view, label) => answer("no", "cross", say(`web.table.${label}`), reply(view, { yes: false }));

/**
 * Only a reader can go back, or skip the rest.
 * @param {View} view
 */
function step(view) {
  const small = { class: "pill" };
  return [
    grid([yes(view, "next", "next", { class: "answer star" })]),
    html(
      "div",
      { class: "helpers" },
      view.live.includes("undo") && answer("back", null, say("web.back"), reply(view, { yes: false }), small),
      answer("skip", null, say("web.table.all-set"), reply(view, {}), small),
    ),
  ];
}

/**
 * Where only one child may say yes, they do so by their badge.
 * @param {View} view
 */
const confirm = (view) => grid([view.live.includes("ok") && yes(view, "tick", "yes"), no(view, "no")]);

/** @param {View} view */
const grownUp = (view) => askGrownUp(reply(view, { yes: true }), reply(view, { yes: false }));

/** @param {View} view */
const who = (view) => grid([no(view, "never-mind")]);

/** @param {View} view */
const count = (view) => [
  html("div", { class: "counted", role: "status" }),
  grid([yes(view, "tick", "counted"), no(view, "count-again")]),
];

/**
 * Choices with pictures are big, or are in the scene. Words alone are for a grown-up.
 * @param {Game} game
 * @param {View} view
 */
function list(game, view) {
  const isPictured = view.list.moves.every(Boolean);
  const choice = (/** @type {string} */ label, /** @type {number} */ place) => {
    const move = view.list.moves[place];
    if (isPictured && game.scene.isInScene(sceneView(view), move)) return null;
    if (isPictured)
      return answer(move, optionPicture(game, view, move), sentence(label), reply(view, { choice: place }));
    const seat = view.state.players.indexOf(label);
    return answer(`choice-${place}`, null, label, reply(view, { choice: place }), {
      class: "pill",
      "aria-current": place === view.list.current && "true",
      "data-seat": seat >= 0 && colourOf(seat),
    });
  };
  const back = answer("back", "back", say("web.back"), reply(view, { yes: false }), { class: "pill" });
  const choices = view.list.choices.map(choice);
  return isPictured
    ? [grid(choices), html("div", { class: "helpers" }, back)]
    : html("div", { class: "listed" }, choices, back);
}

/** @param {View} view */
const playOn = (view) => grid([yes(view, "next", "play-on")]);

/** @type {Record<string, (view: View) => unknown>} */
const FORMS = { step, confirm, who, count, "grown-up": grownUp };

/** @type {(game: Game, view: View) => unknown} */
export const replies = (game, view) => (view.list ? list(game, view) : (FORMS[view.question] ?? playOn)(view));

/**
 * A count is one question however far it has got, so that its button stays under the finger.
 * @param {Element} root
 * @param {View} view
 */
export function showCount(root, view) {
  const counted = root.querySelector(".counted");
  if (counted) redraw(counted, numeral(view.counted), html("span", { class: "unseen" }, view.counted));
}

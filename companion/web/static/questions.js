// The answers to whatever the table has asked: a step of setting up, yes or no, who, how many, or a list.
import { colourOf, html, numeral, redraw, seatPicture } from "/scenery/drawing.js";
import { answer, grid } from "./answer.js";
import { askGrownUp } from "./grown-up.js";
import { tap } from "./link.js";
import { say } from "./words.js";

/** @import { View } from "./view.js" */

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/**
 * In order, so that Done never overtakes the last tap of a count.
 * @param {View} view
 * @param {object} details
 */
const reply = (view, details) => () => {
  sending = sending.then(() => tap("reply", { stamp: view.stamp, ...details }));
};

/** @param {View} view */
const neverMind = (view) => answer("no", "cross", say("web.table.never-mind"), reply(view, { yes: false }));

/** @param {View} view */
function step(view) {
  const small = { class: "pill" };
  return [
    grid([answer("next", "next", say("web.table.next"), reply(view, { yes: true }), { class: "answer star" })]),
    html(
      "div",
      { class: "helpers" },
      view.live.includes("undo") && answer("back", "back", say("web.back"), reply(view, { yes: false }), small),
      answer("skip", "play", say("web.table.all-set"), reply(view, {}), small),
    ),
  ];
}

/** @param {View} view */
const confirm = (view) =>
  grid([
    answer("yes", "tick", say("web.table.yes"), reply(view, { yes: true })),
    answer("no", "cross", say("web.table.no"), reply(view, { yes: false })),
  ]);

/** @param {View} view */
const grownUp = (view) => askGrownUp(reply(view, { yes: true }), reply(view, { yes: false }));

/** @param {View} view */
function who(view) {
  const named = (/** @type {number} */ seat) =>
    answer(`who-${seat}`, seatPicture(seat), view.state.players[seat], reply(view, { seat }), {
      "data-seat": colourOf(seat),
      "data-named": seat,
    });
  return grid([view.lit.map(named), neverMind(view)]);
}

/** @param {View} view */
function count(view) {
  const [seat] = view.lit;
  const own = { "data-seat": colourOf(seat), "data-named": seat, "data-repeats": "" };
  const again = answer("no", "undo", say("web.table.count-again"), reply(view, { yes: false }), { class: "pill" });
  return [
    html("div", { class: "counted", role: "status" }),
    grid([
      answer("one-more", "plus", say("web.table.one-more"), reply(view, { seat }), own),
      answer("yes", "tick", say("web.table.counted"), reply(view, { yes: true })),
    ]),
    html("div", { class: "helpers" }, again),
  ];
}

/** @param {View} view */
function list(view) {
  const { players } = view.state;
  const choice = (/** @type {string} */ label, /** @type {number} */ place) => {
    const art = players.includes(label) ? seatPicture(players.indexOf(label)) : null;
    const current = { class: "pill", "aria-current": place === view.list.current && "true" };
    return answer(`choice-${place}`, art, label, reply(view, { choice: place }), current);
  };
  const back = answer("back", "back", say("web.back"), reply(view, { yes: false }), { class: "pill" });
  return html("div", { class: "listed" }, view.list.choices.map(choice), back);
}

/** @param {View} view */
const playOn = (view) => grid([answer("play-on", "play", say("web.table.play-on"), reply(view, { yes: true }))]);

/** @type {Record<string, (view: View) => unknown>} */
const FORMS = { step, confirm, who, count, "grown-up": grownUp };

/** @param {View} view */
export const replies = (view) => (view.list ? list : (FORMS[view.question] ?? playOn))(view);

/**
 * A count is one question however far it has got, so that its button stays under the finger.
 * @param {Element} root
 * @param {View} view
 */
export function showCount(root, view) {
  const counted = root.querySelector(".counted");
  if (counted) redraw(counted, numeral(view.counted), html("span", { class: "unseen" }, view.counted));
}

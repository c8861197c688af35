// Whatever is waiting for the family: a game, a lesson, or simulated players.
import { html } from "/scenery/drawing.js";
import { tap } from "./link.js";
import { button, link } from "./parts.js";
import { cover } from "./shelf.js";
import { usualWay } from "./ways.js";
import { listed, say } from "./words.js";

/** @import { Game, View } from "./view.js" */

const GO = { class: "pill go" };

/**
 * The table may be on that game already, and then no new view comes to take the page there.
 * @param {number} number
 * @param {object} [details]
 */
export async function resume(number, details = {}) {
  if ((await tap("resume", { number, ...details })) && location.hash) location.hash = "";
}

/**
 * Only this screen goes to the lesson, and then on from it.
 * @param {string} game
 * @param {string} way
 */
export async function teach(game, way) {
  const isBegun = await tap("teach", { game, way });
  if (isBegun) location.hash = "teach";
  return isBegun;
}

/**
 * @param {Game | undefined} game
 * @param {string} title The key of a phrase.
 * @param {string[]} lines
 * @param {unknown[]} buttons
 */
const card = (game, title, lines, ...buttons) =>
  game &&
  html(
    "div",
    { class: "card waiting" },
    cover(game),
    html(
      "div",
      { class: "about" },
      html("h2", {}, say(title, game)),
      lines.map((line) => html("p", {}, line)),
    ),
    html("div", { class: "row" }, buttons),
  );

/** @param {number} number */
const newBoard = (number) =>
  button("new-board", "pencil", say("web.home.use-new-board"), () => resume(number, { newBoard: true }), GO);

/**
 * A game that began before its board was taught can go on with what has been learnt.
 * @param {View} view
 * @param {Record<string, any> | null} last The game played last.
 * @param {Game[]} shelf
 */
export function lastGame(view, last, shelf) {
  if (!last || last.outcome) return null;
  const isTaught = view.taught === last.game && !last.isSample;
  return card(
    shelf.find(({ name }) => name === last.game),
    "web.home.waiting",
    [listed(last.players), isTaught ? say("web.home.new-board") : last.standing],
    isTaught && newBoard(last.number),
    button("resume", "play", say("web.home.resume"), () => resume(last.number), isTaught ? {} : GO),
  );
}

/**
 * @param {View} view
 * @param {Game | undefined} game
 */
function onTheTable(view, game) {
  const goOn = link("#", "play", say(view.isDemo ? "web.home.demo" : "web.home.resume"), GO);
  if (view.isDemo) {
    const stop = button("stop", "cross", say("web.table.stop-demo"), () => tap("stop"));
    return card(game, "web.home.watching", [], goOn, stop);
  }
  if (view.kind === "buttons") return card(game, "web.home.waiting", [], goOn);
  if (view.kind !== "table" || view.state.over) return null;
  const players = listed(view.state.players);
  if (view.taught === view.game && !view.isSample) {
    return card(
      game,
      "web.home.waiting",
      [players, say("web.home.new-board")],
      newBoard(view.number),
      link("#", "play", say("web.home.resume")),
    );
  }
  const leave = button("leave", "home", say("web.panel.leave"), () => tap("leave", { stamp: view.stamp }));
  return card(game, "web.home.waiting", [players, view.standing], goOn, leave);
}

/**
 * @param {View} view
 * @param {Record<string, any>} past
 * @param {Game[]} shelf
 */
export function waiting(view, past, shelf) {
  const named = (/** @type {string} */ wanted) => shelf.find(({ name }) => name === wanted);
  const inPlay = onTheTable(view, named(view.game));
  if (view.lesson) {
    const away = { sitting: view.sitting, step: view.lesson.step, go: "away" };
    const stop = button("stop", "cross", say("web.lesson.leave"), () => tap("lesson", away));
    const goOn = link("#teach", "pencil", say("web.home.lesson"), GO);
    return [inPlay, card(named(view.lesson.game), "web.home.learning", [], goOn, stop)];
  }
  const putBy = (/** @type {string} */ name) => {
    const goOn = button(`lesson-${name}`, "pencil", say("web.home.lesson"), () => teach(name, usualWay(view)));
    return card(named(name), "web.home.learning", [say("web.lesson.cut-short")], goOn);
  };
  return [inPlay ?? lastGame(view, past.last, shelf), past.lessons.map(putBy)];
}

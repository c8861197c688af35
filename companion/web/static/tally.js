// The family's tally: each game's players, with how often they have played and won.
import { html } from "/scenery/drawing.js";
import { heading, icon } from "./parts.js";
import { cover } from "./shelf.js";
import { say } from "./words.js";

/** @import { Game } from "./view.js" */
/** @typedef {{ name: string, played: number, won: number }} Score */

/** A child who has yet to win is shown their games, and no nought. @param {Score} score */
const scoreCard = ({ name, played, won }) =>
  html(
    "li",
    {},
    html("b", {}, html("bdi", {}, name)),
    won ? html("span", { class: "with-icon" }, icon("trophy"), say("web.tally.won", { count: won })) : null,
    html("span", { class: "small" }, say("web.tally.played", { count: played })),
  );

/**
 * Nothing, until a game has been finished.
 * @param {{ games: Record<string, Score[]>, latest: number | null }} tally
 * @param {Game[]} shelf
 */
export function tallyCard(tally, shelf) {
  const rows = shelf
    .filter((game) => tally.games[game.name])
    .map((game) =>
      html(
        "div",
        { class: "tally" },
        cover(game),
        html("ul", { "aria-label": game.title }, (tally.games[game.name] ?? []).map(scoreCard)),
      ),
    );
  const note = tally.latest && html("p", { class: "small" }, say("web.tally.latest", { count: tally.latest }));
  const title = heading("h2", "trophy", say("web.tally.title"));
  return rows.length ? [html("section", { class: "card" }, title, rows, note)] : [];
}

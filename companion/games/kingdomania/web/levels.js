// Each level's score: Patches home and Glitches plugged in.
import { colourOf, html, numeral, picture } from "/scenery/drawing.js";
import { slots } from "./tiles.js";

export const scoreWords = ({ name, patches, plugged }, host) =>
  host.say("art.score", { level: name, patches, plugged });

export function score(state, level) {
  const number = state.levels.indexOf(level) + 1;
  const seat = state.players.indexOf(level.owner);
  return [
    state.levels.length > 1 &&
      html("span", { class: "level-name", "data-seat": seat >= 0 && colourOf(seat) }, numeral(number)),
    html("span", { class: "level-slots" }, slots("patch", level.patches)),
    html("span", { class: "level-slots" }, level.patched ? picture("common/done") : slots("glitch", level.plugged)),
  ];
}

export function scores(state, host) {
  const chip = (level) => {
    const isUp = state.levels.length > 1 && level.name === state.level;
    return html(
      "div",
      { class: `level-chip${isUp ? " is-up" : ""}`, role: "img", "aria-label": scoreWords(level, host) },
      score(state, level),
    );
  };
  return html("div", { class: "level-bar" }, state.levels.map(chip));
}

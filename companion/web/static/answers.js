// The big buttons: whatever would answer the prompt on show.
import { colourOf, html } from "/scenery/drawing.js";
import { answer, grid, send } from "./answer.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon, letter, link, sentence } from "./parts.js";
import { replies, showCount } from "./questions.js";
import { runningLight } from "./runner.js";
import { buttonPicture, cover, optionPicture } from "./shelf.js";
import { tiles } from "./tiles.js";
import { say } from "./words.js";

/** @import { Game, View } from "./view.js" */
/** @typedef {ReturnType<typeof runningLight> | null} Light */

const PICTURE_BUTTONS = ["a", "b", "c"];

/**
 * The table's own buttons that mean something now.
 * @param {Game} game
 * @param {View} view
 * @param {string[]} names
 */
export function liveButtons(game, view, names) {
  /** @param {string} name */
  function key(name) {
    const isPicture = PICTURE_BUTTONS.includes(name);
    const art = isPicture ? buttonPicture(game, view, name) : icon(name === "ok" ? "tick" : "undo");
    const label = sentence(view.pictures[name] ?? say(`web.rig.${name}`));
    const node = answer(`press-${name}`, art, label, () => send(view, "press", { button: name }));
    if (view.pictures[name] && isPicture && !view.isTapped) node.append(letter(name));
    return node;
  }
  return names.filter((name) => view.live.includes(name)).map(key);
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Light} light
 */
function standIns(game, view, light) {
  /** @type {{ stem: string, label: string }[]} */
  const all = view.standIns;
  const own = { class: "answer star", "data-seat": view.standsInFor.length === 1 ? colourOf(view.standsInFor[0]) : 0 };
  return all.map(({ stem, label }) => {
    const play = (/** @type {object} */ timing = {}) => send(view, "stand-in", { stem, ...timing });
    const art = optionPicture(game, view, stem) ?? "die";
    const node = answer(`stand-in ${stem}`, art, label, () => (light ? light.fire(play) : play()), own);
    light?.timeTaps(node, play);
    return node;
  });
}

/**
 * @param {Game} game
 * @param {View} view
 */
function ending(game, view) {
  const big = { class: "answer" };
  return grid([
    link(`#new/${encodeURIComponent(game.name)}`, cover(game), say("web.table.play-again"), big),
    link(`#story/${view.number}`, "book", say("web.story.read"), big),
  ]);
}

const watching = () => [
  html("p", { class: "small" }, say("web.table.demo")),
  button("stop", "cross", say("web.table.stop-demo"), () => tap("stop")),
];

/** @param {Game} game */
export function answersPanel(game) {
  const node = html("div", { class: "answers", role: "group", "aria-label": say("web.table.answers") });
  /** @type {Light} */
  let light = null;
  /** @param {View} view */
  function draw(view) {
    light?.stop();
    const target = () => optionPicture(game, view, "target") ?? icon("star");
    light = view.runner && !view.question ? runningLight(view.runner, view.arrived, target) : null;
    if (view.isDemo) return watching();
    if (view.question) return [replies(game, view), view.mayPlayOn && tiles(game, view)];
    return view.state.over ? ending(game, view) : [light?.node, grid(standIns(game, view, light)), tiles(game, view)];
  }
  return {
    node,
    /** @param {View} view */
    show(view) {
      drawIfChanged(node, view.isDemo || [view.stamp, view.standIns, view.tiles, view.way], () => draw(view));
      showCount(node, view);
    },
    end: () => light?.stop(),
  };
}

// The table: the children, the prompt, its answers and the scene.
import { html, picture } from "/scenery/drawing.js";
import { send } from "./answer.js";
import { answersPanel } from "./answers.js";
import { childrenRow } from "./children.js";
import { fit } from "./fit.js";
import { button, drawIfChanged, icon } from "./parts.js";
import { emptyPrompt, promptCard, remarks } from "./prompt.js";
import { isRigOpen, rigPanel } from "./rig.js";
import { sceneView } from "./shelf.js";
import { showsOver } from "./shows.js";
import { say } from "./words.js";

/** @import { Game, Host, Tile, View } from "./view.js" */

const NEEDED = [
  ".prompt, [data-asked-for] .remark, .rig .keys, [data-in-scene] .drawing",
  ".answers > :not(details), .answers > .helpers > *, .answers summary",
].join();

/**
 * A step of setting up shows its pieces. Otherwise a picture that is on an answer is left to that.
 * @param {Game} game
 * @param {View} view
 * @param {Element} answers
 * @returns {Element | null}
 */
function promptPicture(game, view, answers) {
  if (view.question === "step") {
    const pieces = game.scene.pieces?.[view.step]?.map(picture) ?? [icon("box")];
    return html("span", { class: "set-out" }, pieces);
  }
  if (view.question) return icon(view.question === "pause" ? "pip-sleep" : "question");
  const art = game.scene.promptPicture(sceneView(view)) ?? icon(view.state.over ? "trophy" : "pip-think");
  return [...answers.querySelectorAll(".picture")].some((each) => each.innerHTML === art.innerHTML) ? null : art;
}

/** @param {View} view */
function helpers(view) {
  /** @type {(key: string, attributes?: object) => HTMLElement} */
  const helper = (key, attributes) => button(key, key, say(`web.table.${key}`), () => send(view, key), attributes);
  const undoes = view.undo ? say("web.table.undo-what", { what: view.undo }) : say("web.table.no-undo");
  return [
    helper("again"),
    view.settings.hints && !view.state.over && helper("hint"),
    helper("undo", { title: undoes, "aria-label": `${say("web.table.undo")}: ${undoes}`, disabled: !view.undo }),
  ];
}

/**
 * @param {Game} game
 * @param {View} first
 */
export function tablePage(game, first) {
  let view = first;
  const [prompt, answers, rig, remark] = [emptyPrompt(), answersPanel(game), rigPanel(game), remarks()];
  /** @type {Host} */
  const host = {
    say,
    send: (move) => send(view, "move", { move }),
    standIn: (stem) => send(view, "stand-in", { stem }),
    press: (button) => send(view, "press", { button }),
    choose: (choice) => send(view, "reply", { choice }),
    playPiece: () => answers.node.querySelector(".star")?.click(),
  };

  /**
   * What the voice names can be tapped in the scene too. With no box, all of it is the big button.
   * @param {Event} tap
   */
  function touchScene({ target }) {
    const means = target instanceof Element && target.closest("[data-means]")?.getAttribute("data-means");
    if (!means) return;
    if (view.question && !view.mayPlayOn) send(view, "again");
    else if (means === "piece" || view.way === "no-box") host.playPiece();
    else (["a", "b", "c"].includes(means) ? host.press : host.send)(means);
  }

  // Its picture is no answer, but a child will try it.
  prompt.onclick = () => send(view, "again");
  const children = childrenRow(game, host);
  const shows = showsOver(prompt, game);
  const tools = html("div", { class: "helpers" });
  const drawing = html("div", { class: "drawing", onclick: touchScene });
  const note = html("div", { class: "note", "aria-live": "polite" });
  const scene = game.scene.mount?.(drawing, host);
  const node = html(
    "div",
    { class: "table" },
    children.node,
    html("div", { class: "talk" }, prompt, answers.node, rig.node, remark.node),
    html("div", { class: "board" }, drawing, tools, note),
  );
  const refit = () => fit(node, NEEDED);

  /** @param {View} next */
  function draw(next) {
    const isNew =
      next.stamp !== view.stamp || next.news !== view.news || (next.isRemarkAskedFor && next.remark !== view.remark);
    view = next;
    Object.assign(node.dataset, { stamp: view.stamp, way: view.way });
    const showsRig = isRigOpen(view);
    const offered = view.question ? (view.list?.moves ?? []) : view.tiles.map((/** @type {Tile} */ { move }) => move);
    const isInScene = (/** @type {string | null} */ move) => move && game.scene.isInScene(sceneView(view), move);
    [answers.node.hidden, rig.node.hidden] = [showsRig, !showsRig];
    node.toggleAttribute("data-rig", showsRig);
    node.toggleAttribute("data-guess", view.isGuess);
    node.toggleAttribute("data-in-scene", !showsRig && offered.some(isInScene));
    const panel = showsRig ? rig : answers;
    for (const part of [children, panel, remark]) part.show(view);
    // A spoken list asks about one choice at a time. The page shows them all, unless it is only watching.
    const ask = view.list && !view.isDemo ? view.list.title : view.ask;
    promptCard(prompt, { ask, news: view.news, art: promptPicture(game, view, panel.node), seat: view.asksOf ?? -1 });
    drawIfChanged(tools, [view.stamp, view.settings.hints], () => !view.isDemo && helpers(view));
    scene?.show(sceneView(view));
    const told = [view.standing, !scene && view.isSample && say("sample")].filter(Boolean).join(" ");
    drawIfChanged(note, told, () => told && [icon("logo"), html("p", {}, told)]);
    refit();
    if (isNew && prompt.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  // A scene may settle to its size after it has been shown.
  const settling = new ResizeObserver(() => requestAnimationFrame(refit));
  settling.observe(drawing);
  addEventListener("resize", refit);
  document.fonts.ready.then(refit);
  return {
    node,
    game,
    title: game.title,
    hasRig: !first.isDemo,
    show: (/** @type {View} */ next) => shows.after(() => draw(next), node),
    cue: (/** @type {object} */ cue) => shows.play(cue, view),
    end() {
      removeEventListener("resize", refit);
      settling.disconnect();
      answers.end();
      shows.end();
    },
  };
}

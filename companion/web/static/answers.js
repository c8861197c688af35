// The big buttons: whatever would answer the prompt on show.
import { colourOf, html } from "/scenery/drawing.js";
import { answer, grid } from "./answer.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon, letter, link, sentence } from "./parts.js";
import { replies, showCount } from "./questions.js";
import { runningLight } from "./runner.js";
import { buttonPicture, optionPicture, sceneView } from "./shelf.js";
import { tiles } from "./tiles.js";
import { say } from "./words.js";

const PICTURE_BUTTONS = ["a", "b", "c"];

/** The table's own buttons that mean something now. */
export function liveButtons(game, view, names, attributes) {
  const art = (name) =>
    PICTURE_BUTTONS.includes(name) ? buttonPicture(game, view, name) : icon(name === "ok" ? "tick" : "undo");
  const press = (name) => () => tap("press", { button: name, stamp: view.stamp });
  function key(name) {
    const node = answer(
      `press-${name}`,
      art(name),
      sentence(view.pictures[name] ?? say(`web.rig.${name}`)),
      press(name),
      attributes,
    );
    if (view.pictures[name] && PICTURE_BUTTONS.includes(name) && !view.isTapped) node.append(letter(name));
    return node;
  }
  return names.filter((name) => view.live.includes(name)).map(key);
}

function standIns(game, view, light) {
  const seat = view.standsInFor.length === 1 ? colourOf(view.standsInFor[0]) : 0;
  const offered = view.standIns.filter(({ stem }) => !game.scene.isInScene(sceneView(view), stem));
  return offered.map(({ stem, label }) => {
    const send = (timing) => tap("stand-in", { stem, stamp: view.stamp, ...timing });
    const art = optionPicture(game, view, stem) ?? "star";
    const node = answer(`stand-in ${stem}`, art, label, () => (light ? light.fire(send) : send()), {
      class: "answer star",
      "data-seat": seat,
    });
    light?.timeTaps(node, send);
    return node;
  });
}

function moves(game, view, light) {
  const offered = view.tiles.filter(({ move }) => !game.scene.isInScene(sceneView(view), move));
  const labels = [...offered.map(({ label }) => label), say("web.table.hint")];
  const isOffered = (meaning) => labels.some((label) => label.toLowerCase().includes(meaning.toLowerCase()));
  const pictures = PICTURE_BUTTONS.filter((name) => view.pictures[name] && !isOffered(view.pictures[name]));
  const others = view.isPlain && game.hasScene ? liveButtons(game, view, pictures, { class: "pill" }) : [];
  return [light?.node, grid(standIns(game, view, light)), tiles(game, view, others)];
}

function ending(game, view) {
  const big = { class: "answer" };
  return [
    grid([
      link(`#new/${encodeURIComponent(game.name)}`, "again", say("web.table.play-again"), big),
      link(`#story/${view.number}`, "book", say("web.story.read"), big),
      link("#home", "home", say("web.bar.home"), big),
    ]),
  ];
}

export function answersPanel(game) {
  const node = html("div", { class: "answers", role: "group", "aria-label": say("web.table.answers") });
  let light = null;
  function draw(view) {
    light?.stop();
    light = view.runner && !view.question ? runningLight(view) : null;
    if (view.isDemo)
      return [
        html("p", { class: "small" }, say("web.table.demo")),
        button("stop", "cross", say("web.table.stop-demo"), () => tap("stop")),
      ];
    if (view.question) return replies(view);
    return view.state.over ? ending(game, view) : moves(game, view, light);
  }
  return {
    node,
    show(view) {
      const facts = view.isDemo || [view.stamp, view.standIns, view.tiles, view.children, view.way];
      drawIfChanged(node, facts, () => draw(view));
      showCount(node, view);
    },
    end: () => light?.stop(),
  };
}

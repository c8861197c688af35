// The table: the prompt, its answers, the board and the players.
import { colourOf, html, seatPicture } from "/scenery/drawing.js";
import { answersPanel } from "./answers.js";
import { fit } from "./fit.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon } from "./parts.js";
import { isRigOpen, rigPanel } from "./rig.js";
import { sceneView } from "./shelf.js";
import { showsOver } from "./shows.js";
import { say } from "./words.js";

const LONG_ASK = 70;
const NEEDED = ".prompt, [data-asked-for] .remark, .answers > :not(details), .answers > .helpers > *, .answers summary, .rig .keys, [data-in-scene] .drawing";

export function promptCard(root, { ask, news, art, seat, name }) {
  root.dataset.seat = seat < 0 ? 0 : colourOf(seat);
  drawIfChanged(root.firstChild, [ask, news, seat, name, art?.outerHTML], () => [
    seat >= 0 && html("p", { class: "whose" }, seatPicture(seat), html("bdi", {}, name)),
    news && html("p", { class: "news" }, news),
    html("div", { class: ask.length > LONG_ASK ? "asking long" : "asking" }, art, html("h1", {}, ask)),
  ]);
}

export const emptyPrompt = () =>
  html("div", { class: "prompt card", "aria-live": "polite" }, html("div", { class: "asked" }));

/** A remark may come at any moment, so it goes below the answers, where it moves none of them. */
export function remarks() {
  const node = html("div", { class: "remarks", "aria-live": "polite" });
  const draw = (remark) => remark && html("p", { class: "remark with-icon" }, icon("logo"), html("span", {}, remark));
  return {
    node,
    show({ remark, isRemarkAskedFor }) {
      node.toggleAttribute("data-asked-for", isRemarkAskedFor);
      drawIfChanged(node, remark, () => draw(remark));
    },
  };
}

function promptOf(game, view) {
  const { state, question } = view;
  const own = { confirm: "question", who: "question", count: "question", step: "box", pause: "pip-sleep" }[question];
  const art = own ? icon(own) : (game.scene.promptPicture(sceneView(view)) ?? icon(state.over ? "trophy" : "logo"));
  // A spoken list asks about one choice at a time. The page shows them all, unless it is only watching.
  const ask = view.list && !view.isDemo ? view.list.title : view.ask;
  const seat = view.asksOf ?? -1;
  return { ask, news: view.news, art, seat, name: state.players[seat] };
}

/** Beside the buttons, a card is that player's big button. On a page alone, it is whatever has their name on it. */
function seatCards(game, view, host) {
  return view.seats.map(({ name, notes, isAway }, seat) => {
    const lit = view.isTapped && !view.question ? [view.asksOf] : view.lit;
    const isLit = lit.includes(seat);
    const isUp = isLit && lit.length === 1 && !view.state.over;
    const timed = () =>
      view.runner && isUp ? document.querySelector(".answers:not([hidden]) .runner + .grid .answer") : null;
    const onpointerdown = () => timed()?.click();
    function onclick() {
      const own = timed() ?? document.querySelector(`.answers:not([hidden]) [data-named="${seat}"]`);
      if (own) own.click();
      else if (!view.isTapped || isAway) host.press(view.buttons[seat]);
    }
    const flags = { "data-lit": isLit, "data-up": isUp, "data-away": isAway, "aria-current": isUp && "true" };
    return html(
      "button",
      {
        type: "button",
        class: "seat",
        "data-key": `seat-${seat}`,
        "data-seat": colourOf(seat),
        "data-repeats": view.question === "count",
        ...flags,
        onclick,
        onpointerdown,
      },
      html("span", { class: "who" }, html("span", { class: "medal" }, seatPicture(seat)), html("bdi", {}, name)),
      isAway && html("span", { class: "small" }, say("web.table.away")),
      game.scene.seatBadges(sceneView(view), seat, host) ?? html("span", { class: "small" }, notes.join(" · ")),
    );
  });
}

function helpers(view) {
  if (view.isDemo) return null;
  const { stamp } = view;
  const undoes = view.undo ? say("web.table.undo-what", { what: view.undo }) : say("web.table.no-undo");
  const undo = { title: undoes, "aria-label": `${say("web.table.undo")}: ${undoes}`, disabled: !view.undo };
  return [
    button("again", "again", say("web.table.again"), () => tap("again", { stamp })),
    view.settings.hints &&
      !view.state.over &&
      button("hint", "hint", say("web.table.hint"), () => tap("hint", { stamp })),
    button("undo", "undo", say("web.table.undo"), () => tap("undo", { stamp }), undo),
  ];
}

export function tablePage(game, first) {
  let view = null;
  const send = async (what, details) => view.isDemo || tap(what, { ...details, stamp: view.stamp });
  const host = {
    say,
    send: (move) => send("move", { move }),
    standIn: (stem) => send("stand-in", { stem }),
    press: (button) => send("press", { button }),
    choose: (choice) => send("reply", { choice }),
  };
  const prompt = emptyPrompt();
  const shows = showsOver(prompt, game);
  const [answers, rig, remark] = [answersPanel(game), rigPanel(game), remarks()];
  const tools = html("div", { class: "helpers" });
  const drawing = html("div", { class: "drawing" });
  const note = html("div", { class: "note", "aria-live": "polite" });
  const seats = html("div", {
    class: "seats",
    "data-count": first.seats.length,
    "data-long": first.seats.some(({ name }) => /\S{8}/.test(name)),
    role: "group",
    "aria-label": say("web.table.players"),
  });
  const scene = game.scene.mount?.(drawing, host);
  const node = html(
    "div",
    { class: "table" },
    html("div", { class: "talk" }, prompt, answers.node, rig.node, remark.node),
    html("div", { class: "board" }, drawing, seats, tools, note),
  );

  const refit = () => fit(node, NEEDED);

  function draw(next) {
    const isNew = next.stamp !== view?.stamp || next.news !== view.news || (next.isRemarkAskedFor && next.remark !== view.remark);
    view = next;
    Object.assign(node.dataset, { stamp: view.stamp, way: view.way });
    const isPlayedInScene = !view.question && view.tiles.some(({ move }) => game.scene.isInScene(sceneView(view), move));
    promptCard(prompt, promptOf(game, view));
    remark.show(view);
    const showsRig = isRigOpen(view);
    [answers.node.hidden, rig.node.hidden] = [showsRig, !showsRig];
    node.toggleAttribute("data-rig", showsRig);
    node.toggleAttribute("data-in-scene", isPlayedInScene && !showsRig);
    (showsRig ? rig : answers).show(view);
    drawIfChanged(tools, [view.stamp, view.settings.hints], () => helpers(view));
    scene?.show(sceneView(view));
    const told = [view.standing, !scene && view.isSample && say("sample")].filter(Boolean).join(" ");
    drawIfChanged(note, told, () => told && [icon("logo"), html("p", {}, told)]);
    const facts = [view.stamp, view.lit, view.settings.hints, view.way];
    drawIfChanged(seats, facts, () => seatCards(game, view, host));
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
    show: (next) => shows.after(() => draw(next), answers.node),
    cue: (cue) => view && shows.play(cue, view),
    end() {
      removeEventListener("resize", refit);
      settling.disconnect();
      [answers, shows].forEach((part) => part.end());
    },
  };
}

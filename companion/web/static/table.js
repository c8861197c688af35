// The table: the prompt, its answers, the board and the players.
import { html, seatPicture } from "/scenery/drawing.js";
import { answersPanel } from "./answers.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon } from "./parts.js";
import { isRigOpen, rigPanel } from "./rig.js";
import { sceneView } from "./shelf.js";
import { showsOver } from "./shows.js";
import { say } from "./words.js";

const LONG_ASK = 70;
/** Longer news is a lesson for a grown-up to read out, and would push the answers off the screen. */
const LONG_NEWS = 90;

export function promptCard(root, { ask, news, remark, art, seat, name }) {
  root.dataset.seat = seat + 1;
  drawIfChanged(root.firstChild, [ask, news, seat, name, art?.outerHTML], () => [
    seat >= 0 && html("p", { class: "whose" }, seatPicture(seat), html("bdi", {}, name)),
    news && html("p", { class: "news" }, news),
    html("div", { class: ask.length > LONG_ASK ? "asking long" : "asking" }, art, html("h1", {}, ask)),
  ]);
  drawIfChanged(
    root.children[1],
    remark,
    () => remark && html("p", { class: "remark with-icon" }, icon("logo"), html("span", {}, remark)),
  );
}

export const emptyPrompt = () =>
  html("div", { class: "prompt card", "aria-live": "polite" }, html("div", { class: "asked" }), html("div"));

function promptOf(game, view) {
  const { state, question } = view;
  const seat = question
    ? view.lit.length === 1
      ? view.lit[0]
      : -1
    : state.players.indexOf(state.actor ?? state.winner);
  const own = { confirm: "question", who: "question", pause: "pip-sleep" }[question];
  const art = own ? icon(own) : (game.scene.promptPicture(sceneView(view)) ?? icon(state.over ? "trophy" : "logo"));
  const news = view.news.length > LONG_NEWS ? "" : view.news;
  // A spoken list asks about one choice at a time. The page shows them all, unless it is only watching.
  return {
    ask: view.list && !view.isDemo ? view.list.title : view.ask,
    news,
    remark: view.remark,
    art,
    seat,
    name: state.players[seat],
  };
}

/** Each card is also that player's big button, since the voice says to press it. */
function seatCards(game, view, host) {
  return view.seats.map(({ name, notes, isAway }, seat) => {
    const isLit = view.lit.includes(seat);
    const isUp = isLit && view.lit.length === 1 && !view.state.over;
    const timed = () =>
      view.runner && isUp ? document.querySelector(".answers:not([hidden]) .runner + .grid .answer") : null;
    const onpointerdown = () => timed()?.click();
    const onclick = () =>
      view.isDemo || (timed() ? timed().click() : tap("press", { button: `seat${seat + 1}`, stamp: view.stamp }));
    const flags = { "data-lit": isLit, "data-up": isUp, "data-away": isAway, "aria-current": isUp && "true" };
    return html(
      "button",
      {
        type: "button",
        class: "seat",
        "data-key": `seat-${seat}`,
        "data-seat": seat + 1,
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
    button("undo", "undo", say("web.table.undo"), () => tap("move", { move: "undo", stamp }), undo),
  ];
}

export function tablePage(game, first) {
  let view = null;
  const send = async (what, details) => view.isDemo || tap(what, { ...details, stamp: view.stamp });
  const host = { say, send: (move) => send("move", { move }), standIn: (stem) => send("stand-in", { stem }) };
  const prompt = emptyPrompt();
  const shows = showsOver(prompt, game);
  const [answers, rig] = [answersPanel(game), rigPanel(game)];
  const tools = html("div", { class: "helpers" });
  const drawing = html("div", { class: "drawing" });
  const note = html("div", { class: "note", "aria-live": "polite" });
  const seats = html("div", {
    class: "seats",
    "data-count": first.seats.length,
    role: "group",
    "aria-label": say("web.table.players"),
  });
  const scene = game.scene.mount?.(drawing, host);
  const node = html(
    "div",
    { class: "table" },
    html("div", { class: "talk" }, prompt, answers.node, rig.node),
    html("div", { class: "board" }, drawing, seats, tools, note),
  );

  function draw(next) {
    view = next;
    node.dataset.stamp = view.stamp;
    const isPlayedInScene =
      !view.question && view.options.some(({ move }) => game.scene.isInScene(sceneView(view), move));
    note.classList.toggle("long", view.news.length > LONG_NEWS);
    promptCard(prompt, promptOf(game, view));
    const showsRig = Boolean(view.rig && isRigOpen.get() && !view.isDemo);
    [answers.node.hidden, rig.node.hidden] = [showsRig, !showsRig];
    node.toggleAttribute("data-rig", showsRig);
    node.toggleAttribute("data-in-scene", isPlayedInScene && !showsRig);
    (showsRig ? rig : answers).show(view);
    drawIfChanged(tools, [view.stamp, view.settings.hints], () => helpers(view));
    scene?.show(sceneView(view));
    const told =
      view.news.length > LONG_NEWS
        ? view.news
        : [view.standing, !scene && view.isSample && say("sample")].filter(Boolean).join(" ");
    drawIfChanged(note, told, () => told && [icon("logo"), html("p", {}, told)]);
    drawIfChanged(seats, [view.stamp, view.lit, view.settings.hints], () => seatCards(game, view, host));
  }

  return {
    node,
    game,
    title: game.title,
    hasRig: !first.isDemo,
    show(next) {
      if (view && !isRigOpen.get()) shows.flick(view, next);
      shows.after(() => draw(next), answers.node);
    },
    cue: (cue) => view && shows.play(cue, view),
    end: () => [answers, shows].forEach((part) => part.end()),
  };
}

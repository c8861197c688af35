// Teaching the companion the family's copy, and any other activity that is worked by the table's buttons.
import { html, numeral, picture, seatPicture, times } from "/scenery/drawing.js";
import { answer, grid } from "./answer.js";
import { liveButtons } from "./answers.js";
import { fit } from "./fit.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon, sentence } from "./parts.js";
import { emptyPrompt, promptCard, remarks } from "./prompt.js";
import { say } from "./words.js";

const SEATS = 4;
const ENDINGS = { done: "tick", yes: "tick", skip: "next", no: "cross", save: "tick", "carry-on": "play", "start-again": "again" };

function art(game, { picture: name, label, value }) {
  if (name) return picture(name.includes("/") ? name : `${game.name}/${name}`);
  if (/^\d{1,2}$/.test(label)) return numeral(label);
  return Object.hasOwn(ENDINGS, value) ? icon(ENDINGS[value]) : null;
}

const isMostlyTyped = (lesson) => lesson.options.length <= 2;

function typing(lesson, send) {
  const field = html("input", {
    id: "typed",
    autocomplete: "off",
    required: "",
    inputmode: lesson.typed === "number" && "numeric",
    "data-key": "typed",
    "data-first": "",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    send({ answer: field.value });
  };
  return html(
    "form",
    { class: "typing", onsubmit },
    html("label", { for: "typed" }, say(isMostlyTyped(lesson) ? "web.lesson.typed-only" : "web.lesson.typed")),
    field,
    html("button", { class: "pill go", "data-key": "send" }, icon("tick"), say("web.lesson.send")),
  );
}

function question(game, { lesson, sitting }) {
  const send = (details) => tap("lesson", { sitting, step: lesson.step, ...details });
  const option = (each) =>
    answer(each.value, art(game, each), sentence(each.label), () => send({ answer: each.value }));
  const given = (each) => {
    const drawn = art(game, each);
    return html("li", { title: each.label }, drawn, html("span", { class: drawn && "unseen" }, each.label));
  };
  const lines = (texts, kind) => texts.map((text) => html("p", { class: kind }, text));
  return [
    lesson.result && html("div", { class: "card column" }, lines(lesson.result.heard), lines(lesson.result.doubts, "problem")),
    lesson.typed && isMostlyTyped(lesson) && typing(lesson, send),
    grid(lesson.options.map(option)),
    lesson.typed && !isMostlyTyped(lesson) && typing(lesson, send),
    lesson.so_far.length > 0 &&
      html("ol", { class: "so-far", "aria-label": say("web.lesson.so-far") }, lesson.so_far.map(given)),
    html(
      "div",
      { class: "helpers" },
      lesson.can_undo && button("undo", "undo", say("web.table.undo"), () => send({ go: "back" })),
      button("leave", "cross", say("web.lesson.leave"), () => send({ go: "away" })),
    ),
  ];
}

function asking(game, facts, ask, draw) {
  const prompt = emptyPrompt();
  const answers = html("div", { class: "answers" });
  const remark = remarks();
  const node = html("div", { class: "lesson" }, prompt, remark.node, answers);
  const refit = () => fit(node, ".prompt, .answers > :is(.grid, .typing)");
  addEventListener("resize", refit);
  return {
    node,
    title: game.title,
    end: () => removeEventListener("resize", refit),
    show(view) {
      promptCard(prompt, { ...view, ...ask(view), art: icon("pip-think"), seat: -1 });
      remark.show(view);
      drawIfChanged(answers, facts(view), () => draw(view));
      refit();
    },
  };
}

export const lessonPage = (game) =>
  asking(
    game,
    (view) => view.lesson.step,
    (view) => ({ ask: view.lesson.ask, news: say("web.lesson.title") }),
    (view) => question(game, view),
  );

function liveSeats(view) {
  const seatButton = (seat) => {
    const name = `seat${seat + 1}`;
    const press = () => tap("press", { button: name, stamp: view.stamp });
    const isLive = view.lit.includes(seat) || view.live.includes(name);
    return isLive && answer(name, seatPicture(seat), say(`colour.${name}`), press, { "data-seat": seat + 1 });
  };
  return times(SEATS, seatButton);
}

export function buttonsPage(game) {
  const draw = (view) => [grid(liveSeats(view)), grid(liveButtons(game, view, ["ok", "a", "b", "c", "undo"]))];
  return asking(
    game,
    (view) => view.stamp,
    () => ({}),
    draw,
  );
}

// Teaching the companion the family's copy of a game.
import { html, numeral, picture } from "/scenery/drawing.js";
import { answer, grid } from "./answer.js";
import { fit } from "./fit.js";
import { grownUp } from "./grown-up.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon, sentence } from "./parts.js";
import { emptyPrompt, promptCard, remarks } from "./prompt.js";
import { say } from "./words.js";

/** @import { Game, View } from "./view.js" */
/** @typedef {{ label: string, picture: string | null, value: string, button: string | null }} Option */

/** @type {Record<string, string>} */
const ENDINGS = {
  done: "tick",
  yes: "tick",
  skip: "next",
  no: "cross",
  save: "tick",
  "carry-on": "play",
  "start-again": "again",
};
/** On the rig these end a run of answers, or lead to another question. */
const LAST_BUTTONS = ["c", "ok"];

/** @param {Game} game @param {Option} option */
function art(game, { picture: name, label, value }) {
  if (name) return picture(name.includes("/") ? name : `${game.name}/${name}`);
  if (/^\d{1,2}$/.test(label)) return numeral(label);
  return Object.hasOwn(ENDINGS, value) ? icon(ENDINGS[value]) : null;
}

/** @param {View["lesson"]} lesson */
const isMostlyTyped = (lesson) => lesson.options.length <= 2;

/** @param {View["lesson"]} lesson @param {(details: object) => unknown} send */
function typing(lesson, send) {
  const own = { id: "typed", autocomplete: "off", required: "", "data-key": "typed", "data-first": "" };
  const field = html("input", { ...own, inputmode: lesson.typed === "number" && "numeric" });
  const onsubmit = (/** @type {Event} */ event) => {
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

/** @param {Game} game @param {View["lesson"]} lesson */
function soFar(game, lesson) {
  const given = (/** @type {Option} */ each) => {
    const drawn = art(game, each);
    return html("li", { title: each.label }, drawn, html("span", { class: drawn && "unseen" }, each.label));
  };
  const named = { class: "so-far", "aria-label": say("web.lesson.so-far") };
  return lesson.so_far.length > 0 && html("ol", named, lesson.so_far.map(given));
}

/** @param {{ heard: string[], doubts: string[] }} result */
const readBack = ({ heard, doubts }) =>
  html(
    "div",
    { class: "card column" },
    heard.map((text) => html("p", {}, text)),
    doubts.map((text) => html("p", { class: "problem" }, text)),
  );

/** @param {Game} game */
export function lessonPage(game) {
  const [prompt, remark, answers] = [emptyPrompt(), remarks(), html("div", { class: "answers" })];
  const node = html("div", { class: "lesson" }, prompt, answers, remark.node);
  /** @type {View} */
  let view = {};
  /** The table's word on the last tap, which comes before its view does. */
  let replied = { step: -1, part: null };
  let sending = Promise.resolve();
  /** @type {Map<string, HTMLElement>} Along a path the same buttons stay, so that none is new under a quick finger. */
  let kept = new Map();
  let tallest = 0;

  /** Taps go in order. One that `runsOn` is for whichever question of the same part is up by then.
   * @param {object} details */
  function send(details, runsOn = false) {
    const { sitting, lesson } = view;
    sending = sending.then(async () => {
      const step = runsOn && replied.part === lesson.part ? Math.max(lesson.step, replied.step) : lesson.step;
      replied = (await tap("lesson", { sitting, step, ...details })) ?? replied;
    });
  }

  /** @param {Option} each @param {boolean} runsOn @param {boolean} repeats */
  function option(each, runsOn, repeats) {
    const choose = async () =>
      (each.value !== "start-again" || (await grownUp(say("web.lesson.sure")))) && send({ answer: each.value }, runsOn);
    return answer(each.value, art(game, each), sentence(each.label), choose, { "data-repeats": repeats && "" });
  }

  /** @param {View["lesson"]} lesson */
  function options({ part, options, repeats }) {
    const isRun = options.some((/** @type {Option} */ each) => each.button);
    const entry = (/** @type {Option} */ each) => {
      const runsOn = Boolean(part) && isRun && !LAST_BUTTONS.includes(each.button ?? "");
      const key = JSON.stringify([part, each.value, each.label, repeats]);
      return [key, (runsOn && kept.get(key)) || option(each, runsOn, runsOn && repeats)];
    };
    kept = new Map(options.map(entry));
    return grid([...kept.values()]);
  }

  /** @param {View["lesson"]} lesson */
  function question(lesson) {
    const typed = lesson.typed && typing(lesson, send);
    return [
      lesson.result && readBack(lesson.result),
      isMostlyTyped(lesson) ? [typed, options(lesson)] : [options(lesson), typed],
      !lesson.result && soFar(game, lesson),
      html(
        "div",
        { class: "helpers" },
        lesson.can_undo && button("undo", "undo", say("web.table.undo"), () => send({ go: "back" })),
        button("leave", "cross", say("web.lesson.leave"), () => send({ go: "away" })),
      ),
    ];
  }

  function refit() {
    tallest = 0;
    prompt.style.minHeight = "";
    fit(node, ".prompt, .answers > :is(.grid, .typing)");
  }

  addEventListener("resize", refit);
  return {
    node,
    title: game.title,
    end: () => removeEventListener("resize", refit),
    /** @param {View} next */
    show(next) {
      const { lesson } = next;
      const isRunning = lesson.repeats && view.lesson?.repeats && lesson.part === view.lesson.part;
      view = next;
      promptCard(prompt, {
        ask: sentence(lesson.ask),
        news: say("web.lesson.title"),
        art: icon("pip-think"),
      });
      remark.show({ remark: lesson.remark ?? next.remark, isRemarkAskedFor: true });
      drawIfChanged(answers, lesson.step, () => question(lesson));
      // A shorter question must not move the buttons.
      if (!isRunning) refit();
      tallest = Math.max(tallest, prompt.offsetHeight);
      prompt.style.minHeight = `${tallest}px`;
    },
  };
}

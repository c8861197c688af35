// Which screen is on show. With no address after the # it follows the table.
import { html, useColours } from "/scenery/drawing.js";
import "./awake.js";
import { showBar } from "./bar.js";
import { boxPage } from "./box.js";
import { endPass } from "./grown-up.js";
import { homePage } from "./home.js";
import { joinPage, joinByLink } from "./join.js";
import { buttonsPage } from "./buttons.js";
import { connect, on } from "./link.js";
import { newGamePage } from "./new-game.js";
import "./once.js";
import { closePanel, showPanel } from "./panel.js";
import { button, heading, link, notify } from "./parts.js";
import "./presence.js";
import { openGame } from "./shelf.js";
import { hear } from "./sound.js";
import { storyPage } from "./story.js";
import { tablePage } from "./table.js";
import { lessonPage } from "./lesson.js";
import { say, useWords } from "./words.js";

const FOLLOWING = { home: homePage, table: tablePage, buttons: buttonsPage };
const VISITING = { home: homePage, new: newGamePage, box: boxPage };
const RETRY_MS = 1000;
const main = document.getElementById("page");

let view = null;
let page = { key: "" };
let isLost = false;
let work = Promise.resolve();

const inTurn = (step) => (work = work.then(step).catch(console.error));

function wanted() {
  const [route, game] = location.hash.slice(1).split("/");
  if (route === "story" && game) return { make: () => storyPage(game), key: location.hash };
  const lesson = view.lesson && { make: lessonPage, game: view.lesson.game, key: `lesson/${view.lesson.game}` };
  if (lesson && route === "teach") return lesson;
  if (Object.hasOwn(VISITING, route) && (game || route === "home")) {
    return { make: VISITING[route], game: game && decodeURIComponent(game), key: location.hash };
  }
  if (view.kind === "lesson") return lesson;
  return {
    make: FOLLOWING[view.kind],
    game: view.kind === "home" ? null : view.game,
    key: `${view.kind}/${view.sitting}`,
  };
}

async function open({ make, game }) {
  try {
    await useWords(game, view.language);
    const opened = game ? await openGame(game) : null;
    document.title = [opened?.title, say("web.name")].filter(Boolean).join(" · ");
    return await make(opened, view);
  } catch (error) {
    await useWords(null, view.language).catch(() => {});
    const node = html(
      "div",
      { class: "card alone" },
      heading("h1", "pip-think", error.message),
      button("again", "again", say("web.try-again"), () => location.reload(), { class: "pill go" }),
      link("#home", "home", say("web.bar.home")),
    );
    return { node, hasFailed: true };
  }
}

function replacePage(next, key) {
  const isFirst = page.key === "";
  page.end?.();
  if (!document.querySelector("#panel[open]")) endPass();
  page = { ...next, key };
  main.replaceChildren(page.node);
  scrollTo(0, 0);
  return isFirst;
}

async function render() {
  if (!view) return;
  const next = wanted();
  const key = `${next.key}/${view.language}`;
  let isNew = false;
  const isSeated = next.key.startsWith("table/");
  useColours(isSeated ? view.buttons.map((name) => Number(name.at(-1))) : []);
  if (key !== page.key || page.hasFailed) isNew = !replacePage(await open(next), key);
  // The view may have moved on to another screen while this one was loading. Its own turn is coming.
  if (wanted().key !== next.key) return;
  page.show?.(view);
  showBar(view, page, () => inTurn(render));
  showPanel(view, page);
  const title = main.querySelector("h1");
  if (isNew && title && !document.querySelector("dialog[open]")) {
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
  }
}

/** The screen that gave a lesson goes on to that game: its form, or the one in play, which may take up the new board. */
function afterLesson(before) {
  const { game } = before.lesson;
  const isInPlay = view.kind === "table" && view.game === game && !view.state.over;
  const next = isInPlay ? (view.taught === game ? "#home" : "/") : `#new/${encodeURIComponent(game)}`;
  const isRestarted = before.sitting.split(".")[0] !== view.sitting.split(".")[0];
  if (location.hash === "#teach") history.replaceState(null, "", isRestarted ? "#home" : next);
  if (isRestarted) notify(say("web.lesson.cut-short"));
  else notify(view.lessonEnding, { art: "pip-cheer" });
}

/** When the table turns to a game, or from one, every browser goes with it, unless it is at a lesson or that is a demo. */
function follow(before) {
  if (before?.lesson && !view.lesson && page.key.startsWith("lesson/")) return afterLesson(before);
  if (!before || before.sitting === view.sitting || (view.lesson && location.hash === "#teach")) return;
  // A mended name seats the same game afresh.
  if (view.number && view.number === before.number) return;
  if (view.isDemo || (["home", "lesson"].includes(view.kind) && location.hash)) return;
  closePanel();
  history.replaceState(null, "", "/");
}

on("view", (next) => {
  const before = view;
  view = { ...next, arrived: performance.now() };
  if (isLost) notify("");
  isLost = main.inert = false;
  follow(before);
  inTurn(render);
});
on("cue", (cue) => {
  if (view) hear(cue, view);
  page.cue?.(cue);
});
on("lost", (why) => {
  if (!isLost) notify(say(why), { stays: true, art: "pip-sleep" });
  isLost = main.inert = true;
});
on("locked", () =>
  inTurn(() => {
    view = null;
    isLost = main.inert = false;
    notify("");
    closePanel();
    showBar(null, {});
    if (page.key !== "join") replacePage(joinPage(), "join");
  }),
);
addEventListener("hashchange", () =>
  inTurn(() => joinByLink().then((hasJoined) => (hasJoined ? connect() : render()))),
);

// With no words there is no page, so it keeps trying for them.
while (await useWords(null, null).catch(() => new Promise((done) => setTimeout(done, RETRY_MS, true))));
await joinByLink();
connect();

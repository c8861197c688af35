// Home: the shelf of games, the one that is waiting, and those that have been played.
import { html, seatPicture } from "/scenery/drawing.js";
import { grownUp } from "./grown-up.js";
import { change, get, tap } from "./link.js";
import { button, drawIfChanged, heading, icon, link, notify, sentence, technical } from "./parts.js";
import { cover, games } from "./shelf.js";
import { tallyCard } from "./tally.js";
import { resume, waiting } from "./waiting.js";
import { inLanguage, listed as together, say } from "./words.js";

function gameCard(game) {
  if (game.problem)
    return html(
      "li",
      { class: "card game" },
      html("h2", {}, game.title),
      html("p", { class: "problem" }, technical(game.problem)),
    );
  const [fewest, most] = game.seats;
  const href = `#new/${encodeURIComponent(game.name)}`;
  const watch = async () => (await tap("demo", { game: game.name })) && (location.hash = "");
  return html(
    "li",
    { class: "card game" },
    html("a", { href, tabindex: -1, "aria-hidden": "true" }, cover(game)),
    html("h2", {}, game.title),
    html("p", { class: "blurb" }, game.blurb),
    html("p", { class: "small with-icon" }, icon("person"), say("web.home.seats", { fewest, most })),
    html(
      "div",
      { class: "row" },
      link(href, "play", say("web.home.play"), { class: "pill go", "aria-label": say("web.home.play-game", game) }),
      button(`demo-${game.name}`, null, say("web.home.demo"), watch, {
        "aria-label": say("web.home.demo-game", game),
      }),
    ),
  );
}

const players = (past) =>
  html(
    "span",
    { class: "names" },
    past.players.map((name, seat) => html("span", { class: "with-icon" }, seatPicture(seat), html("bdi", {}, name))),
  );

function pastRow(past, shelf, view) {
  const day = past.started.slice(0, 10);
  const date = inLanguage(
    view.language,
    (code) => new Date(`${day}T12:00`).toLocaleDateString(code, { dateStyle: "medium" }),
    day,
  );
  const result = past.winner
    ? say("web.home.winner", { player: past.winner })
    : sentence(past.outcome ?? say("web.home.unfinished"));
  const isSure = (key) => grownUp(say(`web.home.sure-${key}`, { title: past.title, players: together(past.players), date }));
  const reopen = async () => (await isSure("reopen")) && resume(past.number, { reopen: true });
  const remove = async () =>
    (await isSure("remove")) && change("/page/past", { method: "DELETE", body: JSON.stringify({ number: past.number }) });
  const about = { "aria-describedby": `past-${past.number}` };
  return html(
    "li",
    { class: "past" },
    cover(shelf.find((game) => game.name === past.game) ?? {}),
    html(
      "div",
      { class: "about", id: `past-${past.number}` },
      html("b", {}, past.title),
      html("span", { class: "small" }, date),
      players(past),
      past.standing && html("span", { class: "small" }, past.standing),
    ),
    html("span", { class: "result with-icon" }, past.winner && icon("trophy"), html("bdi", {}, result)),
    html(
      "div",
      { class: "row" },
      past.outcome
        ? button(`reopen-${past.number}`, "undo", say("web.home.reopen"), reopen, about)
        : button(`resume-${past.number}`, "play", say("web.home.resume"), () => resume(past.number), about),
      link(`#story/${past.number}`, "book", say("web.story.read"), about),
      button(`remove-${past.number}`, "cross", null, remove, { ...about, class: "pill round", "aria-label": say("web.home.remove") }),
    ),
  );
}

const freshness = (view) => `${view.stamp} ${view.mendings} ${view.lessonEnding}`;

export async function homePage(_, first) {
  let [shelf, past] = await Promise.all([games(), get("/page/past")]);
  let [view, seen, isLoading] = [first, freshness(first), false];
  let older = [];
  const banner = html("div", { class: "column" });
  const history = html("div");
  const tally = html("div", { class: "tallies" });
  const listed = () => [...past.games, ...older.filter(({ number }) => number < past.games.at(-1)?.number)];

  async function more() {
    const page = await get(`/page/past?before=${listed().at(-1).number}`).catch((error) => notify(error.message));
    if (!page) return;
    older = Object.assign([...listed(), ...page.games], { isAll: !page.hasMore });
    draw();
  }

  function draw() {
    const facts = [view.sitting, view.stamp, view.standing, view.taught, view.lesson?.step, past.last, past.lessons];
    drawIfChanged(banner, view.isDemo ? view.sitting : facts, () => waiting(view, past, shelf));
    drawIfChanged(tally, past.tally, () => tallyCard(past.tally, shelf));
    const rows = listed();
    drawIfChanged(history, rows, () => [
      rows.length
        ? html(
            "ul",
            { class: "pasts" },
            rows.map((each) => pastRow(each, shelf, view)),
          )
        : html("p", {}, say("web.home.no-past")),
      past.hasMore && !older.isAll && button("more", "history", say("web.home.more"), more),
    ]);
  }

  /** Another screen may be playing. One request at a time is enough, and a failed one is made again at the next move. */
  async function catchUp() {
    if (isLoading || seen === freshness(view) || view.isDemo) return;
    [isLoading, seen] = [true, freshness(view)];
    past = await get("/page/past").catch(() => past);
    isLoading = false;
    draw();
    catchUp();
  }

  const node = html(
    "div",
    { class: "home" },
    html(
      "div",
      { class: "hello" },
      html("div", { class: "mascot" }, icon("pip-cheer")),
      html("div", { class: "bubble" }, html("h1", {}, say("web.home.ask")), html("p", {}, say("web.home.hello"))),
    ),
    banner,
    html("ul", { class: "shelf" }, shelf.map(gameCard)),
    tally,
    html("section", { class: "card" }, heading("h2", "history", say("web.home.past")), history),
    html("p", { class: "small foot" }, say("web.home.unofficial")),
  );
  return {
    node,
    show(next) {
      if (next.mendings !== view.mendings) older = [];
      view = next;
      draw();
      catchUp();
    },
  };
}

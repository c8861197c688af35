// Home: the shelf of games, the one that is waiting, and those that have been played.
import { html, seatPicture } from "/scenery/drawing.js";
import { get, tap } from "./link.js";
import { button, drawIfChanged, heading, icon, link, notify, sentence } from "./parts.js";
import { cover, games } from "./shelf.js";
import { inLanguage, listed, say } from "./words.js";

/** The table may be on that game already, and then no new view comes to take the page there. */
async function resume(number) {
  if ((await tap("resume", { number })) && location.hash === "#home") location.hash = "";
}

function gameCard(game) {
  if (game.problem)
    return html(
      "li",
      { class: "card game" },
      html("h2", {}, game.title),
      html("p", { class: "problem" }, game.problem),
    );
  const [fewest, most] = game.seats;
  const href = `#new/${encodeURIComponent(game.name)}`;
  const watch = () => tap("demo", { game: game.name });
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
      game.hasDemo &&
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

function pastRow(past, shelf, language) {
  const day = past.started.slice(0, 10);
  const date = inLanguage(
    language,
    (code) => new Date(`${day}T12:00`).toLocaleDateString(code, { dateStyle: "medium" }),
    day,
  );
  const result = past.winner
    ? say("web.home.winner", { player: past.winner })
    : sentence(past.outcome ?? say("web.home.unfinished"));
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
    ),
    html("span", { class: "result with-icon" }, past.winner && icon("trophy"), html("bdi", {}, result)),
    html(
      "div",
      { class: "row" },
      !past.outcome &&
        button(`resume-${past.number}`, "play", say("web.home.resume"), () => resume(past.number), about),
      link(`/page/record?number=${past.number}`, "history", say("web.home.record"), { target: "_blank", ...about }),
    ),
  );
}

function waiting(view, latest, shelf) {
  const isPlaying = view.kind === "table" && !view.isDemo && !view.state.over;
  const game = shelf.find(({ name }) => name === (view.kind === "home" ? latest?.game : view.game));
  if (!game || (view.kind === "home" && latest.outcome) || (view.kind === "table" && !isPlaying)) return null;
  const names = view.kind === "home" ? latest.players : (view.state?.players ?? []);
  const go = { class: "pill go" };
  return html(
    "div",
    { class: "card waiting" },
    cover(game),
    html("div", { class: "about" }, html("h2", {}, say("web.home.waiting", game)), html("p", {}, listed(names))),
    view.kind === "home"
      ? button("resume", "play", say("web.home.resume"), () => resume(latest.number), go)
      : link("#", "play", say(isPlaying ? "web.home.resume" : "web.home.lesson"), go),
  );
}

export async function homePage(_, first) {
  const [shelf, past] = await Promise.all([games(), get("/page/past")]);
  const banner = html("div");
  const rows = html(
    "ul",
    { class: "pasts" },
    past.games.map((each) => pastRow(each, shelf, first.language)),
  );
  let oldest = past.games.at(-1);
  const more = button("more", "history", say("web.home.more"), async () => {
    const older = await get(`/page/past?before=${oldest.number}`).catch((error) => notify(error.message));
    if (!older?.games.length) return;
    const added = older.games.map((each) => pastRow(each, shelf, first.language));
    rows.append(...added);
    added[0].querySelector("button, a").focus();
    oldest = older.games.at(-1);
    more.hidden = !older.hasMore;
  });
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
    html(
      "section",
      { class: "card" },
      heading("h2", "trophy", say("web.home.past")),
      oldest ? rows : html("p", {}, say("web.home.no-past")),
      past.hasMore && more,
    ),
    html("p", { class: "small foot" }, say("web.home.unofficial")),
  );
  return {
    node,
    show: (view) => drawIfChanged(banner, [view.sitting, view.state?.over], () => waiting(view, past.games[0], shelf)),
  };
}

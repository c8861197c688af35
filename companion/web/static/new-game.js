// Sitting down to a game: the way of playing, names, the board, house rules, and whatever set-up the game's scene offers.
import { html } from "/scenery/drawing.js";
import { get, tap } from "./link.js";
import { awakeAdvice } from "./awake.js";
import { renames } from "./names.js";
import { button, heading, icon, link, remembered, sentence, technical } from "./parts.js";
import { colourName, playersList } from "./players.js";
import { cover } from "./shelf.js";
import { lastGame, teach } from "./waiting.js";
import { spinnerChoice, usualWay, wayChoice } from "./ways.js";
import { say } from "./words.js";

/** What has been typed and chosen for each game, until it starts. A reload, the lesson or the box loses none of it. */
const drafts = remembered("forms", "sessionStorage");
const keepDraft = (game, draft) => drafts.set({ ...drafts.get(), [game.name]: draft });
const mended = (names, [old, now]) => names.map((name) => (name.trim().toLowerCase() === old.toLowerCase() ? now : name));

renames.addEventListener("renamed", ({ detail }) => {
  const all = drafts.get() ?? {};
  for (const draft of Object.values(all)) if (draft) draft.names = mended(draft.names, detail);
  drafts.set(all);
});

function firstDraft(game, past) {
  const [fewest, most] = game.seats;
  const names = (past[0]?.typed ?? ["", ""]).slice(0, most);
  while (names.length < fewest) names.push("");
  const rules = { ...past.find((each) => each.game === game.name)?.rules };
  return { names, rules, board: "own", spinner: "own" };
}

const players = (draft) => draft.names.map((name, seat) => name.trim() || colourName(seat));

function choices(name, legend, options, chosen, whenChosen) {
  const choice = ({ value, label, about }) =>
    html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name, value, checked: value === chosen, onchange: () => whenChosen(value) }),
      html("span", {}, html("b", {}, sentence(label)), about && html("span", { class: "small" }, about)),
    );
  return html("fieldset", {}, legend, options.map(choice));
}

function boardChoices(game, draft, whenChanged) {
  const [own] = game.boards;
  const isOffered = { own: true, none: own.isTaught || own.problem, sample: draft.way === "rig" };
  const offered = game.boards.filter((board) => isOffered[board.choice]);
  if (draft.way === "no-box") return html("div", { hidden: true });
  const about = ({ choice, isTaught, problem }) =>
    problem ? technical(problem) : say(choice === "own" ? `web.new.own-${isTaught ? "taught" : "untaught"}` : `web.new.${choice}-about`);
  const options = offered.map((board) => ({
    value: board.choice,
    label: say(`web.new.${board.choice}`),
    about: about(board),
  }));
  const box = game.pieces.length || game.boxProblem;
  if (options.length < 2 && !game.canTeach && !box) return html("div", { hidden: true });
  return html(
    "div",
    { class: "card" },
    choices("board", html("legend", {}, heading("h2", "box", say("web.new.board"))), options, draft.board, (value) => {
      draft.board = value;
      whenChanged();
    }),
    game.canTeach && game.hasSpinner && !own.hasWheel && html("p", { class: "small" }, say("web.new.why-teach")),
    html(
      "div",
      { class: "row" },
      game.canTeach && button("teach", "pencil", say("web.new.teach"), () => teach(game.name, draft.way)),
      box && link(`#box/${encodeURIComponent(game.name)}`, "question", say("box.title")),
    ),
  );
}

function houseRules(game, draft) {
  const rule = ({ name, title, values }) =>
    choices(
      `rule-${name}`,
      html("legend", {}, title),
      values,
      draft.rules[name] ?? values[0].value,
      (value) => (draft.rules[name] = value),
    );
  const isChanged = game.rules.some(({ name, values }) => (draft.rules[name] ?? values[0].value) !== values[0].value);
  return html(
    "details",
    { class: "card wide", open: isChanged },
    html("summary", {}, heading("span", "book", say("web.new.rules"))),
    html("div", { class: "rules" }, game.rules.map(rule)),
  );
}

export async function newGamePage(game, view) {
  const past = await get("/page/past");
  const draft = drafts.get()?.[game.name] ?? firstDraft(game, past.games);
  const isJustTaught = view.taught === game.name;
  const way = draft.way ?? usualWay(view, game);
  setWay(isJustTaught && way === "no-box" ? "box" : way);
  if (isJustTaught) draft.board = "own";
  const spinnerCard = spinnerChoice(draft.spinner, (spinner) => (draft.spinner = spinner));
  const asksSpinner = () => game.hasSpinner && view.family.spinner === "unset" && draft.way !== "no-box";
  const problem = html("p", { class: "problem", role: "alert" });
  const complain = (text) => (problem.textContent = text);
  const start = html("button", { class: "pill go big" }, icon("play"), say("web.new.start"));
  const editorCard = html("div", { class: "card wide" });
  let boardCard = boardChoices(game, draft, openEditor);
  let editor = null;
  let setUp = { lines: [], isReady: true };

  function setWay(way) {
    if (way === "no-box") draft.board = "sample";
    else if (draft.board === "sample" && !(way === "rig" && draft.way === "rig")) draft.board = "own";
    draft.way = way;
  }

  function drawBoards() {
    const redrawn = boardChoices(game, draft, openEditor);
    boardCard.replaceWith(redrawn);
    boardCard = redrawn;
  }

  function whenWayChosen(way) {
    setWay(way);
    spinnerCard.hidden = !asksSpinner();
    drawBoards();
    openEditor();
  }

  /** Resolves to null once the entry is in the owner's board file, or else to why it is not. */
  async function keep(table, name, entry, how = {}) {
    const replace = Boolean(how.replace);
    let why = null;
    const reply = await tap("keep", { game: game.name, table, name, entry, replace }, (text) => (why = text || say("web.gate")));
    if (reply) {
      game.boards[0] = reply.board;
      drawBoards();
    }
    return why;
  }

  function openEditor() {
    const root = html("div");
    const layout = game.boards.find((board) => board.choice === draft.board)?.layout;
    const isSample = draft.board === "sample";
    const host = { say, keep: draft.board === "own" ? keep : null };
    editorCard.replaceChildren(root);
    setUp = { lines: [], isReady: true };
    editorCard.hidden = !(game.scene.setUp && layout);
    editor = editorCard.hidden
      ? null
      : game.scene.setUp(root, host, { players: players(draft), layout, isSample }, (next) => (setUp = next));
  }

  async function onsubmit(event) {
    event.preventDefault();
    // A scene's own buttons and fields are inside the form too.
    if (event.submitter !== start || start.disabled) return;
    if (!setUp.isReady) return complain(say("web.new.not-ready"));
    const rules = game.rules
      .filter(({ name, values }) => values.slice(1).some(({ value }) => value === draft.rules[name]))
      .map(({ name }) => `${name} ${draft.rules[name]}`);
    start.disabled = true;
    const { board, way, spinner } = draft;
    const details = { game: game.name, players: players(draft), rules, board, way, lines: setUp.lines };
    const reply = await tap("start", asksSpinner() ? { ...details, spinner } : details, complain);
    start.disabled = Boolean(reply);
    if (reply) keepDraft(game, null);
    else start.focus();
  }

  const names = playersList(game.seats, draft, () => editor?.setPlayers(players(draft)));
  // After the control's own listener, and never for the tap that starts the game.
  const remember = ({ target }) => target.closest(".start") || start.disabled || keepDraft(game, draft);
  function whenRenamed({ detail }) {
    draft.names = mended(draft.names, detail);
    names.draw();
    editor?.setPlayers(players(draft));
  }
  renames.addEventListener("renamed", whenRenamed);

  const node = html(
    "form",
    { class: "new-game", onsubmit, oninput: remember, onchange: remember, onclick: remember },
    html(
      "div",
      { class: "title wide" },
      cover(game),
      html("div", {}, html("h1", {}, game.title), html("p", {}, game.blurb)),
    ),
    isJustTaught && past.last?.game === game.name && html("div", { class: "wide" }, lastGame(view, past.last, [game])),
    wayChoice(game, draft.way, whenWayChosen),
    spinnerCard,
    html(
      "div",
      { class: "card" },
      heading("h2", "person", say("web.new.who")),
      html("p", { class: "small" }, say("web.new.clockwise")),
      names.node,
      game.friend && html("p", { class: "small" }, say("web.new.alone", { friend: game.friend })),
    ),
    boardCard,
    editorCard,
    game.rules.length > 0 && houseRules(game, draft),
    html("div", { class: "wide foot" }, awakeAdvice()),
    html("div", { class: "wide start" }, problem, start),
  );
  spinnerCard.hidden = !asksSpinner();
  openEditor();
  let mendings = null;
  return {
    node,
    title: game.title,
    show(next) {
      if (next.mendings !== mendings) names.load();
      mendings = next.mendings;
    },
    end: () => renames.removeEventListener("renamed", whenRenamed),
  };
}

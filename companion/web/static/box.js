// What is in your box? Each lost piece is played by the companion, or printed.
import { html, picture, redraw } from "/scenery/drawing.js";
import { tap } from "./link.js";
import { button, heading, icon, link, sentence, technical } from "./parts.js";
import { say } from "./words.js";

/** It opens in a page of its own, at the size that the owner has measured. */
function printRow(game, { name, title, size, smallest, largest }) {
  const width = { name: "size", type: "number", min: smallest, max: largest, step: "any", value: size, required: "" };
  return html(
    "form",
    { class: "row", action: "/page/print", target: "_blank" },
    html("input", { type: "hidden", name: "game", value: game.name }),
    html("input", { type: "hidden", name: "set", value: name }),
    html("b", {}, sentence(title)),
    html("label", {}, html("input", { ...width, "aria-label": say("web.box.size", { piece: title }) }), " mm"),
    html(
      "button",
      { class: "pill", "aria-label": say("web.box.print-piece", { piece: title }) },
      icon("printer"),
      say("web.box.print-one"),
    ),
  );
}

export function boxPage(game, view) {
  const list = html("ul", { class: "pieces" });
  const isInPlay = view.kind === "table" && view.game === game.name && !view.state.over;

  function pieceCard(piece) {
    async function flip() {
      if (await tap("box", { game: game.name, piece: piece.name, missing: !piece.missing }))
        piece.missing = !piece.missing;
      draw();
    }
    const card = html(
      "button",
      { type: "button", class: "piece", "data-key": piece.name, "aria-pressed": `${piece.missing}`, onclick: flip },
      game.hasArt ? picture(`${game.name}/piece-${piece.name}`) : icon("box"),
      html("b", {}, sentence(piece.label)),
      html(
        "span",
        { class: "chip with-icon" },
        icon(piece.missing ? "question" : "tick"),
        say(piece.missing ? "web.box.lost" : "web.box.here"),
      ),
    );
    return html("li", {}, card, piece.missing && html("p", { class: "small" }, piece.offer));
  }

  const rows = game.sheets.map((sheet) => printRow(game, sheet));
  function draw() {
    redraw(list, game.pieces.map(pieceCard));
    game.sheets.forEach(
      ({ name }, at) => (rows[at].hidden = game.pieces.some((piece) => piece.name === name && !piece.missing)),
    );
  }
  draw();
  const node = html(
    "div",
    { class: "box" },
    heading("h1", "box", say("box.title")),
    html("p", {}, say("web.box.about")),
    game.boxProblem && html("p", { class: "problem" }, technical(game.boxProblem)),
    list,
    rows.length > 0 &&
      html(
        "div",
        { class: "card printing" },
        heading("h2", "printer", say("web.box.print")),
        html("p", { class: "small" }, say("web.box.size-about")),
        rows,
      ),
    link(isInPlay ? "#" : `#new/${encodeURIComponent(game.name)}`, "tick", say("web.box.done"), {
      class: "pill go big",
    }),
  );
  return { node, title: game.title };
}

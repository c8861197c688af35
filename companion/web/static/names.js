// The children's names: one tap seats a child whom the companion knows, and a grown-up can add or forget one.
import { html, redraw } from "/scenery/drawing.js";
import { get, post } from "./link.js";
import { button } from "./parts.js";
import { say } from "./words.js";

export const MAX_NAME = 40;

/** `draw` is for when the players have changed.
 * @param {() => string[]} seated @param {() => boolean} hasRoom @param {(name: string) => void} seat */
export function knownNames(seated, hasRoom, seat) {
  /** @type {string[]} */
  let names = [];
  const [offered, kept] = [html("div", { class: "row" }), html("div", { class: "row" })];
  const problem = html("p", { class: "small", role: "status" });
  const field = html("input", {
    maxlength: MAX_NAME,
    dir: "auto",
    "aria-label": say("web.names.new"),
    placeholder: say("web.names.new"),
  });

  function draw() {
    const taken = seated().map((name) => name.trim().toLowerCase());
    const free = hasRoom() ? names.filter((name) => !taken.includes(name.toLowerCase())) : [];
    redraw(
      offered,
      free.map((name) => button(`seat-${name}`, "person", name, () => seat(name))),
    );
    redraw(
      kept,
      names.map((name) =>
        button(`forget-${name}`, "minus", say("web.names.forget", { name }), () => change("remove", name)),
      ),
    );
  }

  /** @param {{names?: string[], error?: string}} answer */
  function take(answer) {
    names = answer.names ?? names;
    problem.textContent = answer.error ?? "";
    draw();
  }

  /** @param {"add" | "remove"} what @param {string} name */
  async function change(what, name) {
    const sent = post("/page/names", { do: what, name }).then((response) => response.json());
    const answer = await sent.catch(() => ({ error: say("web.unreached") }));
    if (answer.names && what === "add") field.value = "";
    take(answer);
  }

  const add = () => field.value.trim() && change("add", field.value);
  field.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // It is inside the form that starts a game.
    event.preventDefault();
    add();
  });
  get("/page/names").then(take, (error) => take({ error: error.message }));
  const adding = html("div", { class: "row" }, field, button("keep-name", "plus", say("web.names.add"), add));
  const inside = html("div", { class: "column" });
  const editor = html("details", {}, html("summary", { class: "with-icon" }, say("web.names.title")), inside);
  // While it is shut, the players' are the form's only name boxes.
  editor.addEventListener("toggle", () => inside.replaceChildren(...(editor.open ? [kept, adding, problem] : [])));
  return { node: html("div", { class: "column" }, offered, editor), draw };
}

// Who is playing: a box for each seat's name, and one tap for a child whom the companion knows.
import { html, redraw, seatPicture } from "/scenery/drawing.js";
import { get } from "./link.js";
import { MAX_NAME } from "./names.js";
import { openPanel } from "./panel.js";
import { button } from "./parts.js";
import { say } from "./words.js";

/** @param {number} seat */
export const colourName = (seat) => say(`colour.seat${seat + 1}`);

/**
 * @param {number[]} seats The fewest and the most.
 * @param {{ names: string[] }} draft
 * @param {() => void} whenChanged
 */
export function playersList([fewest, most], draft, whenChanged) {
  const [rows, offered] = [html("div", { class: "seats-form" }), html("div", { class: "row" })];
  /** @type {string[]} */
  let known = [];
  const freeSeat = () => [...draft.names, ""].findIndex((name) => !name.trim());

  /** @param {number} seat @param {number} removed @param {string[]} added */
  function splice(seat, removed, ...added) {
    draft.names.splice(seat, removed, ...added);
    draw();
    whenChanged();
  }

  /** @param {number} seat */
  const focus = (seat) => rows.querySelectorAll("input")[Math.min(seat, draft.names.length - 1)].focus();

  function offer() {
    const taken = draft.names.map((name) => name.trim().toLowerCase());
    const free = freeSeat() < most ? known.filter((name) => !taken.includes(name.toLowerCase())) : [];
    redraw(
      offered,
      free.map((name) => button(`seat-${name}`, "person", name, () => splice(freeSeat(), 1, name))),
      known.length > 0 &&
        button("names", "pencil", say("web.names.title"), () => openPanel("names"), { class: "pill quiet" }),
    );
  }

  /** @param {string} name @param {number} seat */
  function row(name, seat) {
    const count = seat + 1;
    const field = html("input", {
      value: name,
      placeholder: colourName(seat),
      maxlength: MAX_NAME,
      autocomplete: "off",
      dir: "auto",
      enterkeyhint: "next",
      "aria-label": say("web.new.name", { count }),
      oninput() {
        draft.names[seat] = field.value;
        offer();
        whenChanged();
      },
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        (rows.querySelectorAll("input")[seat + 1] ?? field.form.querySelector(".start button")).focus();
      },
    });
    const remove = () => {
      splice(seat, 1);
      focus(seat);
    };
    const round = { class: "pill round", "aria-label": say("web.new.remove", { count }) };
    const minus = draft.names.length > fewest && button(`remove-${seat}`, "minus", null, remove, round);
    return html("div", { class: "name-row", "data-seat": count }, seatPicture(seat), field, minus);
  }

  function draw() {
    const add = () => {
      splice(draft.names.length, 0, "");
      focus(most);
    };
    redraw(rows, draft.names.map(row), draft.names.length < most && button("add", "plus", say("web.new.add"), add));
    offer();
  }

  async function load() {
    known = (await get("/page/names").catch(() => null))?.names ?? known;
    offer();
  }

  draw();
  return { node: html("div", { class: "column" }, rows, offered), load, draw };
}

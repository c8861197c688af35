// The children's names, for a grown-up to add, mend or forget.
import { html, redraw } from "/scenery/drawing.js";
import { grownUp } from "./grown-up.js";
import { change, get } from "./link.js";
import { button, icon, notify } from "./parts.js";
import { say } from "./words.js";

export const MAX_NAME = 40;
/** It tells a form of a name that has been mended, in a `CustomEvent` with the old name and the new. */
export const renames = new EventTarget();
const PATH = "/page/names?all";

/** It outlives a redraw of the panel, so that a move on another screen loses no typing. */
const box = html("div", { class: "column" });
/** @type {{ names: string[], others: string[] }} The others are only in past games. */
let known = { names: [], others: [] };

/** @param {object} body */
async function send(body) {
  const reply = await change(PATH, { body: JSON.stringify(body) });
  if (reply) {
    known = reply;
    draw();
  }
  return Boolean(reply);
}

/** @param {string} name @param {string} to */
async function rename(name, to) {
  const isTaken = [...known.names, ...known.others].some(
    (other) => other !== name && other.toLowerCase() === to.toLowerCase(),
  );
  if (name === to) return draw();
  if (!(await grownUp(say(isTaken ? "web.names.sure-merge" : "web.names.sure", { name, to })))) return;
  if (!(await send({ do: "rename", name, to }))) return;
  renames.dispatchEvent(new CustomEvent("renamed", { detail: [name, to] }));
  notify(say("web.names.renamed", { name, to }), { art: "pip-cheer" });
}

/** @param {string} label @param {string} value @param {string} verb @param {(typed: string) => unknown} whenTyped */
function typing(label, value, verb, whenTyped) {
  const own = { maxlength: MAX_NAME, dir: "auto", autocomplete: "off", "data-key": "name" };
  const field = html("input", { ...own, value, placeholder: label, "aria-label": label });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    whenTyped(field.value.trim());
  };
  return html(
    "form",
    { class: "name-line", onsubmit },
    field,
    html("button", { class: "pill go" }, icon("tick"), verb),
  );
}

/** @param {string} name */
function row(name) {
  const round = (/** @type {string} */ key) => ({
    class: "pill round",
    "aria-label": say(`web.names.${key}`, { name }),
  });
  function edit() {
    const form = typing(say("web.names.right", { name }), name, say("web.names.keep"), (to) => rename(name, to));
    node.replaceWith(form);
    form.querySelector("input").focus();
    form.scrollIntoView({ block: "nearest" });
  }
  const forget = () => send({ do: "remove", name });
  const node = html(
    "div",
    { class: "name-line" },
    html("b", {}, html("bdi", {}, name)),
    button(`mend-${name}`, "pencil", null, edit, round("mend")),
    known.names.includes(name) && button(`forget-${name}`, "minus", null, forget, round("forget")),
  );
  return node;
}

function draw() {
  redraw(
    box,
    html("p", { class: "small" }, say("web.names.about")),
    known.names.map(row),
    typing(say("web.names.new"), "", say("web.names.add"), (name) => send({ do: "add", name })),
    known.others.length > 0 && [html("h3", {}, say("web.names.others")), known.others.map(row)],
  );
}

export function namesTab() {
  if (!box.isConnected) {
    const take = (/** @type {typeof known} */ reply) => {
      known = reply;
      draw();
    };
    redraw(box);
    get(PATH).then(take, (error) => notify(error.message));
  }
  return box;
}

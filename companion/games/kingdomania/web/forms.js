// Typing in a tile or a figure that the collection does not have, and adding it to the collection.
import { html, picture } from "/scenery/drawing.js";
import { KINDS, Mistake, figureEntry, readFigure, readTile, tileEntry } from "./draft.js";

const MAX_POWER = 400;

/** Not a <form>, since the editor sits inside the page's own. `read` throws a `Mistake` for what it cannot use. */
function folded(host, { title, fields, read, entryOf }, known, whenAdded) {
  const problem = html("p", { class: "editor-problem", role: "alert" });
  const receipt = html("p", { class: "editor-kept", "aria-live": "polite" });
  // These stay up, since the answer may come when the next entry is already being typed.
  const losses = html("div", { class: "editor-problem", "aria-live": "assertive" });
  const keep = async (part) => {
    const { name } = part;
    const why = host.keep && (await host.keep(...entryOf(part)));
    if (why) losses.append(html("p", {}, host.say("art.editor.not-kept", { name, why })));
    else receipt.textContent = host.say(`art.editor.${host.keep ? "kept" : "lent"}`, { name });
  };
  const inputs = Object.values(fields);
  const submit = () => {
    const values = Object.entries(fields).map(([name, input]) => [
      name,
      input.type === "checkbox" ? input.checked : input.value,
    ]);
    receipt.textContent = "";
    try {
      known.push(read(Object.fromEntries(values), known));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      problem.textContent = host.say(`art.mistake.${error.message}`);
      return;
    }
    whenAdded();
    keep(known.at(-1));
    problem.textContent = "";
    for (const input of inputs)
      if (input.options) for (const option of input.options) option.selected = option.defaultSelected;
      else Object.assign(input, { value: "", checked: false });
    inputs[0].focus();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.target.localName !== "input") return;
    event.preventDefault();
    submit();
  };
  const labels = Object.entries(fields).map(([name, input]) =>
    html("label", { "data-field": name }, host.say(`art.field.${name.toLowerCase()}`), input),
  );
  const button = html(
    "button",
    { type: "button", class: "toy-key is-wide", onclick: submit },
    picture("common/plus"),
    host.say(`art.editor.add-${title}`),
  );
  return html(
    "details",
    { class: "editor-form" },
    html("summary", {}, picture("common/pencil"), host.say(`art.editor.new-${title}${host.keep ? "" : "-today"}`)),
    html("div", { class: "editor-fields", onkeydown }, labels, button),
    problem,
    receipt,
    losses,
  );
}

const text = (attributes = {}) => html("input", { type: "text", autocomplete: "off", ...attributes });

export function tileForm(host, tiles, whenAdded) {
  const kind = html(
    "select",
    {},
    KINDS.map((value) => html("option", { value, selected: value === "other" }, host.say(`art.kind.${value}`))),
  );
  const fields = {
    name: text(),
    number: text({ inputmode: "numeric" }),
    kind,
    symbols: text({ placeholder: "star heart" }),
    warp: html("input", { type: "checkbox" }),
  };
  return folded(host, { title: "tile", fields, read: readTile, entryOf: tileEntry }, tiles, whenAdded);
}

export function figureForm(host, figures, whenAdded) {
  const fields = {
    name: text(),
    bonuses: text({ placeholder: "star+2 heart+1" }),
    isItem: html("input", { type: "checkbox" }),
    // A record has no place for a power's text, so only a collection can hold it.
    ...(host.keep && { power: text({ maxlength: MAX_POWER }), isAction: html("input", { type: "checkbox" }) }),
  };
  return folded(host, { title: "figure", fields, read: readFigure, entryOf: figureEntry }, figures, whenAdded);
}

// Typing in a tile or a figure that the collection does not have, or changing one that it has.
import { html, picture } from "/scenery/drawing.js";
import { KINDS, Mistake, figureEntry, readFigure, readTile, tileEntry } from "./draft.js";

const MAX_POWER = 400;

/**
 * Not a <form>, since the editor sits inside the page's own. `read` throws a `Mistake` for what it cannot use.
 * `whenChanged(old, part)` hears of each entry: `old` is null for a new one, and `part` for one that is removed.
 */
function folded(host, { title, fields, read, entryOf, valuesOf = (part) => part }, known, whenChanged) {
  const say = (key, slots) => host.say(`art.editor.${key}`, slots);
  const problem = html("p", { class: "editor-problem", role: "alert" });
  const receipt = html("p", { class: "editor-kept", "aria-live": "polite" });
  // These stay up, since the answer may come when the next entry is already being typed.
  const losses = html("div", { class: "editor-problem", "aria-live": "assertive" });
  const keys = html("div", { class: "toy-keys" });
  const inputs = Object.values(fields);
  let changing = null;

  async function keep(old, part) {
    const { name } = part ?? old;
    const isSaved = host.keep && old && !old.isLent;
    const replace = isSaved && old.name.toLowerCase() === name.toLowerCase();
    let why = part && host.keep && (await host.keep(...entryOf(part), { replace }));
    if (why) {
      part.isLent = true;
      whenChanged(part, part);
    } else if (isSaved && !(part && replace)) why = await host.keep(entryOf(old)[0], old.name, null, { replace: true });
    if (why) losses.append(html("p", {}, say(part ? "not-kept" : "not-removed", { name, why })));
    else receipt.textContent = say(part ? (host.keep ? "kept" : "lent") : "removed", { name });
  }

  /** Fill the fields from an entry that is to be changed, or empty them for a new one. */
  function open(part, isSure = false) {
    changing = part;
    problem.textContent = "";
    const values = part ? valuesOf(part) : {};
    for (const [name, input] of Object.entries(fields))
      if (input.type === "checkbox") input.checked = Boolean(values[name]);
      else input.value = [values[name] ?? (name === "kind" ? "other" : "")].flat().join(" ");
    // Characters and items are kept in different tables.
    if (fields.isItem) fields.isItem.disabled = Boolean(part);
    const key = (name, icon, onclick) =>
      html("button", { type: "button", class: "toy-key is-wide", onclick }, picture(icon), say(name, part ?? {}));
    const remove = isSure
      ? key("remove-sure", "common/minus", () => commit(null))
      : key(`remove-${title}`, "common/minus", () => open(part, true));
    const changes = () => [key("save", "common/done", submit), remove, key("leave", "common/back", () => open(null))];
    keys.replaceChildren(...(part ? changes() : [key(`add-${title}`, "common/plus", submit)]));
  }

  function commit(part) {
    const old = changing;
    known.splice(old ? known.indexOf(old) : known.length, old ? 1 : 0, ...(part ? [part] : []));
    whenChanged(old, part);
    keep(old, part);
    open(null);
    inputs[0].focus();
  }

  function submit() {
    const values = Object.entries(fields).map(([name, input]) => [
      name,
      input.type === "checkbox" ? input.checked : input.value,
    ]);
    receipt.textContent = "";
    try {
      const others = known.filter((part) => part !== changing);
      commit(read(Object.fromEntries(values), others));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      problem.textContent = host.say(`art.mistake.${error.message}`);
    }
  }

  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.target.localName !== "input") return;
    event.preventDefault();
    submit();
  };
  const labels = Object.entries(fields).map(([name, input]) =>
    html("label", { "data-field": name }, host.say(`art.field.${name.toLowerCase()}`), input),
  );
  const node = html(
    "details",
    { class: "editor-form" },
    html("summary", {}, picture("common/pencil"), say(`new-${title}${host.keep ? "" : "-today"}`)),
    html("div", { class: "editor-fields", onkeydown }, labels, keys),
    problem,
    receipt,
    losses,
  );
  open(null);
  const change = (part) => {
    node.open = true;
    open(part);
    inputs[0].focus();
  };
  return { node, change };
}

const text = (attributes = {}) => html("input", { type: "text", autocomplete: "off", ...attributes });

export function tileForm(host, tiles, whenChanged) {
  const kind = html(
    "select",
    {},
    KINDS.map((value) => html("option", { value }, host.say(`art.kind.${value}`))),
  );
  const fields = {
    name: text(),
    number: text({ inputmode: "numeric" }),
    kind,
    symbols: text({ placeholder: host.say("art.example.symbols") }),
    warp: html("input", { type: "checkbox" }),
  };
  return folded(host, { title: "tile", fields, read: readTile, entryOf: tileEntry }, tiles, whenChanged);
}

export function figureForm(host, figures, effects, whenChanged) {
  const option = (value) => {
    const [what, count] = value.split(" ");
    return html("option", { value }, host.say(`art.effect.${what || "ask"}`, { count }));
  };
  const fields = {
    name: text(),
    bonuses: text({ placeholder: host.say("art.example.bonuses") }),
    isItem: html("input", { type: "checkbox" }),
    // A record has no place for a power's text, so only a collection can hold it.
    ...(host.keep && {
      power: text({ maxlength: MAX_POWER }),
      effect: html("select", {}, ["", ...effects].map(option)),
      isAction: html("input", { type: "checkbox" }),
    }),
  };
  const valuesOf = (figure) => ({
    ...figure,
    bonuses: Object.entries(figure.bonuses ?? {}).map((bonus) => bonus.join("+")),
    isItem: !figure.bonuses,
    isAction: figure.is_action,
  });
  return folded(host, { title: "figure", fields, read: readFigure, entryOf: figureEntry, valuesOf }, figures, whenChanged);
}

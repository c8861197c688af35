// The grown-up's panel: undo and fixes, the history, settings, the devices and how to play.
import { html, times } from "/scenery/drawing.js";
import { backupSection } from "./backup.js";
import { cardSection } from "./card.js";
import { invitation } from "./join.js";
import { tap } from "./link.js";
import { soundsPanel } from "./sounds-panel.js";
import { padsSection } from "./pads.js";
import { button, drawIfChanged, heading, icon, link, sentence, technical } from "./parts.js";
import { canSay, inLanguage, say } from "./words.js";

const MAX_VOLUME = 10;
const IDLE_MINUTES = [15, 30, 60, 0];
const dialog = document.getElementById("panel");
const problem = html("p", { class: "problem", role: "alert" });
let [view, page] = [null, {}];
let tab = null;
let fixing = null;
let inviting = null;

// A notice would be behind the dialog.
function send(what, details) {
  problem.textContent = "";
  return tap(what, details, (text) => (problem.textContent = text));
}

async function openFixes(path, stamp) {
  const list = await send("fix", { path, stamp });
  if (list?.choices && stamp === view.stamp) fixing = { ...list, path, stamp };
  else if (list && !list.choices) return closePanel();
  draw();
}

function fixes() {
  const { stamp } = view;
  if (fixing?.stamp !== stamp) {
    fixing = { title: say("web.fix.what"), choices: null, path: [], stamp };
    tap("fix", { path: [], stamp }, () => {}).then((list) => {
      if (list && fixing?.stamp === stamp) Object.assign(fixing, list);
      draw();
    });
  }
  const { title, choices, path } = fixing;
  const choice = (label, place) =>
    button(`fix-${[...path, place]}`, null, label, () => openFixes([...path, place], stamp), { "data-first": !place });
  return [
    heading("h3", "pencil", title),
    choices?.length === 0 && html("p", {}, say("web.fix.none")),
    html(
      "div",
      { class: "row" },
      choices?.map(choice),
      path.length > 0 && button("fix-back", "back", say("web.back"), () => openFixes(path.slice(0, -1), stamp)),
    ),
  ];
}

function gameTab() {
  const { stamp } = view;
  const step = (move) => {
    const label = view[move] ? say(`web.table.${move}-what`, { what: view[move] }) : say(`web.table.no-${move}`);
    return button(move, move, label, () => send(move, { stamp }), { disabled: !view[move] });
  };
  const closing = (what) => async () => (await send(what, { stamp })) && closePanel();
  const hasBox = view.way !== "no-box";
  const teach = () => send("teach", { game: view.game, way: view.way });
  return [
    html("div", { class: "column" }, step("undo"), step("redo")),
    fixes(),
    html("hr"),
    html(
      "div",
      { class: "row" },
      !view.state.over && button("pause", "pause", say("web.panel.pause"), closing("pause")),
      hasBox && page.game.canTeach && button("teach", "pencil", say("web.new.teach"), teach),
      hasBox &&
        page.game.pieces.length > 0 &&
        link(`#box/${encodeURIComponent(view.game)}`, "box", say("box.title"), { onclick: closePanel }),
      button("leave", "home", say("web.panel.leave"), closing("leave")),
    ),
  ];
}

function historyTab() {
  const line = ({ number, words, source }) =>
    html(
      "li",
      { value: number },
      sentence(words),
      " ",
      canSay(`web.source.${source}`) && html("span", { class: "chip" }, say(`web.source.${source}`)),
    );
  return [
    view.history.length
      ? html("ol", { class: "history", reversed: "" }, view.history.map(line))
      : html("p", {}, say("web.panel.no-history")),
    link(`#story/${view.number}`, "book", say("web.story.read"), { onclick: closePanel }),
  ];
}

function settingsTab() {
  const { volume, hints, talkLess, music } = view.settings;
  const louder = (key, art, to) =>
    button(key, art, null, () => send("settings", { volume: Math.max(0, Math.min(MAX_VOLUME, to)) }), {
      class: "pill round",
      "aria-label": say(`web.settings.${key}`),
    });
  const meter = {
    class: "meter",
    role: "meter",
    "aria-label": say("web.settings.volume"),
    "aria-valuenow": volume,
    "aria-valuemin": 0,
    "aria-valuemax": MAX_VOLUME,
  };
  const toggle = (key, name, isOn) =>
    button(
      key,
      html("span", { class: "slot" }),
      say(`web.settings.${key}`),
      () => send("settings", { [name]: !isOn }),
      { class: "switch", role: "switch", "aria-checked": `${isOn}` },
    );
  const among = (name, art, values, label) => {
    const choice = (value) =>
      button(`${name}-${value}`, null, label(value), () => send("settings", { [name]: value }), {
        "aria-pressed": `${value === view.family[name]}`,
      });
    return [heading("h3", art, say(`web.settings.${name}`)), html("div", { class: "row" }, values.map(choice))];
  };
  const tongue = (language) => {
    const name = inLanguage(language, (code) => new Intl.DisplayNames([code], { type: "language" }).of(code), language);
    return button(`language-${language}`, null, sentence(name), () => send("settings", { language }), {
      "aria-pressed": `${language === view.language}`,
    });
  };
  if (!inviting) {
    const box = (inviting = html("div", { class: "column invitation" }));
    invitation().then(
      (parts) => box.append(...parts),
      () => {},
    );
  }
  return [
    heading("h3", "sound", say("web.settings.volume")),
    html(
      "div",
      { class: "row volume", "data-repeats": "" },
      louder("quieter", "minus", volume - 1),
      html(
        "div",
        meter,
        times(MAX_VOLUME, (at) => html("i", { class: at < volume && "on" })),
      ),
      louder("louder", "plus", volume + 1),
    ),
    toggle("hints", "hints", hints),
    toggle("talk-less", "talkLess", talkLess),
    toggle("music", "music", music),
    among("spinner", "spin", ["own", "companion"], (value) => say(`web.spinner.${value}`)),
    among("loudest", "sound", times(MAX_VOLUME, (at) => at + 1), String),
    among("idle", "pip-sleep", IDLE_MINUTES, (count) => say(count ? "web.settings.minutes" : "web.settings.never", { count })),
    heading("h3", "book", say("web.settings.language")),
    html("div", { class: "row" }, view.languages.map(tongue)),
    html("p", { class: "small" }, say("web.settings.about-language")),
    heading("h3", "person", say("web.join.share")),
    inviting,
    backupSection(closePanel),
    cardSection(),
  ];
}

function healthTab() {
  const row = ({ part, faults }) =>
    html(
      "li",
      { "data-faulty": faults.length > 0 },
      icon(faults.length ? "cross" : "tick"),
      html("b", {}, canSay(`web.health.${part}`) ? say(`web.health.${part}`) : part),
      faults.length ? technical(faults.join("; ")) : html("span", { class: "small" }, say("web.health.fine")),
    );
  return [
    html("p", {}, say(view.rig ? "web.health.simulated" : "web.health.rig", { name: canSay(`web.rigs.${view.rigName}`) ? say(`web.rigs.${view.rigName}`) : view.rigName })),
    html("ul", { class: "health" }, view.health.map(row)),
    padsSection(),
    view.warnings.length > 0 && [
      heading("h3", "question", say("web.health.warnings")),
      technical(view.warnings.join("\n")),
    ],
  ];
}

function howTab() {
  const steps = [];
  const isTapped = view.kind === "table" ? view.isTapped : Boolean(view.rig);
  const worded = (key) => say(isTapped && canSay(`screen.${key}`) ? `screen.${key}` : key);
  while (canSay(`how.${steps.length + 1}`)) steps.push(html("li", {}, worded(`how.${steps.length + 1}`)));
  return [steps.length > 0 && html("ol", { class: "how" }, steps), html("p", {}, say("web.panel.how-here"))];
}

const TABS = {
  game: ["undo", gameTab],
  history: ["history", historyTab],
  settings: ["gear", settingsTab],
  sounds: ["sound", soundsPanel],
  health: ["plug", healthTab],
  how: ["book", howTab],
};

function draw() {
  if (!dialog.open) return;
  const isPlaying = page.game && view.kind === "table" && !view.isDemo;
  const names = Object.keys(TABS).filter((name) => isPlaying || !["game", "history"].includes(name));
  if (!names.includes(tab)) [tab] = names;
  const choose = (name) => () => {
    tab = name;
    draw();
  };
  const facts = [tab, page.key, view.stamp, view.settings, view.family, view.health, view.warnings, fixing];
  drawIfChanged(dialog, facts, () => [
    html(
      "div",
      { class: "top" },
      html("h2", { id: "panel-title" }, say("web.bar.grown-ups")),
      button("close", "cross", null, closePanel, { class: "pill round", "aria-label": say("web.close") }),
    ),
    html(
      "div",
      { class: "tabs" },
      names.map((name) =>
        button(`tab-${name}`, TABS[name][0], say(`web.panel.${name}`), choose(name), {
          class: "tab",
          "aria-pressed": `${name === tab}`,
        }),
      ),
    ),
    html(
      "div",
      { class: "sheet", "data-key": "sheet", tabindex: 0, role: "group", "aria-label": say(`web.panel.${tab}`) },
      problem,
      TABS[tab][1](),
    ),
  ]);
}

export function showPanel(nextView, nextPage) {
  if (nextView.language !== view?.language) fixing = inviting = null;
  [view, page] = [nextView, nextPage];
  draw();
}

export function openPanel(wanted) {
  tab = wanted;
  fixing = inviting = null;
  problem.textContent = "";
  drawIfChanged(dialog, null, () => null);
  dialog.showModal();
  draw();
  dialog.querySelector(".tab[aria-pressed=true]").focus();
}

export function closePanel() {
  dialog.close();
}

dialog.addEventListener("click", (event) => event.target === dialog && closePanel());

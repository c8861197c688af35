// The grown-up's panel: undo and fixes, the history, settings, the devices and how to play.
import { html } from "/scenery/drawing.js";
import { awakeAdvice } from "./awake.js";
import { backupSection } from "./backup.js";
import { cardSection } from "./card.js";
import { endPass, grownUp } from "./grown-up.js";
import { invitation } from "./join.js";
import { tap } from "./link.js";
import { namesTab } from "./names.js";
import { padsSection } from "./pads.js";
import { button, drawIfChanged, heading, icon, link, sentence, technical } from "./parts.js";
import { settings } from "./settings.js";
import { soundsPanel } from "./sounds-panel.js";
import { teach } from "./waiting.js";
import { canSay, say } from "./words.js";

const dialog = document.getElementById("panel");
// The sheet itself is never drawn again, so it stays scrolled to where it was.
const [top, tabs] = [html("div", { class: "top" }), html("div", { class: "tabs" })];
const sheet = html("div", { class: "sheet", tabindex: 0, role: "group" });
let [view, page] = [null, {}];
let tab = null;
let fixing = null;
let inviting = null;

async function openFixes(path, stamp) {
  const list = await tap("fix", { path, stamp });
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
    return button(move, move, label, () => tap(move === "undo" ? "take-back" : move, { stamp }), { disabled: !view[move] });
  };
  const closing = (what) => async () => (await tap(what, { stamp })) && closePanel();
  const hasBox = view.way !== "no-box";
  const lesson = async () => (await teach(view.game, view.way)) && closePanel();
  return [
    html("div", { class: "column" }, step("undo"), step("redo")),
    fixes(),
    html("hr"),
    html(
      "div",
      { class: "row" },
      !view.state.over && button("pause", "pause", say("web.panel.pause"), closing("pause")),
      hasBox && page.game.canTeach && button("teach", "pencil", say("web.new.teach"), lesson),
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
  if (!inviting) {
    const box = (inviting = html("div", { class: "column invitation" }));
    invitation().then(
      (parts) => box.append(...parts),
      () => {},
    );
  }
  return [
    settings(view),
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
    awakeAdvice(),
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
  names: ["person", namesTab],
  settings: ["gear", settingsTab],
  sounds: ["sound", soundsPanel],
  health: ["plug", healthTab],
  how: ["book", howTab],
};

function draw() {
  if (!dialog.open) return;
  const isPlaying = page.game && view.kind === "table" && !view.isDemo;
  const names = Object.keys(TABS).filter((name) => isPlaying || !["game", "history"].includes(name));
  if (!names.includes(tab)) tab = isPlaying ? "game" : "settings";
  const choose = (name) => () => {
    tab = name;
    draw();
    sheet.scrollTop = 0;
  };
  const facts = [tab, page.key, view.stamp, view.settings, view.family, view.health, view.warnings, fixing];
  const tabButton = (name) =>
    button(`tab-${name}`, TABS[name][0], say(`web.panel.${name}`), choose(name), {
      class: "tab",
      "aria-pressed": `${name === tab}`,
    });
  drawIfChanged(top, page.key, () => [
    html("h2", { id: "panel-title" }, say("web.bar.grown-ups")),
    button("close", "cross", null, closePanel, { class: "pill round", "aria-label": say("web.close") }),
  ]);
  drawIfChanged(tabs, [names, tab, page.key], () => names.map(tabButton));
  sheet.setAttribute("aria-label", say(`web.panel.${tab}`));
  // Those two keep themselves up to date, and somebody may be typing in them.
  drawIfChanged(sheet, ["names", "sounds"].includes(tab) ? tab : facts, TABS[tab][1]);
}

export function showPanel(nextView, nextPage) {
  if (nextView.language !== view?.language) fixing = inviting = null;
  [view, page] = [nextView, nextPage];
  draw();
}

export async function openPanel(wanted) {
  if (!(await grownUp())) return;
  tab = wanted;
  fixing = inviting = null;
  drawIfChanged(sheet, null, () => null);
  dialog.showModal();
  draw();
  dialog.querySelector(".tab[aria-pressed=true]").focus();
}

export function closePanel() {
  dialog.close();
}

dialog.append(top, tabs, sheet);
dialog.addEventListener("click", (event) => event.target === dialog && closePanel());
dialog.addEventListener("close", endPass);

// The big buttons: whatever would answer the prompt on show.
import { html, seatPicture } from "/scenery/drawing.js";
import { tap } from "./link.js";
import { button, drawIfChanged, icon, letter, link, sentence } from "./parts.js";
import { runningLight } from "./runner.js";
import { buttonPicture, optionPicture, sceneView } from "./shelf.js";
import { say } from "./words.js";

/** A finger that was already falling, or the second half of a double tap, was meant for the last prompt. */
const SETTLING_MS = 300;
/** The table ignores a spin within 3 s of the last. */
const BETWEEN_FLICKS_MS = 3100;
const FEW_BUTTONS = 6;
const MOST_BUTTONS = 14;
const PICTURE_BUTTONS = ["a", "b", "c"];
let flickedAt = -Infinity;

export function answer(key, art, label, whenTapped, { restsFor = SETTLING_MS, ...attributes } = {}) {
  const onclick = () => node.hasAttribute("aria-disabled") || whenTapped();
  const node = button(key, art, label, onclick, { class: "answer", "aria-disabled": "true", ...attributes });
  node.classList.toggle("numeral", node.childElementCount > 1 && /^\d+$/.test(label));
  setTimeout(() => node.removeAttribute("aria-disabled"), restsFor);
  return node;
}

export function grid(buttons) {
  const all = buttons.flat().filter(Boolean);
  const isWordy = all.filter((node) => /\S{7}/.test(node.textContent)).length > 1;
  return (
    all.length > 0 &&
    html(
      "div",
      { class: "grid", "data-count": all.length > FEW_BUTTONS ? "many" : all.length, "data-wordy": isWordy },
      all,
    )
  );
}

/** The table's own buttons that mean something now. */
export function liveButtons(game, view, names, attributes) {
  const art = (name) =>
    PICTURE_BUTTONS.includes(name) ? buttonPicture(game, view, name) : icon(name === "ok" ? "tick" : "undo");
  const press = (name) => () => tap("press", { button: name, stamp: view.stamp });
  function key(name) {
    const node = answer(
      `press-${name}`,
      art(name),
      sentence(view.pictures[name] ?? say(`web.rig.${name}`)),
      press(name),
      attributes,
    );
    if (view.pictures[name] && PICTURE_BUTTONS.includes(name)) node.append(letter(name));
    return node;
  }
  return names.filter((name) => view.live.includes(name)).map(key);
}

function replies(game, view) {
  const reply = (details) => () => tap("reply", { stamp: view.stamp, ...details });
  const no = (label) => answer("no", "cross", say(`web.table.${label}`), reply({ yes: false }));
  const { players } = view.state;
  if (view.question === "confirm")
    return grid([answer("yes", "tick", say("web.table.yes"), reply({ yes: true })), no("no")]);
  if (view.question === "who") {
    const named = (seat) =>
      answer(`who-${seat}`, seatPicture(seat), players[seat], reply({ seat }), { "data-seat": seat + 1 });
    return grid([view.lit.map(named), no("never-mind")]);
  }
  if (!view.list) return grid([answer("play-on", "play", say("web.table.play-on"), reply({}))]);
  const choice = (label, place) => {
    const art = players.includes(label) ? seatPicture(players.indexOf(label)) : null;
    return answer(`choice-${place}`, art, label, reply({ choice: place }), {
      class: "pill",
      "aria-current": place === view.list.current && "true",
    });
  };
  const back = answer("back", "back", say("web.back"), () => tap("press", { button: "undo", stamp: view.stamp }), {
    class: "pill",
  });
  return html("div", { class: "listed" }, view.list.choices.map(choice), back);
}

function standIns(game, view, light) {
  const seat = view.standsInFor.length === 1 ? view.standsInFor[0] + 1 : 0;
  const offered = view.standIns.filter(({ stem }) => !game.scene.isInScene(sceneView(view), stem));
  return offered.map(({ stem, label }) => {
    const send = (timing) => tap("stand-in", { stem, stamp: view.stamp, ...timing });
    const art = optionPicture(game, view, stem) ?? "star";
    const node = answer(`stand-in ${stem}`, art, label, () => (light ? light.fire(send) : send()), {
      class: "answer star",
      "data-seat": seat,
    });
    light?.timeTaps(node, send);
    return node;
  });
}

function flick(view) {
  if (!(view.readsSpin && view.rig?.spinner && view.wheel && view.state.asks === "spin" && !view.standIns.length))
    return null;
  const send = () => {
    flickedAt = performance.now();
    tap("rig", { part: "spinner", degrees: Math.random() * 360, stamp: view.stamp });
  };
  const restsFor = Math.max(SETTLING_MS, flickedAt + BETWEEN_FLICKS_MS - performance.now());
  const seat = view.state.players.indexOf(view.state.actor) + 1;
  return answer("flick", "spin", say("web.table.spin"), send, { class: "answer star", "data-seat": seat, restsFor });
}

function moves(game, view, light) {
  const { players } = view.state;
  const option =
    (kind) =>
    ({ move, label }) =>
      answer(
        move,
        optionPicture(game, view, move),
        players.includes(label) ? label : sentence(label),
        () => tap("move", { move, stamp: view.stamp }),
        {
          class: kind,
          "data-seat": players.includes(label) && players.indexOf(label) + 1,
        },
      );
  const spinner = flick(view);
  // Beside the sample there is no cardboard spinner to copy from.
  const stems = [...view.standIns.map(({ stem }) => stem), ...(spinner && view.isSample ? ["spin"] : [])];
  const isDrawn = ({ move }) => stems.some((stem) => move.startsWith(`${stem} `));
  const isTucked = (each) => each.isRare || isDrawn(each) || game.scene.isInScene(sceneView(view), each.move);
  const shown = view.options.filter((each) => !isTucked(each)).slice(0, MOST_BUTTONS);
  const tucked = view.options.filter((each) => !shown.includes(each));
  const labels = [...shown.map(({ label }) => label), say("web.table.hint")];
  const isOffered = (meaning) => labels.some((label) => label.toLowerCase().includes(meaning.toLowerCase()));
  const pictures = PICTURE_BUTTONS.filter((name) => view.pictures[name] && !isOffered(view.pictures[name]));
  // In a crowd, a move that is allowed but is not what was asked gets a smaller button, unless it is one word.
  const asked = shown.filter(({ move }) => move.startsWith(`${view.state.asks} `));
  const isCrowded = stems.length > 0 || (asked.length > 0 && shown.length > FEW_BUTTONS);
  const bare = shown.filter(({ move }) => !move.includes(" "));
  const big = isCrowded ? [...bare, ...asked] : shown;
  const summary = say(stems.length ? "web.table.ourselves" : "web.table.more");
  const small = [
    ...shown.filter((each) => !big.includes(each)).map(option("pill")),
    ...(game.hasScene ? liveButtons(game, view, pictures, { class: "pill" }) : []),
  ];
  return [
    light?.node,
    grid([standIns(game, view, light), spinner]),
    grid(big.map(option("answer"))),
    small.length > 0 && html("div", { class: "helpers" }, small),
    tucked.length > 0 &&
      html("details", {}, html("summary", { "data-key": "more" }, summary), grid(tucked.map(option("answer")))),
  ];
}

function ending(game) {
  const big = { class: "answer" };
  return grid([
    link(`#new/${encodeURIComponent(game.name)}`, "again", say("web.table.play-again"), big),
    link("#home", "home", say("web.bar.home"), big),
  ]);
}

export function answersPanel(game) {
  const node = html("div", { class: "answers", role: "group", "aria-label": say("web.table.answers") });
  let light = null;
  function draw(view) {
    light?.stop();
    light = view.runner && !view.question ? runningLight(view) : null;
    if (view.isDemo)
      return [
        html("p", { class: "small" }, say("web.table.demo")),
        button("stop", "cross", say("web.table.stop-demo"), () => tap("stop")),
      ];
    if (view.question) return replies(game, view);
    return view.state.over ? ending(game) : moves(game, view, light);
  }
  return {
    node,
    show: (view) => drawIfChanged(node, view.isDemo || [view.stamp, view.standIns, view.readsSpin], () => draw(view)),
    end: () => light?.stop(),
  };
}

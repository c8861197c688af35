// The virtual rig. It sends only what fingers do: the server moves the simulated pins, and the decoders do the rest.
import { canvas, html, seatPicture, svg, times } from "/scenery/drawing.js";
import { on, tap } from "./link.js";
import { button, drawIfChanged, icon, letter } from "./parts.js";
import { buttonPicture } from "./shelf.js";
import { drawWheel } from "./wheel.js";
import { canSay, say } from "./words.js";

const FLICK_MS = 1200;
const HOLDING_MS = 300;
const DIAL_NOTCHES = 12;
const ROWS = [
  ["seat1", "seat2", "seat3", "seat4"],
  ["a", "b", "c", "ok", "undo"],
];

export const isRigOpen = (view) => Boolean(view.rig && view.way === "rig" && view.kind === "table" && !view.isDemo);

// In order, so that a release never overtakes its press.
let sending = Promise.resolve();
const work = (part, details) => (sending = sending.then(() => tap("rig", { part, ...details })));

on("flash", (name) => {
  const key = document.querySelector(`.key[data-part="${name}"]`);
  key?.classList.add("flash");
  setTimeout(() => key?.classList.remove("flash"), 150);
});

function pushButton(name) {
  const node = html("button", { type: "button", class: "key", "data-part": name, "data-seat": name.match(/\d/)?.[0] });
  let [isDown, isHeld, holding] = [false, false, 0];
  const set = (down) => {
    if (down === isDown) return;
    isDown = down;
    node.classList.toggle("down", down);
    const finger = (how) => work(name, { finger: how });
    // Only the tick means anything when it is held.
    if (name !== "ok") return down && finger("tap");
    clearTimeout(holding);
    if (!down) return finger(isHeld ? "up" : "tap");
    isHeld = false;
    holding = setTimeout(() => {
      isHeld = true;
      finger("down");
    }, HOLDING_MS);
  };
  const onKey = (down) => (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    set(down);
  };
  node.onpointerdown = (event) => event.button || set(true);
  node.onpointerup = node.onpointercancel = node.onpointerleave = node.onblur = () => set(false);
  [node.onkeydown, node.onkeyup] = [onKey(true), onKey(false)];
  // A screen reader sends a bare click, and a long touch would bring up a menu.
  node.onclick = (event) => event.detail || [true, false].forEach(set);
  node.oncontextmenu = (event) => event.preventDefault();
  return node;
}

function dress(node, game, view) {
  const name = node.dataset.part;
  const seat = view.buttons.indexOf(name);
  const isSeat = seat >= 0;
  node.toggleAttribute("data-lit", view.live.includes(name) || view.lit.includes(seat));
  const meaning = view.question ? null : view.pictures[name];
  const label = meaning ?? (isSeat ? (view.seats?.[seat]?.name ?? say(`colour.${name}`)) : say(`web.rig.${name}`));
  const art = isSeat
    ? seatPicture(seat)
    : name.length === 1
      ? buttonPicture(game, view, name)
      : icon(name === "ok" ? "tick" : name);
  drawIfChanged(node, [label, art.outerHTML], () => [
    html("span", { class: "cap" }, art, name.length === 1 && letter(name)),
    html("bdi", {}, label),
  ]);
}

/** The angle of a pointer about the middle of `node`, in degrees clockwise from the top. */
function bearing(node, event) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return (Math.atan2(event.clientX - x - width / 2, y + height / 2 - event.clientY) * 180) / Math.PI;
}

function spinner(game) {
  const node = html("button", { type: "button", class: "spinner", "aria-label": say("web.rig.spinner") });
  const flick = () => work("spinner", { degrees: Math.random() * 360 });
  let wheel = null;
  let flicks = null;
  let isTouched = false;
  node.onpointerdown = (event) => {
    isTouched = !event.button;
    node.setPointerCapture(event.pointerId);
  };
  node.onpointerup = () => isTouched && flick();
  node.onclick = (event) => event.detail || flick();
  return {
    node,
    show(view) {
      const { degrees, flicks: now } = view.rig.spinner;
      drawIfChanged(node, [view.wheel], () => (wheel = drawWheel(game, view, degrees)).node);
      if (flicks !== null && now !== flicks) wheel.spinTo(degrees, FLICK_MS);
      flicks = now;
    },
  };
}

function dial() {
  const step = 360 / DIAL_NOTCHES;
  const turn = (tabs) => work("dial", { tabs });
  const teeth = times(DIAL_NOTCHES, (notch) =>
    svg("rect", {
      x: 44,
      y: 3,
      width: 12,
      height: 18,
      rx: 5,
      fill: notch ? "#bfe6f5" : "#58b368",
      transform: `rotate(${notch * step} 50 50)`,
    }),
  );
  const rotor = svg(
    "g",
    { class: "rotor" },
    teeth,
    svg("circle", { cx: 50, cy: 50, r: 34, fill: "#bfe6f5" }),
    svg("path", { d: "M50 21l7 11H43z", fill: "#58b368" }),
  );
  const count = html("span", { class: "count" });
  const knob = html("div", { class: "knob" }, canvas("0 0 100 100", { class: "picture" }, rotor), count);
  let held = null;
  knob.onpointerdown = (event) => {
    held = bearing(knob, event);
    knob.setPointerCapture(event.pointerId);
  };
  knob.onpointermove = (event) => {
    const tabs = held === null ? 0 : Math.trunc((((bearing(knob, event) - held + 900) % 360) - 180) / step);
    if (!tabs) return;
    held = (held + tabs * step) % 360;
    turn(tabs);
  };
  knob.onlostpointercapture = () => (held = null);
  const small = (key, art, tabs) =>
    button(key, art, null, () => turn(tabs), {
      class: "pill round",
      "aria-label": say(`web.rig.${key}`),
      title: say(`web.rig.${key}`),
    });
  const buttons = html(
    "div",
    { class: "row" },
    small("dial-back", "minus", -1),
    small("dial-home", "home", 0),
    small("dial-on", "plus", 1),
  );
  return {
    node: html("div", { class: "dial", role: "group", "aria-label": say("web.rig.dial") }, knob, buttons),
    show({ rig }) {
      rotor.style.rotate = `${rig.dial.tabs * step}deg`;
      count.textContent = rig.dial.tabs;
    },
  };
}

function reeds() {
  const node = html("div", { class: "reeds" });
  const worded = (word) => (canSay(`web.role.${word}`) ? say(`web.role.${word}`) : word);
  const reed = ({ name, role, isClosed }) => {
    const label = say("web.rig.reed", { name: role ? role.split(" ").map(worded).join(" ") : name.replace("reed", "") });
    return button(name, "magnet", label, () => work(name, { closed: !isClosed }), { "aria-pressed": `${isClosed}` });
  };
  return { node, show: ({ rig }) => drawIfChanged(node, rig.reeds, () => rig.reeds.map(reed)) };
}

export function rigPanel(game) {
  const node = html("section", { class: "rig", "data-repeats": "", "aria-label": say("web.rig.title") });
  let keys = null;
  let sensors = [];
  function build({ rig }) {
    const rows = ROWS.map((row) => row.filter((name) => rig.buttons.includes(name)).map(pushButton));
    keys = rows.flat();
    sensors = [rig.spinner && spinner(game), rig.dial && dial(), rig.reeds.length && reeds()].filter(Boolean);
    node.append(
      ...rows.map((row) => html("div", { class: "keys" }, row)),
      html(
        "div",
        { class: "sensors" },
        sensors.map((sensor) => sensor.node),
      ),
      html("p", { class: "small" }, say("web.rig.hold")),
    );
  }
  return {
    node,
    show(view) {
      if (!keys) build(view);
      keys.forEach((key) => dress(key, game, view));
      sensors.forEach((sensor) => sensor.show(view));
    },
  };
}

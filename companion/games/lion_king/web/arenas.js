// The three challenges, the battle and the ending, close up.
import { confetti, digits, isCalm, meaning, seatName, stamp, svg, times } from "/scenery/drawing.js";
import { simbaOf, trail } from "./map.js";

const PRIZES = 3;
const FINE = { "stroke-width": 2.2 };
const DIAL = { x: 440, y: 305, radius: 176 };
const PLAIN_TABS = 10;

const land = (name) => stamp(`lion-king/land-${name}`, 400, 260, 800, { height: 520 });
const big = (name, x, y, size) => stamp(`lion-king/${name}`, x, y, size, FINE);
const shadow = (x, y, rx) =>
  svg("ellipse", { cx: x, cy: y, rx, ry: rx / 4.5, fill: "#3b2a3f", stroke: "none", opacity: 0.16 });
const moving = (how, ...parts) => svg("g", { class: how }, parts);
const simba = (state, x, y, size) => [shadow(x, y + size * 0.45, size * 0.33), stamp(simbaOf(state), x, y, size, FINE)];
/** A stand-in takes the tries if a piece is lost. Otherwise what a child may win is theirs to tap. */
const prize = (view, report, ...parts) => meaning(view.standIns?.length ? "piece" : report, parts);
const isNew = (index, state, last) => last?.state.phase === state.phase && index >= last.state.hits;

function graveyard(view, last) {
  const { state } = view;
  const places = times(PRIZES, (index) => {
    const x = 330 + index * 160;
    if (index >= state.hits) return [shadow(x, 468, 56), prize(view, "me", moving("bob", big("hyena", x, 392, 168)))];
    return [shadow(x, 468, 44), moving(isNew(index, state, last) && "pop", big("shield", x, 404, 124))];
  });
  return [
    land("graveyard"),
    shadow(400, 306, 100),
    meaning("piece", moving("sway", big("skull", 400, 210, 220))),
    simba(state, 135, 384, 200),
    places,
  ];
}

function jungle(view, last) {
  const { state } = view;
  const leaves = times(PRIZES, (index) => {
    const [x, y] = [350 + index * 150, [430, 330, 410][index]];
    const bug = index < state.hits && moving(isNew(index, state, last) && "pop", big("bug", x + 2, y - 4, 104));
    return [
      svg("circle", {
        cx: x,
        cy: y,
        r: 82,
        fill: bug ? "#ffe066" : "#fff7e6",
        "stroke-dasharray": bug ? null : "4 12",
      }),
      bug ? big("leaf", x, y, 132) : prize(view, "me", big("leaf", x, y, 132)),
      bug,
    ];
  });
  const flight = svg("path", {
    d: "M392 190Q480 80 495 226",
    fill: "none",
    stroke: "#2c7a46",
    "stroke-width": 6,
    "stroke-dasharray": "0.1 16",
  });
  return [
    land("jungle"),
    flight,
    shadow(310, 344, 60),
    meaning("piece", big("bouncer", 310, 268, 180)),
    simba(state, 140, 400, 200),
    leaves,
  ];
}

const tabSize = (count) => Math.min(78, 700 / count);

function tab(index, count, turned, name) {
  const angle = (2 * Math.PI * (turned - index)) / count;
  const size = tabSize(count);
  const [x, y] = [DIAL.x + 128 * Math.sin(angle), DIAL.y - 128 * Math.cos(angle)];
  const knob = {
    cx: DIAL.x + DIAL.radius * Math.sin(angle),
    cy: DIAL.y - DIAL.radius * Math.cos(angle),
    r: size / 4,
    fill: "#58b368",
  };
  const face = name
    ? stamp(name, x, y, size)
    : svg("circle", { cx: x, cy: y, r: size / 5, fill: "none", stroke: "#7cc9ea", "stroke-width": 5 });
  return { knob: svg("circle", knob), face };
}

/** Where Mufasa is on the dial is a hint, so with hints off only the frog is drawn. */
function pond({ state, layout, hints }, last) {
  const count = layout.pond?.tabs ?? PLAIN_TABS;
  const isKnown = Boolean(layout.pond?.tabs) && state.turned !== null;
  const pictureOn = (index) =>
    index === 0 ? "lion-king/frog" : hints && layout.pond.mufasa.includes(index) && "lion-king/mufasa";
  const tabs = times(count, (index) => tab(index, count, isKnown ? state.turned : 0, isKnown && pictureOn(index)));
  const disc = svg("circle", { cx: DIAL.x, cy: DIAL.y, r: DIAL.radius, fill: "#e3f5fb", "stroke-width": 4 });
  const wheel = svg(
    "g",
    {},
    tabs.map(({ knob }) => knob),
    disc,
    tabs.map(({ face }) => face),
  );
  const clicks = state.turned === null ? 0 : state.turned - (last?.state.turned ?? state.turned);
  if (clicks && !isCalm()) {
    wheel.style.transformOrigin = `${DIAL.x}px ${DIAL.y}px`;
    wheel.animate(
      { rotate: [`${(-360 * clicks) / count}deg`, "0deg"] },
      { duration: 220 * Math.min(9, Math.abs(clicks)) },
    );
  }
  const window = { cx: DIAL.x, cy: DIAL.y - 128, r: tabSize(count) / 2 + 10, fill: "none" };
  const distance = hints && state.tabs_to_mufasa;
  return [
    land("pond"),
    big("lily", 716, 452, 110),
    simba(state, 112, 372, 200),
    wheel,
    meaning(
      "dial mufasa",
      svg("circle", { ...window, fill: "transparent", "stroke-width": 14 }),
      svg("circle", { ...window, stroke: "#ffc93c", "stroke-width": 8 }),
      !isKnown && stamp("common/question", window.cx, window.cy, 66),
    ),
    svg("circle", { cx: DIAL.x, cy: DIAL.y, r: 72, fill: "#fff" }),
    distance
      ? [
          stamp("lion-king/mufasa", DIAL.x - 26, DIAL.y, 70),
          digits(distance, DIAL.x + 36, DIAL.y, distance > 9 ? 48 : 74),
        ]
      : stamp("lion-king/lily", DIAL.x, DIAL.y, 112, FINE),
  ];
}

function battle(view, last) {
  const { state } = view;
  const boulders = times(PRIZES, (index) => {
    const x = 400 + index * 150;
    const hasJustFallen = index < (last?.state.boulders ?? 0);
    return [
      shadow(x, 436, 70),
      index < state.boulders
        ? prize(view, "launch boulder", big("boulder", x, 366, 160))
        : moving(hasJustFallen && "pop", big("boulder-down", x, 386, 124)),
    ];
  });
  // Scar looms over them all, since nobody may know which boulder hides him.
  const scar = prize(view, "me", moving("sway", big("scar", 400 + (state.boulders - 1) * 75, 190, 170)));
  // Only a stand-in knows whose shots these are.
  const shots = view.standIns?.length > 0 && state.shots && [
    svg("rect", { x: 70, y: 118, width: 170, height: 78, rx: 39, fill: "#fff7e6" }),
    stamp("lion-king/paw", 120, 157, 62),
    digits(state.shots, 188, 157, 60),
  ];
  const launcher = meaning("piece", big("launcher", 160, 362, 270));
  return [land("battle"), scar, boulders, shadow(160, 478, 100), launcher, shots || null];
}

function ending({ state }) {
  const seat = state.players.indexOf(state.winner);
  return [
    land("king"),
    big("start", 400, 380, 290),
    moving("pop", big("simba-king", 400, 222, 290)),
    moving("bob", big("warthog", 96, 450, 110)),
    big("meerkat", 196, 446, 110),
    big("nala", 604, 452, 104),
    moving("bob", big("hornbill", 710, 446, 110)),
    [190, 610].map((x) => moving("sway", stamp(seatName(seat), x, 130, 116, { "stroke-width": 3 }))),
    confetti(800, 520),
  ];
}

const ARENAS = { graveyard, jungle, pond, battle };

export const isArena = (phase) => phase in ARENAS || phase === "over";
export const arena = (view, last) =>
  view.state.over ? ending(view) : [ARENAS[view.state.phase](view, last), trail(view.state)];

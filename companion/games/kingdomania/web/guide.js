// The guide's steps in pictures, and the two endings.
import { canvas, confetti, html, stamp, svg, times } from "/scenery/drawing.js";
import { scores } from "./levels.js";

export const BUILDING = ["kingdomania/pile", "kingdomania/join", "kingdomania/patch", "kingdomania/figure-1"];

const art = (name, x, y, size, more) => stamp(name.includes("/") ? name : `kingdomania/${name}`, x, y, size, more);
const big = (name, x, y, size) => art(name, x, y, size, { "stroke-width": 2.2 });
const moving = (how, ...parts) => svg("g", { class: how }, parts);
const glow = (x, y, r) => svg("circle", { cx: x, cy: y, r, fill: "#6f64c8", stroke: "none" });

function slab(x, y, size, fill) {
  const square = { x: x - size / 2, width: size, height: size, rx: size / 6 };
  return [
    svg("rect", { ...square, y: y - size / 2 + 10, fill: "#9d92cf" }),
    svg("rect", { ...square, y: y - size / 2, fill }),
  ];
}

function ground(fill = "#5fe0b7") {
  return svg("path", { d: "M-5 400h810v70H-5z", fill, stroke: "none" });
}

const BUILD_STEPS = [
  () => {
    const kinds = ["nexus", "lock", "glitch", "glitch", "patch", "patch", ...times(4, () => "tile")];
    const fills = { nexus: "#ffe28a", lock: "#dcd0f5", glitch: "#ffd6e8", patch: "#cdf5e6", tile: "#fff7e6" };
    return kinds.map((kind, index) => {
      const [x, y] = [120 + (index % 5) * 140, index < 5 ? 200 : 345];
      return [slab(x, y, 118, fills[kind]), kind !== "tile" && art(kind, x, y, 84)];
    });
  },
  () => {
    const path = (d) => [
      svg("path", { d, "stroke-width": 44, "stroke-linecap": "butt" }),
      svg("path", { d, stroke: "#fff", "stroke-width": 38, "stroke-linecap": "butt" }),
    ];
    const joining = [
      slab(440, 280, 190, "#dcd0f5"),
      path("M345 280h190"),
      svg("circle", { cx: 372, cy: 280, r: 11, fill: "#3b2a3f" }),
    ];
    return [
      slab(170, 280, 190, "#ffe28a"),
      path("M200 280h65"),
      big("nexus", 160, 268, 140),
      moving("slide", joining),
      big("pile", 675, 280, 190),
    ];
  },
  () =>
    [
      ["patch", 250, "#cdf5e6"],
      ["glitch", 550, "#ffd6e8"],
    ].map(([token, x, fill]) => [
      slab(x, 330, 190, fill),
      art(token, x, 350, 110, { opacity: 0.25 }),
      moving("bob", big(token, x, 215, 170)),
    ]),
  () => [
    slab(250, 330, 190, "#ffe28a"),
    big("nexus", 250, 345, 130),
    moving("bob", big("figure-1", 250, 200, 180)),
    slab(550, 330, 190, "#dcd0f5"),
    art("lock", 550, 352, 110),
    moving("bob", big("figure-3", 550, 200, 180)),
  ],
];

function nexus(state) {
  const { patches, plugged } = state.levels.find((level) => level.name === state.level);
  const spot = (name, x, index, count) =>
    index < count ? big(name, x, 352, 108) : art(name, x, 352, 108, { opacity: 0.22 });
  return [
    glow(400, 280, 170),
    ground(),
    big("nexus", 400, 284, 300),
    times(2, (index) => [
      svg("g", { "data-means": "b" }, spot("patch", 195 - index * 115, index, patches)),
      svg("g", { "data-means": "c" }, spot("plugged", 605 + index * 115, index, plugged)),
    ]),
  ];
}

const STEPS = {
  levels: () => big("pile", 400, 230, 300),
  build: (state) => BUILD_STEPS[state.build_step - 1](),
  check: nexus,
};

function stepsBar(pictures, current) {
  const at = (index) => 400 + (index - (pictures.length - 1) / 2) * 96;
  const width = pictures.length * 96 + 20;
  return [
    svg("rect", { x: 400 - width / 2, y: -24, width, height: 116, rx: 24, fill: "#fff7e6" }),
    pictures.map((name, index) => [
      index === current && svg("circle", { cx: at(index), cy: 44, r: 40, fill: "#ffc93c" }),
      art(name, at(index), 44, index === current ? 62 : 52, { opacity: index > current ? 0.4 : 1 }),
      index < current && art("common/done", at(index) + 24, 64, 30),
    ]),
  ];
}

function won() {
  const crowd = [
    ["figure-1", 90],
    ["patch", 200],
    ["patch", 600],
    ["figure-3", 710],
  ];
  return [
    glow(400, 230, 210),
    ground(),
    moving("pop", big("nexus", 400, 255, 370)),
    crowd.map(([name, x]) => moving("bob", big(name, x, 352, 124))),
    confetti(800, 440),
  ];
}

function lost() {
  return [
    glow(400, 250, 170),
    ground("#8a80d6"),
    art("nexus", 400, 290, 290, { "stroke-width": 2.2, opacity: 0.6, transform: "rotate(-5 400 400)" }),
    moving("sway", big("glitch", 270, 170, 120)),
    moving("sway", big("plugged", 540, 200, 150)),
    big("figure-1", 120, 340, 150),
  ];
}

/** The guide at any step, or either kind of game once it is over. */
export function story(view, host, isNewStep) {
  const { state } = view;
  const step = state.outcome ?? (state.asks in STEPS ? state.asks : "check");
  const bar = state.build_step && stepsBar(BUILDING, state.build_step - 1);
  const parts = { ...STEPS, won, lost }[step](state);
  const label = host.say(`art.step.${step}`, { step: state.build_step });
  const world = stamp("kingdomania/world", 400, 200, 802, { height: 521 });
  const drawing = canvas(
    "0 0 800 440",
    { label },
    world,
    svg("g", { class: isNewStep && "arrive" }, parts),
    bar || null,
  );
  return html("div", { class: "scene-frame kingdom" }, drawing, (step === "check" || state.over) && scores(state, host));
}

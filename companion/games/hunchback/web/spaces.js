// One space of Quasimodo's path. A colour is any word that the owner typed, so it may be one that we cannot paint.
import { meaning, stamp, svg, times } from "/scenery/drawing.js";

/** A polygon about the origin. With `dip`, every other corner is drawn in, which makes teeth. */
function corners(count, radius, turn = 0, dip = 1) {
  const point = (index) => {
    const [angle, reach] = [2 * Math.PI * (index / count + turn), radius * (index % 2 ? dip : 1)];
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(-reach * Math.cos(angle)).toFixed(1)}`;
  };
  return `M${times(count, point).join("L")}Z`;
}

const CIRCLE = "M-48 0a48 48 0 0 0 96 0a48 48 0 0 0-96 0Z";
const GREY = ["#a6a1ad", "M-30-44H30L48 44H-48Z"];
/** Each colour has an outline of its own, 100 across, for a child who cannot tell the hues apart. */
const LOOKS = new Map(
  Object.entries({
    red: ["#e5484d", CIRCLE],
    blue: ["#3b82f6", corners(4, 61, 1 / 8)],
    green: ["#40b35c", "M-46-44H46V6Q46 36 0 52Q-46 36-46 6Z"],
    yellow: ["#ffd43b", corners(20, 52, 0, 0.76)],
    orange: ["#ff922b", corners(6, 53)],
    purple: ["#9b5de5", "M-27-27a27 23 0 0 1 54 0a23 27 0 0 1 0 54a27 23 0 0 1-54 0a23 27 0 0 1 0-54Z"],
    teal: ["#1fb5ad", "M-45 45V-3a45 45 0 0 1 90 0V45Z"],
    pink: ["#ff8fc0", "M0-34C24-62 58-36 46 0Q36 28 0 50Q-36 28-46 0C-58-36-24-62 0-34Z"],
    brown: ["#a1663b", "M0-52 46-16V45H-46V-16Z"],
    grey: GREY,
    gray: GREY,
    white: ["#ffffff", "M-45-45H0A45 45 0 0 1 45 0V45H0A45 45 0 0 1-45 0Z"],
    black: ["#2b2530", "M-26-48H26V-26H48V26H26V48H-26V26H-48V-26H-26Z"],
  }),
);
// A board file may have been written in Spanish.
const SPANISH = "rojo red,azul blue,verde green,amarillo yellow,naranja orange,morado purple,violeta purple,turquesa teal,rosa pink,marrón brown,gris grey,blanco white,negro black";
for (const [word, colour] of SPANISH.split(",").map((pair) => pair.split(" "))) LOOKS.set(word, LOOKS.get(colour));
const UNPAINTED = ["#e9e1f2", CIRCLE];

function tile(colour, x, y, size) {
  const [fill, d] = LOOKS.get(colour) ?? UNPAINTED;
  return svg("path", { d, fill, transform: `translate(${x} ${y}) scale(${size / 100})`, "stroke-width": 6 });
}

function initial(colour, x, y, size) {
  const style = { "font-size": size, "font-weight": 800, "text-anchor": "middle", fill: "#3b2a3f", stroke: "none" };
  return !LOOKS.has(colour) && svg("text", { x, y: y + size * 0.36, ...style }, [...colour][0].toUpperCase());
}

/** The spinner's bell, on a space of its colour. */
export function bell(colour, x, y, size) {
  const mark = stamp("hunchback/bell", x, y, size * 0.56, { color: "#fff7e6", "stroke-width": 6 });
  return [tile(colour, x, y, size * 0.9), initial(colour, x, y, size * 0.5) || mark];
}

export function space({ colour, star, diamonds, striped, frollo, finish }, x, y, size) {
  if (finish) return meaning("c", stamp("hunchback/mark-finish", x, y, size * 1.5));
  if (striped)
    return stamp(`hunchback/mark-striped${frollo ? "-frollo" : diamonds ? "-diamond" : ""}`, x, y, size * 1.2);
  const marks = [star && "star", ["", "diamond", "diamonds"][diamonds]].filter(Boolean).join("-");
  return [
    tile(colour, x, y, size * 0.96),
    marks ? stamp(`hunchback/on-${marks}`, x, y, size * 0.86) : colour && initial(colour, x, y, size * 0.6),
  ];
}

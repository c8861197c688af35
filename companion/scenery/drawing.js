// What every game's scene is drawn with. Text only ever enters the page as a text node or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";
const PEN = { stroke: "#3b2a3f", "stroke-width": 3, "stroke-linecap": "round", "stroke-linejoin": "round" };
const COVER = "0 0 320 200";
const DIGIT_WIDTH = 0.6;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const times = (count, make) => Array.from({ length: Math.max(0, count) }, (_, index) => make(index));

/** An <svg> with the pen that the symbols expect. It is decoration unless it has a label. */
export function canvas(viewBox, { label, ...attributes }, ...children) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { viewBox, ...PEN, ...meaning, ...attributes }, children);
}

const sheets = new Set();

/** A sheet is copied into the page. Linked from its file, it would be fetched again, and blink, at every redraw. */
async function shelve(sheet) {
  sheets.add(sheet);
  let text;
  try {
    text = await (await fetch(`/art/${sheet}.svg`)).text();
  } catch {
    // The next picture tries again.
    sheets.delete(sheet);
    return;
  }
  const apart = text.replace(/ id="| href="#/g, (found) => `${found}${sheet}--`);
  const defs = new DOMParser().parseFromString(apart, "image/svg+xml").querySelector("defs");
  document.body.append(svg("svg", { class: "symbol-sheet", "aria-hidden": "true" }, defs));
}

/** The symbol "sheet/id", centred on a point. */
export function stamp(name, x, y, width, attributes = {}) {
  const [sheet, id] = name.split("/");
  if (!sheets.has(sheet)) shelve(sheet);
  const height = attributes.height ?? width;
  return svg("use", { href: `#${sheet}--${id}`, x: x - width / 2, y: y - height / 2, width, height, ...attributes });
}

/** A number in our own digits, centred on a point. */
export function digits(number, x, y, height, colour = PEN.stroke) {
  const figures = [...String(number)];
  const width = height * DIGIT_WIDTH;
  const left = x - ((figures.length - 1) * width) / 2;
  const stamps = figures.map((figure, at) => stamp(`common/digit-${figure}`, left + at * width, y, width, { height }));
  return svg("g", { color: colour }, stamps);
}

/** A square picture, of parts laid out on a grid of 100 by 100. */
export const collage = (...parts) => canvas("0 0 100 100", { class: "picture" }, parts);

export function picture(name) {
  if (!name.endsWith("/cover")) return collage(stamp(name, 50, 50, 100));
  return canvas(COVER, { class: "picture cover" }, stamp(name, 160, 100, 320, { height: 200 }));
}

let colours = [];

/** Children sit at any buttons. These are the game's seats' own, counted from 1. */
export const useColours = (numbers) => (colours = numbers);
export const colourOf = (seat) => colours[seat] ?? seat + 1;
export const seatName = (seat) => `common/seat-${colourOf(seat)}`;
export const seatPicture = (seat) => picture(seatName(seat));
export const numeral = (number) => collage(digits(number, 50, 50, String(number).length > 1 ? 76 : 96, "currentColor"));

/** A picture with a smaller one on its corner. */
export const badged = (name, badge) => collage(stamp(name, 42, 42, 84), stamp(badge, 75, 75, 48));

/** A move's words. Double quotes hold a name with spaces together. */
export const words = (line) => [...line.matchAll(/"([^"]*)"|(\S+)/g)].map((found) => found[1] ?? found[2]);

export const quoted = (name) => (/\s/.test(name) ? `"${name}"` : name);

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Carry a node, which is drawn where it has arrived, through the points that it passed. */
export function hop(node, points, height = 14) {
  if (points.length < 2 || isCalm()) return;
  const end = points.at(-1);
  const at = (x, y) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)` });
  const frames = points.flatMap((point, index) => {
    const next = points[index + 1];
    if (!next) return [at(point.x, point.y)];
    return [at(point.x, point.y), at((point.x + next.x) / 2, (point.y + next.y) / 2 - height)];
  });
  node.animate(frames, { duration: Math.min(1600, 260 * (points.length - 1)), easing: "ease-in-out" });
}

/** Make part of a drawing a button, for a finger and for the keyboard. `key` finds it again after a redraw. */
export function tappable(node, key, label, whenTapped) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    whenTapped();
  };
  node.classList.add("tappable");
  return fill(
    node,
    { role: "button", tabindex: 0, "aria-label": label, "data-key": key, onclick: whenTapped, onkeydown },
    [],
  );
}

/** Replace what `root` holds. The keyboard stays on the same control, or failing that within `root`. */
export function redraw(root, ...children) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  root.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (!focused) return;
  const controls = [...root.querySelectorAll("[data-key]:not(:disabled)")];
  const same = controls.find((control) => control.dataset.key === focused.dataset.key);
  (same ?? controls.find((control) => "first" in control.dataset) ?? controls[0])?.focus({ preventScroll: true });
}

/** Calls `draw(view, last)` only when the view has changed, so that a repeat restarts no animation. */
export function whenChanged(draw) {
  let last = null;
  let seen = "";
  return {
    show(view) {
      const now = JSON.stringify(view);
      if (now === seen) return;
      draw(view, last);
      [last, seen] = [view, now];
    },
  };
}

/** `count` points evenly spaced along a path, with one at each end. */
export function along(outline, count) {
  const path = svg("path", { d: outline });
  const length = path.getTotalLength();
  return times(count, (index) => {
    const { x, y } = path.getPointAtLength((length * index) / Math.max(1, count - 1));
    return { x, y };
  });
}

/** Paper falling over a drawing of this size. With reduced motion it hangs still. */
export function confetti(width, height) {
  const colours = ["#d93a3a", "#2470d6", "#58b368", "#ffc61a", "#8d5fd3", "#fff"];
  const scraps = times(36, (index) => {
    const [x, y] = [((index * 0.7549) % 1) * width, ((index * 0.5698) % 1) * height * 0.8];
    const scrap = svg("rect", {
      x,
      y,
      width: 12,
      height: 7,
      rx: 2,
      fill: colours[index % 6],
      transform: `rotate(${index * 47} ${x} ${y})`,
    });
    return svg("g", { class: `scrap scrap-${index % 3}` }, scrap);
  });
  return svg("g", { stroke: "none" }, scraps);
}

/** Part of a scene that may be tapped for a tile's move, a picture button, a prize ("me") or the stand-in ("piece"). */
export const meaning = (report, ...parts) => svg("g", { "data-means": report }, parts);

/** Beside a count or a thing that is only a guess. */
export const guessed = (host) => html("b", { role: "img", "aria-label": host.say("art.guess") }, "?");

/** The label that a made-up board carries wherever it shows. */
export const sampleTag = (host) => html("p", { class: "scene-tag" }, host.say("art.sample"));

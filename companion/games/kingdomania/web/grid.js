// Where to draw a level's tiles. The referee is told only which are joined, so we look for a tidy place for each.

export const COLUMNS = 5;
export const ROWS = 3;
const CELLS = Array.from({ length: COLUMNS * ROWS }, (_, cell) => ({
  column: cell % COLUMNS,
  row: Math.floor(cell / COLUMNS),
}));
const ATTEMPTS = 4;
const SWAPS = 1500;

const side = (a, b, c) => Math.sign((b.column - a.column) * (c.row - a.row) - (b.row - a.row) * (c.column - a.column));
const cross = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
export const span = (a, b) => (a.column - b.column) ** 2 + (a.row - b.row) ** 2;

/** A link between tiles that do not touch runs under others, and misleads most. */
function untidiness(cells, pairs, before) {
  const lines = pairs.map(([a, b]) => [cells[a], cells[b]]);
  let cost = 0;
  lines.forEach((line, index) => {
    const length = span(...line);
    cost += length > 2 ? 12 + length : length;
    for (let other = 0; other < index; other++) cost += cross(line, lines[other]) ? 5 : 0;
  });
  before.forEach((was, tile) => {
    cost += was && was !== cells[tile] ? 1.5 : 0;
    cost += 0.04 * span(cells[tile], CELLS[(CELLS.length - 1) / 2]);
  });
  return cost;
}

/** Tile name to cell, the same on every screen. Tiles stay where they were `before` unless moving helps. */
export function arrange(names, links, before = new Map()) {
  const pairs = links.map((link) => link.map((name) => names.indexOf(name)));
  const was = names.map((name) => before.get(name));
  let seed = 1;
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const free = CELLS.filter((cell) => !was.includes(cell));
  const cells = [...was.map((cell) => cell ?? free.shift()), ...free];
  let cost = untidiness(cells, pairs, was);
  let best = { cost, cells: [...cells] };
  for (let step = 0; names.length && step < ATTEMPTS * SWAPS; step++) {
    const heat = 6 * 0.03 ** ((step % SWAPS) / SWAPS);
    const [a, b] = [Math.floor(chance() * names.length), Math.floor(chance() * cells.length)];
    [cells[a], cells[b]] = [cells[b], cells[a]];
    const tried = untidiness(cells, pairs, was);
    if (tried - cost < -heat * Math.log(chance())) cost = tried;
    else [cells[a], cells[b]] = [cells[b], cells[a]];
    if (cost < best.cost) best = { cost, cells: [...cells] };
  }
  return new Map(names.map((name, tile) => [name, best.cells[tile]]));
}

const layouts = new Map();

/** A level as it grew, one join at a time. The editor and the table both draw this, so they look alike. */
export function laidOut(links) {
  const key = JSON.stringify(links);
  if (!layouts.has(key))
    layouts.set(key, links.length ? arrange([...new Set(links.flat())], links, laidOut(links.slice(0, -1))) : new Map());
  return layouts.get(key);
}

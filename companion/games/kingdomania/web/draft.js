// Levels as the editor holds them, and the set-up lines that they come to. Nothing here draws.
import { quoted, times } from "/scenery/drawing.js";

export const KINDS = ["nexus", "lock", "glitch", "patch", "other"];
const MAX_NAME = 40;
const MAX_NUMBER = 999;
const DRAFT = "kingdomania draft 1";

export const kindOf = (tile) => tile.kind ?? "other";
export const newLevel = (seat) => ({ seat, links: [], character: null, locked: null });
export const tilesOf = (level) => [...new Set(level.links.flat())];
export const countOf = (tiles, kind) => tiles.filter((tile) => kindOf(tile) === kind).length;

/** Join two tiles, or part them if they are joined. A tile with no link is back in the box. */
export function toggled(level, a, b) {
  const others = level.links.filter((link) => !(link.includes(a) && link.includes(b)));
  return { ...level, links: others.length < level.links.length ? others : [...others, [a, b]] };
}

function cutOff(level) {
  const reached = new Set(tilesOf(level).filter((tile) => tile.kind === "nexus"));
  for (const tile of reached)
    for (const link of level.links) if (link.includes(tile)) link.forEach((end) => reached.add(end));
  return tilesOf(level).filter((tile) => !reached.has(tile));
}

/** The next thing that a level needs, as a phrase's key and slots, or null when it is whole. */
export function lack(level, recipe) {
  const tiles = tilesOf(level);
  const missing = KINDS.reduce((sum, kind) => sum + recipe[kind] - countOf(tiles, kind), 0);
  const extra = KINDS.find((kind) => countOf(tiles, kind) > recipe[kind]);
  if (extra) return ["extra", { tile: tiles.findLast((tile) => kindOf(tile) === extra).name }];
  if (missing) return tiles.length ? ["tiles", { count: missing }] : ["begin", {}];
  if (cutOff(level).length) return ["cut-off", { tile: cutOff(level)[0].name }];
  if (!level.character) return ["character", {}];
  return level.locked ? null : ["locked", {}];
}

const figureWords = ({ name, bonuses }) =>
  bonuses
    ? [quoted(name), ...Object.entries(bonuses).map(([symbol, bonus]) => `${symbol}+${bonus}`)]
    : ["item", quoted(name)];

/** Without the word, a character called Item would be taken for one. */
const markOf = ({ name, bonuses }) => bonuses && name.toLowerCase() === "item" && "character";

/** Every tile and figure is spelled out, so that it does not matter which of them the collection knows. */
export function linesOf(levels, players) {
  return levels.flatMap((level, index) =>
    [
      ["level", index + 1, quoted(players[level.seat % players.length] ?? "")],
      ...tilesOf(level).map(({ name, number, kind, warp, symbols }) => [
        "tile",
        quoted(name),
        String(number),
        kind,
        warp && "warp",
        ...symbols,
      ]),
      ...level.links.map((link) => ["link", ...link.map(({ name }) => quoted(name))]),
      level.character && ["character", ...figureWords(level.character)],
      level.locked && ["locked", markOf(level.locked), ...figureWords(level.locked)],
    ]
      .filter(Boolean)
      .map((line) => line.filter(Boolean).join(" ")),
  );
}

/** The levels with a tile or a figure changed, or with null, taken out. */
export function withPart(levels, old, part) {
  const now = (each) => (each === old ? part : each);
  return levels.map(({ seat, links, character, locked }) => ({
    seat,
    links: links.map((link) => link.map(now)).filter((link) => link.every(Boolean)),
    character: now(character),
    locked: now(locked),
  }));
}

function shuffled(list) {
  return list
    .map((each) => [Math.random(), each])
    .sort(([a], [b]) => a - b)
    .map(([, each]) => each);
}

/** A level for each player who has no cardboard to build with. When the box runs out, a second one is opened. */
export function readyMade({ tiles, characters, items, level: recipe }, count) {
  const boxes = (parts) => [...shuffled(parts), ...shuffled(parts).map((part) => ({ ...part, name: `${part.name} 2` }))];
  const piles = Object.fromEntries(KINDS.map((kind) => [kind, boxes(tiles.filter((tile) => kindOf(tile) === kind))]));
  const figures = boxes([...characters, ...items]);
  const deal = (isWanted) => figures.splice(figures.findIndex(isWanted), 1)[0];
  const levels = times(count, (seat) => {
    const [nexus, ...rest] = KINDS.flatMap((kind) => piles[kind].splice(0, recipe[kind]));
    const [paths, links] = [[nexus, nexus, nexus], []];
    for (const tile of shuffled(rest)) {
      links.push([...paths.splice(Math.floor(Math.random() * paths.length), 1), tile]);
      paths.push(tile, tile);
    }
    return { seat, links, character: deal(({ bonuses }) => bonuses) };
  });
  return levels.map((level) => ({ ...level, locked: deal(Boolean) }));
}

/** This browser keeps the work for each board. A private window may refuse to, and then it lasts as long as the page. */
export function keepDraft(board, { isReferee, tiles, figures, levels }) {
  const named = levels.map(({ seat, links, character, locked }) => ({
    seat,
    links: links.map((link) => link.map(({ name }) => name)),
    figures: [character?.name, locked?.name],
  }));
  try {
    localStorage.setItem(`${DRAFT} ${board}`, JSON.stringify({ isReferee, tiles, figures, levels: named }));
  } catch {}
}

/** The owner's collection is the truth about all that could be kept in it. */
export function openDraft(board, layout) {
  const fresh = { tiles: [...layout.tiles], figures: [...layout.characters, ...layout.items] };
  const find = (parts, wanted) => parts.find(({ name }) => name === wanted) ?? null;
  try {
    const kept = JSON.parse(localStorage.getItem(`${DRAFT} ${board}`));
    const [tiles, figures] = ["tiles", "figures"].map((what) =>
      board === "own"
        ? [...fresh[what], ...kept[what].filter(({ name, isLent }) => isLent && !find(fresh[what], name))]
        : kept[what],
    );
    const levels = kept.levels.map(({ seat, links, figures: [character, locked] }) => ({
      seat,
      links: links.map((link) => link.map((name) => find(tiles, name))).filter((link) => link.every(Boolean)),
      character: find(figures, character),
      locked: find(figures, locked),
    }));
    return { isReferee: kept.isReferee, tiles, figures, levels };
  } catch {
    return { isReferee: false, ...fresh, levels: [newLevel(0)] };
  }
}

/** Why something typed cannot be used: the end of a phrase's key. */
export class Mistake extends Error {}

function readName(text, taken) {
  const name = text.normalize("NFC").trim().replace(/\s+/g, " ");
  if (!name || [...name].length > MAX_NAME || /[,;#"\p{Cc}]/u.test(name)) throw new Mistake("name");
  if (taken.some((other) => other.name.toLowerCase() === name.toLowerCase())) throw new Mistake("taken");
  return name;
}

const listed = (text) =>
  text
    .normalize("NFC")
    .toLowerCase()
    .replace(/\s*\+\s*/g, "+")
    .split(/[\s,;]+/)
    .filter(Boolean);
const isSymbol = (word) =>
  /^[\p{L}\p{M}\p{N}_-]{1,40}$/u.test(word) && !["nexus", "lock", "glitch", "patch", "warp"].includes(word);

export function readTile({ name, number, kind, warp, symbols }, taken) {
  const tile = {
    name: readName(name, taken),
    number: Number(number),
    kind: kind === "other" ? null : kind,
    warp,
    symbols: [...new Set(listed(symbols))],
  };
  if (!/^\d+$/.test(number.trim()) || tile.number > MAX_NUMBER) throw new Mistake("number");
  if (!tile.symbols.every(isSymbol)) throw new Mistake("symbols");
  return tile;
}

export function readFigure({ name, isItem, bonuses, power = "", effect = "", isAction = false }, taken) {
  const figure = { name: readName(name, taken), power: power.trim(), effect };
  if (isItem && (bonuses.trim() || isAction)) throw new Mistake("item");
  if (isItem && /.\+0*\d{1,3}$/.test(figure.name)) throw new Mistake("item-name");
  if (isItem) return figure;
  const found = listed(bonuses).map((word) => word.match(/^(.+)\+(\d)$/));
  if (!found.every((bonus) => bonus && isSymbol(bonus[1]))) throw new Mistake("bonuses");
  const pairs = found.map(([, symbol, bonus]) => [symbol, Number(bonus)]);
  return { ...figure, bonuses: Object.fromEntries(pairs), is_action: isAction };
}

const said = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

/** The table, name and values that a tile has in the collection file. */
export const tileEntry = ({ name, number, kind, warp, symbols }) => [
  "tiles",
  name,
  { number, ...said({ kind, warp, symbols: symbols.length && symbols }) },
];

export const figureEntry = ({ name, bonuses, power, effect, is_action }) => [
  bonuses ? "characters" : "items",
  name,
  said({ bonuses: Object.keys(bonuses ?? {}).length && bonuses, power, effect, action: is_action }),
];

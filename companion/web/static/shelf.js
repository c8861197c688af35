// The games that the companion has, and each one's scene. A game with no scene gets plain pictures.
import { html, numeral, picture, words } from "/scenery/drawing.js";
import * as dice from "./dice.js";
import { get } from "./link.js";
import { icon } from "./parts.js";
import { say } from "./words.js";

const PLAIN = {
  mount: null,
  setUp: null,
  promptPicture: () => null,
  optionPicture: () => null,
  buttonPicture: () => null,
  seatBadges: () => null,
  isInScene: () => false,
};
const styles = new Map();

export const games = () => get("/page/games");

export const cover = (game) =>
  html("div", { class: "box-lid" }, game.hasArt ? picture(`${game.name}/cover`) : icon("box"));

function addStyle(name) {
  if (!styles.has(name)) {
    const sheet = html("link", { rel: "stylesheet", href: `/games/${name}/scene.css` });
    styles.set(name, new Promise((done) => (sheet.onload = sheet.onerror = done)));
    document.head.append(sheet);
  }
  return styles.get(name);
}

/** A browser never tries a failed module again, so only a reload can mend one. */
const loadScene = (name) =>
  import(`/games/${name}/scene.js`).catch((cause) => Promise.reject(new Error(say("web.unreached"), { cause })));

export async function openGame(name) {
  const [game] = await get(`/page/games?game=${encodeURIComponent(name)}`);
  if (game.problem) throw new Error(game.problem);
  const [scene] = game.hasScene ? await Promise.all([loadScene(name), addStyle(name)]) : [game.isDice ? dice : {}];
  return { ...game, scene: { ...PLAIN, ...scene } };
}

export const sceneView = (view) => ({
  state: view.state,
  layout: view.layout,
  hints: view.settings.hints,
  isSample: view.isSample,
  standIns: view.standIns,
  tiles: view.tiles,
  question: view.question,
  list: view.list,
  unsure: view.unsure,
});

export function optionPicture(game, view, move) {
  const own = game.scene.optionPicture(sceneView(view), move);
  if (own) return own;
  if (move === "ok") return icon("tick");
  const last = words(move).at(-1);
  return /^\d{1,2}$/.test(last) ? numeral(last) : null;
}

export function buttonPicture(game, view, name) {
  const own = view.kind === "table" && game?.scene.buttonPicture(sceneView(view), name);
  return own || icon(`button-${name}`);
}

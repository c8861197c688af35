// The referee's map. A child picks a figure, then what it does, then a glowing tile; the die is asked for last.
import { hop, html, picture, quoted, redraw, sampleTag, stamp, svg, tappable, times, words } from "/scenery/drawing.js";
import { deedLabel, deedOf, deedPicture, deedWords, dieSheet } from "./deeds.js";
import { laidOut } from "./grid.js";
import { score, scoreWords, scores } from "./levels.js";
import { emblem, levelMap, measure, placed, portrait, ring, shade, tileFace, tileWords, whenResized } from "./tiles.js";

const ORDER = ["move", "unlock", "push", "throw", "glitch"];
/** The second half of a double tap must not land on whatever has just appeared under the finger. */
const SETTLING_MS = 250;

const levelOf = (state, tile) => state.levels.find((level) => level.tiles.some(({ name }) => name === tile));

function occupants(view, level, tile, host) {
  const { state } = view;
  const tokens = (kind, tiles) =>
    tiles
      .filter((at) => at === tile.name)
      .map(() => ({ kind, picture: `kingdomania/${kind}`, words: host.say(`art.token.${kind}`) }));
  const figures = state.cast
    .filter((figure) => figure.tile === tile.name)
    .map(({ name, locked }) => ({
      name,
      locked,
      picture: portrait(view, name),
      words: locked ? host.say("art.locked", { figure: name }) : name,
    }));
  const plugged = tile.kind === "nexus" ? times(level.plugged, () => tile.name) : [];
  return [
    ...tokens("plugged", plugged),
    ...tokens("glitch", state.glitches),
    ...tokens("patch", state.patches),
    ...figures,
  ];
}

/** The tile that something has just left, if it has. */
function cameFrom(state, last, occupant, tile) {
  if (!last) return undefined;
  if (occupant.name) return last.figures[occupant.name];
  const key = { patch: "patches", glitch: "glitches" }[occupant.kind];
  const gain = (name) => state[key].filter((at) => at === name).length - last[key].filter((at) => at === name).length;
  return key && gain(tile) > 0 ? last[key].find((name) => gain(name) < 0) : undefined;
}

/** While a spoken list asks where to, its choices are the tiles to tap. */
function listedTiles({ state, list }, host) {
  if (list?.title !== host.say("pick.where")) return [];
  return list.choices.map((to, choice) => ({ verb: "move", to, choice })).filter(({ to }) => levelOf(state, to));
}

/** The deed's move to a tile that it cannot reach. The referee refuses it, and so says why. */
function outOfReach({ move, rolls }, tile) {
  return [...words(move).slice(0, -1), tile].map(quoted).join(" ") + (rolls ? " 0" : "");
}

export function referee(root, host) {
  const screen = whenResized(root, () => view?.state.actions?.length && draw());
  let view = null;
  let choice = {};

  const choose = (changes) => {
    choice = { ...choice, ...changes };
    draw();
  };

  function settle() {
    const frame = root.firstElementChild;
    frame.classList.add("settling");
    setTimeout(() => frame.classList.remove("settling"), SETTLING_MS);
  }

  function take(action) {
    if ("choice" in action) return host.choose(action.choice);
    if (!action.rolls) return host.send(action.move);
    choose({ rolling: action });
    settle();
    return root.querySelector(".die-faces button").focus();
  }

  function crowd(people, tile, plan, deed, last) {
    const size = [0, 70, 62, 50][people.length] ?? 42;
    const perRow = people.length > 4 ? Math.ceil(people.length / 2) : people.length;
    const step = Math.min(size * 0.86, (116 - size) / Math.max(1, perRow - 1));
    return people.map((occupant, index) => {
      const x = ((index % perRow) - (perRow - 1) / 2) * step;
      const y = people.length > perRow ? (index < perRow ? -10 : 18) : 3;
      const isChosen =
        deed && (deed.figure ? occupant.name === deed.figure : occupant.kind === "glitch" && deed.from === tile.name);
      const node = svg(
        "g",
        {},
        isChosen && svg("circle", { cx: x, cy: y, r: size * 0.54, fill: "#fff", stroke: "#8d5fd3", "stroke-width": 4 }),
        svg(
          "g",
          { class: isChosen && "bob" },
          stamp(occupant.picture, x, y, occupant.name ? size : size * 0.86, { opacity: occupant.locked && 0.6 }),
        ),
        occupant.locked && stamp("kingdomania/lock", x - size * 0.22, y + size * 0.22, size * 0.5),
      );
      const from = plan.points.get(cameFrom(view.state, last, occupant, tile.name));
      if (from && from !== plan.points.get(tile.name)) hop(node, [from, plan.points.get(tile.name)], 40);
      return node;
    });
  }

  function map(level, deed, targets, last) {
    const plan = measure(laidOut(level.links), screen.isNarrow);
    const people = level.tiles.map((tile) => occupants(view, level, tile, host));
    const tiles = level.tiles.map((tile, index) => {
      const action = targets.find(({ to, from }) => (to ?? from) === tile.name);
      const label = [tileWords(tile, host), ...people[index].map((occupant) => occupant.words)].join(", ");
      const node = placed(
        plan.points.get(tile.name),
        { role: "img", "aria-label": label },
        action && ring({ stroke: "#ffe066", "stroke-width": 11, class: "pulse" }),
        tileFace(tile, screen.isNarrow),
        tile.kind === "nexus" && emblem("nexus", { opacity: people[index].length ? 0.35 : 1 }),
        targets.length > 0 && !action && tile.name !== deed?.from && shade(),
        action && [
          ring({ class: "focus-ring" }),
          svg("circle", { cx: 66, cy: -64, r: 19, fill: "#ffe066" }),
          stamp(deedPicture(action), 66, -64, 29),
        ],
      );
      node.dataset.tile = tile.name;
      if (!action) {
        if (deed?.to) node.addEventListener("click", () => host.send(outOfReach(deed, tile.name)));
        return node;
      }
      if (action.move) node.dataset.move = action.move;
      node.dataset.first = "";
      const doing = action.move ? deedWords(action, host) : view.list.title;
      return tappable(node, `tile ${tile.name}`, `${doing} ${label}`, () => take(action));
    });
    const pieces = level.tiles.map((tile, index) =>
      placed(plan.points.get(tile.name), {}, crowd(people[index], tile, plan, deed, last)),
    );
    return levelMap(
      plan,
      level.links,
      host.say("art.map", { level: level.name }),
      tiles,
      svg("g", { class: "pieces", "aria-hidden": "true" }, pieces),
    );
  }

  function tabs(shown, targets) {
    const { state } = view;
    if (state.levels.length === 1) return scores(state, host);
    const tab = (level) => {
      const hasTarget = level !== shown && targets.some(({ to }) => levelOf(state, to) === level);
      const label = `${scoreWords(level, host)} ${hasTarget ? host.say("art.in-reach") : ""}`.trim();
      const attributes = {
        type: "button",
        class: `level-chip${level === shown ? " is-up" : ""}`,
        "aria-pressed": String(level === shown),
        "aria-label": label,
      };
      const warp = hasTarget && html("span", { class: "level-slots pulse" }, picture("kingdomania/warp"));
      return html(
        "button",
        { ...attributes, "data-key": `level ${level.name}`, onclick: () => choose({ level: level.name }) },
        score(state, level),
        warp,
      );
    };
    return html("div", { class: "level-bar" }, state.levels.map(tab));
  }

  function tray(actions, deed) {
    const key = (name, isOn, onclick, ...children) =>
      html(
        "button",
        {
          type: "button",
          class: "toy-key",
          "aria-pressed": isOn === null ? null : String(isOn),
          "data-key": name,
          onclick,
        },
        children,
      );
    const figures = view.state.cast
      .filter(({ name }) => actions.some(({ figure }) => figure === name))
      .map(({ name, actions: left }) => {
        const pips = html(
          "span",
          { class: "pips", role: "img", "aria-label": host.say("art.actions", { count: left }) },
          times(left, () => html("i")),
        );
        const onclick = () => choose({ figure: name, deed: null, level: null });
        return key(
          `figure ${name}`,
          name === deed.figure,
          onclick,
          picture(portrait(view, name)),
          html("span", {}, name),
          pips,
        );
      });
    const deeds = [
      ...new Map(actions.filter(({ figure }) => figure === deed.figure).map((action) => [deedOf(action), action])),
    ].map(([name, action]) => {
      const onclick = () => (action.to === null ? take(action) : choose({ deed: name, level: null }));
      const label = html("span", {}, deedLabel(action, host));
      return key(
        `deed ${name}`,
        action.to === null ? null : name === deedOf(deed),
        onclick,
        picture(deedPicture(action)),
        label,
      );
    });
    const group = (label, keys) =>
      keys.length > 0 && html("div", { class: "toy-keys", role: "group", "aria-label": host.say(label) }, keys);
    return html("div", { class: "toy-tray" }, group("art.who", figures), group("art.what", deeds));
  }

  function draw(last) {
    const { state } = view;
    // A tap on the map must not spend an action while something else is being asked.
    const actions = (view.list ? [] : state.actions)
      .filter(({ verb }) => ORDER.includes(verb))
      .sort((a, b) => ORDER.indexOf(a.verb) - ORDER.indexOf(b.verb));
    const deed =
      actions.find((action) => deedOf(action) === choice.deed) ??
      actions.find(({ figure }) => figure === choice.figure) ??
      actions[0];
    const targets = deed ? actions.filter((action) => deedOf(action) === deedOf(deed)) : listedTiles(view, host);
    const home = levelOf(state, deed && deed.verb !== "throw" ? deed.from : targets[0]?.to);
    const shown =
      state.levels.find(({ name }) => name === choice.level) ??
      home ??
      state.levels.find(({ name }) => name === state.level);
    const board = html(
      "div",
      { class: "level-board" },
      map(shown, deed, targets, last),
      view.isSample && sampleTag(host),
    );
    const [bar, keys] = [tabs(shown, targets), deed && tray(actions, deed)];
    // On a phone, what is tapped comes before what is only looked at.
    const narrow = state.levels.length > 1 ? [keys, bar, board] : [keys, board, bar];
    const body = html("div", { inert: choice.rolling && "" }, screen.isNarrow ? narrow : [bar, board, keys]);
    redraw(
      root,
      html(
        "div",
        { class: screen.isNarrow ? "scene-frame kingdom is-narrow" : "scene-frame kingdom" },
        body,
        choice.rolling && dieSheet(choice.rolling, view, host, () => choose({ rolling: null })),
      ),
    );
  }

  return (next, last) => {
    const { state } = (view = next);
    // Whoever has begun to act is the likeliest to go on.
    const acted = state.cast.find(
      ({ name, actions }) =>
        actions < (last?.state.cast?.find((was) => was.name === name)?.actions ?? 0) && actions > 0,
    );
    choice = last?.state.level === state.level ? { figure: acted?.name ?? choice.figure } : {};
    draw(last?.state);
    if (last) settle();
  };
}

// Telling the referee the layout: tap two tiles to join them. Nine joins and two figures make a level.
import { canvas, html, picture, redraw, sampleTag, seatPicture, stamp, tappable, times } from "/scenery/drawing.js";
import { KINDS, countOf, keepDraft, kindOf, lack, linesOf, newLevel, openDraft } from "./draft.js";
import { readyMade, tilesOf, toggled, withPart } from "./draft.js";
import { figureForm, tileForm } from "./forms.js";
import { laidOut } from "./grid.js";
import { emblem, figureName, levelMap, measure, placed, ring, tileFace, tileWords, whenResized } from "./tiles.js";

const ROLES = ["character", "locked"];
const DOUBLE_TAP_MS = 560;

export function setUp(root, host, { players, layout, isSample }, whenChanged) {
  const boardName = isSample ? "sample" : host.keep ? "own" : "none";
  const draft = openDraft(boardName, layout);
  const { tiles, figures } = draft;
  const recipe = layout.level;
  let { levels, isReferee } = draft;
  // A level is built afresh for each game, so a whole one from before is not taken for today's.
  let isFromBefore = levels.every((level) => !lack(level, recipe));
  let [past, shown, held, heldAt] = [[], 0, null, 0];

  // The forms and the status are never redrawn, so that typing is kept and a screen reader hears each change.
  const [modes, before, bar, tools, board, box, cast] = times(7, () => html("div"));
  const status = html("p", { class: "editor-status", role: "status" });
  const forms = [tileForm(host, tiles, partChanged), figureForm(host, figures, layout.effects, partChanged)];
  const workbench = html(
    "div",
    { class: "editor-bench" },
    bar,
    html("div", { class: "editor-now" }, status, tools),
    html("div", { class: "editor-pair", "data-repeats": "" }, box, board),
    forms[0].node,
    cast,
    forms[1].node,
  );
  const screen = whenResized(board, () => draw());
  root.replaceChildren(html("div", { class: "editor" }, modes, before, workbench));

  const say = (key, slots) => host.say(`art.editor.${key}`, slots);

  function key(name, { isOn, ...attributes }, act, ...children) {
    const onclick = () => {
      act();
      draw();
    };
    const pressed = isOn === undefined ? null : String(isOn);
    return html(
      "button",
      { type: "button", class: "toy-key", "aria-pressed": pressed, "data-key": name, onclick, ...attributes },
      children,
    );
  }

  function change(next, nextShown = shown) {
    past.push([levels, shown]);
    [levels, shown, held, isFromBefore] = [next, nextShown, null, false];
  }

  const changeLevel = (level) => change(levels.map((other, index) => (index === shown ? level : other)));

  function partChanged(old, part) {
    if (old) {
      past = past.map(([before, was]) => [withPart(before, old, part), was]);
      [levels, held] = [withPart(levels, old, part), null];
    }
    draw();
  }

  /** They keep their places while no tile is held, so that the box does not slide under a finger. */
  function heldKeys(level) {
    const when = (isUseful) => ({ class: "toy-key is-wide", disabled: isUseful ? null : "" });
    const takeOff = () => change(withPart(levels, held, null));
    return html(
      "div",
      { class: "toy-keys" },
      key("take-off", when(tilesOf(level).includes(held)), takeOff, picture("common/minus"), say("take-off")),
      key("change", when(held), () => forms[0].change(held), picture("common/pencil"), say("change")),
    );
  }

  /** One join's last tile is often the next one's first, so a tile may be tapped twice running, but a double tap holds it. */
  function tap(tile) {
    if (held && held !== tile) changeLevel(toggled(levels[shown], held, tile));
    else if (!held) [held, heldAt] = [tile, performance.now()];
    else if (performance.now() - heldAt > DOUBLE_TAP_MS) held = null;
  }

  function modeKeys() {
    const mode = (name, icon, value) => {
      const words = html("span", {}, html("b", {}, say(name)), say(`${name}-is`));
      return key(
        name,
        { isOn: isReferee === value, class: "toy-key is-wide editor-mode" },
        () => (isReferee = value),
        picture(icon),
        words,
      );
    };
    return html(
      "div",
      { class: "toy-keys", role: "group", "aria-label": say("mode") },
      isSample ? mode("ready-made", "kingdomania/pile", false) : mode("guide", "common/logo", false),
      mode("referee", "kingdomania/join", true),
    );
  }

  function oldOrNew() {
    const wide = { class: "toy-key is-wide" };
    const afresh = () => change([newLevel(0)], 0);
    return [
      html("p", { class: "editor-status", role: "alert" }, say("from-before")),
      html(
        "div",
        { class: "toy-keys" },
        key("same", wide, () => (isFromBefore = false), picture("common/done"), say("same")),
        key("afresh", wide, afresh, picture("kingdomania/pile"), say("afresh")),
      ),
    ];
  }

  function levelKeys() {
    const wide = { class: "toy-key is-wide" };
    const level = levels[shown];
    const seat = level.seat % Math.max(1, players.length);
    const tabs = levels.map((each, index) => {
      const icon = picture(lack(each, recipe) ? "kingdomania/nexus" : "common/done");
      return key(
        `level ${index}`,
        { ...wide, isOn: index === shown },
        () => ([shown, held] = [index, null]),
        icon,
        say("level", { number: index + 1 }),
      );
    });
    const [add, remove, undo] = [
      () => change([...levels, newLevel(levels.length)], levels.length),
      () =>
        change(
          levels.filter((each) => each !== level),
          0,
        ),
      () => ([[levels, shown], held] = [past.pop(), null]),
    ];
    return html(
      "div",
      { class: "toy-keys" },
      tabs,
      levels.length < layout.max_levels && key("add", wide, add, picture("common/plus"), say("add-level")),
      levels.length > 1 && key("remove", wide, remove, picture("common/minus"), say("remove-level")),
      players.length > 1 &&
        key(
          "owner",
          wide,
          () => changeLevel({ ...level, seat: seat + 1 }),
          seatPicture(seat),
          say("owner", { player: players[seat] }),
        ),
      key(
        "clear",
        { ...wide, disabled: level.links.length ? null : "" },
        () => changeLevel(newLevel(level.seat)),
        picture("common/again"),
        say("clear"),
      ),
      key("undo", { ...wide, disabled: past.length ? null : "" }, undo, picture("common/undo"), say("undo")),
    );
  }

  function map(level) {
    const links = level.links.map((link) => link.map(({ name }) => name));
    const plan = measure(laidOut(links), screen.isNarrow);
    const faces = tilesOf(level).map((tile) => {
      const joined = level.links
        .filter((link) => link.includes(tile))
        .map((link) => link.find((end) => end !== tile).name);
      const glow = tile === held && ring({ stroke: "#ffe066", "stroke-width": 10 });
      const node = placed(
        plan.points.get(tile.name),
        { "aria-pressed": String(tile === held) },
        glow,
        tileFace(tile, screen.isNarrow),
        emblem(tile, tilesOf(level), tiles),
        ring({ class: "focus-ring" }),
      );
      return tappable(
        node,
        `placed ${tile.name}`,
        `${tileWords(tile, host)}. ${say("joined", { tiles: joined.join(", ") })}`,
        () => {
          tap(tile);
          draw();
        },
      );
    });
    const count = (kind) => {
      const [have, need] = [countOf(tilesOf(level), kind), recipe[kind]];
      const label = say("count", { what: host.say(`art.kind.${kind}`), have, need });
      return html(
        "span",
        { class: "level-slots", role: "img", "aria-label": label },
        times(need, (index) => {
          const icon = picture(`kingdomania/${kind === "other" ? "tile" : kind}`);
          icon.classList.toggle("empty", index >= have);
          return icon;
        }),
      );
    };
    const empty = !faces.length && html("div", { class: "editor-empty" }, picture("kingdomania/join"));
    return html(
      "div",
      { class: "scene-frame kingdom" },
      html("div", { class: "level-bar" }, html("div", { class: "level-chip editor-recipe" }, KINDS.map(count))),
      html(
        "div",
        { class: "level-board" },
        levelMap(plan, links, host.say("art.map", { level: shown + 1 }), faces),
        empty,
        isSample && sampleTag(host),
      ),
    );
  }

  function tileKeys(level) {
    const used = new Set(levels.flatMap(tilesOf));
    const counted = [...new Set([...tilesOf(level), ...(held ? [held] : [])])];
    const hasRoom = (tile) => countOf(counted, kindOf(tile)) < recipe[kindOf(tile)];
    // Tiles keep their places in the box, so that none slides under a finger.
    const keys = KINDS.flatMap((kind) => tiles.filter((tile) => kindOf(tile) === kind)).map((tile) => {
      const isOffered = counted.includes(tile) || (!used.has(tile) && hasRoom(tile));
      const attributes = {
        class: "editor-tile",
        isOn: tile === held,
        disabled: isOffered ? null : "",
        "aria-label": tileWords(tile, host),
      };
      const tick = tilesOf(level).includes(tile) && stamp("common/done", 50, 14, 40);
      return key(
        `tile ${tile.name}`,
        attributes,
        () => tap(tile),
        canvas("-72 -68 144 144", {}, tileFace(tile), emblem(tile, [tile], tiles), tick),
      );
    });
    return html("div", { class: "editor-box", role: "group", "aria-label": say("box") }, keys);
  }

  function figureKeys(level, role) {
    const isTaken = (figure) =>
      figure !== level[role] && levels.some((each) => ROLES.some((other) => each[other] === figure));
    const keys = figures
      .filter(({ bonuses }) => bonuses || role === "locked")
      .map((figure) => {
        const isOn = figure === level[role];
        const index = figures.filter(({ bonuses }) => !bonuses === !figure.bonuses).indexOf(figure);
        const act = () => changeLevel({ ...level, [role]: isOn ? null : figure });
        return key(
          `${role} ${figure.name}`,
          { isOn, disabled: isTaken(figure) ? "" : null },
          act,
          picture(figureName(!figure.bonuses, index)),
          html("span", {}, figure.name),
        );
      });
    const title = html(
      "p",
      { class: "editor-role" },
      picture(`kingdomania/${role === "locked" ? "lock" : "nexus"}`),
      say(role),
    );
    const figure = level[role];
    const label = figure && say("change-figure", figure);
    const change =
      figure && key(`change ${role}`, {}, () => forms[1].change(figure), picture("common/pencil"), html("span", {}, label));
    return html("div", { role: "group", "aria-label": say(role) }, title, html("div", { class: "toy-keys" }, keys, change));
  }

  function standing() {
    if (held) return say("held", { tile: held.name });
    if (!tiles.length) return say(host.keep ? "no-tiles" : "no-tiles-today");
    if (isFromBefore) return "";
    const lacking = lack(levels[shown], recipe);
    if (lacking) return say(`lack.${lacking[0]}`, lacking[1]);
    const other = levels.findIndex((level) => lack(level, recipe));
    if (other >= 0) return say("lack.level", { number: other + 1 });
    const player = players.find((_, seat) => !levels.some((level) => level.seat % players.length === seat));
    return player ? `${say("ready")} ${say("no-level", { player })}` : say("ready");
  }

  function draw() {
    redraw(modes, modeKeys());
    redraw(before, isReferee && isFromBefore && oldOrNew());
    workbench.hidden = !isReferee;
    if (isReferee) {
      const level = levels[shown];
      redraw(bar, levelKeys());
      redraw(tools, heldKeys(level));
      redraw(board, map(level));
      redraw(box, tileKeys(level));
      redraw(
        cast,
        ROLES.map((role) => figureKeys(level, role)),
      );
      status.textContent = standing();
    }
    const isReady = !isReferee || (!isFromBefore && levels.every((level) => !lack(level, recipe)));
    const played = isReferee ? levels : isSample ? readyMade(layout, players.length) : [];
    keepDraft(boardName, { isReferee, tiles, figures, levels });
    whenChanged({ lines: linesOf(played, players), isReady });
  }

  draw();
  return {
    setPlayers(names) {
      players = names;
      draw();
    },
  };
}

// The row of children. Whatever is on show, a child's badge means "me", and stays where it is.
import { colourOf, html, seatPicture } from "/scenery/drawing.js";
import { answer, send } from "./answer.js";
import { drawIfChanged } from "./parts.js";
import { isRigOpen } from "./rig.js";
import { sceneView } from "./shelf.js";
import { say } from "./words.js";

/** @import { Game, Host, View } from "./view.js" */

/**
 * @param {Game} game
 * @param {View} view
 * @param {Host} host
 * @param {number} seat
 */
function badge(game, view, host, seat) {
  const { name, notes, isAway } = view.seats[seat];
  const isUp = view.asksOf === seat;
  // A try against the running light is timed as the finger comes down.
  const isTimed = Boolean(view.runner && isUp && !view.question && !isRigOpen(view));
  const me = () => (isRigOpen(view) ? host.press(view.buttons[seat]) : send(view, "move", { move: "me", seat }));
  const medal = html("span", { class: "medal" }, !isRigOpen(view) && seatPicture(seat));
  const node = answer(`seat-${seat}`, medal, name, isTimed ? host.playPiece : me, {
    class: isUp ? "seat whose" : "seat",
    "aria-label": name,
    "aria-describedby": `has-${seat}`,
    "aria-current": isUp && "true",
    "data-seat": colourOf(seat),
    "data-lit": isUp || (view.isTapped ? view.awaited : view.lit).includes(seat),
    "data-away": isAway,
    "data-repeats": view.question === "count",
    onpointerdown: () => isTimed && host.playPiece(),
  });
  const has = isAway ? say("web.table.away") : game.scene.seatBadges(sceneView(view), seat, host);
  node.append(html("span", { class: "has", id: `has-${seat}` }, has ?? notes.join(" · ")));
  return node;
}

/**
 * @param {Game} game
 * @param {Host} host
 */
export function childrenRow(game, host) {
  const node = html("div", { class: "seats", role: "group", "aria-label": say("web.table.players") });
  return {
    node,
    /** @param {View} view */
    show(view) {
      node.dataset.count = view.seats.length;
      drawIfChanged(node, [view.stamp, view.lit, view.awaited, view.asksOf, view.seats, view.unsure, view.way], () =>
        Array.from(view.seats.keys(), (seat) => badge(game, view, host, seat)),
      );
    },
  };
}

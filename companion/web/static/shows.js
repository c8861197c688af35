// The stand-ins' shows: the companion spins, rolls or flips over the prompt, and only then is the result told.
import { html, isCalm } from "/scenery/drawing.js";
import { icon } from "./parts.js";
import { optionPicture, sceneView } from "./shelf.js";
import { drawWheel, middleOf } from "./wheel.js";

const MOVING_MS = 1000;
const RESULT_MS = 650;

export function showsOver(prompt, game) {
  const stage = html("div", { class: "stage", "aria-hidden": "true", hidden: true });
  prompt.append(stage);
  let timers = [];
  let held = null;

  function clear() {
    timers.forEach(clearTimeout);
    timers = [];
    stage.hidden = true;
    const waiting = held;
    held = null;
    waiting?.();
  }

  function put(show, ...children) {
    stage.hidden = false;
    stage.dataset.show = show;
    stage.replaceChildren(...children.filter(Boolean));
  }

  function piece(draw, view) {
    if (draw.show === "roll") return icon("die");
    if (draw.show !== "spin") {
      return (
        optionPicture(game, view, draw.move.split(" ")[0]) ?? game.scene.promptPicture(sceneView(view)) ?? icon("star")
      );
    }
    const wheel = drawWheel(game, view);
    wheel.spinTo(view.wheel ? middleOf(view.wheel, draw.face) : Math.random() * 360, MOVING_MS * 0.9);
    return wheel.node;
  }

  function result(draw, view) {
    const art = optionPicture(game, view, draw.move);
    return [art, !(art && /^\d+$/.test(draw.label)) && html("b", {}, draw.label)];
  }

  return {
    play(cue, view) {
      if (!cue.drawn.length || isCalm()) return;
      clear();
      cue.drawn.forEach((draw, place) => {
        const start = place * (MOVING_MS + RESULT_MS);
        timers.push(setTimeout(() => put(draw.show, piece(draw, view)), start));
        timers.push(setTimeout(() => put("result", ...result(draw, view)), start + MOVING_MS));
      });
      timers.push(setTimeout(clear, cue.drawn.length * (MOVING_MS + RESULT_MS)));
    },

    /** Draw now, or as the show ends. Meanwhile the `table` takes no taps. */
    after(draw, table) {
      table.classList.toggle("held", timers.length > 0);
      if (!timers.length) return draw();
      held = () => {
        table.classList.remove("held");
        draw();
      };
    },

    end() {
      held = null;
      clear();
    },
  };
}

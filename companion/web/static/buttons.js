// Any activity that the page knows only by its cues, such as the lobby. It is worked by the table's buttons.
import { html, seatPicture, times } from "/scenery/drawing.js";
import { answer, grid } from "./answer.js";
import { liveButtons } from "./answers.js";
import { fit } from "./fit.js";
import { tap } from "./link.js";
import { drawIfChanged, icon } from "./parts.js";
import { emptyPrompt, promptCard, remarks } from "./prompt.js";
import { say } from "./words.js";

/** @import { Game, View } from "./view.js" */

const SEATS = 4;

/** @param {View} view */
const liveSeats = (view) =>
  times(SEATS, (/** @type {number} */ seat) => {
    const name = `seat${seat + 1}`;
    const press = () => tap("press", { button: name, stamp: view.stamp });
    const isLive = view.lit.includes(seat) || view.live.includes(name);
    return isLive && answer(name, seatPicture(seat), say(`colour.${name}`), press, { "data-seat": seat + 1 });
  });

/** @param {Game} game */
export function buttonsPage(game) {
  const [prompt, remark, answers] = [emptyPrompt(), remarks(), html("div", { class: "answers" })];
  const node = html("div", { class: "lesson" }, prompt, answers, remark.node);
  const refit = () => fit(node, ".prompt, .answers > .grid");
  addEventListener("resize", refit);
  return {
    node,
    title: game.title,
    end: () => removeEventListener("resize", refit),
    /** @param {View} view */
    show(view) {
      promptCard(prompt, { ask: view.ask, news: view.news, art: icon("pip-think") });
      remark.show(view);
      drawIfChanged(answers, view.stamp, () => [
        grid(liveSeats(view)),
        grid(liveButtons(game, view, ["ok", "a", "b", "c", "undo"])),
      ]);
      refit();
    },
  };
}

// The running light. The page runs it on its own clock and sends the moment that it had on show when the finger
// came down, so a slow network cannot turn a hit into a miss.
import { html } from "/scenery/drawing.js";
import { shield } from "./once.js";
import { say } from "./words.js";

export function runningLight(runner, arrived, picture) {
  const ball = html("span", { class: "ball" });
  const targets = runner.targets.map((place) => {
    const target = html("span", { class: "target" }, picture());
    target.style.left = `${100 * (place - runner.reach)}%`;
    target.style.width = `${200 * runner.reach}%`;
    return target;
  });
  const node = html(
    "div",
    { class: "runner", role: "img", "aria-label": say("web.table.runner") },
    html("div", { class: "track" }, targets, ball),
  );
  let elapsed = 0;
  let frame = 0;
  let isFired = false;

  function run() {
    elapsed = runner.elapsed + (performance.now() - arrived) / 1000;
    const place = 1 - Math.abs(((elapsed / runner.seconds) % 2) - 1);
    ball.style.left = `${100 * place}%`;
    targets.forEach((target, at) =>
      target.classList.toggle("lit", Math.abs(place - runner.targets[at]) <= runner.reach),
    );
    frame = requestAnimationFrame(run);
  }

  const stop = () => cancelAnimationFrame(frame);

  async function fire(send) {
    if (isFired) return;
    isFired = true;
    stop();
    if ((await send({ elapsed })) || !node.isConnected) return;
    isFired = false;
    run();
  }

  /** A click comes only as the finger lifts, which is too late to judge aim by. */
  function timeTaps(button, send) {
    const early = () => button.hasAttribute("aria-disabled") || fire(send).then(() => shield(button));
    button.addEventListener("pointerdown", (event) => event.button || early());
    button.addEventListener("keydown", (event) => event.key === " " && !event.repeat && early());
  }

  run();
  return { node, stop, fire, timeTaps };
}

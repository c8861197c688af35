// A screen that is showing a game or a lesson stays on, until the table has been left alone for a good while.
import { html } from "/scenery/drawing.js";
import { on } from "./link.js";
import { say } from "./words.js";

/** @import { View } from "./view.js" */

const LEFT_MS = 20 * 60_000;
/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);
let isWanted = false;
let left = 0;

/** A browser lets go whenever the page is hidden, and Safari may agree only after a tap. */
function renew() {
  lock = lock.then(async (held) => {
    if (!isWanted) await held?.release();
    else if (!held || held.released) return navigator.wakeLock.request("screen").catch(() => null);
    return held;
  });
}

/** @param {boolean} is */
function want(is) {
  isWanted = is;
  clearTimeout(left);
  if (is) left = setTimeout(() => want(false), LEFT_MS);
  renew();
}

/** A page that comes over the home network is not a secure one, and so has no wake lock. */
export const awakeAdvice = () => !navigator.wakeLock && html("p", { class: "small" }, say("web.awake.how"));

if (navigator.wakeLock) {
  on("view", (/** @type {View} */ view) => want(Boolean(view.lesson) || (view.kind !== "home" && !view.isDemo)));
  addEventListener("click", renew, { capture: true });
}

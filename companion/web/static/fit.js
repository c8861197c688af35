// Keeping what the family must do now on the screen, whatever the screen, the language and the names.

const TIGHTEST = 5;
const SHRINKS = [15, 30, 45, 60, 80, 100];
const LEAST_SIZE = 0.6;
const LABELS = ":is(.answer, .seat) .label";

/**
 * A word is made smaller, and at last cut short, but never broken in two.
 * @param {Element} root
 */
function fitWords(root) {
  for (const label of root.querySelectorAll(LABELS)) {
    if (!(label instanceof HTMLElement)) continue;
    label.style.fontSize = "";
    const room = label.clientWidth / label.scrollWidth;
    if (room < 1 && label.clientWidth > 1) {
      label.style.fontSize = `${Number.parseFloat(getComputedStyle(label).fontSize) * Math.max(LEAST_SIZE, room - 0.03)}px`;
    }
  }
}

/**
 * Adds steps to `data-tight`, for the style sheet to act on, until all that is `needed` ends above the screen's foot.
 * After the last, `--shrink` grows, for a picture to give up that much height. None is given up for a summary.
 * @param {HTMLElement} root
 * @param {string} needed
 */
export function fit(root, needed) {
  const parts = [...root.querySelectorAll(needed)];
  const isBelow = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom + scrollY > innerHeight - 4;
  root.dataset.tight = "0";
  root.style.setProperty("--shrink", "0px");
  for (let step = 1; step <= TIGHTEST && parts.some(isBelow); step++) root.dataset.tight += ` ${step}`;
  for (const pixels of SHRINKS) {
    if (parts.some((part) => !part.matches("summary") && isBelow(part)))
      root.style.setProperty("--shrink", `${pixels}px`);
  }
  fitWords(root);
}

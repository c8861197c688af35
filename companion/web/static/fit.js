// Keeping what the family must do now on the screen, whatever the screen, the language and the names.

const TIGHTEST = 5;
const LEAST_SIZE = 0.6;
const LABELS = ".answer .label, .who bdi, .turn-tab bdi";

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
 * @param {HTMLElement} root
 * @param {string} needed
 */
export function fit(root, needed) {
  const isBelow = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom + scrollY > innerHeight - 4;
  const parts = [...root.querySelectorAll(needed)];
  root.dataset.tight = "0";
  for (let step = 1; step <= TIGHTEST && parts.some(isBelow); step++) root.dataset.tight += ` ${step}`;
  fitWords(root);
}

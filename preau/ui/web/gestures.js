// The second click of a double click is one gesture with the first, whatever has taken its button's place meanwhile.

const SAME_GESTURE_MS = 500;
const SAME_PLACE_PX = 30;
const GUARDED = '.preau, [data-testid="stButton"], [data-testid="stFormSubmitButton"], [data-testid="stDownloadButton"]';
// Stepping through a replay is meant to be quick, and a double click in a field selects a word.
const FREE = "input, .player .step, .zoom";

/** @type {MouseEvent | null} */
let last = null;

/** @param {MouseEvent} click */
function guard(click) {
  // A click made with the keyboard has no count.
  if (!click.detail) return;
  const before = last;
  last = click;
  const { target } = click;
  if (!before || !(target instanceof Element) || !target.closest(GUARDED) || target.closest(FREE)) return;
  const distance = Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY);
  if (click.timeStamp - before.timeStamp < SAME_GESTURE_MS && distance < SAME_PLACE_PX) {
    click.preventDefault();
    click.stopImmediatePropagation();
  }
}

addEventListener("click", guard, true);
for (const type of ["keydown", "input"]) addEventListener(type, () => (last = null), true);

// Drop the clicks that were meant for what was on the screen a moment ago.
const GLANCE = 500; // Milliseconds, and the usual limit for a double click.
const FINGERTIP = 32; // Pixels.
let changedAt = -Infinity;
let surprised = false;
let last = null;

/** Say that another card is on show. It is `unasked` if the curator did nothing to bring it up. */
export function cardChanged(unasked) {
  // Nobody is about to decide a card that they have not had time to read.
  surprised = unasked && performance.now() - changedAt > GLANCE;
  changedAt = performance.now();
}

// Keys and swipes arrive here too, as clicks with no count in `detail`.
function isStray(event) {
  const sameSpot = event.detail && last && Math.hypot(event.x - last.x, event.y - last.y) < FINGERTIP;
  if (event.detail) last = event;
  return event.detail > 1 || ((sameSpot || surprised) && event.timeStamp - changedAt < GLANCE);
}

document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button, a") || !isStray(event)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

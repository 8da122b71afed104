// The cards that this tab has passed, oldest first. They outlast Back and a reload.
// A step's state is "skipped", "saving", "saved" or "failed".
const KEY = `trail of ${document.getElementById("controls").dataset.curator}`;
const MOST_STEPS = 200;
let steps = JSON.parse(sessionStorage.getItem(KEY)) ?? [];

const inState = (...states) => steps.filter((step) => states.includes(step.state));
export const saving = () => inState("saving");
export const failed = () => inState("failed");
export const lastPassed = () => inState("skipped", "saving", "saved").at(-1);
export const stepOf = (card) => steps.find((step) => step.id === card.dataset.id);

/** A Point has one step, its latest. */
export function add(card, state) {
  const { id, address, decide, revision } = card.dataset;
  const step = { id, address, decide, revision, title: card.querySelector("h1").textContent, html: card.outerHTML };
  steps = [...steps.filter((other) => other.id !== id), step];
  update(step, { state });
  return step;
}

export function update(step, changes) {
  Object.assign(step, changes);
  // The card itself is kept only while it may have to come back without the server's help.
  if (!["saving", "failed"].includes(step.state)) delete step.html;
  store();
}

export function remove(step) {
  steps = steps.filter((other) => other !== step);
  store();
}

function store() {
  steps = steps.filter((step, index) => step.html || index >= steps.length - MOST_STEPS);
  sessionStorage.setItem(KEY, JSON.stringify(steps));
}

for (const step of saving()) update(step, { state: "failed", problem: "You left the page first." });

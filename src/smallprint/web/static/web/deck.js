// Review one card at a time. The next card is fetched in advance, and decisions are saved in order
// in the background. Each one that fails brings its card back.
import { Refusal, fetchCard, parseCard, send } from "./cards.js";
import { revealQuote } from "./revealing.js";
import { copySelection } from "./selecting.js";
import { cardChanged } from "./stray_clicks.js";
import { onSwipe } from "./swipes.js";
import * as trail from "./trail.js";

// A decided card fades for this many milliseconds, so a key that is hit twice decides only once.
const FADE = 200;
const UNSAVED_EDIT = `unsaved edit of ${document.getElementById("controls").dataset.curator}`;
const [controls, deciding, quoting, reasons, said] = ["controls", "deciding", "quoting", "reasons", "said"].map(
  (id) => document.getElementById(id),
);
const button = (key) => deciding.querySelector(`[data-key="${key}"]`);
let card = document.getElementById("card");
let upcoming = null;
// The address to go on from, once the cards that came back are dealt with.
let resumeAt = trail.failed().includes(trail.stepOf(card)) ? trail.stepOf(card).resumeAt : null;
let saving = Promise.resolve();
let moving = null;

function say(message, failed = false) {
  said.textContent = message;
  said.className = failed ? "error" : "";
}

function sayNotSaved(step) {
  const others = trail.failed().length - 1;
  const more = others ? ` ${others} more not saved will come back after it.` : "";
  say(`Not saved: “${step.title}”. ${step.problem}${more}`, true);
}

function show(next, { unasked = false } = {}) {
  if (next !== card) {
    card.replaceWith(next);
    cardChanged(unasked);
  }
  card = next;
  history.replaceState(null, "", card.dataset.address);
  upcoming = card.dataset.next ? fetchNext(card.dataset.next).catch(() => null) : null;
  for (const key of "123dea") button(key).disabled = !("open" in card.dataset);
  button("s").disabled = !card.dataset.next;
  button("u").disabled = !trail.lastPassed() && !("mine" in card.dataset);
  closePanels();
  revealQuote(card, controls);
}

function closePanels() {
  quoting.hidden = reasons.hidden = true;
  deciding.hidden = false;
  button("d").setAttribute("aria-expanded", "false");
  card.querySelector("h1").focus({ preventScroll: true });
}

/** The server may still deal a Point whose decision is on its way, so pass over those. */
async function fetchNext(address) {
  const decided = trail.saving();
  const next = await fetchCard(address);
  return decided.some((step) => step.id === next.dataset.id) ? fetchNext(next.dataset.next) : next;
}

/** Allow one move at a time, so that a key press never acts on a card that is not yet shown. */
function move(work) {
  moving ??= work()
    .catch((error) => say(error.message, true))
    .finally(() => (moving = null));
}

async function advance() {
  if (await bringBack(card.dataset.next)) return;
  show((!resumeAt && (await upcoming)) || (await fetchNext(resumeAt ?? card.dataset.next)));
  resumeAt = null;
}

/** Show the first card whose decision was not saved, and return whether there was one. */
async function bringBack(afterwards, how) {
  for (const step of trail.failed()) {
    const fresh = await fetchCard(step.address).catch(() => parseCard(step.html));
    if ("mine" in fresh.dataset && !step.refused) {
      trail.update(step, { state: "saved" }); // Only the server's answer was lost.
      continue;
    }
    resumeAt ??= afterwards;
    trail.update(step, { resumeAt });
    sayNotSaved(step);
    show(fresh, how);
    return true;
  }
  return false;
}

/** Bring a failure up at once, unless the curator is busy with another one or with an edit. */
async function interrupt() {
  while (moving) await moving;
  const [first, onShow] = [trail.failed()[0], trail.stepOf(card)];
  if (!first) return;
  if (onShow?.state === "failed" && !("mine" in card.dataset)) return sayNotSaved(onShow);
  if (!quoting.hidden) return sayNotSaved(first);
  move(async () => {
    if (await bringBack(card.dataset.address, { unasked: true })) return;
    say("Saved.");
    button("u").disabled = false;
  });
}

async function decide(action) {
  const step = trail.add(card, "saving");
  saving = saving
    .then(() => send(step.decide, { action, revision: step.revision }))
    .then(
      (message) => {
        trail.update(step, { state: "saved" });
        if (!said.className) say(message);
      },
      (error) => {
        trail.update(step, { state: "failed", problem: error.message, refused: error instanceof Refusal });
        interrupt();
      },
    );
  say("Saving…");
  await card.animate({ opacity: [1, 0] }, FADE).finished;
  await advance();
}

async function skip() {
  if (trail.stepOf(card)?.state !== "saving") trail.add(card, "skipped");
  say("");
  await advance();
  if (!said.className) say("Skipped.");
}

/** Undo the curator's decision on the card on show, or else go back one step. */
async function undo() {
  const step = "mine" in card.dataset ? trail.add(card, "saved") : trail.lastPassed();
  await saving;
  if (!step || step.state === "failed") return; // It was never saved, and is coming back.
  // A refusal means that nothing is left to undo, so it must not bar the way to earlier steps.
  const refused = (error) => {
    if (!(error instanceof Refusal)) throw error;
    say(error.message, true);
  };
  if (step.state === "saved") await send(step.decide, { action: "undo", revision: step.revision }).then(say, refused);
  else say("Back.");
  trail.update(step, { state: "skipped" });
  const fresh = await fetchCard(step.address).catch(refused);
  trail.remove(step);
  if (fresh) resumeAt = null;
  show(fresh ?? card);
}

function openEditor() {
  const { quote, near, case: chosen } = quoting.elements;
  quote.value = [...card.querySelectorAll(".context mark")].map((mark) => mark.textContent).join(" ");
  quote.dataset.before = quote.value;
  near.value = "";
  chosen.value = card.dataset.case;
  copySelection();
  [quoting.hidden, deciding.hidden] = [false, true];
  quote.focus({ preventScroll: true });
  if (quote.value === quote.dataset.before) revealQuote(card, controls);
}

async function saveEdit() {
  const { quote, near, case: chosen } = quoting.elements;
  const fields = {
    quote: quote.value === quote.dataset.before ? "" : quote.value,
    near: near.value,
    case: chosen.value || card.dataset.case,
    revision: card.dataset.revision,
  };
  const { message, failed } = await send(card.dataset.edit, fields).then(
    (message) => ({ message, failed: false }),
    ({ message }) => ({ message, failed: true }),
  );
  // If the sign-in has expired, the card cannot be fetched, and the edit must outlast a reload.
  if (failed) sessionStorage.setItem(UNSAVED_EDIT, JSON.stringify({ ...fields, id: card.dataset.id }));
  const fresh = await fetchCard(card.dataset.address);
  sessionStorage.removeItem(UNSAVED_EDIT);
  say(message, failed);
  // A refused edit stays open to be mended, unless the Point has changed under it.
  const changed = ["revision", "open"].some((name) => fresh.dataset[name] !== card.dataset[name]);
  if (!failed || changed) show(fresh);
}

function reopenUnsavedEdit() {
  const edit = JSON.parse(sessionStorage.getItem(UNSAVED_EDIT));
  sessionStorage.removeItem(UNSAVED_EDIT);
  if (!edit || edit.id !== card.dataset.id || edit.revision !== card.dataset.revision || button("e").disabled) return;
  openEditor();
  for (const name of ["quote", "near", "case"]) if (edit[name]) quoting.elements[name].value = edit[name];
  say("This edit has not been saved yet.", true);
}

const commands = {
  skip: () => move(skip),
  cancel: closePanels,
  edit: () => moving || openEditor(),
  decline() {
    reasons.hidden = false;
    button("d").setAttribute("aria-expanded", "true");
    button("1").focus();
  },
};

deciding.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter.value;
  move(() => (action === "undo" ? undo() : decide(action)));
});

quoting.addEventListener("submit", (event) => {
  event.preventDefault();
  move(saveEdit);
});

document.addEventListener("click", (event) => commands[event.target.closest("[data-do]")?.dataset.do]?.());

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return closePanels();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !quoting.hidden) return;
  if (!/^[a-z0-9]$/i.test(event.key) || !button(event.key.toLowerCase())) return;
  event.preventDefault();
  button(event.key.toLowerCase()).click();
});

onSwipe((direction, area) => {
  const keys = { right: "a", left: "d", ...(area.id === "controls" && { up: "s", down: "u" }) };
  if (quoting.hidden && keys[direction]) button(keys[direction]).click();
});

addEventListener("beforeunload", (event) => {
  if (trail.saving().length) event.preventDefault();
});
// A page that the browser kept for Back has an old card and an old trail.
addEventListener("pageshow", (event) => event.persisted && location.reload());
matchMedia("(orientation: portrait)").addEventListener("change", () => revealQuote(card, controls));

history.scrollRestoration = "manual";
show(card);
reopenUnsavedEdit();
interrupt();

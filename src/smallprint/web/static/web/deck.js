// Review one card at a time. The next card is fetched in advance, and decisions are saved in order
// in the background.
import "./selecting.js";
import { onSwipe } from "./swipes.js";

const [deciding, quoting, reasons, said] = ["deciding", "quoting", "reasons", "said"].map((id) =>
  document.getElementById(id),
);
const button = (key) => deciding.querySelector(`[data-key="${key}"]`);
const passed = []; // { card, decided }, for undo.
let card = document.getElementById("card");
let upcoming = null;
let saving = Promise.resolve();
let unsaved = 0;
let moving = false;

function say(message, failed = false) {
  said.textContent = message;
  said.className = failed ? "error" : "";
}

async function ask(address, fields) {
  const body = fields && new URLSearchParams(fields);
  body?.set("csrfmiddlewaretoken", deciding.elements.csrfmiddlewaretoken.value);
  const response = await fetch(address, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Requested-With": "fetch" },
    keepalive: Boolean(body),
  }).catch(() => Promise.reject(new Error("The server cannot be reached. Try again.")));
  if (response.redirected || response.status === 403) throw new Error("Reload, and sign in again.");
  if (!body && response.ok) return response.text();
  const { message } = await response.json().catch(() => ({ message: "The server failed." }));
  if (!response.ok) throw new Error(message);
  return message;
}

async function fetchCard(address) {
  const page = new DOMParser().parseFromString(await ask(address), "text/html");
  return page.getElementById("card");
}

function show(next) {
  if (next !== card) card.replaceWith(next);
  card = next;
  if (card.dataset.address) history.replaceState(null, "", card.dataset.address);
  upcoming = card.dataset.next ? fetchCard(card.dataset.next).catch(() => null) : null;
  for (const key of "123dea") button(key).disabled = !("open" in card.dataset);
  button("s").disabled = !card.dataset.next;
  button("u").disabled = !passed.length && !("mine" in card.dataset);
  closePanels();
  scrollTo(0, 0);
  const context = card.querySelector(".context");
  const mark = context?.querySelector("mark");
  if (mark) context.scrollTop = mark.offsetTop - context.clientHeight / 4;
}

function closePanels() {
  quoting.hidden = reasons.hidden = true;
  deciding.hidden = false;
  button("d").setAttribute("aria-expanded", "false");
  card.querySelector("h1").focus({ preventScroll: true });
}

/** Allow one move at a time, so that a key press never acts on a card that is not yet shown. */
async function move(step) {
  if (moving) return;
  moving = true;
  await step().catch((error) => say(error.message, true));
  moving = false;
}

async function advance(entry) {
  const next = (await upcoming) ?? (await fetchCard(entry.card.dataset.next));
  if (entry.failed) return;
  passed.push(entry);
  show(next);
}

function decide(action) {
  const entry = { card, decided: true };
  unsaved += 1;
  saving = saving
    .then(() => ask(entry.card.dataset.decide, { action, revision: entry.card.dataset.revision }))
    .then(
      (message) => (said.className ? null : say(message)),
      (error) => bringBack(entry, error),
    )
    .finally(() => (unsaved -= 1));
  say("Saving…");
  return advance(entry);
}

/** A decision that was not saved puts its card in front of the curator again. */
async function bringBack(entry, error) {
  Object.assign(entry, { decided: false, failed: true });
  const fresh = await fetchCard(entry.card.dataset.address).catch(() => entry.card);
  if (passed.includes(entry)) passed.splice(passed.indexOf(entry), 1);
  show(fresh);
  say(`Not saved: “${entry.card.querySelector("h1").textContent}”. ${error.message}`, true);
}

async function undo() {
  const last = passed.at(-1);
  await saving;
  if (last?.failed) return; // It was never saved, and is on show again.
  const entry = "mine" in card.dataset ? { card, decided: true } : last;
  if (!entry) return;
  const { decide: address, revision } = entry.card.dataset;
  say(entry.decided ? await ask(address, { action: "undo", revision }) : "Back.");
  entry.decided = false;
  const fresh = await fetchCard(entry.card.dataset.address);
  if (passed.at(-1) === entry) passed.pop();
  show(fresh);
}

const commands = {
  skip: () => move(() => advance({ card, decided: false }).then(() => say("Skipped."))),
  cancel: closePanels,
  decline() {
    reasons.hidden = false;
    button("d").setAttribute("aria-expanded", "true");
    button("1").focus();
  },
  edit() {
    const { quote, near, case: chosen } = quoting.elements;
    if (getSelection().isCollapsed) {
      quote.value = [...card.querySelectorAll(".context mark")].map((m) => m.textContent).join(" ");
      near.value = "";
    }
    quote.dataset.before = getSelection().isCollapsed ? quote.value : "";
    chosen.value = card.dataset.case;
    [quoting.hidden, deciding.hidden] = [false, true];
    quote.focus();
  },
};

deciding.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter.value;
  move(() => (action === "undo" ? undo() : decide(action)));
});

quoting.addEventListener("submit", (event) => {
  event.preventDefault();
  const { quote, near, case: chosen } = quoting.elements;
  const fields = {
    quote: quote.value === quote.dataset.before ? "" : quote.value,
    near: near.value,
    case: chosen.value || card.dataset.case,
    revision: card.dataset.revision,
  };
  move(async () => {
    say(await ask(card.dataset.edit, fields));
    const fresh = await fetchCard(card.dataset.address);
    fresh.dataset.next = card.dataset.next; // A new Case drops the score, so keep our place.
    show(fresh);
  });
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
  if (unsaved) event.preventDefault();
});

show(card);

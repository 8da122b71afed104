// Mark up a draft as it is typed. Only one request is sent at a time, and each has the latest text.
import { keep, kept } from "./kept_draft.js";

const [form, box, marked, advice, state] = ["drafting", "text", "marked", "advice", "state"].map(
  (id) => document.getElementById(id),
);
const LEAST_GAP_MS = 110; // Keeps the fastest typist within the server's rate limit.
const RETRY_MS = 3000;
const PATIENCE_MS = 30000;
const WHY = { 403: "this site needs cookies", 429: "the server is busy" };
let painted = ""; // The text that the offsets in `marks` refer to.
let marks = []; // { start, end, rating }, worst first, in UTF-16 units.
let advised = "";
let asking = false;
let isKept = true;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The server counts code points, and a text box counts UTF-16 units. */
function unitsIn(text) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return offsets;
}

/** Return where a span of `before` is in `after`, if the edit between them has not removed it. */
function follower(before, after) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  const [stop, growth] = [before.length - tail, after.length - before.length];
  return (span) => ({
    ...span,
    start: span.start < head ? span.start : Math.max(span.start, stop) + growth,
    end: span.end > stop ? span.end + growth : Math.min(span.end, head),
  });
}

function paint() {
  marks = marks.map(follower(painted, box.value)).filter(({ start, end }) => start < end);
  painted = box.value;
  const edges = [...new Set([0, painted.length, ...marks.flatMap((m) => [m.start, m.end])])];
  const runs = edges.sort((a, b) => a - b).slice(1).map((end, index) => {
    const start = edges[index];
    const mark = marks.find((m) => m.start <= start && end <= m.end);
    const run = document.createElement(mark ? "mark" : "span");
    Object.assign(run.dataset, { start });
    return Object.assign(run, { className: mark?.rating ?? "", textContent: painted.slice(start, end) });
  });
  marked.replaceChildren(...runs, "\n"); // Without "\n", a final empty line has no height.
  marked.scrollTop = box.scrollTop;
}

function show(text, html) {
  const open = new Map([...advice.querySelectorAll("details")].map((part) => [part.id, part.open]));
  advice.replaceChildren(...new DOMParser().parseFromString(`<body>${html}`, "text/html").body.childNodes);
  for (const part of advice.querySelectorAll("details")) part.open = open.get(part.id) ?? part.open;
  box.lang = marked.lang = document.getElementById("headline")?.dataset.language ?? "en";
  const units = unitsIn(text);
  const found = JSON.parse(document.getElementById("marks")?.textContent ?? "[]");
  marks = found.map(([start, end, rating]) => ({ start: units[start], end: units[end], rating }));
  advised = painted = text;
  paint();
}

async function ask() {
  const text = box.value;
  // The form's own token goes out of date when its visitor signs in from another tab.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const response = await fetch(form.action, {
    method: "POST",
    body: new URLSearchParams({ text, csrfmiddlewaretoken: token }),
    headers: { "X-Requested-With": "fetch" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (![200, 413, 422].includes(response.status)) throw response;
  show(text, await response.text());
}

async function keepUp() {
  if (asking) return;
  asking = true;
  while (advised !== box.value) {
    advice.ariaBusy = "true";
    try {
      await Promise.all([ask().then(() => (advice.ariaBusy = "false")), pause(LEAST_GAP_MS)]);
      state.textContent = "";
    } catch (failure) {
      const why = WHY[failure.status] ?? "the server is not answering";
      state.textContent = `The marks are out of date, because ${why}. Trying again.`;
      await pause(RETRY_MS);
    }
  }
  state.textContent = ""; // Undoing an edit also brings the marks up to date.
  advice.ariaBusy = "false";
  asking = false;
}

box.addEventListener("input", () => {
  isKept = keep(box.value);
  keepUp();
  paint();
});
box.addEventListener("scroll", () => (marked.scrollTop = box.scrollTop));

advice.addEventListener("click", (event) => {
  const quote = event.target.closest("[data-start]")?.dataset;
  if (!quote) return;
  const units = unitsIn(advised);
  const { start, end } = follower(advised, box.value)({ start: units[quote.start], end: units[quote.end] });
  box.focus();
  box.setSelectionRange(start, end);
  const run = marked.querySelector(`[data-start="${start}"]`);
  if (run) box.scrollTop = run.offsetTop - box.clientHeight / 3;
});

addEventListener("beforeunload", (event) => {
  if (!isKept && box.value.trim()) event.preventDefault();
});

// After Back, the browser refills the box just before this event, and sends no "input" event.
addEventListener("pageshow", keepUp);

box.value ||= kept();
keepUp();

const MARGIN = 8;

/** Scroll so that a card's heading, and as much of its quote as fits, show above the controls. */
export function revealQuote(card, controls) {
  scrollTo(0, 0);
  const pieces = [...card.querySelectorAll(".context mark, .swipe blockquote")];
  if (!pieces.length) return;
  const box = (element) => element.getBoundingClientRect();
  const frame = card.querySelector(".context") ?? pieces[0];
  const above = () => box(pieces[0]).top - box(frame).top;
  const below = (edge) => Math.max(0, box(pieces.at(-1)).bottom + MARGIN - edge);

  // Start with some of the text before the quote. Then make room by giving up the site's header,
  // and only after that the text before.
  frame.scrollTop += above() - frame.clientHeight / 4;
  const covered = Math.min(below(box(controls).top), box(frame).bottom + MARGIN - box(controls).top);
  scrollTo(0, Math.min(covered, box(card.querySelector("h1")).top - MARGIN));
  frame.scrollTop += Math.min(above(), below(Math.min(box(frame).bottom, box(controls).top)));
}

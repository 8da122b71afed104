// Outline the whole quote that the address points at. Other quotes and paragraphs cut it into
// pieces, and `:target` reaches only the first.
function outline() {
  const chosen = location.hash.slice(1);
  for (const piece of document.querySelectorAll("[data-quotes]")) {
    piece.classList.toggle("chosen", piece.dataset.quotes.trim().split(" ").includes(chosen));
  }
}

addEventListener("hashchange", outline);
outline();

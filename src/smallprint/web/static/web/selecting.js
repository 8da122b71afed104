// Copy the words selected in a policy into the quote form. The server finds them in the text.
const form = document.querySelector("#quoting");
const paragraphOf = (node) => (node.closest ? node : node.parentElement).closest("[data-start]");

/** Words that are selected anywhere else leave the form as it is. */
export function copySelection() {
  const selection = getSelection();
  if (!form || selection.isCollapsed) return;
  const paragraph = paragraphOf(selection.getRangeAt(0).startContainer);
  const text = paragraph?.closest("[data-offset]");
  if (!text) return;
  form.elements.quote.value = selection.toString().trim();
  form.elements.near.value = Number(text.dataset.offset) + Number(paragraph.dataset.start);
}

document.addEventListener("selectionchange", copySelection);

// The page as HTML, with same-origin frames and open shadow roots written in place, and without
// struck-out text.
(limit) => {
  // Nothing loads or runs in a document that has no window.
  const inert = document.implementation.createHTMLDocument();

  // Only the browser knows this when the rule is in a linked style sheet.
  const isStruckOut = (node) =>
    node.nodeType === Node.ELEMENT_NODE &&
    getComputedStyle(node).textDecorationLine.includes("line-through");

  const childrenOf = (node) => {
    if (isStruckOut(node)) return [];
    if (node.localName === "slot" && node.assignedNodes?.().length) return node.assignedNodes();
    return (node.shadowRoot ?? node).childNodes;
  };

  const copy = (node) => {
    const framed = node.localName === "iframe" && node.contentDocument?.body;
    const result = framed ? inert.createElement("div") : inert.importNode(node, false);
    for (const child of childrenOf(framed || node)) {
      if (child.localName !== "script" && child.localName !== "noscript") {
        result.appendChild(copy(child));
      }
    }
    return result;
  };

  return ("<!DOCTYPE html>" + copy(document.documentElement).outerHTML).slice(0, limit + 1);
}

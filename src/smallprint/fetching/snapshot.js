// The page as HTML, with same-origin frames and open shadow roots written in place.
(limit) => {
  // Nothing loads or runs in a document that has no window.
  const inert = document.implementation.createHTMLDocument();

  const childrenOf = (node) => {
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

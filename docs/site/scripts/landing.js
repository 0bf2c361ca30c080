// Marks what was searched for in the passage that a result leads to, and brings it into view.
import { Query, Words } from "./matching.js";
import { element } from "./widgets.js";

/** The text from a passage's tag to the next passage's. @param {Element} passage */
function textNodes(passage) {
  const walker = document.createTreeWalker(document.body);
  walker.currentNode = passage;
  /** @type {Text[]} */
  const nodes = [];
  for (let node; (node = walker.nextNode());) {
    if (node instanceof Element && node.id.startsWith("passage-")) break;
    if (node instanceof Text && !node.parentElement?.closest("nav, details, figure"))
      nodes.push(node);
  }
  return nodes;
}

/** A match may cross tags, as in highlighted code. @param {Element} passage @param {Query} query */
function mark(passage, query) {
  const nodes = textNodes(passage);
  const { spans } = query.find(new Words(nodes.map(({ data }) => data).join("")));
  let offset = 0;
  for (const node of nodes) {
    const parts = [];
    let done = 0;
    for (const span of spans) {
      const [start, end] = span.map((at) => Math.max(at - offset, done));
      const found = node.data.slice(start, end);
      if (!found.trim()) continue;
      parts.push(node.data.slice(done, start), element("mark", {}, found));
      done = end;
    }
    offset += node.length;
    if (parts.length) node.replaceWith(...parts, node.data.slice(done));
  }
}

/** @param {boolean} scroll */
function land(scroll) {
  for (const old of document.querySelectorAll("#doc-content mark"))
    old.replaceWith(...old.childNodes);
  const passage = document.querySelector("[id^=passage-]:target");
  const query = new URLSearchParams(location.search).get("mark");
  if (!passage || !query) return;
  mark(passage, new Query(query));
  const first = document.querySelector("#doc-content mark");
  if (scroll) first?.scrollIntoView({ block: "center", inline: "nearest" });
}

// The pictures must have their heights first. A reader who comes back keeps their place.
addEventListener("load", () => {
  const [arrival] = performance.getEntriesByType("navigation");
  land(/** @type {PerformanceNavigationTiming | undefined} */ (arrival)?.type === "navigate");
});
// A result on this very page loads nothing, and may not even change the address.
addEventListener("hashchange", () => land(true));
document.getElementById("results")?.addEventListener("click", ({ target }) => {
  const link = /** @type {Element} */ (target).closest("a");
  if (link?.href === location.href) setTimeout(land, 0, true);
});

// The search box and its list of results. The index is loaded when the box is first used.
import { Query } from "./matching.js";
import { rank, wordsOf } from "./ranking.js";
import { element } from "./widgets.js";

/** @typedef {import("./ranking.js").Section} Section */

const MOST_RESULTS = 12;
const form = /** @type {HTMLFormElement} */ (document.getElementById("search"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));

/** @param {import("./ranking.js").Hit} hit @param {Query} query */
function result({ section: { page, title, heading, passages }, passage }, query) {
  // A heading alone would only repeat the result's name.
  const next = /^h\d/.test(passage.tag) ? passages[passages.indexOf(passage) + 1] : undefined;
  const text = next ? `${passage.text} · ${next.text}` : passage.text;
  const [start, end] = query.find(wordsOf(passage.text)).spans[0] ?? [0, 0];
  const before = text.slice(0, start).replace(/^.*\s(?=.{50})/, "… ");
  const after = text.slice(end).replace(/(?<=.{100})\s.*/, " …");
  const excerpt = element("small", {}, before, element("mark", {}, text.slice(start, end)), after);
  const href = `${page}?${new URLSearchParams({ mark: query.text })}#${passage.id}`;
  return element("a", { href }, heading ? `${title}: ${heading}` : title, excerpt);
}

function search() {
  const index = /** @type {{searchIndex?: Section[]}} */ (window).searchIndex;
  const query = new Query(input.value);
  results.hidden = !index || !query.text || !form.contains(document.activeElement);
  if (!index || results.hidden) return;
  const hits = rank(index, query).slice(0, MOST_RESULTS);
  results.replaceChildren(...hits.map((hit) => result(hit, query)));
  results.scrollTop = 0;
  if (hits.length === 0) results.append(element("p", {}, `Nothing matches “${input.value}”.`));
}

/** @type {Promise<unknown> | undefined} */
let loading;

async function loadAndSearch() {
  loading ??= new Promise((loaded) => {
    const script = element("script", { src: "search-index.js" });
    script.addEventListener("load", loaded);
    document.head.append(script);
  });
  await loading;
  search();
}

input.addEventListener("input", loadAndSearch);
input.addEventListener("click", loadAndSearch);
input.addEventListener("focus", ({ relatedTarget }) => {
  if (!results.contains(/** @type {Node | null} */ (relatedTarget))) loadAndSearch();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await loadAndSearch();
  if (!results.hidden) results.querySelector("a")?.click();
});
form.addEventListener("keydown", (event) => {
  const stops = [input, ...results.querySelectorAll("a")];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  if (event.key === "Escape") {
    event.preventDefault(); // Some browsers would empty the box.
    input.focus();
    results.hidden = true;
  } else if (event.key === "ArrowDown" && results.hidden) {
    loadAndSearch();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }
});
document.addEventListener("focusin", ({ target }) => {
  if (!form.contains(/** @type {Node} */ (target))) results.hidden = true;
});
document.addEventListener("click", ({ target }) => {
  if (target !== input) results.hidden = true;
});

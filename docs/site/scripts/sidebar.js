// Marks the page being read in the sidebar, and opens the sidebar on a narrow screen.

const sidebar = /** @type {HTMLElement} */ (document.getElementById("sidebar"));
const button = /** @type {HTMLElement} */ (document.getElementById("menu"));

/** Some hosts leave ".html", or the whole of "index.html", out of an address. @param {string} path */
const pageName = (path) => path.replace(/.*\/|\.html$/g, "") || "index";

for (const link of sidebar.querySelectorAll("a")) {
  if (pageName(link.pathname) !== pageName(location.pathname)) continue;
  link.setAttribute("aria-current", "page");
  link.closest("details")?.setAttribute("open", "");
  sidebar.scrollTop = link.offsetTop - sidebar.clientHeight / 2;
}

/** @param {boolean} open */
function show(open) {
  button.setAttribute("aria-expanded", String(sidebar.classList.toggle("open", open)));
}

button.addEventListener("click", () => show(!sidebar.classList.contains("open")));
// It covers the text, and a link or a search result may lead to this very page.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a, #search")) show(false);
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") show(false);
});

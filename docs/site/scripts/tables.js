// A table that is too wide for the page says so, and the keyboard can scroll it.
import { element } from "./widgets.js";

/**
 * The least that a phone gives a cell, in ems: a sentence gets more than its longest word, and a
 * name in code is broken only if it would take half of the screen.
 * @param {Element} cell
 */
function fairWidth(cell) {
  const length = cell.textContent?.trim().length ?? 0;
  const isSentence = cell.tagName === "TD" && length > 11;
  const names = [...cell.querySelectorAll("code")].flatMap((code) =>
    (code.textContent ?? "").split(" "),
  );
  const ofCode = names.map((name) => Math.min(10.5, 0.5 + 0.5 * name.length));
  return Math.max(isSentence ? Math.min(7, 1.25 * Math.sqrt(length)) : 0, ...ofCode);
}

for (const table of document.querySelectorAll("table.markdownTable")) {
  const hint = element("div", { class: "scroll-hint", hidden: "" }, "Scroll sideways for more →");
  table.before(hint);

  for (const cell of table.querySelectorAll("td, th")) {
    /** @type {HTMLElement} */ (cell).style.setProperty("--fair-width", `${fairWidth(cell)}em`);
  }

  const update = () => {
    const hiddenWidth = table.scrollWidth - table.clientWidth;
    hint.hidden = hiddenWidth < 1;
    if (hint.hidden) table.removeAttribute("tabindex");
    else table.setAttribute("tabindex", "0");
    table.classList.toggle("more-right", table.scrollLeft < hiddenWidth - 1);
    table.classList.toggle("more-left", table.scrollLeft > 0);
  };
  table.addEventListener("scroll", update);
  new ResizeObserver(update).observe(table);
  update();
}

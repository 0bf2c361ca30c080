// What the figures share: controls, grids of cells that can be pointed at, and the frame.

/**
 * Children that are strings stay text.
 * @param {string} tag An SVG element's starts with "svg:".
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string | number)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.map((child) => (typeof child === "number" ? String(child) : child)));
  return /** @type {HTMLElement} */ (made);
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, i) => i);
}

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string} name The key of its value in the settings.
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: number}} limits
 */
export function slider(name, label, { min, max, value, step = 1 }) {
  const input = /** @type {HTMLInputElement} */ (
    element("input", { type: "range", name, min, max, step, value })
  );
  const shown = element("b", { "aria-hidden": "true" }, value);
  input.addEventListener("input", () => (shown.textContent = input.value));
  ignoreSwipes(input);
  return element("label", {}, label, shown, input);
}

/**
 * A slider jumps to a finger as it lands. This puts it back if the finger goes on up or down.
 * @param {HTMLInputElement} input
 */
function ignoreSwipes(input) {
  let landed = { x: 0, y: 0, value: input.value };
  /** @type {boolean | undefined} Undecided until the finger has gone some way. */
  let isSwipe;
  input.addEventListener("pointerdown", ({ clientX, clientY }) => {
    landed = { x: clientX, y: clientY, value: input.value };
    isSwipe = undefined;
  });
  function putBack() {
    if (!isSwipe || input.value === landed.value) return;
    input.value = landed.value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  /** @param {TouchEvent} event */
  function follow({ changedTouches: [finger] }) {
    const [across, down] = [finger.clientX - landed.x, finger.clientY - landed.y].map(Math.abs);
    if (Math.max(across, down) > 8) isSwipe ??= down > across;
    setTimeout(putBack); // Firefox moves the slider after the event.
  }
  input.addEventListener("touchmove", follow, { passive: true });
  input.addEventListener("touchend", follow);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {[number, string][]} options Each one's value and text.
 * @param {number} chosen
 */
export function menu(name, label, options, chosen) {
  const items = options.map(([value, text]) =>
    element("option", value === chosen ? { value, selected: "" } : { value }, text),
  );
  return element("label", {}, label, element("select", { name }, ...items));
}

/**
 * Its cells are square where there is room, and narrower where there is not.
 * @param {number} columns @param {HTMLElement[]} cells
 */
export function grid(columns, cells) {
  const style = `grid-template-columns: repeat(${columns}, minmax(min-content, 34px))`;
  return element("div", { class: "cells", style }, ...cells);
}

/** A label of a grid's row or column. @param {string | number} text */
export function axis(text) {
  return element("div", { class: "axis" }, text);
}

/** @param {HTMLElement} area @param {HTMLElement} cell @param {number} row @param {number} column */
export function place(area, cell, row, column) {
  cell.style.gridArea = `${row} / ${column}`;
  area.append(cell);
}

/**
 * How many of a row's cells to show before it goes on in another band: whole groups, if one fits.
 * @param {number} length @param {number} group @param {number} room The most that fit.
 */
export function bandLength(length, group, room) {
  if (length <= room) return length;
  const unit = group <= room ? group : 1;
  const bands = Math.ceil(length / (room - (room % unit)));
  return unit * Math.ceil(length / bands / unit);
}

/**
 * Lets the pointer or the arrow keys choose one of the cells in a grid.
 * @param {HTMLElement} area The grid, which takes the focus.
 * @param {HTMLElement[]} cells
 * @param {{columns: number, first: number, label: string}} layout
 * @param {(index: number) => void} onChoice
 */
export function choosable(area, cells, { columns, first, label }, onChoice) {
  let chosen = Math.min(first, cells.length - 1);
  /** @param {number} index */
  function choose(index) {
    cells[chosen].classList.remove("chosen");
    chosen = index;
    cells[chosen].classList.add("chosen");
    onChoice(chosen);
  }

  area.tabIndex = 0;
  area.setAttribute("role", "application");
  area.setAttribute("aria-label", `${label}. Choose one with the arrow keys.`);
  area.addEventListener("keydown", (event) => {
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: chosen - 1,
      ArrowRight: chosen + 1,
      ArrowUp: chosen - columns,
      ArrowDown: chosen + columns,
      Home: 0,
      End: cells.length - 1,
    };
    if (!(event.key in moves) || event.altKey) return;
    event.preventDefault();
    if (cells[moves[event.key]]) choose(moves[event.key]);
    cells[chosen].scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  cells.forEach((cell, index) => {
    cell.addEventListener("click", () => choose(index));
    // A finger or a pen that moves is scrolling the page.
    cell.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType === "mouse" && index !== chosen) choose(index);
    });
  });
  choose(chosen);
}

/**
 * Fills the page's figure of this name, if it has one, and redraws it when a control or its width changes.
 * @param {string} name
 * @param {{title: string, help: string, controls: HTMLElement[]}} frame
 * @param {(settings: Record<string, number>, explain: (...lines: string[]) => void, width: number) => Node} draw
 */
export function figure(name, { title, help, controls }, draw) {
  const host = document.querySelector(`figure[data-figure="${name}"]`);
  if (!host) return;
  const form = /** @type {HTMLFormElement} */ (
    element("form", { class: "controls", autocomplete: "off" }, ...controls)
  );
  const drawing = element("div");
  let width = 0;
  const readout = element("output");

  function redraw() {
    /** @type {Record<string, number>} */
    const settings = {};
    new FormData(form).forEach((value, key) => (settings[key] = Number(value)));
    width = drawing.clientWidth;
    drawing.replaceChildren(
      draw(settings, (...lines) => (readout.textContent = lines.join("\n")), width),
    );
  }
  form.addEventListener("input", redraw);
  form.addEventListener("submit", (event) => event.preventDefault());
  host.classList.add("live");
  const caption = element("figcaption", {}, element("b", {}, title), help);
  host.replaceChildren(caption, form, drawing, readout);
  redraw();
  addEventListener("resize", () => width !== drawing.clientWidth && redraw());
}

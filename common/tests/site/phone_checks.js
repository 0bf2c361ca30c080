// Run in a page by test_phone.py. Each function returns what is wrong, in words.
/* exported imageFaults, tableFaults, liveFaults */

function textFaults(root, smallest) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT),
    frame = root.getBoundingClientRect();
  const faults = [],
    seen = [],
    range = new Range();
  while (walker.nextNode()) {
    const words = walker.currentNode.data.trim(),
      parent = walker.currentNode.parentElement;
    if (!words || parent.closest("style, title, select")) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1);
    if (size < smallest - 0.05) faults.push(`${words} is ${size} px`);
    range.selectNode(walker.currentNode);
    const limits = (parent.closest(".cells > *, svg") ?? root).getBoundingClientRect();
    for (const { left, right, top, height } of range.getClientRects()) {
      const box = { words, left, right, top: top + height / 5, bottom: top + (height * 4) / 5 };
      if (
        left < Math.max(frame.left, limits.left) - 1 ||
        right > Math.min(frame.right, limits.right) + 1 ||
        box.top < limits.top ||
        box.bottom > limits.bottom
      )
        faults.push(`${words} is cut off`);
      const under = seen.find(
        (other) =>
          other.left < right - 1 &&
          left < other.right - 1 &&
          other.top < box.bottom &&
          box.top < other.bottom,
      );
      if (under) faults.push(`${words} covers ${under.words}`);
      seen.push(box);
    }
  }
  return faults;
}

function widthFaults(figure) {
  const edge = figure.getBoundingClientRect().right;
  const cut = [...figure.querySelectorAll("img, svg, .cells > *")].filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    return left < 0 || right > Math.min(edge, innerWidth) + 1;
  });
  return cut.map((part) => `${part.currentSrc ?? part.textContent} sticks out`);
}

function imageFaults() {
  return [...document.images].flatMap((image) => {
    const isLegible = image.currentSrc.includes("/narrow-") && image.width >= image.naturalWidth;
    if (isLegible && image.naturalWidth) return widthFaults(image.closest("figure"));
    return `${image.currentSrc} is shown ${image.width} wide`;
  });
}

function tableFaults() {
  const faults = [];
  for (const table of document.querySelectorAll("table")) {
    const report = (fault) => faults.push(`${table.rows[0].innerText}: ${fault}`);
    const box = table.getBoundingClientRect();
    const [label, ...columns] = table.rows[0].cells;
    const overhang = () => columns.at(-1).getBoundingClientRect().right - box.right;
    const hasHint = table.previousElementSibling.checkVisibility();
    if (box.right > innerWidth) report("it widens the page");
    if (hasHint ? overhang() <= 0 : overhang() > 1) report("its hint is wrong");
    if (!hasHint) continue;
    if (table.tabIndex !== 0) report("the keyboard cannot reach it");
    table.scrollLeft = table.scrollWidth;
    if (overhang() > 1) report("it does not scroll");
    const lefts = [...table.rows].map((row) => row.cells[0].getBoundingClientRect().left);
    if (lefts.some((left) => Math.abs(left - box.left) > 1)) report("its labels scroll away");
    const widest = Math.max(...columns.map((cell) => cell.offsetWidth));
    if (label.offsetWidth + widest > box.width + 1) report("its labels hide a column");
    table.scrollLeft = 0;
  }
  return faults;
}

// Tries each choice of each menu, with the sliders where they are, at each end, and in between.
function liveFaults(smallest) {
  const faults = [];
  for (const figure of document.querySelectorAll(".live")) {
    const form = figure.querySelector("form");
    const check = () => {
      form.dispatchEvent(new Event("input"));
      const settings = new URLSearchParams(new FormData(form));
      faults.push(
        ...[...textFaults(figure, smallest), ...widthFaults(figure)].map(
          (f) => `${figure.dataset.figure}, ${settings}: ${f}`,
        ),
      );
    };
    for (const share of [null, 0, 0.4, 1]) {
      const sliders = form.querySelectorAll("input");
      if (share !== null && !sliders.length) break;
      for (const s of share === null ? [] : sliders) s.value = +s.min + share * (s.max - s.min);
      check();
      for (const menu of form.querySelectorAll("select")) {
        const usual = menu.value;
        for (const { value } of menu.options) {
          menu.value = value;
          if (value !== usual) check();
        }
        menu.value = usual;
      }
    }
  }
  return faults;
}

// Run in a page by test_phone.py. Each function returns what is wrong, in words.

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

function widthFaults() {
  const page = document.documentElement;
  const parts = [...document.querySelectorAll("figure :is(img, svg, .cells, .cells > *)")];
  const cut = parts.filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    return left < 0 || right > part.closest("figure").getBoundingClientRect().right + 1;
  });
  return [...cut, ...(page.scrollWidth > page.clientWidth ? [page] : [])].map(
    (part) => `${part.tagName} ${part.className} is too wide`,
  );
}

function imageFaults() {
  return [...document.querySelectorAll("figure img")]
    .filter(
      (image) => !image.currentSrc.includes("/narrow-") || !(image.width >= image.naturalWidth > 0),
    )
    .map((image) => `${image.currentSrc} is shown ${image.width} wide`);
}

async function tableFaults() {
  for (const fold of document.querySelectorAll(".contents details")) fold.open = true;
  const tables = [...document.querySelectorAll(".contents table.markdownTable")],
    faults = [];
  if (tables.some((table) => table.closest("details")))
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (const table of tables) {
    const name = table.rows[0].innerText,
      box = table.getBoundingClientRect();
    const scrolls = table.rows[0].lastElementChild.getBoundingClientRect().right > box.right + 1;
    const hinted = table.previousElementSibling.checkVisibility();
    if (hinted ? table.scrollWidth <= table.clientWidth : scrolls)
      faults.push(`${name}: wrong hint`);
    if (!scrolls) continue;
    if (table.tabIndex !== 0) faults.push(`${name}: the keyboard cannot reach it`);
    table.scrollLeft = table.scrollWidth;
    const label = table.rows[1].cells[0].getBoundingClientRect();
    if (Math.abs(label.left - box.left) > 1) faults.push(`${name}: its labels scroll away`);
    const widest = Math.max(...[...table.rows[0].cells].slice(1).map((cell) => cell.offsetWidth));
    if (label.width + widest > box.width + 1) faults.push(`${name}: its labels hide a column`);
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
        ...[...textFaults(figure, smallest), ...widthFaults()].map((f) => `${settings}: ${f}`),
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
    form.reset();
  }
  return faults;
}

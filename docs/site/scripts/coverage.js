// Chapters 04 to 06: which thread adds which element, and in which pass of its loop.
import {
  axis,
  bandLength,
  choosable,
  count,
  element,
  figure,
  grid,
  menu,
  place,
  range,
  slider,
} from "./widgets.js";

const ADDS = ["one-block", "full-coverage", "grid-stride"];

ADDS.forEach((name, usual) => {
  const gridSlider = slider("blocks", "Blocks, for grid-stride", { min: 1, max: 8, value: 2 });
  const frame = {
    title: "Who adds each element?",
    help: "b is the block, and t the thread within it. Tap or point at one, or tab to them and use the arrow keys.",
    controls: [
      menu(
        "add",
        "Kernel",
        [
          [0, "One block"],
          [1, "Full coverage"],
          [2, "Grid-stride"],
        ],
        usual,
      ),
      slider("n", "Elements", { min: 1, max: 40, value: 18 }),
      slider("threads", "Threads per block", { min: 1, max: 16, value: 4 }),
      gridSlider,
    ],
  };
  let chosen = 9;

  figure(name, frame, ({ add, n, threads }, explain, width) => {
    const gridInput = /** @type {HTMLInputElement} */ (gridSlider.querySelector("input"));
    gridInput.disabled = ADDS[add] !== "grid-stride";
    const blocks = [1, Math.ceil(n / threads), Number(gridInput.value)][add];
    const stride = blocks * threads;
    const passes = Math.ceil(n / stride);
    const spare = Math.max(0, stride - n);
    const owners = range(n + spare).map((i) => ({
      pass: Math.floor(i / stride),
      block: Math.floor((i % stride) / threads),
      thread: i % threads,
    }));
    const cells = owners.map(({ block, thread }, i) =>
      element("div", { class: i < n ? `t${block % 4}` : "idle" }, `b${block}\nt${thread}`),
    );

    // A row for each pass, under a ruler of elements. A long vector goes on in another band.
    const columns = bandLength(cells.length, threads, Math.min(20, Math.floor((width - 54) / 27)));
    const table = grid(columns + 1, []);
    let ruler = 0;
    let row = 0;
    owners.forEach(({ pass }, i) => {
      const column = i % columns;
      if (column === 0) place(table, axis("element"), (ruler = ++row), 1);
      if (column === 0 || i % stride === 0) place(table, axis(`pass ${pass}`), ++row, 1);
      place(table, axis(i < n ? `${i}` : "idle"), ruler, column + 2);
      place(table, cells[i], row, column + 2);
    });

    const layout = { columns: stride < n ? stride : columns, first: chosen, label: "Elements" };
    choosable(table, cells, layout, (i) => {
      chosen = i;
      const { pass, block, thread } = owners[i];
      cells.forEach((cell, j) =>
        cell.classList.toggle("related", j !== i && (j - i) % stride === 0),
      );
      explain(
        `<<<${blocks}, ${threads}>>> takes ${count(n, "element")} in ${passes} ` +
          `${passes === 1 ? "pass" : "passes"}, with ${count(spare, "thread")} to spare`,
        `Thread ${thread} of block ${block} starts at i = ${block} * ${threads} + ${thread} = ${i % stride}.`,
        i >= n
          ? `That is not below n = ${n}, so it does nothing.`
          : `In pass ${pass} it adds element ${pass ? `${i % stride} + ${pass} * ${stride} = ` : ""}${i}.`,
      );
    });
    return table;
  });
});

// Chapter 02: each thread of a 2D grid, and the arithmetic that gives it an offset.
import {
  axis,
  bandLength,
  choosable,
  element,
  figure,
  grid,
  place,
  range,
  slider,
} from "../../../docs/site/scripts/widgets.js";

const frame = {
  title: "Each thread shows its offset",
  help: "Set the grid and the block. Tap or point at a thread, or tab to the table and use the arrow keys.",
  controls: [
    slider("gridX", "gridDim.x", { min: 1, max: 6, value: 4 }),
    slider("gridY", "gridDim.y", { min: 1, max: 4, value: 3 }),
    slider("blockX", "blockDim.x", { min: 1, max: 8, value: 5 }),
    slider("blockY", "blockDim.y", { min: 1, max: 4, value: 2 }),
  ],
};
let chosen = { x: 13, y: 3 }; // The lesson's worked example.

figure("index", frame, ({ gridX, gridY, blockX, blockY }, explain, pixels) => {
  const width = gridX * blockX;
  const height = gridY * blockY;
  const threads = range(width * height).map((offset) => {
    const x = offset % width;
    const y = Math.floor(offset / width);
    const block = { x: Math.floor(x / blockX), y: Math.floor(y / blockY) };
    return { offset, x, y, block, thread: { x: x % blockX, y: y % blockY } };
  });
  const cells = threads.map(({ offset, block, thread }) => {
    const edges = `${thread.x ? "" : "block-left"} ${thread.y ? "" : "block-top"}`;
    return element("div", { class: `${(block.x + block.y) % 2 ? "t0" : ""} ${edges}` }, offset);
  });

  // A grid too wide for the page goes on in another band below.
  const columns = bandLength(width, blockX, Math.floor((pixels - 40) / 28));
  const table = grid(columns + 1, []);
  threads.forEach(({ offset, x, y }) => {
    const [ruler, column] = [1 + (height + 1) * Math.floor(x / columns), 2 + (x % columns)];
    if (column === 2 && y === 0) place(table, axis("x ="), ruler, 1);
    if (column === 2) place(table, axis(`y=${y}`), ruler + 1 + y, 1);
    if (y === 0) place(table, axis(x), ruler, column);
    place(table, cells[offset], ruler + 1 + y, column);
  });
  const first = Math.min(chosen.y, height - 1) * width + Math.min(chosen.x, width - 1);
  choosable(table, cells, { columns: width, first, label: "Threads" }, (index) => {
    const { offset, x, y, block, thread } = threads[index];
    chosen = { x, y };
    explain(
      `Thread (${thread.x},${thread.y}) of block (${block.x},${block.y})`,
      `x = blockIdx.x * blockDim.x + threadIdx.x = ${block.x} * ${blockX} + ${thread.x} = ${x}`,
      `y = blockIdx.y * blockDim.y + threadIdx.y = ${block.y} * ${blockY} + ${thread.y} = ${y}`,
      `offset = y * width + x = ${y} * ${width} + ${x} = ${offset}`,
    );
  });
  return table;
});

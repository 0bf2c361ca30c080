// Chapter 11: the lane that each lane reads from, when one shuffle transposes a tile.
import {
  choosable,
  element,
  figure,
  grid,
  menu,
  range,
} from "../../../docs/site/scripts/widgets.js";

const frame = {
  title: "One shuffle transposes a tile",
  help: "Tap or point at a lane of the output, or tab to it and use the arrow keys, to see its source.",
  controls: [
    menu(
      "rows",
      "Tile, R x C",
      [2, 4, 8, 16].map((rows) => [rows, `${rows} x ${32 / rows}`]),
      4,
    ),
  ],
};
let chosen = 6; // The lesson's worked example.

figure("shuffle", frame, ({ rows }, explain) => {
  const cols = 32 / rows;
  const sources = range(32).map((d) => (d % rows) * cols + Math.floor(d / rows));
  /** @param {number} s */
  const cell = (s) => element("div", { class: `t${Math.floor(s / cols) % 4}` }, s);
  const before = range(32).map(cell);
  const after = sources.map(cell);
  after.forEach((lane, d) => lane.prepend(element("small", {}, "d=", element("wbr"), d)));

  const output = grid(rows, after);
  choosable(output, after, { columns: rows, first: chosen, label: "Lanes of the output" }, (d) => {
    chosen = d;
    const [row, col] = [Math.floor(d / rows), d % rows];
    before.forEach((source, s) => source.classList.toggle("related", s === sources[d]));
    explain(
      `Lane ${d} reads from lane ${sources[d]}`,
      `It writes output row ${row}, column ${col}, which is input row ${col}, column ${row}.`,
      `s = d % ${rows} * ${cols} + d / ${rows} = ${col} * ${cols} + ${row} = ${sources[d]}`,
    );
  });
  return element(
    "div",
    { class: "side-by-side" },
    element("div", {}, element("b", {}, "Before: lane s holds element s"), grid(cols, before)),
    element("div", {}, element("b", {}, "After: lane d has read from lane s"), output),
  );
});

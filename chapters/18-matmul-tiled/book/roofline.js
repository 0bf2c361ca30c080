// Chapter 18: where a tile size puts a product on the roofline.
import { element, figure, slider } from "../../../docs/site/scripts/widgets.js";

const frame = {
  title: "Move a tile along the roofline",
  help: "The dot is the most that a tile of this size allows, if no cache helps it.",
  controls: [slider("side", "Side of the tile", { min: 1, max: 128, value: 16 })],
};

/**
 * Reads a ceiling from the lesson's own table of measurements.
 * @param {string} variant @param {string} column
 */
function measured(variant, column) {
  const rows = [...document.querySelectorAll("tr")];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent?.trim()));
  const start = texts.findIndex((cells) => cells.includes("FLOP/byte"));
  const row = texts.slice(start).find((cells) => cells[0] === variant);
  return Number(row?.[texts[start].indexOf(column)]);
}

figure("roofline", frame, ({ side }, explain, pixels) => {
  const bandwidth = measured("copy", "GB/s") / 1000;
  const peak = measured("multiply-adds", "TFLOP/s");
  /** @param {number} tile */
  const roof = (tile) => Math.min(peak, (bandwidth * tile) / 4);
  const [intensity, ridge] = [side / 4, (4 * peak) / bandwidth];
  explain(
    `At most ${roof(side).toFixed(1)} TFLOP/s: bound by ${side < ridge ? "memory" : "arithmetic"}`,
    `Each step loads ${8 * side ** 2} bytes for ${2 * side ** 3} FLOPs: ${intensity} FLOPs a byte.`,
    side > 32
      ? `Its ${side ** 2} outputs are too many for a thread each. Chapter 19 deals with that.`
      : `It takes a block of ${side ** 2} threads.`,
  );

  const width = Math.min(pixels, 660);
  /** @param {number} tile */
  const x = (tile) => 40 + ((width - 52) / 8) * Math.log2(tile);
  /** @param {number} tile */
  const y = (tile) => 34 + 22 * Math.log2(peak / roof(tile));
  /** @param {number} from @param {number} to */
  const line = (from, to) =>
    element("svg:line", { x1: x(from), y1: y(from), x2: x(to), y2: y(to), "stroke-width": 2 });
  const floor = y(1) + 24;
  const ticks = [1, 2, 4, 8, 16, 32, 64, 128].map((tile) =>
    element("svg:text", { x: x(tile), y: floor }, tile),
  );
  const label = `A tile of ${side} on the roofline`;
  return element(
    "svg:svg",
    { class: "lanes", viewBox: `0 0 ${width} ${floor + 26}`, role: "img", "aria-label": label },
    line(1, ridge),
    line(ridge, 256),
    ...ticks,
    element("svg:text", { x: width / 2, y: floor + 18 }, "side of the tile"),
    element("svg:rect", {
      x: x(side) - 6,
      y: y(side) - 6,
      width: 12,
      height: 12,
      rx: 6,
      class: "used",
    }),
    element(
      "svg:text",
      { x: Math.max(x(side) - 24, 40), y: y(side) - 16 },
      `${roof(side).toFixed(1)} TFLOP/s`,
    ),
  );
});

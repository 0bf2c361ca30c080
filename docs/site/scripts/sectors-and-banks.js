// Chapters 09 and 10: the sectors or the banks that one warp's request touches.
import { count, element, figure, menu, range, slider } from "./widgets.js";

const LEFT = 48;
const MEMORY_TOP = 110;

/** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} style */
const box = (x, y, width, height, style) =>
  element("svg:rect", { x, y, width, height, class: style });
/** @param {number} x @param {number} y @param {string | number} words */
const text = (x, y, words, style = "") => element("svg:text", { x, y, class: style }, words);

/** The width of a lane or a bank. @param {number} width The figure's. */
const cellIn = (width) => Math.min(22, (width - LEFT - 2) / 32);

/**
 * Numbers 32 cells: each in its place, or every fourth where they are too narrow for that.
 * @param {number} cell @param {number} y
 */
const numbers = (cell, y) =>
  range(32).flatMap((i) => (cell < 16 && i % 4 ? [] : [text(LEFT + cell * (i + 0.5), y, i)]));

/** The height of a row of 32 cells. Narrow ones leave room for their numbers. @param {number} cell */
const rowHeight = (cell) => (cell < 16 ? 9 : 22);

/**
 * The row of lanes, each joined to a place in the drawing of memory below it.
 * @param {number[]} ends Where each lane's line ends.
 * @param {HTMLElement[]} memory
 * @param {number} cell
 * @param {number} height
 */
function warpAbove(ends, memory, cell, height) {
  const lanes = ends.flatMap((x2, lane) => {
    const x = LEFT + cell * (lane + 0.5);
    const line = element("svg:line", { x1: x, y1: 24, x2, y2: MEMORY_TOP });
    return [box(x - cell / 2, 24 - rowHeight(cell), cell, rowHeight(cell), ""), line];
  });
  const viewBox = `0 0 ${LEFT + 32 * cell + 2} ${height}`;
  const svg = {
    class: "lanes",
    viewBox,
    role: "img",
    "aria-label": "32 lanes, joined to what they touch",
  };
  return element(
    "svg:svg",
    svg,
    text(0, 17, "lane", "label"),
    ...lanes,
    ...numbers(cell, 6 + rowHeight(cell) / 2),
    ...memory,
  );
}

const indexControls = () => [
  slider("stride", "Stride", { min: 0, max: 64, value: 32 }),
  slider("padding", "Padding", { min: 0, max: 8, value: 0 }),
  slider("offset", "Offset", { min: 0, max: 32, value: 0 }),
];

/** The element that each lane wants. @param {Record<string, number>} settings */
const indices = ({ stride, padding, offset }) =>
  range(32).map((lane) => lane * (stride + padding) + offset);
/** @param {Record<string, number>} settings */
const formula = ({ stride, padding, offset }) => `lane * (${stride} + ${padding}) + ${offset}`;

const sectorsFrame = {
  title: "Move the lanes yourself",
  help: "Every sector drawn must move, but only its solid part is wanted. Try a stride of 1, then an offset.",
  controls: [
    ...indexControls(),
    menu(
      "bytes",
      "Element",
      [1, 2, 4, 8, 16].map((size) => [size, count(size, "byte")]),
      4,
    ),
  ],
};

figure("sectors", sectorsFrame, (settings, explain, width) => {
  const cell = cellIn(width);
  const addresses = indices(settings).map((index) => index * settings.bytes);
  const sectors = [...new Set(addresses.map((address) => Math.floor(address / 32)))];
  const wanted = new Set(addresses).size * settings.bytes;
  explain(
    `${count(sectors.length, "sector")}, where the ideal is ${Math.ceil(wanted / 32)}`,
    `data[${formula(settings)}] moves ${32 * sectors.length} bytes to use ${wanted}.`,
  );

  const pitch = Math.min((32 * cell) / sectors.length, 8 * cell);
  const byte = (pitch - cell / 7) / 32;
  /** @param {number} address */
  const xOf = (address) =>
    LEFT + pitch * sectors.indexOf(Math.floor(address / 32)) + byte * (address % 32);
  const apart = Math.ceil((8 * String(sectors.at(-1)).length) / pitch); // Sectors for each label.
  const labelled = sectors.filter(
    (_, i) => i % apart === 0 && i + apart <= Math.max(apart, sectors.length),
  );
  const memory = [
    text(0, MEMORY_TOP + 42, "sector", "label"),
    ...sectors.map((sector) => box(xOf(32 * sector), MEMORY_TOP, 32 * byte, 26, "wasted")),
    ...labelled.map((sector) => text(xOf(32 * sector + 16), MEMORY_TOP + 42, sector)),
    ...addresses.map((address) => box(xOf(address), MEMORY_TOP, byte * settings.bytes, 26, "used")),
  ];
  return warpAbove(
    addresses.map((a) => xOf(a) + (byte * settings.bytes) / 2),
    memory,
    cell,
    MEMORY_TOP + 48,
  );
});

const banksFrame = {
  title: "Pad the tile yourself",
  help: "Each bar under a bank is a different word that it must serve. Try a padding of 1, then 2.",
  controls: indexControls(),
};

figure("banks", banksFrame, (settings, explain, width) => {
  const cell = cellIn(width);
  const words = indices(settings);
  const queues = range(32).map((bank) => new Set(words.filter((word) => word % 32 === bank)).size);
  const wavefronts = Math.max(...queues);
  explain(
    `${count(wavefronts, "wavefront")}, where the ideal is 1`,
    `The floats at tile[${formula(settings)}] are in ${count(queues.filter(Boolean).length, "bank")}.`,
  );

  const bar = Math.min(12, 96 / wavefronts);
  const memory = queues.flatMap((queue, bank) => {
    const x = LEFT + cell * bank;
    return [
      box(x, MEMORY_TOP, cell, rowHeight(cell), ["idle", "", "wasted"][Math.min(queue, 2)]),
      ...range(queue).map((turn) =>
        box(x + cell / 7, MEMORY_TOP + 26 + bar * turn, (5 * cell) / 7, bar - 1, "used"),
      ),
    ];
  });
  memory.push(
    ...numbers(cell, MEMORY_TOP + 26 - rowHeight(cell) / 2),
    text(0, MEMORY_TOP + 15, "bank", "label"),
    text(0, MEMORY_TOP + 36, "words", "label"),
  );
  const ends = words.map((word) => LEFT + cell * ((word % 32) + 0.5));
  return warpAbove(ends, memory, cell, MEMORY_TOP + 30 + bar * wavefronts);
});

// Chapters 14 and 16: the rounds of additions that make up a reduction or a scan.
import { axis, choosable, count, element, figure, grid, menu, range } from "./widgets.js";

/** @typedef {Map<number, number>} Round For each thread that adds, the one whose sum it adds. */

const INPUT = [..."3141592653589793"].map(Number);
const HELP =
  "Tap or point at a sum, or tab to them and use the arrow keys, to see which inputs it holds.";

/** @param {number} n @returns {number[]} 1, 2, 4 and so on, below n. */
function strides(n) {
  return range(Math.log2(n)).map((power) => 2 ** power);
}

/**
 * @param {number} n
 * @param {number} distance From a thread to its partner.
 * @param {(thread: number) => boolean} adds
 * @returns {Round}
 */
function round(n, distance, adds) {
  return new Map(range(n).flatMap((t) => (adds(t) ? [[t, t + distance]] : [])));
}

/** @param {number[]} values */
function menuOf(values) {
  return values.map((value) => /** @type {[number, string]} */ ([value, String(value)]));
}

/**
 * A row of sums for the input, and one after each round.
 * @param {number} n
 * @param {Round[]} rounds
 * @param {{warp: number, first: number, summary: string}} view `first` is the last row's chosen sum.
 * @param {(...lines: string[]) => void} explain
 */
function drawRounds(n, rounds, { warp, first, summary }, explain) {
  const terms = [range(n).map((t) => [t])]; // The inputs that each sum holds.
  rounds.forEach((partners, r) =>
    terms.push(terms[r].map((own, t) => [...own, ...(terms[r][partners.get(t) ?? -1] ?? [])])),
  );
  const sums = terms.map((row) => row.map((held) => held.reduce((sum, i) => sum + INPUT[i], 0)));
  const cells = sums.flatMap((row, r) =>
    row.map((sum, t) => {
      const style = r === 0 ? "" : rounds[r - 1].has(t) ? "t0" : "idle";
      return element(
        "div",
        { class: t > 0 && t % warp === 0 ? `${style} block-left` : style },
        sum,
      );
    }),
  );
  const table = grid(n + 1, [
    ...["thread", ...range(n)].map(axis),
    ...sums.flatMap((_, r) => [axis(r ? `round ${r}` : "input"), ...cells.slice(r * n, r * n + n)]),
  ]);

  choosable(table, cells, { columns: n, first: rounds.length * n + first, label: "Sums" }, (i) => {
    const [r, t] = [Math.floor(i / n), i % n];
    const held = [...terms[r][t]].sort((a, b) => a - b);
    cells.forEach((cell, j) => cell.classList.toggle("related", r > 0 && held.includes(j)));
    const partner = rounds[r - 1]?.get(t);
    const action =
      partner === undefined
        ? `is ${r ? "idle" : "given its input"}`
        : `adds thread ${partner}'s sum: ${sums[r - 1][t]} + ${sums[r - 1][partner]} = ${sums[r][t]}`;
    explain(
      summary,
      `${r ? `In round ${r}` : "At the start"}, thread ${t} ${action}.`,
      `It holds input${held.length > 1 ? "s" : ""} ${held.join(", ")}.`,
    );
  });
  return table;
}

/** @param {Round[]} rounds */
function workAndDepth(rounds) {
  const additions = rounds.reduce((total, partners) => total + partners.size, 0);
  return `${count(additions, "addition")} in ${count(rounds.length, "round")}`;
}

const treeControls = [
  menu(
    "sequential",
    "Addressing",
    [
      [0, "Interleaved"],
      [1, "Sequential"],
    ],
    0,
  ),
  menu("n", "Threads", menuOf([4, 8, 16]), 16),
  menu("warp", "Warp size (really 32)", menuOf([2, 4, 8]), 4),
];
figure(
  "reduction",
  { title: "Which warps does a tree keep busy?", help: HELP, controls: treeControls },
  ({ sequential, n, warp }, explain) => {
    const rounds = sequential
      ? strides(n)
          .reverse()
          .map((stride) => round(n, stride, (t) => t < stride))
      : strides(n).map((stride) => round(n, stride, (t) => t % (2 * stride) === 0));
    const busy = rounds.map(
      (each) => new Set([...each.keys()].map((t) => Math.floor(t / warp))).size,
    );
    const total = busy.reduce((a, b) => a + b);
    const summary = `${workAndDepth(rounds)}, by ${busy.join(" + ")} = ${total} warps`;
    return drawRounds(n, rounds, { warp, first: 0, summary }, explain);
  },
);

/** @type {[string, (n: number) => Round[]][]} */
const SCANS = [
  ["One after another", (n) => range(n - 1).map((r) => round(n, -1, (t) => t === r + 1))],
  ["Kogge-Stone", (n) => strides(n).map((stride) => round(n, -stride, (t) => t >= stride))],
  [
    "Brent-Kung",
    (n) => [
      ...strides(n).map((stride) => round(n, -stride, (t) => (t + 1) % (2 * stride) === 0)),
      ...strides(n / 2)
        .reverse()
        .map((stride) => round(n, -stride, (t) => t > stride && (t + 1) % (2 * stride) === stride)),
    ],
  ],
];
const scanControls = [
  menu(
    "method",
    "Method",
    SCANS.map(([name], i) => [i, name]),
    1,
  ),
  menu("n", "Threads", menuOf([4, 8, 16]), 16),
];
figure(
  "scan",
  { title: "Three scans trade work for depth", help: HELP, controls: scanControls },
  ({ method, n }, explain) => {
    const rounds = SCANS[method][1](n);
    return drawRounds(n, rounds, { warp: n, first: n - 2, summary: workAndDepth(rounds) }, explain);
  },
);

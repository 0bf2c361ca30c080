// Chapter 07: how many blocks an SM holds. The arithmetic is that chapter's blocks_per_sm().
import { count, element, figure, menu, range, slider } from "../../../docs/site/scripts/widgets.js";

const SMS = [
  {
    name: "H200",
    warps: 64,
    blocks: 32,
    registers: 65536,
    shared: 233472,
    unit: 128,
    overhead: 1024,
  },
  {
    name: "GTX 560 Ti",
    warps: 48,
    blocks: 8,
    registers: 0, // Left out, because this card shares them out by an older rule.
    shared: 49152,
    unit: 128,
    overhead: 0,
  },
];

const gpuMenu = menu(
  "gpu",
  "GPU",
  SMS.map((sm, i) => [i, sm.name]),
  0,
);
const registerSlider = slider("registers", "Registers per thread", { min: 8, max: 255, value: 32 });
const frame = {
  title: "Fill an SM yourself",
  help: "Each cell has room for one warp, and shows the number of the block that holds it.",
  controls: [
    gpuMenu,
    slider("threads", "Threads per block", { min: 16, max: 1024, step: 16, value: 256 }),
    registerSlider,
    slider("sharedKb", "Shared KB per block", { min: 0, max: 48, value: 0 }),
  ],
};

figure("occupancy", frame, ({ gpu, threads, registers, sharedKb }, explain) => {
  const sm = SMS[gpu];
  registerSlider.style.display = sm.registers ? "" : "none";
  const warps = Math.ceil(threads / 32);
  // On today's cards, a warp takes registers 256 at a time, all from one quarter of the SM.
  const warpRegisters = Math.ceil((32 * registers) / 256) * 256;
  const sharedUnits = Math.ceil((1024 * sharedKb + sm.overhead) / sm.unit);
  const room = Object.entries({
    "warp slots": Math.floor(sm.warps / warps),
    "block slots": sm.blocks,
    ...(sm.registers && {
      registers: Math.floor((Math.floor(sm.registers / 4 / warpRegisters) * 4) / warps),
    }),
    "shared memory": Math.floor(sm.shared / sm.unit / sharedUnits),
  });
  const blocks = Math.min(...room.map(([, most]) => most));
  const held = blocks * warps;

  explain(
    `${count(blocks, "block")} of ${count(warps, "warp")}: occupancy ${held} / ${sm.warps} = ` +
      `${(held / sm.warps).toFixed(3)}${blocks ? "" : ", so the launch fails"}`,
    ...room.map(([resource, most]) => {
      const fit = most === Infinity ? "not used" : `room for ${count(most, "block")}`;
      return `${`${resource}:`.padEnd(15)}${fit}${most === blocks ? "  <- the limit" : ""}`;
    }),
    ...(sm.registers ? [] : ["Registers are left out for this card."]),
  );
  const slots = range(sm.warps).map((slot) => {
    const block = Math.floor(slot / warps);
    return slot < held
      ? element("div", { class: `t${block % 4}` }, block)
      : element("div", { class: "idle" });
  });
  const style = "grid-template-columns: repeat(16, 1fr)";
  const label = `${held} of ${sm.warps} warp slots are in use`;
  return element(
    "div",
    { class: "cells slots", style, role: "img", "aria-label": label },
    ...slots,
  );
});

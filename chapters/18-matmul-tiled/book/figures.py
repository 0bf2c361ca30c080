"""Draws this chapter's figures."""

from collections.abc import Iterator
from math import log2
from pathlib import Path

from course.book.plots import new_plot, rule_across, rule_down
from course.book.programs import Programs
from course.book.records import load
from course.book.svg import Figure

# Each product's chapter, variant and label, and the side of its tile.
PRODUCTS = (
    ("18-matmul-tiled", "naive, along a row", "naive product", 1),
    ("18-matmul-tiled", "tiles of 8", "tiles of 8", 8),
    ("18-matmul-tiled", "tiles of 16", "of 16", 16),
    ("18-matmul-tiled", "tiles of 32", "of 32", 32),
    ("19-matmul-registers", "double buffered", "chapter 19: tiles of 128", 128),
)


def tiles(programs: Programs) -> Figure:
    side, tile, block, cell = 12, 4, 4, 17  # The middle one of 3 x 3 blocks.
    trace = programs.trace(
        "18-matmul-tiled/matmul_shared.cuh",
        f"matmul_shared<{tile}>(in, in2, out, {side}, {side}, {side}, nullptr);",
    )
    loads, stores = (
        [r for r in trace if (r.block, r.kind) == (block, kind)]
        for kind in ("global load", "global store")
    )
    figure = Figure("What one block of 4 x 4 threads loads, in three steps", 346)
    panels = (("A", 20, loads[0::2]), ("B", 278, loads[1::2]), ("C", 536, stores))
    marked = {
        "A": (0, 5, side, 1, "frame thick"),
        "B": (6, 0, 1, side, "frame thick"),
        "C": (6, 5, 1, 1, "solid"),
    }
    for name, left, requests in panels:
        steps = {
            offset // 4: step for step, r in enumerate(requests) for offset in r.lanes.values()
        }
        figure.panel()
        figure.text(left + cell * side / 2, 58, name, "bold")
        for i in range(side * side):
            style = "idle" if i not in steps else "t3" if name == "C" else f"t{steps[i]}"
            label = steps[i] + 1 if i in steps and name != "C" else ""
            figure.box(
                left + cell * (i % side), 72 + cell * (i // side), cell, cell, style, label, size=10
            )
        x, y, width, height, style = marked[name]
        figure.box(left + cell * x, 72 + cell * y, cell * width, cell * height, style)
        figure.text(left - 27, 174, {"A": "", "B": "x", "C": "="}[name], size=20)
    figure.panel()
    loaded = sum(len(request.lanes) for request in loads)
    figure.note(
        20, 300, "One thread's output needs the framed row of A and the framed column of B."
    )
    needed = tile * tile * 2 * side
    figure.note(
        20, 322, f"The block loads {loaded} elements, and uses them {needed} times.", "bold"
    )
    return figure


def _products(data: Path) -> Iterator[tuple[str, float, float]]:
    """The label, intensity and TFLOP/s of each that has been measured."""
    for chapter, variant, label, side in PRODUCTS:
        if (data / f"{chapter}.csv").is_file():
            record = next(r for r in load(chapter, "product", data) if r["variant"] == variant)
            yield label, side / 4, float(record["TFLOP/s"])


def roofline(data: Path) -> Figure:
    *earlier, arithmetic, copy = load("18-matmul-tiled", "roofline", data)
    bandwidth, peak = float(copy["GB/s"]) / 1000, float(arithmetic["TFLOP/s"])
    figure = new_plot("The roofline", 440, "Both axes are logarithmic", [copy])

    def place(intensity: float, teraflops: float) -> tuple[float, float]:
        top = 2 ** (int(log2(peak)) + 1.5)
        return 80 + 59 * (log2(intensity) + 4), 84 + 29 * log2(top / teraflops)

    for power in range(-4, 8, 2):
        x = place(2**power, 1)[0]
        rule_down(figure, x, 76, 384, f"1/{2**-power}" if power < 0 else 2**power)
    for power in range(int(log2(peak)) - 7, int(log2(peak)) + 2, 2):
        rule_across(figure, place(1, 2**power)[1], 80, 730, f"{2**power:g}")
    figure.note(20, 74, "TFLOP/s", "faint")
    figure.text(405, 420, "FLOPs for each byte that the threads load or store", "faint")
    ridge = place(peak / bandwidth, peak)
    figure.line([place(1 / 16, bandwidth / 16), ridge, place(128, peak)], "orange thick")
    figure.text(726, ridge[1] - 14, f"arithmetic: {peak:.0f} TFLOP/s", "orange", anchor="end")
    x, y = place(0.5, 0.5 * bandwidth)
    figure.note(x + 14, y + 10, f"memory: {bandwidth:.1f} TB/s", "orange")

    kernels = [(r["variant"], float(r["FLOP/byte"]), float(r["TFLOP/s"])) for r in earlier]
    for label, intensity, teraflops in (*kernels, *_products(data)):
        x, y = place(intensity, teraflops)
        figure.box(x - 3.5, y - 3.5, 7, 7, "solid")
        if teraflops > 2 * intensity * bandwidth:  # A cache has lifted it above the roof.
            figure.text(x, y - 14, label)
        elif label == "convolution":  # The others' side would put it across the roof.
            figure.text(x - 12, y - 4, label, anchor="end")
        else:
            figure.note(x + 4, y + 15, label)
    return figure


DIAGRAMS = {"tiles.svg": tiles}
PLOTS = {"roofline.svg": roofline}
INTERACTIVE_BELOW = {"roofline.svg": "roofline"}

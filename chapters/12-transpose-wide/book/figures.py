"""Draws this chapter's figures."""

from collections import Counter
from pathlib import Path

from course.book.diagrams import first_request
from course.book.plots import bar_chart
from course.book.programs import Programs
from course.book.records import Record, describe_size, load
from course.book.svg import Figure


def square(_: Programs) -> Figure:
    figure = Figure("One thread loads four rows of a square, and stores its four columns", 290)
    width, height, top = 56, 38, 92
    panels = ((110, "Four vectorized loads", False), (490, "Four vectorized stores", True))
    for left, caption, transposed in panels:
        figure.panel()
        figure.note(left, 70, caption, "bold")
        for y in range(4):
            row_top = top + (height + 8) * y
            for x in range(4):
                vector, part = (x, y) if transposed else (y, x)
                label = f"{'abcd'[vector]}.{'xyzw'[part]}"
                figure.box(left + width * x, row_top, width, height, f"t{vector}", label)
            figure.box(left, row_top, 4 * width, height, "frame thick")
            if not transposed:
                figure.note(24, row_top + height / 2, f"float4 {'abcd'[y]}", "code")
    with figure.only("wide"):
        figure.arrow((352, 180), (472, 180), "thick")
        figure.text(412, 162, "in registers")
    return figure


def swizzle(programs: Programs) -> Figure:
    figure = Figure("Where lanes 0 to 7 store their 16-byte vectors", 300)
    for left, swizzled, index in ((40, "false", "y"), (400, "true", "y ^ x")):
        trace = programs.trace(
            "12-transpose-wide/transpose_wide.cuh",
            f"transpose_wide<float, {swizzled}>(in, out, 64, 64, nullptr);",
        )
        store = first_request(trace, "shared store")
        figure.panel()
        figure.note(left, 62, f"tile[...][{index}]: {store.cost} wavefronts for the warp", "bold")
        heights: Counter[int] = Counter()
        for lane in range(8):
            group = store.lanes[lane] // 16 % 8
            heights[group] += 1
            figure.box(left + 40 * group, 246 - 20 * heights[group], 40, 20, "t1", lane)
        for group in range(8):
            figure.box(
                left + 40 * group, 250, 40, 20, "idle", f"{4 * group}-{4 * group + 3}", size=11
            )
        figure.text(left + 160, 284, "banks", "faint")
    return figure


def ladder(data: Path) -> Figure:
    def rungs(chapter: str, suffix: str, *variants: str) -> list[Record]:
        table = {record["variant"]: record for record in load(chapter, "transpose", data)}
        return [{**table[name], "variant": name + suffix} for name in variants]

    last = "12-transpose-wide"
    peers = [r for r in load(last, "transpose", data) if r["variant"] in ("copy", r["peer"])]
    records = [
        *rungs("09-transpose-naive", " (09)", "naive, reads rows", "naive, writes rows"),
        *rungs("10-transpose-shared", " (10)", "unpadded tile", "padded tile"),
        *rungs(last, " (12)", "64 x 64 tile", "down the columns", "16-byte, swizzled"),
        *peers,
    ]
    return bar_chart(f"Transposing {describe_size(records[0])}, step by step", records)


DIAGRAMS = {"square.svg": square, "swizzle.svg": swizzle}
PLOTS = {"ladder.svg": ladder}

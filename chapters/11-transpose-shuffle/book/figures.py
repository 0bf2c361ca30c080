"""Draws this chapter's figures."""

import math
from pathlib import Path

from course.book.diagrams import first_request
from course.book.plots import LINE_STYLES, new_plot, rule_across
from course.book.programs import Programs
from course.book.records import load
from course.book.svg import Figure


def lane_map(programs: Programs) -> Figure:
    trace = programs.trace(
        "11-transpose-shuffle/transpose_shuffle.cuh",
        "transpose_shuffle<float, 4, 8>(in, out, 4, 8, nullptr);",
    )
    sources = first_request(trace, "warp shuffle").lanes
    example = 6
    figure = Figure("One shuffle transposes a tile of 4 x 8 into one of 8 x 4", 440)
    cell, top = 40, 92
    figure.panel()
    figure.note(40, 70, "Before: lane s holds input element s", "bold")
    for lane in range(32):
        x, y = 40 + cell * (lane % 8), top + cell * (lane // 8)
        figure.box(x, y, cell, cell, f"t{lane // 8}", lane, size=15)
    framed = sources[example]
    figure.box(40 + cell * (framed % 8), top + cell * (framed // 8), cell, cell, "frame thick")
    figure.panel()
    figure.note(480, 70, "After: lane d has read from lane s", "bold")
    for lane, source in sources.items():
        x, y = 480 + 52 * (lane % 4), top + cell * (lane // 4)
        figure.box(x, y, 52, cell, f"t{source // 8}")
        figure.text(x + 4, y + 9, f"d={lane}", "faint", size=10, anchor="start")
        figure.text(x + 30, y + 26, source, size=15)
    figure.box(480 + 52 * (example % 4), top + cell * (example // 4), 52, cell, "frame thick")
    figure.panel()
    figure.note(40, 300, f"Lane d = {example} writes output row 1, column 2.")
    figure.note(40, 322, "That is input row 2, column 1:")
    figure.note(40, 352, f"s = d % 4 * 8 + d / 4 = 2 * 8 + 1 = {framed}", "code")
    return figure


def crossover(data: Path) -> Figure:
    records = load("11-transpose-shuffle", "crossover", data)
    sides = list(dict.fromkeys(record["rows"] for record in records))
    variants = ("shuffle 4 x 8", "padded tile", "tile per warp")
    times = {
        name: [float(record["microseconds"]) for record in records if record["variant"] == name]
        for name in variants
    }
    top = math.ceil(max(max(series) for series in times.values()))
    title = "Small matrices: time per launch, so lower is better"
    figure = new_plot(title, 390, "Square matrices of floats", records)
    left, floor, step, scale = 80, 330, 520 / (len(sides) - 1), 250 / top
    for time in range(0, top + 1, math.ceil(top / 8)):
        rule_across(figure, floor - scale * time, left, left + 520, f"{time} µs")
    for i, side in enumerate(sides):
        figure.text(left + step * i, floor + 16, side)
    figure.text(left + 260, floor + 40, "rows and columns", "faint")
    styles, label_y = dict(zip(variants, LINE_STYLES, strict=True)), 0.0
    for name in sorted(variants, key=lambda name: -times[name][-1]):
        points = [(left + step * i, floor - scale * time) for i, time in enumerate(times[name])]
        figure.line(points, styles[name])
        label_y = max(points[-1][1], label_y + 16)  # Two lines may end together.
        figure.note(points[-1][0] + 10, label_y, name, "bold")
    return figure


DIAGRAMS = {"lane-map.svg": lane_map}
PLOTS = {"crossover.svg": crossover}
INTERACTIVE_INSTEAD = {"lane-map.svg": "shuffle"}

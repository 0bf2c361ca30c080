"""Draws this chapter's figures."""

import math
from pathlib import Path

from course.book.plots import (
    OF_COPY,
    PERCENTS,
    grouped_bar_chart,
    new_plot,
    percent_of_copy,
    rule_across,
)
from course.book.programs import Programs
from course.book.records import Record, load
from course.book.svg import Figure

_CHAPTER = "13-transpose-any-shape"
OURS = "steps::transpose"
PEERS = ("cuBLAS geam", "cuBLASLt", "PyTorch", "torch.compile", "JAX")


def shifted_segments(programs: Programs) -> Figure:
    """Where two tiles meet in the output, before and after the segments are shifted."""
    rows, cols, shown_rows, first, last = 131, 8, 4, 52, 76
    figure = Figure(f"Where two blocks meet in the output, whose rows are {rows} floats long", 470)
    cell, left = 27, 86
    panels = (
        (92, "large_tile", "Large tile: the boundary is straight, so two blocks share a sector"),
        (290, "ragged", "Ragged: each row's boundary is shifted back to the start of a sector"),
    )
    for top, kernel, caption in panels:
        trace = programs.trace(
            f"{_CHAPTER}/transpose_ragged.cuh",
            f"transpose_{kernel}(in, out, {rows}, {cols}, nullptr);",
        )
        stores = [request for request in trace if request.kind == "global store"]
        writer = {offset // 4: store.block for store in stores for offset in store.lanes.values()}
        figure.note(20, top - 30, caption, "bold")
        for col in range(first, last, 4):
            figure.text(left + cell * (col - first + 0.5), top - 10, col, "faint", size=11)
        for row in range(shown_rows):
            y = top + (cell + 6) * row
            figure.note(20, y + cell / 2, f"row {row}", "faint")
            for col in range(first, last):
                block = writer[row * rows + col]
                figure.box(left + cell * (col - first), y, cell, cell, f"t{block}", "AB"[block])
            for col in range(first, last - 7):
                start = row * rows + col
                if start % 8 == 0:
                    shared = writer[start] != writer[start + 7]
                    style = "frame thick orange dashed" if shared else "frame thick"
                    figure.box(left + cell * (col - first), y, 8 * cell, cell, style)
    figure.panel()
    figure.box(86, 438, 50, 16, "frame thick")
    figure.note(144, 446, "a sector that one block writes whole")
    figure.panel()
    figure.box(400, 438, 50, 16, "frame thick orange dashed")
    figure.note(458, 446, "a sector that blocks A and B each write part of")
    return figure


def strips(_: Programs) -> Figure:
    figure = Figure(
        "A tile of whole rows is contiguous in the input, and 3 segments of the output", 270
    )
    cell, height, names = 26, 6, "xyz"
    figure.note(20, 62, "in: many rows of x, y, z", "bold")
    figure.note(20, 150, "out: 3 long rows", "bold")
    for i in range(3 * height + 3):
        row, col = divmod(i, 3)
        style = f"t{col}" if row < height else "idle"
        figure.box(28 + cell * i, 78, cell, cell, style, f"{names[col]}{row}", size=12)
        if row < height:
            label = f"{names[col]}{row}"
            figure.box(220 + cell * row, 162 + 32 * col, cell, cell, style, label, size=12)
    for col in range(3):
        figure.box(220 + cell * height, 162 + 32 * col, 300, cell, "idle", "other blocks' segments")
    figure.box(28, 78, 3 * height * cell, cell, "frame thick")
    figure.arrow((324, 110), (324, 154), "thick")
    figure.note(338, 132, "through shared memory, read with a stride of 3")
    return figure


def against_peers(data: Path) -> Figure:
    def case(record: Record) -> str:
        return f"{record['rows']} x {record['cols']}, {record['element bytes']} B"

    records = load("13-transpose-any-shape", "large", data)
    ours = [record for record in records if record["variant"] == OURS]
    peers = [row | {"peer": row["variant"]} for row in records if row["variant"] in PEERS]
    title = f"{OURS}, and the fastest library on each matrix"
    fastest = {case(peer): [peer] for peer in sorted(peers, key=percent_of_copy)}
    return grouped_bar_chart(title, {case(r): [r, *fastest.get(case(r), [])] for r in ours})


def survey(data: Path) -> Figure:
    records = load("13-survey", "survey", data)
    count = sum(record["variant"] == OURS for record in records)
    figure = new_plot(f"{count} random matrices", 420, OF_COPY, records)
    left, floor, per_decade, scale = 60, 360, 160, 2.6
    for percent in PERCENTS:
        rule_across(figure, floor - scale * percent, left, 740, percent)
    for decade in range(5):
        figure.text(left + per_decade * decade, floor + 16, 10**decade)
    figure.text(400, floor + 40, "the matrix's shorter side", "faint")

    def mark(x: float, y: float, series: int) -> None:
        if series == 2:
            figure.line(
                [(x - 3, y - 3), (x + 3, y + 3), (x, y), (x + 3, y - 3), (x - 3, y + 3)], "orange"
            )
        else:
            figure.box(x - 2.5, y - 2.5, 5, 5, ("solid", "frame")[series])

    for record in records:
        if record["variant"] in (OURS, record["peer"]):
            side = min(int(record["rows"]), int(record["cols"]))
            series = 2 if record["variant"] != OURS else int(int(record["element bytes"]) < 4)
            mark(
                left + per_decade * math.log10(side),
                floor - scale * percent_of_copy(record),
                series,
            )
    names = ("ours, 4 and 8 bytes", "ours, 1 and 2 bytes", "the faster cuBLAS function")
    for series, name in enumerate(names):
        figure.panel()
        mark(64 + 190 * series, 76, series)
        figure.note(76 + 190 * series, 76, name)
    return figure


DIAGRAMS = {"shifted-segments.svg": shifted_segments, "strips.svg": strips}
PLOTS = {"against-peers.svg": against_peers, "survey.svg": survey}

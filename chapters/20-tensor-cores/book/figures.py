"""Draws this chapter's figures."""

from course.book.programs import Programs
from course.book.svg import Figure


def fragment(programs: Programs) -> Figure:
    side, cell, left, top = 16, 24, 20, 50
    launch = f"matmul_wmma(nullptr, nullptr, out, {side}, {side}, 0, nullptr);"
    trace = programs.trace("20-tensor-cores/matmul_wmma.cuh", launch)
    starts = {offset // 4: lane for request in trace for lane, offset in request.lanes.items()}
    figure = Figure("Which lane holds each element of a fragment of sums", 454)
    figure.panel(keeps_shape=True)
    lanes = [starts[max(start for start in starts if start <= i)] for i in range(side * side)]
    for i, lane in enumerate(lanes):
        style = {0: "t0", 13: "t1"}.get(lane, "plain")
        figure.box(left + cell * (i % side), top + cell * (i // side), cell, cell, style, lane, 11)
    for i, (style, lane) in enumerate((("t0", 0), ("t1", 13))):
        figure.panel()
        figure.box(440, top + 34 * i, cell, cell, style, lane, 11)
        figure.note(
            474, top + 34 * i + 12, f"Lane {lane} holds these {lanes.count(lane)} elements."
        )
    figure.panel()
    figure.note(440, 150, "This is an H200's layout, which the", "faint")
    figure.note(440, 170, "simulator copies.", "faint")
    return figure


DIAGRAMS = {"fragment.svg": fragment}

"""Draws this chapter's figures."""

from course.book.diagrams import first_request
from course.book.programs import Programs
from course.book.svg import Figure


def sectors(programs: Programs) -> Figure:
    side = 32
    trace = programs.trace(
        "09-transpose-naive/transpose_naive.cuh",
        f"transpose_read_rows(in, out, {side}, {side}, nullptr);",
    )
    figure = Figure(f"One warp of the naive transpose, on a {side} x {side} matrix of floats", 450)
    cell, top = 10, 84
    for left, name, kind in ((40, "reads in", "global load"), (400, "writes out", "global store")):
        request = first_request(trace, kind)
        figure.panel()
        figure.note(left, 64, f"It {name}: {request.cost} sectors for 128 bytes", "bold")
        touched = {offset // 32 for offset in request.lanes.values()}
        for sector in range(side * side // 8):
            x, y = left + sector % 4 * 8 * cell, top + sector // 4 * cell
            figure.box(x, y, 8 * cell, cell, "t1" if sector in touched else "idle")
        for offset in request.lanes.values():
            row, col = divmod(offset // 4, side)
            figure.box(left + col * cell + 2.5, top + row * cell + 2.5, 5, 5, "solid")
    figure.panel()
    figure.box(40, 423, 5, 5, "solid")
    figure.note(52, 426, "a float that one lane wants")
    figure.panel()
    figure.box(240, 421, 80, 10, "t1")
    figure.note(328, 426, "a sector that must move")
    figure.panel()
    figure.box(500, 421, 80, 10, "idle")
    figure.note(588, 426, "a sector left alone")
    return figure


DIAGRAMS = {"sectors.svg": sectors}
INTERACTIVE_BELOW = {"sectors.svg": "sectors"}

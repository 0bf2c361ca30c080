"""Draws this chapter's figures."""

import re

from course.book.programs import Programs
from course.book.svg import Figure


def index_table(programs: Programs) -> Figure:
    output = programs.output(["02"])
    offsets = [line.split() for line in re.findall(r"^(?: +\d+){20}$", output, re.MULTILINE)]
    figure = Figure("120 threads in 4 x 3 blocks of 5 x 2, each showing its offset", 350)
    left, top, cell = 100, 92, 32

    def label_rows(edge: float) -> None:
        for y in range(6):
            figure.text(edge - 12, top + cell * (y + 0.5), y, "faint", size=11)
        for block_y in range(3):
            figure.text(edge - 56, top + cell * (2 * block_y + 1) - 8, "blockIdx.y", size=12)
            figure.text(edge - 56, top + cell * (2 * block_y + 1) + 8, f"= {block_y}", size=12)

    label_rows(left)
    for block_x in range(4):
        edge = left + 5 * cell * block_x
        if block_x == 2:  # A phone shows the right half below the left.
            figure.panel()
            with figure.only("narrow"):
                label_rows(edge)
        figure.text(edge + 2.5 * cell, top - 32, f"blockIdx.x = {block_x}", size=12)
        for x in range(5 * block_x, 5 * block_x + 5):
            figure.text(left + cell * (x + 0.5), top - 11, x, "faint", size=11)
            for y, row in enumerate(offsets):
                style = (
                    "t1" if (x, y) == (13, 3) else "t0" if (block_x, y // 2) == (2, 1) else "plain"
                )
                figure.box(left + cell * x, top + cell * y, cell, cell, style, row[x], size=12)
        for block_y in range(3):
            figure.box(edge, top + 2 * cell * block_y, 5 * cell, 2 * cell, "frame thick")
    figure.box(left + 13 * cell, top + 3 * cell, cell, cell, "frame orange thick")
    figure.panel()
    figure.text(
        420,
        308,
        "The framed thread, (3,1) of block (2,1):  x = 2 * 5 + 3 = 13,  y = 1 * 2 + 1 = 3",
        "bold",
    )
    figure.text(420, 328, f"offset = 3 * 20 + 13 = {offsets[3][13]}")
    return figure


DIAGRAMS = {"index-table.svg": index_table}
INTERACTIVE_INSTEAD = {"index-table.svg": "index"}

"""Draws this chapter's figures."""

from course.book.programs import Programs
from course.book.svg import Figure


def hierarchy(_: Programs) -> Figure:
    figure = Figure("A grid is made of blocks, and a block runs as warps of 32 threads", 330)
    figure.note(20, 62, "A grid of 3 x 2 blocks", "bold")
    for y in range(2):
        for x in range(3):
            style = "t2" if (x, y) == (2, 0) else "plain"
            figure.box(20 + 74 * x, 100 + 62 * y, 68, 56, style, f"({x},{y})")
    figure.note(20, 240, "Each block is handed to one SM,", "faint")
    figure.note(20, 258, "in no promised order.", "faint")
    with figure.only("wide"):
        figure.line([(236, 100), (300, 100)], "dashed")
        figure.line([(236, 156), (300, 304)], "dashed")

    figure.panel()
    figure.note(330, 62, "Block (2,0) has 8 x 6 threads, with linear ids", "bold")
    for y in range(6):
        figure.text(316, 117 + 34 * y, f"y={y}", "faint", size=11)
        for x in range(8):
            linear = x + 8 * y
            figure.box(330 + 38 * x, 100 + 34 * y, 38, 34, f"t{linear // 32}", linear)
    for x in range(8):
        figure.text(349 + 38 * x, 88, f"x={x}", "faint", size=11)
    for top, rows, name, lanes in (
        (100, 4, "warp 0", "32 threads"),
        (236, 2, "warp 1", "16 threads"),
    ):
        figure.box(330, top, 304, 34 * rows, "frame thick")
        figure.note(646, top + 17 * rows - 9, name, "bold")
        figure.note(646, top + 17 * rows + 9, lanes)
    return figure


DIAGRAMS = {"hierarchy.svg": hierarchy}

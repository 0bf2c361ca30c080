"""Draws this chapter's figures."""

from course.book.diagrams import before_and_after
from course.book.programs import Programs
from course.book.svg import Figure


def halo(programs: Programs) -> Figure:
    rows, cols, block = 12, 24, 4  # The middle one of 3 x 3 blocks.
    launch = "convolve_tile_kernel<8, 4><<<dim3(3, 3), dim3(8, 4)>>>"
    trace = programs.trace(
        "17-convolution/convolve_tile.cuh", f"{launch}(input_image(in, {rows}, {cols}), out);"
    )
    loaded, stored = (
        {
            offset // 4
            for r in trace
            if (r.block, r.kind) == (block, kind)
            for offset in r.lanes.values()
        }
        for kind in ("global load", "global store")
    )
    figure = Figure("The pixels that one block of 8 x 4 threads loads", 330)
    left, top, cell = 20, 56, 21
    figure.panel(keeps_shape=True)
    for i in range(rows * cols):
        style, mark = ("t0", "") if i in stored else ("t1", "h") if i in loaded else ("idle", "")
        figure.box(
            left + cell * (i % cols), top + cell * (i // cols), cell, cell, style, mark, size=10
        )
    row, col = divmod(min(stored), cols)
    figure.box(left + cell * col, top + cell * row, cell, cell, "solid")
    figure.box(left + cell * (col - 2), top + cell * (row - 2), 5 * cell, 5 * cell, "frame thick")

    key = (
        ("t0", "", f"{len(stored)} pixels of its tile"),
        ("t1", "h", f"{len(loaded - stored)} pixels of its halo"),
        ("solid", "", "One thread's output"),
        ("frame thick", "", "That thread's 25 inputs"),
    )
    for i, (style, mark, text) in enumerate(key):
        figure.panel()
        figure.box(548, top + 34 * i, cell, cell, style, mark, size=10)
        figure.note(580, top + 34 * i + 11, text)
    figure.panel()
    figure.note(548, 230, f"The block loads {len(loaded)} pixels,", "bold")
    figure.note(548, 250, f"and uses them {25 * len(stored)} times.", "bold")
    return figure


def register_tile(_: Programs) -> Figure:
    outputs, cell, top = 14, 34, 84
    figure = Figure("A column of 18 pixels, laid on its side, serves a thread's 14 outputs", 262)
    figure.note(20, top + cell / 2, "column[ ]", "code")
    figure.note(20, 198, "sums[ ]", "code")
    for y in range(outputs + 4):
        uses = sum(0 <= y - dy < outputs for dy in range(5))
        figure.box(116 + cell * y, top, cell, cell, "t0" if 4 <= y < 9 else "plain", y)
        figure.text(116 + cell * (y + 0.5), top - 14, uses, "faint")
    figure.note(20, top - 14, "times used", "faint")
    for y in range(outputs):
        figure.box(116 + cell * (y + 2), 181, cell, cell, "t1" if y == 4 else "plain", y)
    for y in range(4, 9):
        figure.arrow(
            (116 + cell * (y + 0.5), top + cell), (116 + cell * 6.5 + 6 * (y - 6), 179), "blue"
        )
    figure.note(
        116, 240, "Output 4 uses pixels 4 to 8. Output 5 uses four of the same, and pixel 9."
    )
    return figure


def blurred(programs: Programs) -> Figure:
    statement = "blur(image.channels[0], image.rows, image.cols);"
    figure = Figure("A 5 x 5 Gaussian blur", 326)
    list(before_and_after(figure, programs, "17-convolution/blur.cuh", statement))
    return figure


DIAGRAMS = {"halo.svg": halo, "register-tile.svg": register_tile, "blurred.svg": blurred}

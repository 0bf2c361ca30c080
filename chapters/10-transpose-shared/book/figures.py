"""Draws this chapter's figures."""

from course.book.diagrams import first_request
from course.book.programs import Programs
from course.book.svg import Figure


def tile_route(_: Programs) -> Figure:
    figure = Figure("Rows in, rows out: only shared memory is read by column", 262)
    cell, top = 32, 92
    panels = (
        (40, "in (global)", False),
        (316, "tile (shared)", False),
        (592, "out (global)", True),
    )
    for left, name, turned in panels:
        figure.text(left + 2 * cell, 72, name, "bold")
        for y in range(4):
            for x in range(4):
                row, col = (x, y) if turned else (y, x)
                style = "t0" if col == 1 else "plain"
                figure.box(left + cell * x, top + cell * y, cell, cell, style, 4 * row + col)
    figure.box(316 + cell, top, cell, 4 * cell, "frame thick")
    figure.box(592, top + cell, 4 * cell, cell, "frame thick")
    for x, above, below in (
        (242, "read a row,", "store a row"),
        (518, "load a column,", "write a row"),
    ):
        figure.arrow((x - 60, 156), (x + 60, 156), "thick")
        figure.text(x, 138, above)
        figure.text(x, 174, below)
    figure.panel()
    figure.text(380, 240, "__syncthreads() comes between the two steps", "faint")
    return figure


def banks(programs: Programs) -> Figure:
    figure = Figure("Each element shows its bank. A warp reads the framed column.", 400)
    rows, cell, top = (0, 1, 2, 3, 4, None, 31), 34, 112
    for left, padding in ((84, 0), (460, 1)):
        trace = programs.trace(
            "10-transpose-shared/transpose_tile.cuh",
            f"transpose_tile<float, {padding}>(in, out, 32, 32, nullptr);",
        )
        load = first_request(trace, "shared load")
        figure.panel()
        figure.note(left, 66, f"float tile[32][{32 + padding}]", "bold code")
        for x, col in enumerate((0, 1, 2, 3, None, 30, 31, 32)[: 7 + padding]):
            heading = "pad" if col == 32 else "" if col is None else f"[{col}]"
            figure.text(left + cell * (x + 0.5), top - 12, heading, "faint", size=11)
            for y, lane in enumerate(rows):
                if lane is None or col is None:
                    figure.text(left + cell * (x + 0.5), top + cell * (y + 0.4), "...", "faint")
                    continue
                style = "t1" if col == 0 else "idle dashed" if col == 32 else "plain"
                bank = (load.lanes[lane] // 4 + col) % 32
                figure.box(left + cell * x, top + cell * y, cell, cell, style, bank)
        for y, lane in enumerate(rows):
            if lane is not None:
                figure.text(left - 8, top + cell * (y + 0.5), f"lane {lane}", "faint", 12, "end")
        figure.box(left, top, cell, cell * len(rows), "frame thick")
        used = len({offset // 4 % 32 for offset in load.lanes.values()})
        figure.note(left, 374, f"Banks used: {used}.  Wavefronts: {load.cost}.", "bold")
    return figure


DIAGRAMS = {"tile-route.svg": tile_route, "banks.svg": banks}
INTERACTIVE_BELOW = {"banks.svg": "banks"}

"""Draws this chapter's figures."""

from pathlib import Path

from course.book.plots import new_plot, rule_down
from course.book.programs import Programs
from course.book.records import describe_size, load
from course.book.svg import Figure


def outer_product(programs: Programs) -> Figure:
    side, cell, lane = 128, 2.5, 21  # Thread (5, 1).
    launch = f"matmul_square<float>(in, in2, out, {side}, {side}, 0, nullptr);"
    trace = programs.trace("19-matmul-registers/matmul_square.cuh", launch)
    outputs = [
        divmod(r.lanes[lane] // 4, side) for r in trace if (r.warp, r.kind) == (0, "global store")
    ]
    rows, cols = (sorted(set(places)) for places in zip(*outputs, strict=True))
    figure = Figure("One thread's share of a block's 128 x 128 outputs", 446)
    left, top, length = 110, 104, side * cell
    figure.panel(keeps_shape=True)
    figure.box(left, top, length, length, "idle")
    figure.box(left - 30, top, 14, length, "idle")
    figure.box(left, top - 30, length, 14, "idle")
    figure.text(left + length / 2, top - 44, "one row of b_tile")
    figure.text(44, top + length / 2 - 9, "one column", size=12)
    figure.text(44, top + length / 2 + 9, "of a_tile", size=12)
    for row in rows:
        y = top + cell * (row + 0.5)
        figure.line([(left - 16, y), (left + length, y)], "dotted")
        figure.box(left - 30, y - 4, 14, 8, "t1")
    for col in cols:
        x = left + cell * (col + 0.5)
        figure.line([(x, top - 16), (x, top + length)], "dotted")
        figure.box(x - 4, top - 30, 8, 14, "t2")
    for row, col in outputs:
        figure.box(left + cell * (col + 0.5) - 4, top + cell * (row + 0.5) - 4, 8, 8, "solid")
    key = (
        ("t1", f"from_a: rows {rows[0]}, {rows[1]}, ..., {rows[-1]}"),
        ("t2", f"from_b: columns {cols[0]}, {cols[1]}, ..., {cols[-1]}"),
        ("solid", "sums"),
    )
    for i, (style, text) in enumerate(key):
        figure.panel()
        figure.box(470, top + 34 * i, 14, 14, style)
        figure.note(494, top + 34 * i + 7, text)
    figure.panel()
    figure.note(470, 240, f"For each term, it reads {len(rows) + len(cols)} floats", "bold")
    figure.note(470, 260, f"and does {len(outputs)} multiply-adds.", "bold")
    return figure


def register_budget(data: Path) -> Figure:
    records = [r for r in load("19-matmul-registers", "bounds", data) if r["registers"]]
    title = "More blocks on an SM leave each thread fewer registers"
    figure = new_plot(
        title, 130 + 44 * len(records), f"TFLOP/s for {describe_size(records[0])}", records
    )
    left, scale = 330, 380 / max(float(record["TFLOP/s"]) for record in records)
    for x, heading in (
        (50, "blocks"),
        (130, "occupancy"),
        (210, "registers"),
        (282, "local bytes"),
    ):
        with figure.only("wide"):
            figure.text(x, 82, heading, "faint")
    rule_down(figure, left, 92, 100 + 44 * len(records), 0)
    for i, record in enumerate(records):
        y, length = 104 + 44 * i, scale * float(record["TFLOP/s"])
        cells = (
            record["variant"].split()[-1],
            f"{float(record['occupancy']):.1%}",
            record["registers"],
            record["local bytes"],
        )
        with figure.only("wide"):
            for x, text in zip((50, 130, 210, 282), cells, strict=True):
                figure.text(x, y + 14, text)
        with figure.only("narrow"):
            label = "Blocks: {}. Occupancy: {}. Registers: {}. Local bytes: {}.".format(*cells)
            figure.text(left - 10, y + 14, label, size=11, anchor="end")
        figure.box(left, y, length, 28, "t0")
        figure.note(left + length + 6, y + 14, f"{float(record['TFLOP/s']):.1f}", "bold")
    return figure


DIAGRAMS = {"outer-product.svg": outer_product}
PLOTS = {"register-budget.svg": register_budget}

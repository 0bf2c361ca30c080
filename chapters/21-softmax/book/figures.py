"""Draws this chapter's figures."""

from pathlib import Path

from course.book.plots import rule_down
from course.book.programs import Programs
from course.book.records import Record, hardware, load
from course.book.svg import Figure
from course.errors import CourseError

COLS = 32
VARIANTS = (
    ("three kernels", "three_kernels", "in2, nullptr"),
    ("fused", "fused", "nullptr"),
    ("online", "online", "nullptr"),
    ("in registers", "registers", "nullptr"),
)
# For the README: a label, the recording and its table, the course's kernel, and which case it is.
BEST: tuple[tuple[str, str, str, str, Record], ...] = (
    ("Transpose", "12-transpose-wide", "transpose", "16-byte, swizzled", {}),
    ("Sum", "14-reduction", "sum", "shuffles, 16 per thread", {}),
    ("Histogram", "15-histogram", "histogram", "a copy per lane", {"data": "random"}),
    ("Scan", "16-scan", "scan", "one pass", {}),
    ("Product of floats", "19-matmul-registers", "product", "double buffered", {}),
    ("Product of halves", "20-tensor-cores", "product", "asynchronous copies", {}),
    ("Softmax, rows of 4096", "21-softmax", "lengths", "steps::softmax", {"cols": "4096"}),
)
LIBRARIES = ("cuBLAS geam", "cuBLASLt", "cuBLAS", "CUB", "PyTorch", "torch.compile", "JAX")


def trips(programs: Programs) -> Figure:
    figure = Figure("Each time that a variant loads or stores the whole matrix", 262)
    for i, (label, name, rest) in enumerate(VARIANTS):
        launch = f"softmax_{name}(in, out, 1, {COLS}, {rest});"
        trace = programs.trace(f"21-softmax/softmax_{name}.cuh", launch)
        # The row is one request wide. The other requests are for its maximum and its sum.
        kinds = [
            request.kind.removeprefix("global ")
            for request in trace
            if request.kind.startswith("global") and len(set(request.lanes.values())) > 1
        ]
        y = 56 + 50 * i
        figure.text(120, y + 17, label, anchor="end")
        for place, kind in enumerate(kinds):
            figure.box(136 + 104 * place, y, 98, 34, "t0" if kind == "load" else "t1", kind)
        figure.note(140 + 104 * len(kinds), y + 17, f"{len(kinds)} trips", "bold")
    return figure


def whole_course(data: Path) -> Figure:
    tables = [
        [record for record in load(chapter, table, data) if case.items() <= record.items()]
        for _, chapter, table, _, case in BEST
    ]
    figure = Figure(
        "The course's kernels, as a percent of the fastest library's speed", 110 + 28 * len(BEST)
    )
    figure.note(
        20, 48, "; ".join(sorted({hardware(table) for table in tables if table})) + ".", "faint"
    )
    figure.panel()
    left, scale = 170, 2.6
    for percent in range(0, 201, 50):
        rule_down(figure, left + scale * percent, 66, 74 + 28 * len(BEST), percent)
    for i, ((label, chapter, _, ours, _), table) in enumerate(zip(BEST, tables, strict=True)):
        times = {record["variant"]: float(record["microseconds"]) for record in table}
        libraries = [name for name in LIBRARIES if name in times]
        if not libraries:
            raise CourseError(f"{chapter} was measured without a library")
        library = min(libraries, key=times.__getitem__)
        y, reached = 74 + 28 * i, 100 * times[library] / times[ours]
        figure.text(left - 10, y + 10, label, anchor="end")
        figure.box(left, y, scale * min(reached, 220), 20, "t0")
        figure.note(left + 8, y + 10, f"{reached:.0f}% of {library}", "bold")
    figure.line(
        [(left + scale * 100, 66), (left + scale * 100, 74 + 28 * len(BEST))], "orange dashed"
    )
    return figure


PLOTS = {"whole-course.svg": whole_course}
DIAGRAMS = {"trips.svg": trips}

"""Shows the results of ./course bench as text and as plots."""

from collections.abc import Mapping
from pathlib import Path

from ..book import records
from ..book.figures import plots
from ..book.records import Record
from ..errors import CourseError
from .part import Summary

# A heading has these, or they say nothing of speed.
_NOT_SHOWN = (
    "format",
    "device",
    "cuda",
    "table",
    "rows",
    "cols",
    "element bytes",
    "elements",
    "depth",
    "result",
)


def describe(path: Path, verb: str, summaries: Mapping[str, Summary]) -> str:
    """A file's tables as text, under a heading that says where they come from."""
    if not path.is_file():
        return f"\n{path.stem}: nothing has been recorded"
    rows = [row for row in records.read(path) if row.get("microseconds")]
    if not rows:
        return f"\n{path.stem}: nothing was timed"
    pieces = [f"\n{path.stem}: {verb} on {records.hardware(rows)}"]
    for name in dict.fromkeys(row["table"] for row in rows):  # The frameworks' rows come last.
        table = [row for row in rows if row["table"] == name]
        pieces.append(f"{name}: {summaries.get(name, _usual)(table)}")
    return "\n\n".join(pieces)


def _usual(rows: list[Record]) -> str:
    """A line for each variant if all are of one size, or else a line for each size."""
    sizes = {records.describe_size(row) for row in rows}
    if len(sizes) > 1:
        return by_size(rows, "TFLOP/s" if rows[0].get("TFLOP/s") else "% of copy")
    used = [column for column in rows[0] if any(row[column] for row in rows)]
    columns = [column for column in used if column not in _NOT_SHOWN]
    lines = [columns, *([row[column] for column in columns] for row in rows)]
    return f"{sizes.pop()}\n{aligned(lines)}"


def by_size(rows: list[Record], value: str, last: tuple[str, ...] = ()) -> str:
    """A line for each size, and a column for each variant, ending with `last` and the copy."""
    names = dict.fromkeys(row["variant"] for row in rows)
    variants = [variant for variant in names if variant not in (*last, "copy")]
    variants += [variant for variant in (*last, "copy") if variant in names]
    return f"{value}\n{aligned([['size', *variants], *records.by_size(rows, value, variants)])}"


def aligned(lines: list[list[str]]) -> str:
    """The first column to the left, and the rest to the right."""
    first, *rest = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([line[0].ljust(first), *map(str.rjust, line[1:], rest)]).rstrip()
        for line in lines
    )


def draw_plots(folder: Path, in_lessons: bool) -> list[str]:
    """Draws each plot that `folder` has the results for: beside them, or over the lesson's."""
    drawn = []
    for in_lesson, draw in plots().items():
        try:
            figure = draw(folder)
        except CourseError:  # Its part has not been measured.
            continue
        path = in_lesson if in_lessons else folder / in_lesson.name
        path.write_text(str(figure), encoding="utf-8")
        drawn.append(path.name)
    return drawn

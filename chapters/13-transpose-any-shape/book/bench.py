"""What ./course bench runs of this chapter, and how it shows the results."""

from functools import partial
from pathlib import Path

from course.book import records
from course.book.records import Record
from course.chapters import Chapter
from course.measuring.part import Part
from course.measuring.report import aligned, by_size

OURS = "steps::transpose"
LAST_COLUMNS = (OURS, "cuBLAS geam", "cuBLASLt", "PyTorch", "torch.compile", "JAX")

# transpose.csv's columns, and the harness's names for them.
_SUMMARY = {
    "gpu": "device",
    "bytes": "element bytes",
    "rows": "rows",
    "cols": "cols",
    "variant": "variant",
    "microseconds": "microseconds",
    "percent_of_copy": "% of copy",
}


def parts(chapter: Chapter) -> list[Part]:
    summaries = {
        "small": partial(by_size, value="microseconds", last=LAST_COLUMNS),
        "large": partial(by_size, value="% of copy", last=LAST_COLUMNS),
    }
    return [
        Part(chapter.name, chapter, ("--suite",), "large", summaries, write_summary),
        Part("13-survey", chapter, ("--survey", "300"), summaries={"survey": _slowest}),
    ]


def shape_part(chapter: Chapter, rows: int, cols: int, element_bytes: int) -> Part:
    arguments = f"--rows {rows} --cols {cols} --bytes {element_bytes}".split()
    return Part("one-shape", chapter, tuple(arguments), "transpose")


def write_summary(results: Path) -> None:
    """Writes the large matrices beside `results`, under names that suit other people's tools."""
    large = [row for row in records.read(results) if row["table"] == "large"]
    summary = [{new: row[old] for new, old in _SUMMARY.items()} for row in large]
    records.write(results.with_name("transpose.csv"), summary)


def _slowest(rows: list[Record]) -> str:
    ours = [row for row in rows if row["variant"] == OURS]
    lines = [["element bytes", "matrices", "median", "slowest", "which was"]]
    for size in sorted({row["element bytes"] for row in ours}):
        alike = [row for row in ours if row["element bytes"] == size]
        alike.sort(key=lambda row: float(row["% of copy"]))
        slowest, median = alike[0], alike[len(alike) // 2]
        shape = f"{slowest['rows']} x {slowest['cols']}"
        lines.append([size, str(len(alike)), median["% of copy"], slowest["% of copy"], shape])
    return f"{OURS}, % of copy\n{aligned(lines)}"

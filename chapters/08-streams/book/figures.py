"""Draws this chapter's figures."""

from pathlib import Path

from course.book.plots import new_plot
from course.book.records import describe_size, load
from course.book.svg import Figure


def timeline(data: Path) -> Figure:
    spans = load("08-streams", "timeline", data)
    total = max(float(span["end"]) for span in spans)
    title = "The pipeline's three streams, with each chunk numbered"
    figure = new_plot(title, 270, f"Adding {describe_size(spans[0])}", spans)
    left, scale = 100, 630 / total
    for millisecond in range(int(total / 1000) + 1):
        x = left + scale * 1000 * millisecond
        figure.line([(x, 70), (x, 222)], "rule")
        figure.text(x, 234, millisecond, "faint", size=11)
    figure.text(415, 253, "milliseconds", "faint")
    for row, stage in enumerate(("upload", "add", "download")):
        y = 78 + 50 * row
        figure.note(20, y + 17, stage, "bold")
        for span in (span for span in spans if span["variant"] == stage):
            x, chunk = left + scale * float(span["begin"]), int(span["chunk"])
            width = max(2, scale * (float(span["end"]) - float(span["begin"])))
            figure.box(x, y, width, 34, f"t{chunk % 4}")
            if width > 16:
                figure.text(x + width / 2, y + 17, chunk)
            else:
                figure.note(x + width + 5, y + 17, str(chunk))
    return figure


PLOTS = {"timeline.svg": timeline}

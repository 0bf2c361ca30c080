"""What the chapters' plots of recorded GPU results have in common."""

from .records import Record, hardware
from .svg import Figure, text_width

LINE_STYLES = ("blue thick", "orange thick dashed", "thick dotted")
PERCENTS = range(0, 101, 25)
OF_COPY = "Percent of a copy's speed"


def new_plot(title: str, height: float, subject: str, records: list[Record]) -> Figure:
    """Every plot names the card under its title."""
    figure = Figure(title, height)
    figure.note(20, 48, f"{subject}. {hardware(records)}.", "faint")
    figure.panel()
    return figure


def rule_down(figure: Figure, x: float, top: float, bottom: float, label: object) -> None:
    figure.line([(x, top), (x, bottom)], "rule")
    figure.text(x, bottom + 14, label, "faint", size=11)


def rule_across(figure: Figure, y: float, left: float, right: float, label: object) -> None:
    figure.line([(left, y), (right, y)], "rule")
    figure.text(left - 8, y, label, "faint", size=11, anchor="end")


def percent_of_copy(record: Record) -> float:
    return float(record["% of copy"])


def draw_bar(
    figure: Figure, x: float, y: float, scale: float, height: float, record: Record, name: str = ""
) -> None:
    """Its percent of copy. The copy and the peer have dashed outlines."""
    is_peer = record["variant"] in ("copy", record.get("peer"))
    length, middle = scale * percent_of_copy(record), y + height / 2
    figure.box(x, y, length, height, "t1 dashed" if is_peer else "t0")
    if name:  # It goes in the bar, or else after the bar's number.
        is_inside = text_width(name, 11) + 12 < length
        figure.text(x + (6 if is_inside else length + 44), middle, name, size=11, anchor="start")
    figure.note(x + length + 6, middle, record["% of copy"], "bold")


def bar_chart(title: str, records: list[Record]) -> Figure:
    figure = new_plot(title, 112 + 28 * len(records), OF_COPY, records)
    left, scale = 220, 460 / max(100, *map(percent_of_copy, records))
    for percent in PERCENTS:
        rule_down(figure, left + scale * percent, 68, 76 + 28 * len(records), percent)
    for i, record in enumerate(records):
        y = 76 + 28 * i
        figure.text(left - 10, y + 10, record["variant"], anchor="end")
        draw_bar(figure, left, y, scale, 20, record)
    return figure


def grouped_bar_chart(title: str, groups: dict[str, list[Record]]) -> Figure:
    """A bar for each record of each label. Two columns keep it short enough for a slide."""
    pitch, rows = 16 * max(map(len, groups.values())) + 8, (len(groups) + 1) // 2
    records = [record for group in groups.values() for record in group]
    figure = new_plot(title, 104 + pitch * rows, OF_COPY, records)
    scale = 190 / max(100, *map(percent_of_copy, records))
    for left, labels in ((146, [*groups][:rows]), (520, [*groups][rows:])):
        figure.panel()
        for percent in PERCENTS if labels else ():
            rule_down(figure, left + scale * percent, 66, 72 + pitch * len(labels), percent)
        for i, label in enumerate(labels):
            y = 72 + pitch * i
            figure.text(left - 6, y + 8 * len(groups[label]), label, anchor="end")
            for j, record in enumerate(groups[label]):
                draw_bar(figure, left, y + 16 * j, scale, 16, record, record["variant"])
    return figure

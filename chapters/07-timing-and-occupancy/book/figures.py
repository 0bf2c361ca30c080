"""Draws this chapter's figures."""

from pathlib import Path

from course.book.diagrams import name_host_and_gpu
from course.book.plots import LINE_STYLES, PERCENTS, new_plot, percent_of_copy, rule_across
from course.book.programs import Programs
from course.book.records import describe_size, load
from course.book.svg import Figure


def two_clocks(_: Programs) -> Figure:
    figure = Figure("The host's clock times the queueing, and events time the kernel", 290)
    name_host_and_gpu(figure, 120, 205)
    for x, call in ((70, "record start"), (166, "launch"), (262, "record stop")):
        figure.box(x, 100, 90, 40, "plain", call)
    figure.box(358, 100, 382, 40, "idle", "cudaEventSynchronize(stop) waits...")
    figure.line([(166, 92), (166, 82), (256, 82), (256, 92)], "orange thick")
    figure.text(211, 68, "what the host's clock sees", "orange")

    figure.box(190, 185, 50, 40, "t2", "start")
    figure.box(246, 185, 432, 40, "t0", "the kernel runs")
    figure.box(684, 185, 50, 40, "t2", "stop")
    figure.arrow((115, 140), (188, 183), "dashed")
    figure.arrow((211, 140), (284, 183), "dashed")
    figure.arrow((307, 140), (684, 181), "dashed")
    figure.line([(215, 233), (215, 243), (709, 243), (709, 233)], "blue thick")
    figure.text(462, 259, "what the two events see", "blue")
    return figure


def occupancy_sweep(data: Path) -> Figure:
    tables = [
        load("07-timing-and-occupancy", name, data) for name in ("full coverage", "grid-stride")
    ]
    full, stride = ([record for record in table if record["threads"]] for table in tables)
    title = "Occupancy and speed as the block size changes"
    figure = new_plot(title, 390, f"Adding {describe_size(full[0])}", full)
    left, floor, step, scale = 70, 330, 74, 2.1
    for percent in PERCENTS:
        rule_across(figure, floor - scale * percent, left, 740, f"{percent}%")
    for i, record in enumerate(full):
        height = scale * 100 * float(record["occupancy"])
        figure.box(left + step * i + 15, floor - height, step - 30, height, "t2")
        figure.text(left + step * (i + 0.5), floor + 16, record["threads"])
    figure.text(405, floor + 40, "threads per block", "faint")
    series = ((210, full, LINE_STYLES[0]), (470, stride, LINE_STYLES[1]))
    for _, records, style in series:
        heights = (scale * percent_of_copy(record) for record in records)
        figure.line([(left + step * (i + 0.5), floor - h) for i, h in enumerate(heights)], style)
    figure.panel()
    figure.box(70, 76, 26, 16, "t2")
    figure.note(104, 84, "occupancy")
    for x, records, style in series:
        figure.panel()
        figure.line([(x, 84), (x + 32, 84)], style)
        figure.note(x + 40, 84, f"{records[0]['variant']}, % of copy")
    return figure


DIAGRAMS = {"two-clocks.svg": two_clocks}
PLOTS = {"occupancy-sweep.svg": occupancy_sweep}
INTERACTIVE_BELOW = {"occupancy-sweep.svg": "occupancy"}

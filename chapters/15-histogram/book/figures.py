"""Draws this chapter's figures."""

from collections import Counter
from random import Random

from course.book.diagrams import before_and_after, first_request
from course.book.programs import Programs
from course.book.svg import Figure


def privatization(_: Programs) -> Figure:
    figure = Figure("Each block counts into its own bins, and then merges them", 330)
    blocks, cell = ((2, 2, 0, 2, 3, 2, 2, 0), (1, 2, 2, 2, 2, 0, 2, 2)), 30

    def bins(middle: float, y: float, data: tuple[int, ...], style: str) -> None:
        for value in range(4):
            x = middle + 52 * (value - 2)
            figure.box(x, y, 52, cell, style, data.count(value))
            figure.text(x + 26, y + cell + 10, f"bin {value}", "faint", size=11)

    for y, label in ((82, "input"), (166, "shared memory"), (276, "global memory")):
        figure.note(20, y, label, "faint")
    for number, (middle, data) in enumerate(zip((280, 590), blocks, strict=True)):
        figure.text(middle, 54, f"block {number}", "bold")
        for i, value in enumerate(data):
            figure.box(middle + cell * (i - 4), 68, cell, cell, "plain", value)
        figure.arrow((middle, 102), (middle, 147), "thick")
        figure.note(middle + 10, 124, "an atomic for each byte")
        bins(middle, 151, data, "t0")
        figure.arrow((middle, 202), (395 + 80 * number, 257), "thick")
    figure.text(435, 210, "an atomic for each bin")
    bins(435, 261, blocks[0] + blocks[1], "t1")
    return figure


def lane_copies(programs: Programs) -> Figure:
    figure = Figure("One warp counts 32 random bytes. Each box is a counter that it updates.", 304)
    data = ", ".join(map(str, Random(0).randbytes(512)))
    fill = f"unsigned char bytes[] = {{{data}}}; cudaMemcpy(in, bytes, 512, cudaMemcpyDefault);"
    cell = 22
    for floor, name, array in (
        (146, "vectorized", "counts[256]"),
        (256, "lanes", "counts[256][32]"),
    ):
        trace = programs.trace(
            f"15-histogram/histogram_{name}.cuh",
            f"{fill} histogram_{name}((std::uint8_t*)in, (unsigned*)out, 512, nullptr);",
        )
        words = sorted({at // 4 for at in first_request(trace, "shared atomic").lanes.values()})
        banks = [[word for word in words if word % 32 == bank] for bank in range(32)]
        deepest = max(map(len, banks))
        top = floor - cell * deepest - 18
        figure.panel()
        figure.note(36, top, array, "bold code")
        figure.panel()
        figure.text(740, top, f"Wavefronts: {deepest}", "bold", anchor="end")
        for bank, stack in enumerate(banks):
            x = 36 + cell * bank
            if bank % 16 == 0:
                figure.panel()
                figure.line([(x, floor), (x + 16 * cell, floor)])
                with figure.only("narrow"):
                    figure.text(x - 4, floor + 10, "bank", "faint", size=10, anchor="end")
            figure.text(x + cell / 2, floor + 10, bank, "faint", size=10)
            for height, word in enumerate(stack, start=1):
                style, label = (
                    "t0" if height == 1 else "t1",
                    word // 32 if name == "lanes" else word,
                )
                figure.box(x, floor - cell * height, cell, cell, style, label, size=10)
        with figure.only("wide"):
            figure.text(388, floor + 28, "bank", "faint")
    return figure


def equalised(programs: Programs) -> Figure:
    figure = Figure("Histogram equalisation", 440)
    header, statement = "15-histogram/equalise.cuh", "equalise(image.channels);"
    floor, scale = 404, 350 / 256
    for left, pixels in before_and_after(figure, programs, header, statement):
        bins = Counter(pixels)
        for level, count in sorted(bins.items()):
            x = left + scale * level
            figure.line([(x, floor), (x, floor - 84 * count / max(bins.values()))], "blue")
        figure.line([(left, floor), (left + 350, floor)])
        figure.note(left, floor + 14, "level 0", "faint")
        figure.text(left + 350, floor + 14, "255", "faint", anchor="end")
    return figure


DIAGRAMS = {
    "privatization.svg": privatization,
    "lane-copies.svg": lane_copies,
    "equalised.svg": equalised,
}

"""Draws this chapter's figures."""

from itertools import accumulate

from course.book.diagrams import draw_additions
from course.book.programs import Programs
from course.book.svg import Figure


def warp_scan(programs: Programs) -> Figure:
    trace = programs.trace(
        "16-scan/scan_one_warp.cuh",
        "scan_one_warp((unsigned*)in, (unsigned*)out, 32, nullptr, nullptr);",
    )
    shuffles = [request.lanes for request in trace if request.kind == "warp shuffle"][:3]
    rounds = [
        {lane: sources[lane] for lane in range(8) if sources[lane] < lane} for sources in shuffles
    ]
    figure = Figure("The first 8 lanes of a warp's scan", 296)
    figure.note(20, 64, "lane", "faint")
    figure.note(20, 89, "input", "faint")
    draw_additions(figure, 130, 76, 78, rounds, 8)
    for number, sources in enumerate(rounds, start=1):
        figure.note(20, 89 + 58 * number, f"stride {min(sources)}", "faint")
    return figure


def three_passes(_: Programs) -> Figure:
    figure = Figure("Three passes over three tiles of 4", 316)
    data, cell = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8], 42
    scanned = list(accumulate(data))
    labels = ("input", "1. Sum each tile", "2. Scan the sums", "3. Scan each tile")
    for row, label in enumerate(labels):
        figure.note(20, 75 + 68 * row, label, "bold" if row else "faint")
    for tile in range(3):
        left, style, first = 170 + 196 * tile, f"t{tile}", 4 * tile
        middle = left + 2 * cell
        for i in range(4):
            figure.box(left + cell * i, 60, cell, 30, style, data[first + i])
            figure.box(left + cell * i, 264, cell, 30, style, scanned[first + i])
        figure.box(middle - cell / 2, 128, cell, 30, style, sum(data[first : first + 4]))
        figure.box(middle - cell / 2, 196, cell, 30, style, scanned[first + 3])
        figure.arrow((middle, 93), (middle, 125))
        figure.arrow((middle, 161), (middle, 193))
        if tile < 2:
            figure.arrow((middle + 24, 211), (middle + 172, 211))
            figure.arrow((middle + 22, 228), (left + 196 + cell / 2, 261), "blue thick")
            figure.note(middle + 106, 238, f"carry {scanned[first + 3]}", "blue")
    return figure


def look_back(_: Programs) -> Figure:
    figure = Figure("Tile 5 looks back, and stops at the nearest prefix", 250)
    states = [
        ("prefix", 9),
        ("aggregate", 22),
        ("prefix", 52),
        ("aggregate", 28),
        ("aggregate", 17),
    ]
    width, pitch = 106, 120
    for tile, (status, value) in enumerate([*states, ("aggregate", 20)]):
        x = 30 + pitch * tile
        figure.text(x + width / 2, 64, f"tile {tile}", "bold" if tile == 5 else "faint")
        figure.box(x, 78, width, 50, "idle" if tile < 2 else "t2" if status == "prefix" else "t0")
        figure.text(x + width / 2, 93, status, size=12)
        figure.text(x + width / 2, 114, value, "bold", size=15)
        if 2 <= tile < 5:
            figure.line([(683, 128), (683, 160), (x + width / 2, 160)], "blue thick")
            figure.arrow((x + width / 2, 160), (x + width / 2, 131), "blue thick")
    figure.text(143, 148, "already in tile 2's prefix", "faint")
    carry = [value for _, value in reversed(states[2:])]
    figure.panel()
    figure.note(30, 196, f"Its carry is {' + '.join(map(str, carry))} = {sum(carry)}.", "bold")
    figure.note(
        30, 220, f"It then publishes its own prefix: {sum(carry)} + 20 = {sum(carry) + 20}."
    )
    return figure


DIAGRAMS = {
    "warp-scan.svg": warp_scan,
    "three-passes.svg": three_passes,
    "look-back.svg": look_back,
}
INTERACTIVE_BELOW = {"warp-scan.svg": "scan"}

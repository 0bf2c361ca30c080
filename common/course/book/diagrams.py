"""What the chapters' diagrams of a traced kernel have in common."""

from collections.abc import Iterator

from .programs import Programs, Request
from .svg import Figure


def first_request(trace: list[Request], kind: str) -> Request:
    return next(request for request in trace if request.kind == kind)


def name_host_and_gpu(figure: Figure, host_y: float, gpu_y: float) -> None:
    """Labels a timeline's two rows. A phone has no room for that beside the host's calls."""
    with figure.only("wide"):
        figure.note(20, host_y, "Host", "bold")
        figure.note(20, gpu_y, "GPU", "bold")
    with figure.only("narrow"):
        figure.note(70, 50, "Host", "bold")
        figure.note(70, gpu_y, "GPU", "bold")


def draw_owners(programs: Programs, header: str, launch: str, title: str, spare: int = 0) -> Figure:
    """Each pass of a small launch, with the thread that the trace shows storing each element."""
    stores = [r for r in programs.trace(header, launch) if r.kind == "global store"]
    passes: dict[int, int] = {}
    cells = []
    for store in stores:
        row = passes[store.block] = passes.get(store.block, -1) + 1
        cells += [(row, offset // 4, store.block, lane) for lane, offset in store.lanes.items()]

    rows = max(passes.values()) + 1
    figure = Figure(title, 132 + 44 * rows)
    left, top, cell = 96, 88, 32
    figure.note(20, 66, "element", "faint")
    for element in range(len(cells)):
        figure.box(left + cell * element, 54, cell, 24, "idle", element, size=12)
    for row in range(rows):
        figure.note(20, top + 44 * row + 19, f"pass {row}", "faint")
    for row, element, block, lane in cells:
        x, y = left + cell * element, top + 44 * row
        figure.box(x, y, cell, 38, f"t{block % 4}")
        figure.text(x + cell / 2, y + 11, f"b{block}", "faint", size=11)
        figure.text(x + cell / 2, y + 27, f"t{lane}", "bold")
    for element in range(len(cells), len(cells) + spare):
        figure.box(left + cell * element, top, cell, 38, "idle dashed")
    if spare:
        figure.text(left + cell * (len(cells) + spare / 2), 66, "idle", "faint", size=12)
    figure.note(left, top + 44 * rows + 18, "b is the block, and t the thread within it.", "faint")
    return figure


def draw_additions(
    figure: Figure, left: float, top: float, pitch: float, rounds: list[dict[int, int]], count: int
) -> None:
    """The first digits of pi, and a row for each round, in which each key adds its value's sum."""
    sums = [int(digit) for digit in "3141592653589793"[:count]]
    cell, down = min(pitch - 4, 34), 58
    for i, value in enumerate(sums):
        figure.text(left + pitch * i + cell / 2, top - 12, i, "faint", size=11)
        figure.box(left + pitch * i, top, cell, 26, "plain", value)
    for number, sources in enumerate(rounds, start=1):
        y = top + down * number
        sums = [own + (sums[sources[i]] if i in sources else 0) for i, own in enumerate(sums)]
        for i, value in enumerate(sums):
            figure.box(left + pitch * i, y, cell, 26, "t0" if i in sources else "idle")
            figure.text(
                left + pitch * i + cell / 2, y + 13, value, "bold" if i in sources else "faint"
            )
        for i, source in sources.items():
            x = left + cell / 2
            figure.line([(x + pitch * i, y - down + 26), (x + pitch * i, y)])
            figure.arrow((x + pitch * source, y - down + 26), (x + pitch * i, y - 1), "blue")


def before_and_after(
    figure: Figure, programs: Programs, header: str, statement: str
) -> Iterator[tuple[float, bytes]]:
    """Draws the generated picture, and then what `statement` makes of `image`.

    After each it yields the left edge and the pixels, so that more can be drawn in that panel.
    """
    show = 'for (int level : image.channels[0]) printf("%02x", level); printf(" %zu ", image.cols);'
    words = programs.printed(
        header, f"Image image = generated_image(); {show} {statement} {show}"
    ).split()
    pictures = [bytes.fromhex(word) for word in words[::2]]
    for left, name, pixels in zip((20, 390), ("Before", "After"), pictures, strict=True):
        figure.panel(keeps_shape=True)
        figure.note(left, 58, name, "bold")
        figure.picture(left, 72, 350, pixels, int(words[1]))
        yield left, pixels

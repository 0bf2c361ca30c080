"""Draws this chapter's figures."""

from course.book.diagrams import draw_additions
from course.book.programs import Programs
from course.book.svg import Figure


def trees(programs: Programs) -> Figure:
    figure = Figure("Two trees add up 8 numbers in 3 rounds. The faint threads are idle.", 310)
    for left, name in ((30, "interleaved"), (410, "sequential")):
        trace = programs.trace(
            f"14-reduction/sum_{name}.cuh", f"sum_{name}_kernel<8><<<1, 8>>>(in, out, 8);"
        )
        rounds = []
        for load in (request for request in trace if request.kind == "shared load"):
            partners = {t: offset // 4 for t, offset in load.lanes.items() if offset // 4 != t}
            rounds += [partners] if partners else []
        figure.panel()
        figure.note(left, 62, f"{name.capitalize()} addressing", "bold")
        draw_additions(figure, left, 94, 40, rounds, 8)
    return figure


DIAGRAMS = {"trees.svg": trees}
INTERACTIVE_BELOW = {"trees.svg": "reduction"}

"""The figures that the chapters declare, each in its book/figures.py."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..chapters import all_chapters
from ..errors import CourseError
from .programs import Programs
from .records import DATA
from .svg import Figure


def diagrams() -> dict[Path, Callable[[Programs], Figure]]:
    """These may run the chapters' code on the simulator."""
    return _declared("DIAGRAMS")


def plots() -> dict[Path, Callable[[Path], Figure]]:
    """These need only a folder of results from a GPU."""
    return _declared("PLOTS")


def book_plots() -> dict[Path, Callable[[Path], Figure]]:
    """Leaves out a plot that is not in the book yet, and has no results to be drawn from."""
    return {
        path: draw
        for path, draw in plots().items()
        if path.exists() or draw_if_measured(draw, DATA) is not None
    }


def draw_if_measured(draw: Callable[[Path], Figure], folder: Path) -> Figure | None:
    try:
        return draw(folder)
    except CourseError:
        return None


def interactive(instead: bool) -> dict[Path, str]:
    """The names of the site's scripted figures that take an image's place, or else go below it."""
    return _declared("INTERACTIVE_INSTEAD" if instead else "INTERACTIVE_BELOW")


def _declared(table: str) -> dict[Path, Any]:
    return {
        chapter.book / name: value
        for chapter in all_chapters()
        for name, value in chapter.declares("figures").get(table, {}).items()
    }

"""The figures that the chapters declare, each in its book/figures.py."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..chapters import all_chapters
from .programs import Programs
from .svg import Figure


def diagrams() -> dict[Path, Callable[[Programs], Figure]]:
    """These may run the chapters' code on the simulator."""
    return _declared("DIAGRAMS")


def plots() -> dict[Path, Callable[[Path], Figure]]:
    """These need only a folder of results from a GPU."""
    return _declared("PLOTS")


def interactive(instead: bool) -> dict[Path, str]:
    """The names of the site's scripted figures that take an image's place, or else go below it."""
    return _declared("INTERACTIVE_INSTEAD" if instead else "INTERACTIVE_BELOW")


def _declared(table: str) -> dict[Path, Any]:
    return {
        chapter.book / name: value
        for chapter in all_chapters()
        for name, value in chapter.declares("figures").get(table, {}).items()
    }

"""The --picture option, as ./course run and ./course check share it."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .. import HELPERS
from ..console import say
from ..errors import CourseError
from .page import START, render
from .traffic import add_examples, read_counts, read_errors, read_totals

_TRACE_ROWS = 100_000
_KEPT_BYTES = 16 << 20  # The counts come last.


def add_picture_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--picture",
        type=_writable_page,
        metavar="FILE.html",
        help="draw the sectors and banks that each line touches; uses the simulator",
    )


def _writable_page(name: str) -> Path:
    """Checked as the command line is read, so that a slip costs neither a build nor a file."""
    path = Path(name)
    if path.suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentTypeError(f"it writes a .html file, and '{name}' is not one")
    if not os.path.isdir(path.parent):
        raise argparse.ArgumentTypeError(f"cannot write {name}: its folder does not exist")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"cannot write {name}: permission denied")
    if os.path.exists(path) and not _is_picture_or_empty(path):
        raise argparse.ArgumentTypeError(f"{name} exists and is not a picture; choose another name")
    return path


def _is_picture_or_empty(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(len(START)) in (b"", START.encode())


@contextmanager
def recording(page: Path | None) -> Iterator[Callable[[str, str, str], None]]:
    """Has the simulator count and trace whatever runs inside, if a page is wanted.

    It yields the function that writes the page, given a title, the program's stderr, and
    words that say how it failed, which are empty if it did not.
    """
    if page is None:
        yield lambda title, output, failure: None
        return
    with tempfile.TemporaryDirectory() as scratch:
        trace = Path(scratch) / "trace.csv"
        trace.touch()
        os.environ.update(STEPS_SIM_COUNTS="1", STEPS_SIM_TRACE=str(trace))
        os.environ.setdefault("STEPS_SIM_TRACE_ROWS", str(_TRACE_ROWS))
        yield lambda title, output, failure: _draw(title, output, failure, trace, page)


def run_keeping_stderr(command: Sequence[str | Path]) -> tuple[int, str]:
    """Passes the program's stderr on as it comes, and returns its status and that text."""
    kept = bytearray()
    with subprocess.Popen(command, stderr=subprocess.PIPE) as program:
        while program.stderr and (more := os.read(program.stderr.fileno(), 1 << 16)):
            sys.stderr.buffer.write(more)
            sys.stderr.buffer.flush()
            kept += more
            del kept[:-_KEPT_BYTES]
    return program.returncode, kept.decode(errors="surrogateescape")


def _draw(title: str, output: str, failure: str, trace: Path, page: Path) -> None:
    # The harness fills and compares buffers with kernels of its own, which are not the point.
    harness = HELPERS / "steps/harness"
    accesses = [access for access in read_counts(output) if harness not in access.file.parents]
    if not accesses and not failure:
        raise CourseError(f"no kernel's loads or stores were counted, so {page} was not written")
    add_examples(accesses, trace)
    totals = read_totals(output, {access.kernel for access in accesses})
    html = render(title, accesses, totals, failure, read_errors(output) if failure else "")
    page.write_text(html, encoding="utf-8", errors="replace")
    say(f"Wrote {page}")

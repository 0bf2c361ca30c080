"""Times the frameworks that a chapter's book/frameworks.py lists, where they are installed.

Each framework runs this module in a process of its own, so that it is imported nowhere else, gives
its GPU memory back, and cannot take the other results with it if it crashes.
"""

import importlib.util
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .. import ROOT
from ..book.records import Record
from ..chapters import Chapter
from ..console import say

Timings = Iterator[tuple[str, float]]  # Each variant's name and microseconds.
_RESULT = "result: "  # Marks our lines among whatever the framework prints.


def measure_beside(chapter: Chapter, table: list[Record]) -> list[Record]:
    """More rows for `table`: the frameworks on each of its sizes, against the same copy."""
    copies = [row for row in table if row["variant"] == "copy"]
    frameworks = chapter.declares("frameworks")["FRAMEWORKS"]
    installed = [name for name in frameworks if importlib.util.find_spec(name) is not None]
    return [row for name in installed for row in _run_child(chapter, name, copies)]


def _run_child(chapter: Chapter, framework: str, copies: list[Record]) -> list[Record]:
    rows = []
    with subprocess.Popen(
        [sys.executable, "-m", __name__, chapter.folder, framework, json.dumps(copies)],
        cwd=ROOT / "common",
        env={**os.environ, "XLA_PYTHON_CLIENT_PREALLOCATE": "false"},
        stdout=subprocess.PIPE,
        text=True,
        errors="replace",
    ) as child:
        for line in child.stdout or ():
            if line.startswith(_RESULT):
                index, variant, microseconds = json.loads(line.removeprefix(_RESULT))
                say(f"  {variant} on {copies[index]['rows']} x {copies[index]['cols']}")
                rows.append(beside_copy(copies[index], variant, microseconds))
    if child.returncode != 0:
        say(f"  {framework} failed, so its results are missing or incomplete")
    return rows


def beside_copy(copy: Record, variant: str, microseconds: float) -> Record:
    """The copy's row, with each of its speeds scaled to this time."""
    ratio = float(copy["microseconds"]) / microseconds
    speeds = [column for column in ("GB/s", "% of copy", "% of peer") if copy.get(column)]
    scaled = {column: f"{float(copy[column]) * ratio:.1f}" for column in speeds}
    measured = {"variant": variant, "result": "correct", "microseconds": f"{microseconds:.2f}"}
    return copy | measured | scaled


def microseconds_per_call(launch: Callable[[], Any], wait: Callable[[Any], object]) -> float:
    """The median of 5 batches, each long enough to hide the cost of starting and ending it."""
    launches = 50
    batches = []
    for _ in range(5):
        start = time.perf_counter()
        for _ in range(launches):
            result = launch()
        wait(result)
        batches.append(time.perf_counter() - start)
    return 1e6 * statistics.median(batches) / launches


def torch_on_gpu() -> Any:
    """Imports PyTorch, or exits if it has no GPU."""
    torch = importlib.import_module("torch")
    if not torch.cuda.is_available():
        sys.exit("  this PyTorch cannot use the GPU")
    return torch


def time_in_torch(
    function: Callable[[Any], Any], tensor: Any, is_right: Callable[[Any], bool]
) -> Timings:
    """Checks and times `function(tensor)`, as it stands and then compiled."""
    torch = torch_on_gpu()

    def timed(version: Callable[[Any], Any]) -> float:
        if not is_right(version(tensor)):
            sys.exit(f"  PyTorch's {function.__name__} is wrong")
        return microseconds_per_call(lambda: version(tensor), lambda _: torch.cuda.synchronize())

    yield "PyTorch", timed(function)
    torch.compiler.reset()  # After a few shapes it would stop compiling, and run the plain code.
    yield "torch.compile", timed(torch.compile(function, dynamic=False))


def _child(folder: str, framework: str, copies: str) -> None:
    time_case = Chapter(Path(folder)).declares("frameworks")["FRAMEWORKS"][framework]
    for index, case in enumerate(json.loads(copies)):
        for variant, microseconds in time_case(case):
            print(_RESULT + json.dumps([index, variant, microseconds]), flush=True)


if __name__ == "__main__":
    _child(*sys.argv[1:])

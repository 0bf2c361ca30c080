"""./course check: marks one exercise on the simulator, and tries it on the GPU if there is one."""

import argparse
import json
import os
import sys
from pathlib import Path

from ..building.build import Build
from ..console import say, styled
from ..errors import CourseError, UsageError
from ..machine.backend import choose_backend
from ..picture.option import add_picture_option, recording
from . import progress
from .catalog import Exercise
from .judge import DEFAULT_SEED, SIMULATOR, Verdict, check_file, valid_seed
from .limits import Limits

ALL_SOLVED = "Every exercise is solved. Well done."

_HEADLINES = {
    "passed": "passed",
    "partial": "partly passed: the results are right, but not yet the way that the task asks",
    "wrong": "is not right yet",
    "compile-error": "does not compile",
    "crash": "crashed",
    "timeout": "did not finish",
    "missing": "has no file",
}
_GPU_LIMITS = Limits(seconds=60, memory_mb=None)  # The driver reserves vast address ranges.


def add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", metavar="EXERCISE", help="such as 05a; default: the first unsolved one"
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_name(parser)
    parser.add_argument("--file", type=Path, metavar="PATH", help="check this file instead")
    parser.add_argument("--json", action="store_true", help="print a record for a program to read")
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED, help="for the test data")
    parser.add_argument("--counts", action="store_true", help="add memory traffic by source line")
    add_picture_option(parser)


def main(args: argparse.Namespace) -> int:
    if args.name is None and (args.file or args.json):
        raise UsageError("--file and --json need an exercise's name, such as 05a")
    valid_seed(args.seed)
    exercise = progress.named_or_next(args.name)
    if exercise is None:
        print(ALL_SOLVED)
        return 0
    if args.counts:
        os.environ["STEPS_SIM_COUNTS"] = "1"

    checker = Checker(args.backend, args.seed)
    with recording(args.picture) as draw:
        verdict = checker.mark(exercise, args.file)
        if args.json:
            on_gpu = checker.try_on_gpu(exercise, args.file, verdict)
            gpu = on_gpu and {"outcome": on_gpu.outcome, "details": on_gpu.details}
            print(json.dumps(verdict.record(exercise, args.seed) | {"gpu": gpu}, indent=2))
        else:
            checker.report(exercise, args.file, verdict)
            if args.file is None:
                print(f"\n{what_next(exercise, verdict)}")
        failed = verdict.outcome not in ("passed", "partial")
        failure = f"{exercise.name} {_HEADLINES[verdict.outcome]}." if failed else ""
        if failure and verdict.case:
            failure += f"\nSmallest failing case: {verdict.case}"
        draw(exercise.name, verdict.details, failure)
    return 0 if verdict.outcome == "passed" else 1


class Checker:
    def __init__(self, wanted_backend: str, seed: int = DEFAULT_SEED) -> None:
        backend = choose_backend(wanted_backend)
        self._seed = seed
        self._gpu = Build(backend) if backend.name == "cuda" else None
        self._simulator = _simulator_beside(self._gpu)
        say(f"{SIMULATOR}, then {backend.reason}" if self._gpu else str(backend))

    def mark(self, exercise: Exercise, file: Path | None = None) -> Verdict:
        """Only the student's own file counts towards their progress."""
        own = file is None and exercise.answer.is_file()
        source = exercise.answer.read_bytes() if own else b""
        verdict = check_file(exercise, _path(exercise, file), self._seed, build=self._simulator)
        if own:
            progress.remember_outcome(exercise, source, verdict)
        return verdict

    def try_on_gpu(self, exercise: Exercise, file: Path | None, mark: Verdict) -> Verdict | None:
        """A wrong answer is kept off the GPU, which it might hang."""
        if self._gpu is None or mark.outcome not in ("passed", "partial"):
            return None
        try:
            return check_file(exercise, _path(exercise, file), self._seed, _GPU_LIMITS, self._gpu)
        except CourseError as error:  # A broken toolkit must not cost the mark.
            say(f"It could not be tried on the GPU: {error}")
            return None

    def report(self, exercise: Exercise, file: Path | None, mark: Verdict) -> None:
        _show(exercise.name, mark)
        on_gpu = self.try_on_gpu(exercise, file, mark)
        if on_gpu:
            _show("\nOn the GPU, which does not change the mark, it", on_gpu)


def what_next(exercise: Exercise, verdict: Verdict) -> str:
    if verdict.outcome == "missing":
        return f"./course reset {exercise.number} brings it back."
    if verdict.outcome != "passed":
        return (
            f"Task: {os.path.relpath(exercise.task)}\nEdit: {os.path.relpath(exercise.answer)}\n"
            f"Stuck? ./course hint {exercise.number}"
        )
    following = progress.next_unsolved(exercise)
    return f"Next: {os.path.relpath(following.task)}" if following else ALL_SOLVED


def _path(exercise: Exercise, file: Path | None) -> Path:
    return file or Path(os.path.relpath(exercise.answer))


def _simulator_beside(gpu: Build | None) -> Build:
    simulator = Build(SIMULATOR)
    shares_folder = gpu is not None and gpu.folder == simulator.folder  # By STEPS_BUILD_DIR.
    return Build(SIMULATOR, simulator.folder / "sim") if shares_folder else simulator


def _show(subject: str, verdict: Verdict) -> None:
    colour = "green" if verdict.outcome == "passed" else "red"
    print(styled(f"{subject} {_HEADLINES[verdict.outcome]}.", colour, sys.stdout))
    for milestone in verdict.milestones:
        line = f"  {milestone}"
        print(styled(line, "green", sys.stdout) if milestone.outcome == "passed" else line)
    if verdict.case:
        print(f"Smallest failing case: {verdict.case}")
    if verdict.details:
        print(f"\n{verdict.details}")
    sys.stdout.flush()

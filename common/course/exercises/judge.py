"""Checks one file against one exercise. check_file() is all that a grader needs."""

import functools
import os
import re
import tempfile
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from .. import HELPERS
from ..building.build import Build
from ..errors import CourseError, UsageError, describe_failure
from ..machine.backend import Backend
from .catalog import Exercise
from .feedback import feedback
from .limits import Finished, Limits, run_limited, without_middle
from .source import encoding_problem

Outcome = Literal["passed", "partial", "wrong", "compile-error", "crash", "timeout", "missing"]

RECORD_VERSION = 1
DEFAULT_SEED = 1
DEFAULT_LIMITS = Limits()
SIMULATOR = Backend("which gives the mark")

_COMPILER_LIMITS = Limits(seconds=60, memory_mb=4096)
# Fixed here, so that no setting of the user's changes a mark.
_SIMULATOR_SETTINGS = {
    "STEPS_SIM_MAX_STEPS": "10000000",
    "STEPS_SIM_MEMORY_MB": "256",
    "STEPS_SIM_STACK_KB": "128",
}
# A compiler would take these for options, and nvcc hands paths to a shell.
_AWKWARD_PATH = re.compile(r'^[-@]|[$`"\\\n]')
_FAULT = re.compile(r": error: \[([a-z-]+)\]")
_PLANNED = re.compile(r"milestone\t(.*)\t([0-9]+)")
_FINISHED = re.compile(r"finished\t(passed|partial)\t(.*)")
_MACHINE_FAULT = re.compile(r"^(?! ).*(No space left on device|Disk quota exceeded)$", re.MULTILINE)


@dataclass(frozen=True)
class Milestone:
    name: str  # With its number, as in "Milestone 2, causal".
    percent: int  # Of the exercise's points.
    outcome: str | None = None  # A verdict's, or None if an earlier milestone stopped the check.
    reason: str = ""

    def __str__(self) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        return f"{self.name} ({self.percent}%): {self.outcome or 'not tried'}{reason}"


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str = ""  # A short name for the kind of mistake, such as "race".
    case: str = ""  # The smallest case that failed.
    details: str = ""  # For the student to read.
    edited: bool = True  # False for the untouched starter, which may well be "partial".
    milestones: tuple[Milestone, ...] = ()

    @staticmethod
    def from_dict(fields: dict[str, Any]) -> "Verdict":
        """Undoes asdict(). An older record has no milestones."""
        milestones = tuple(Milestone(**each) for each in fields.get("milestones", ()))
        return replace(Verdict(**fields), milestones=milestones)

    @property
    def standing(self) -> str:
        """The outcome, or how far an unfinished exercise with milestones has come."""
        if self.outcome == "passed" or not self.milestones:
            return self.outcome
        passed = sum(milestone.outcome == "passed" for milestone in self.milestones)
        return f"{passed} of {len(self.milestones)} milestones"

    @property
    def machine_could_cause(self) -> bool:
        """Whether a failing machine would give a right answer this outcome too."""
        return self.outcome in ("compile-error", "crash", "timeout")

    def record(self, exercise: Exercise, seed: int) -> dict[str, object]:
        return {"version": RECORD_VERSION, "exercise": exercise.name, "seed": seed, **asdict(self)}


def valid_seed(seed: int) -> int:
    if not 0 <= seed < 2**64:
        raise UsageError("--seed must be from 0 to 2^64 - 1")
    return seed


def check_file(
    exercise: Exercise,
    file: Path,
    seed: int = DEFAULT_SEED,
    limits: Limits = DEFAULT_LIMITS,
    build: Build | None = None,
    helpers: Path = HELPERS,
) -> Verdict:
    """Marks `file` on the simulator, unless `build` is another backend's.

    Several threads may call this at once. A fault of the machine or of the course, rather than
    of the file, raises CourseError or OSError.
    """
    valid_seed(seed)
    if not file.is_file():
        return Verdict("missing", "no-file", details=f"There is no file {file}.", edited=False)
    source = file.read_bytes()
    problem = encoding_problem(source, str(file))
    if problem:
        return Verdict("compile-error", "encoding", details=problem)

    # A grader has its own copy of the helpers, so that an #include cannot climb out of them.
    compiler = [str(helpers) if _is_helpers(word) else word for word in prepare(exercise, build)]
    with tempfile.TemporaryDirectory() as scratch:
        if file.suffix != ".cu" or _AWKWARD_PATH.search(str(file)):
            file = Path(scratch) / "answer.cu"
            file.write_bytes(source)
        program, record = Path(scratch) / "program", Path(scratch) / "record"
        english = os.environ | {"LC_ALL": "C"}  # _explain_compiler() reads its messages.
        compiled = run_limited(
            [*compiler, str(file), "-o", str(program)], _COMPILER_LIMITS, english
        )
        if compiled.status != 0:
            verdict = _explain_compiler(compiled, exercise)
        else:
            record.touch()
            command = [str(program), str(file), str(seed), str(record)]
            ran = run_limited(command, limits, os.environ | _SIMULATOR_SETTINGS)
            lines = record.read_text(encoding="utf-8", errors="replace").splitlines()
            verdict = _explain_run(ran, lines)
            verdict = replace(verdict, milestones=_milestones(lines, verdict))
    return replace(verdict, edited=exercise.is_edited(source))


def prepare(exercise: Exercise, build: Build | None = None) -> list[str]:
    """After this, checking the exercise in this process writes nothing in the build folder."""
    build = build or Build(SIMULATOR)
    return _compiler_for(exercise, build.backend, build.folder)


@functools.cache
def _compiler_for(exercise: Exercise, backend: Backend, folder: Path) -> list[str]:
    """Builds the checker, and returns the command that links an answer with it."""
    build = Build(backend, folder)
    links = folder / "exercise-links" / f"{exercise.name}.txt"
    if not links.exists():  # A new exercise has no target until CMake has run again.
        build.make("compile-tools")
    build.make(f"{exercise.name}-checker")
    checker = map(os.fsdecode, links.read_bytes().splitlines())
    return [*build.compile_command(), "-I", str(exercise.folder), *checker]


def _is_helpers(word: str) -> bool:
    """CMake may know the course by a link, or by another letter case."""
    return os.path.isdir(word) and HELPERS.samefile(word)


def _explain_compiler(compiled: Finished, exercise: Exercise) -> Verdict:
    output = without_middle(compiled.output)
    if compiled.status in (126, 127) or _MACHINE_FAULT.search(output):
        raise CourseError(f"the compiler could not run:\n{output}")
    if compiled.exceeded:
        return Verdict("compile-error", f"{compiled.exceeded}-limit", details=output)
    if re.search(r"multiple definition of .main\b|duplicate symbol '_?main", output):
        details = "Remove main() from your file. The checker has its own, which calls your code."
        return Verdict("compile-error", "link", details=details)
    undefined = re.search(r'undefined reference to .(.*).$|"(.*)", referenced from', output, re.M)
    if undefined:
        details = (
            f"Your file does not define {undefined[1] or undefined[2]}.\nKeep the names and the "
            f"parameters that it came with, which {os.path.relpath(exercise.starter)} shows."
        )
        return Verdict("compile-error", "link", details=details)
    return Verdict("compile-error", "compile", details=output)


def _explain_run(ran: Finished, record: list[str]) -> Verdict:
    """Only the checker's last line in `record` can pass an answer, never its output or status."""
    kind, *fields = (record or [""])[-1].split("\t")
    case = fields[-1] if fields and kind in ("case", "verdict") else ""
    fault = _FAULT.search(ran.output)
    output = feedback(ran.output)

    def stopped(outcome: Outcome, reason: str, why: str) -> Verdict:
        return Verdict(outcome, reason, case, f"{output}\n{why}".strip())

    if ran.exceeded == "time":
        return stopped("timeout", "time-limit", "It ran out of time. Look for an endless loop.")
    if ran.exceeded == "output":
        return stopped("crash", "output-limit", "It printed too much, and was stopped.")
    if kind == "verdict" and len(fields) == 3:
        outcome, reason, _ = fields
        if outcome == "passed" and ran.status == 0:
            return Verdict("passed", details=output)
        if outcome == "partial" and not fault:
            return Verdict("partial", reason, case, output)
        if outcome == "wrong" and not (fault and reason == "fault"):
            return Verdict("wrong", reason, case, output)
    if fault and ran.status == 1:
        return Verdict("timeout" if fault[1] == "endless" else "wrong", fault[1], case, output)
    why = f"The program {describe_failure(ran.status)} before the checker had finished."
    return stopped("crash", "signal" if ran.status < 0 else "early-exit", why)


def _milestones(record: list[str], verdict: Verdict) -> tuple[Milestone, ...]:
    """Whatever stopped the check counts against the milestone that it had reached."""
    planned = [found for line in record if (found := _PLANNED.fullmatch(line))]
    results = [found.groups() for line in record if (found := _FINISHED.fullmatch(line))]
    if verdict.outcome not in ("passed", "partial"):  # Even if that was on the program's way out.
        results = [*results[: len(planned) - 1], (verdict.outcome, verdict.reason)]
    in_turn = iter(results)
    return tuple(
        Milestone(f"Milestone {number}, {plan[1]}", int(plan[2]), *next(in_turn, ()))
        for number, plan in enumerate(planned, start=1)
    )

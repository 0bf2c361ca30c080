"""Checks a class's answers in parallel, on a copy of the course that has no solutions."""

import contextlib
import os
import re
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from ..building.build import Build
from ..console import Progress, say
from ..errors import CourseError, explained
from ..exercises.catalog import Exercise
from ..exercises.judge import SIMULATOR, Verdict, check_file
from ..exercises.limits import Limits
from .assignment import Assignment
from .files import Files, digest, write_folder
from .journal import Journal
from .marks import Mark, mark_of_fault, mark_of_verdict
from .student_copy import student_copy

Answer = tuple[Exercise, bytes]

_KILLED = re.compile(r"killed by signal 9 |Killed signal|command: Killed|temporarily unavailable")


class Marker:
    def __init__(self, assignment: Assignment, journal: Journal, limits: Limits) -> None:
        self._assignment = assignment
        self._journal = journal
        self._limits = limits
        self._build = Build(SIMULATOR)
        self._tree = Path()
        self._files = student_copy(assignment)
        self._faults: dict[Answer, str] = {}
        # A change to a checker, or to how it is run, makes its earlier verdicts stale.
        shared = (
            "chapters/",
            "common/checker/",
            "common/include/",
            "common/sim/",
            "common/course/exercises/",
        )
        self._conditions = {
            exercise: digest(
                f"{exercise.name} {journal.seed} {limits}".encode(),
                *(
                    data
                    for name, data in self._files.items()
                    if name.startswith((*shared, f"exercises/{exercise.name}/"))
                    and not name.endswith((".md", ".svg"))
                    and "/book/" not in name
                ),
            )
            for exercise in assignment.points
        }

    def check_all(self, answers: Iterable[Answer], jobs: int) -> None:
        distinct = list(dict.fromkeys(answers))
        waiting = [answer for answer in distinct if self._key(answer) not in self._journal.verdicts]
        say(f"{len(distinct)} distinct answers, {len(distinct) - len(waiting)} already checked")
        if not waiting:
            return
        self._build.make("compile-tools")  # Here, its messages have paths that make sense.
        with clean_tree(self._files) as self._tree:
            for exercise in dict.fromkeys(exercise for exercise, _ in waiting):
                self._require_working(exercise)
            held, doubtful = self._check_together(waiting, jobs)
            for answer in doubtful:
                say(f"Checking an answer to {answer[0].name} again, on its own")
                try:
                    held[answer] = self._check(answer)
                except (CourseError, OSError) as error:
                    self._faults[answer] = explained(error)
            self._confirm(held)

    def mark(self, answer: Answer) -> Mark:
        if answer in self._faults:
            return mark_of_fault(self._faults[answer])
        verdict = self._journal.verdicts[self._key(answer)]
        return mark_of_verdict(self._assignment, answer[0], verdict)

    def _check_together(
        self, answers: list[Answer], jobs: int
    ) -> tuple[dict[Answer, Verdict], list[Answer]]:
        """Gives the verdicts that await confirming, and the answers that must be tried again."""
        held, doubtful = {}, []
        progress = Progress("Grading")
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = {pool.submit(self._check_unless_starved, a): a for a in answers}
            for done, future in enumerate(as_completed(futures), start=1):
                answer, verdict = futures[future], future.result()
                if verdict is None:
                    doubtful.append(answer)
                elif verdict.machine_could_cause:
                    held[answer] = verdict
                else:
                    self._journal.remember(self._key(answer), verdict)
                progress.show(100 * done // len(answers))
        finally:
            progress.finish()
            pool.shutdown(cancel_futures=True)
        return held, doubtful

    def _check_unless_starved(self, answer: Answer) -> Verdict | None:
        start = time.monotonic()
        try:
            verdict = self._check(answer)
        except (CourseError, OSError):
            return None
        waited = time.monotonic() - start >= self._limits.wall_seconds
        return None if waited and verdict.reason == "time-limit" else verdict

    def _confirm(self, held: dict[Answer, Verdict]) -> None:
        """These count against students only if the machine still works."""
        try:
            if held:
                self._require_working(next(iter(held))[0])
        except (CourseError, OSError) as error:
            self._faults |= dict.fromkeys(held, explained(error))
            return
        for answer, verdict in held.items():
            self._journal.remember(self._key(answer), verdict)

    def _require_working(self, exercise: Exercise) -> None:
        verdict = self._check((exercise, exercise.starter.read_bytes()))
        if verdict.machine_could_cause:
            raise CourseError(
                f"this machine cannot grade {exercise.name}: its starter gave "
                f"'{verdict.outcome}'.\n{verdict.details}"
            )

    def _check(self, answer: Answer) -> Verdict:
        verdict = check_in(self._tree, answer, self._journal.seed, self._limits, self._build)
        if verdict.machine_could_cause and _KILLED.search(verdict.details):
            raise CourseError("it was killed, perhaps because the machine ran out of memory")
        return verdict

    def _key(self, answer: Answer) -> str:
        return digest(self._conditions[answer[0]].encode(), answer[1])


@contextlib.contextmanager
def clean_tree(course: Files) -> Iterator[Path]:
    """It is the working folder too, so that a stray file from an answer lands in it."""
    before = Path.cwd()
    with tempfile.TemporaryDirectory(prefix="grading-") as scratch:
        tree = Path(scratch).resolve()
        write_folder(course, tree)
        os.chdir(tree)
        try:
            yield tree
        finally:
            os.chdir(before)


def check_in(tree: Path, answer: Answer, seed: int, limits: Limits, build: Build) -> Verdict:
    """Checks the answer inside a clean_tree(), where it has no other file of its author's."""
    exercise, source = answer
    # As deep as an exercise's own folder, so that its #include lines find the same files.
    file = Path("answers", digest(exercise.name.encode(), source)[:16], exercise.answer.name)
    write_folder({str(file): source}, tree)
    clean = Exercise(tree / "exercises" / exercise.name)
    verdict = check_file(clean, file, seed, limits, build, tree / "common/include")
    details = verdict.details.replace(f"{tree}/", "").replace(f"{file.parent}/", "")
    return replace(verdict, details=details)

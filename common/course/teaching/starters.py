"""Remembers every starter that was handed out, since it earns nothing even after it is changed."""

from collections.abc import Iterable
from pathlib import Path

from ..console import say
from ..errors import CourseError, explained
from ..exercises.catalog import Exercise
from ..exercises.source import fingerprint
from ..saving import replace_file

RECORD = Path(__file__).with_name("starters.txt")
NEW_STARTER = ".new-starter"  # Ends the name of one that an update has put beside an answer.
_VERSION = "version: 1"


def is_attempt(exercise: Exercise, source: bytes) -> bool:
    return exercise.is_edited(source) and _line(exercise, source) not in _recorded()


def remember_starters(exercises: Iterable[Exercise]) -> None:
    recorded = _recorded()
    lines = [_line(exercise, exercise.starter.read_bytes()) for exercise in exercises]
    if new := [line for line in lines if line not in recorded]:
        try:
            replace_file(RECORD, "".join(f"{line}\n" for line in recorded + new).encode())
        except OSError as error:
            say(
                "These starters could not be recorded, so do not change them before you grade.\n"
                + explained(error)
            )


def _line(exercise: Exercise, source: bytes) -> str:
    return f"{exercise.name} {fingerprint(source)}"


def _recorded() -> list[str]:
    lines = RECORD.read_text(encoding="utf-8").splitlines() if RECORD.exists() else [_VERSION]
    if lines[:1] != [_VERSION]:
        raise CourseError(f"{RECORD} must start with '{_VERSION}'. Restore it from the course")
    return lines

"""Remembers each exercise's latest outcome, and how many of its hints have been shown."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..console import say
from ..errors import CourseError, explained
from ..saving import replace_file
from .catalog import Exercise, all_exercises, require_exercise
from .judge import Verdict

_VERSION = 1


def status(exercise: Exercise) -> str:
    """The standing of the file as it is now, or else "not started" or "not checked"."""
    if not exercise.answer.is_file():
        return "missing"
    source = exercise.answer.read_bytes()
    if not exercise.is_edited(source):
        return "not started"
    saved = _load(exercise)
    if saved.get("sha256") != _digest(source):
        return "not checked"
    return str(saved.get("standing") or saved.get("outcome"))


def next_unsolved(after: Exercise | None = None) -> Exercise | None:
    """The first, counting on from `after` and then round from the start."""
    exercises = all_exercises()
    if not exercises:
        raise CourseError("this copy of the course has no exercises")
    start = exercises.index(after) + 1 if after else 0
    in_turn = exercises[start:] + exercises[:start]
    return next((exercise for exercise in in_turn if status(exercise) != "passed"), None)


def named_or_next(name: str | None) -> Exercise | None:
    return next_unsolved() if name is None else require_exercise(name)


def remember_outcome(exercise: Exercise, source: bytes, verdict: Verdict) -> None:
    _save(exercise, outcome=verdict.outcome, standing=verdict.standing, sha256=_digest(source))


def reveal_hint(exercise: Exercise) -> int:
    """How many hints may be shown, now that one more has been asked for."""
    before = _load(exercise).get("hints")
    count = min((before if isinstance(before, int) else 0) + 1, len(exercise.hints))
    _save(exercise, hints=count)
    return count


def forget(exercise: Exercise) -> None:
    _file(exercise).unlink(missing_ok=True)


def _digest(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()


def _file(exercise: Exercise) -> Path:
    return exercise.folder / ".progress.json"


def _load(exercise: Exercise) -> dict[str, Any]:
    """A file that cannot be used counts as empty, since one check restores it."""
    try:
        saved = json.loads(_file(exercise).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return saved if isinstance(saved, dict) and saved.get("version") == _VERSION else {}


def _save(exercise: Exercise, **changes: object) -> None:
    """A verdict or a hint is worth showing even if it cannot be remembered."""
    saved = _load(exercise) | changes | {"version": _VERSION}
    try:
        replace_file(_file(exercise), f"{json.dumps(saved)}\n".encode())
    except OSError as error:
        say(f"Your progress was not saved. {explained(error)}")

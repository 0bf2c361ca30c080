"""Remembers a grading run in its output folder, so that another can carry on from it."""

import json
import secrets
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..console import say
from ..errors import UsageError
from ..exercises.judge import Verdict, valid_seed
from ..saving import naming, replace_file, set_aside
from .files import Files, digest, require_unused

_VERSION = 1


def chosen_seed(seed: int | None) -> int:
    return secrets.randbits(48) if seed is None else valid_seed(seed)


class Journal:
    """A JSON record on each line, only ever added to."""

    def __init__(self, folder: Path, seed: int | None) -> None:
        self._folder = folder.resolve()
        self._file = self._folder / ".journal"
        if not self._file.exists():
            require_unused(folder)
        self.verdicts: dict[str, Verdict] = {}
        self._written: dict[str, str] = {}
        self.adjustments: str | None = None  # The path of the file that the last run used.
        self.earlier_totals: dict[str, str] = {}  # The last run's, by student.
        earlier_seed = None
        for record in self._records():
            if record.get("version", _VERSION) != _VERSION:
                raise UsageError(f"{folder} was graded by another version. Give --out another name")
            earlier_seed = record.get("seed", earlier_seed)
            self._written = record.get("written", self._written)
            self.adjustments = record.get("adjustments", self.adjustments)
            self.earlier_totals = record.get("totals", self.earlier_totals)
            if "verdict" in record:
                self.verdicts[record["key"]] = Verdict.from_dict(record["verdict"])
        self.seed = chosen_seed(earlier_seed if seed is None else seed)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._add(version=_VERSION, seed=self.seed)

    def remember(self, key: str, verdict: Verdict) -> None:
        self.verdicts[key] = verdict
        self._add(key=key, verdict=asdict(verdict))

    def remember_adjustments(self, path: Path) -> None:
        self._add(adjustments=str(path.resolve()))

    def publish(self, files: Files, totals: dict[str, str]) -> None:
        """Replaces the last run's reports, but keeps any that someone has edited since."""
        for name in sorted({*self._written, *files}):
            path = self._folder / name
            if path.is_file() and (old := path.read_bytes()) != files.get(name):
                if digest(old) != self._written.get(name):
                    say(f"{name} had been edited, and is kept as {set_aside(path).name}")
                elif name not in files:
                    path.unlink()
        for name, data in files.items():
            replace_file(self._folder / name, data)
        self._written = {name: digest(data) for name, data in files.items()}
        self._add(written=self._written, totals=totals)

    def _records(self) -> list[dict[str, Any]]:
        records = []
        for line in self._file.read_bytes().splitlines() if self._file.exists() else ():
            try:
                records.append(json.loads(line))
            except ValueError:  # It was cut short by an interruption.
                continue
        return [record for record in records if isinstance(record, dict)]

    def _add(self, **record: object) -> None:
        with naming(self._file), self._file.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps(record))  # Never on the end of a line that was cut short.

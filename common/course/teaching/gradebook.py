"""Fills in the marks of a Canvas gradebook or a Moodle grading worksheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from ..errors import UsageError
from . import moodle
from .assignment import Assignment
from .owners import Student
from .roster import DoubtError, Match, Person, Roster
from .spreadsheet import Cell, find_header, first_line, read_sheet, value_at, with_changes
from .text import folded, number, printable, rounded

_IDS = ("id", "identifier")
_NAMES = ("student", "full name", "sis user id", "sis login id", "email address", "id number")
_PARTS_OF_NAMES = ("student", "full name", "name", "first name", "last name", "surname")
_GROUPS = (
    *("group", "group name", "group_name", "team", "groupe", "gruppe", "grupo", "gruppo"),
    *("groep", "grupa", "grupp", "skupina"),
)
_EXCUSED = ("ex", "excused")
_DECIMAL = re.compile(r"\d+([.,])\d{1,2}")


class Gradebook:
    def __init__(
        self,
        path: Path,
        assignment: Assignment,
        column: str | None,
        id_column: str | None,
        scale: bool = False,
    ) -> None:
        """Finds the columns at once, so that a mistake does not wait for the grading."""
        self._path = path
        self._most = assignment.total
        self._text, self._encoding = read_sheet(path)
        ids = (folded(id_column),) if id_column else _IDS
        self._delimiter, self._header, self._rows = self._find_table(ids)
        self._id = self._find_column(ids, "--id-column")
        titles = (folded(column),) if column else (folded(assignment.title), "grade")
        self._mark = self._find_column(titles, "--column")
        self._names = {self._id, *self._columns(_NAMES)}
        if self._mark in self._names:
            raise UsageError(f"--column must name the column for marks, and names '{column}'")
        has_own_ids = folded(self._header[self._id].value) not in _IDS
        self.roster = Roster(self._people(), has_own_ids)
        self._scale = self._only_maximum() if scale else None
        self.in_doubt: list[Student] = []  # Those whom filled() could not place for certain.

    def says_late(self, student: Student) -> bool:
        """Of a group, only if no member has been given more time."""
        rows = [self._rows[at] for at in self.roster.match_if_certain(student).rows]
        statuses = [value_at(row, at) for row in rows for at in self._columns(moodle.STATUS)[:1]]
        return bool(statuses) and all(map(moodle.is_late, statuses))

    def filled(
        self, totals: dict[Student, Decimal | None], feedback: dict[Student, str] | None = None
    ) -> tuple[bytes, list[str]]:
        """The new file, and what its owner should know about it."""
        changes, notes = [], self._scale_notes()
        matches: dict[Student, Match] = {}
        for student in totals:
            try:
                matches[student] = self.roster.match(student)
            except DoubtError as doubt:
                notes.append(f"{student} was left out: {doubt}")
        self.in_doubt = [student for student in totals if student not in matches]
        # A member of a group who was adjusted alone has a total of their own.
        apart = {at for who, m in matches.items() if who.origin == "gradebook" for at in m.rows}
        claims = Counter(
            at
            for match in matches.values()
            for at in match.rows
            if not (match.is_group and at in apart)
        )
        marked = set()
        point, comments = self._decimal_point(), self._columns(moodle.COMMENTS)[:1]
        for student, match in matches.items():
            rows, total = match.rows, totals[student]
            if not rows:
                notes.append(". ".join(filter(None, (f"{student} matches no row", match.remark))))
            elif (len(rows) > 1 and not match.is_group) or any(claims[at] > 1 for at in rows):
                notes.append(
                    f"{student} was left out: several rows or submissions match. "
                    "Keep one of each, or enter this mark by hand"
                )
            elif total is None:
                notes.append(f"{student} was left out: not fully graded")
            else:
                notes += [f"{student}: {match.remark}"] if match.remark else []
                if self._scale:
                    total = rounded(total * self._scale / self._most)
                own = [at for at in rows if not (match.is_group and at in apart)]
                marked.update(own)
                for row in (self._rows[at] for at in own):
                    who = f"{self._who(row)}, of {student}," if match.is_group else student
                    old, new = value_at(row, self._mark), number(total).replace(".", point)
                    if folded(old) in _EXCUSED:
                        notes.append(f"{who} is excused, so {old} stays in place of {new}")
                        continue
                    if _amount(old) != total:
                        changes.append((row, self._mark, new))
                        notes += [f"{who} had {old}, and now has {new}"] if old else []
                    if feedback:
                        changes += [
                            (row, at, moodle.with_feedback(value_at(row, at), feedback[student]))
                            for at in comments
                        ]
        for at, row in enumerate(self._rows):
            if at not in marked and value_at(row, self._id):
                notes += self._notes_on_unmarked(row, is_claimed=at in claims)
        text = with_changes(self._text, self._delimiter, changes)
        return text.encode(self._encoding), [printable(f"Gradebook: {note}") for note in notes]

    def _notes_on_unmarked(self, row: list[Cell], is_claimed: bool) -> Iterator[str]:
        who, old = self._who(row), value_at(row, self._mark)
        if not is_claimed:
            yield f"no submission matches the row of {who}, which is unchanged"
        if old and folded(old) not in _EXCUSED:  # Perhaps an earlier run's, since withdrawn.
            yield (
                f"the row of {who} still has {old}, which this run does not give. "
                "If that mark no longer stands, remove it in the gradebook itself"
            )

    def _who(self, row: list[Cell]) -> str:
        return ", ".join(filter(None, (value_at(row, at) for at in sorted(self._names)[:2])))

    def _people(self) -> list[Person]:
        titles = [folded(cell.value) for cell in self._header]
        others = [at for at in range(len(titles)) if at not in (self._id, self._mark)]
        groups = [at for at in others if titles[at] in _GROUPS]
        if len(groups) > 1:
            raise UsageError(f"{self._path} has more than one column of groups. Retitle the others")
        # In any language, the names come first in Canvas's export and next to the ids in Moodle's.
        names = [at for at in others if titles[at] in _PARTS_OF_NAMES]
        names = names or [at for at in others if titles[at] and at not in groups][:1]
        return [
            Person(
                value_at(row, self._id),
                " ".join(value_at(row, at) for at in names),
                "".join(value_at(row, at) for at in groups),
                tuple(value_at(row, at) for at in self._names),
            )
            for row in self._rows
        ]

    def _find_table(self, ids: tuple[str, ...]) -> tuple[str, list[Cell], list[list[Cell]]]:
        if found := find_header(self._text, ids):
            delimiter, rows, at = found
            return delimiter, rows[at], rows[at + 1 :]
        raise UsageError(
            f"{self._path} has no column called {_either(ids)}. Name the one that identifies "
            f"students with --id-column. The file starts: {first_line(self._text)}"
        )

    def _columns(self, names: tuple[str, ...]) -> list[int]:
        """Canvas adds its own number to an assignment's title."""
        titles = [folded(cell.value) for cell in self._header]
        return [
            at
            for at, title in enumerate(titles)
            if title in names or re.sub(r" \(\d+\)$", "", title) in names
        ]

    def _find_column(self, names: tuple[str, ...], option: str) -> int:
        found = self._columns(names)
        if len(found) != 1:
            titles = printable(", ".join(f"'{cell.value}'" for cell in self._header))
            raise UsageError(
                f"{self._path} has {'more than one' if found else 'no'} column called "
                f"{_either(names)}. Choose with {option} from: {titles}"
            )
        return found[0]

    def _decimal_point(self) -> str:
        values = (cell.value for row in self._rows for cell in row)
        seen = Counter(match[1] for match in map(_DECIMAL.fullmatch, values) if match)
        return seen.most_common(1)[0][0] if seen else "," if self._delimiter == ";" else "."

    def _maximums(self) -> list[str]:
        """Moodle has a column for it, and Canvas a row."""
        stated = [value_at(row, at) for at in self._columns(moodle.MAXIMUM) for row in self._rows]
        possible = (row for row in self._rows if folded(row[0].value) == "points possible")
        stated += [value_at(row, self._mark) for row in possible]
        return list({_amount(v): v for v in stated if _amount(v) is not None}.values())

    def _only_maximum(self) -> Decimal:
        stated = self._maximums()
        if not self._most:
            raise UsageError("--scale needs an assignment that is worth some points")
        if len(stated) != 1 or not (maximum := _amount(stated[0])):
            raise UsageError(
                f"--scale needs one maximum above 0, and {self._path} has "
                f"{_either(stated) or 'none'}. It is read from Canvas's row Points Possible, or "
                "from a column called Maximum Grade"
            )
        return maximum

    def _scale_notes(self) -> list[str]:
        return [
            f"its column is out of {value}, but these marks are out of {number(self._most)}. "
            "--scale converts them"
            for value in self._maximums()
            if self._scale is None and _amount(value) != self._most
        ]


def _amount(value: str) -> Decimal | None:
    return Decimal(value.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", value) else None


def _either(names: Sequence[str]) -> str:
    return " or ".join(f"'{name}'" for name in names)

"""Reads the simulator's errors and counts, and finds each row's requests in its trace."""

import csv
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

_KERNEL = re.compile(r"(\S.*): (\d+) launch(?:es)?")
_TOTALS = re.compile(r"^(Totals of .*)\n((?:  .*\n?)+)", re.MULTILINE)
# Any part of what --counts prints.
COUNTS = r"^\n?(?:(?:\S.*: \d+ launch(?:es)?|Totals of .*)(?:\n  .*)+|Fewer is better.*\n.*)\n?"
_NOT_ERRORS = re.compile(rf"{COUNTS}|^simulator: .* counts\b.*", re.MULTILINE)
_MOST_ERROR_LINES = 24
_TRACE_NUMBERS = ("cost", "ideal", "site", "launch", "block", "warp")
_UNITS = {"global atomic": "turn", "shared atomic": "turn", "constant read": "address"}
_ROW = re.compile(r" +(\d+)  (\w+ \w+) +(\d+) +([\d.]+) \w+ +([\d.]+) *(.*)")

_Place = tuple[str, Path, int, str]  # A kernel, a file, a line and a kind of access.


@dataclass(frozen=True)
class Request:
    """One warp's load or store."""

    kind: str  # Such as "global load".
    width: int  # Bytes for each lane.
    offsets: dict[int, int]  # For each active lane, in bytes from the start of its buffer.
    cost: int
    ideal: int
    variable: str = ""  # As in the trace, and so is `site`.
    site: int = 0
    first_touched: tuple[int, ...] = ()  # In an example: its site's first buffer and offsets.
    launch: int = 0
    block: int = 0
    warp: int = 0

    @property
    def is_shared(self) -> bool:
        return self.kind.startswith("shared")

    @property
    def use(self) -> str:
        return self.kind.split()[1]

    @property
    def is_wasteful(self) -> bool:
        return self.cost > self.ideal

    @property
    def has_several_arrays(self) -> bool:
        return self.variable == "*"


@dataclass
class Access:
    """All of a kernel's requests of one kind on one line."""

    kernel: str  # With its template arguments.
    file: Path
    line: int
    text: str
    kind: str  # Such as "global load", "shared atomic" or "constant read".
    requests: int
    cost: float  # For the average request, as is `ideal`.
    ideal: float
    examples: list[Request] = field(default_factory=list)

    @property
    def unit(self) -> str:
        return _UNITS.get(self.kind, "wavefront" if self.kind.startswith("shared") else "sector")

    @property
    def waste(self) -> float:
        return self.requests * (self.cost - self.ideal)


def read_counts(output: str) -> list[Access]:
    """The trace has only a sample of a large launch, but this table counts every request."""
    accesses = []
    kernel, file = "", Path()
    lines = output.split("\n")
    for previous, line in zip(["", *lines], lines, strict=False):
        if heading := _KERNEL.fullmatch(line):
            kernel = heading[1]
        elif line.split()[:3] == ["line", "access", "requests"]:
            file = Path(previous[2:]).resolve()
        elif kernel and (row := _ROW.fullmatch(line.rstrip())):
            counts = int(row[3]), float(row[4]), float(row[5])
            accesses.append(Access(kernel, file, int(row[1]), row[6], row[2], *counts))
    return accesses


def read_totals(output: str, kernels: set[str]) -> dict[str, list[list[str]]]:
    """Each table of totals by its title: the headings, and then a row for each of these kernels."""
    tables = {}
    for title, lines in _TOTALS.findall(output):
        headings, *rows = (re.split(r"  +", line.strip()) for line in lines.splitlines())
        tables[title] = [headings, *(row for row in rows if row[0] in kernels)]
    return tables


def read_errors(output: str) -> str:
    """The simulator's reports from the first error on or, with none, the end of the output."""
    rest = [line for line in _NOT_ERRORS.sub("", output).split("\n") if line.strip()]
    first = next((i for i, line in enumerate(rest) if "error: " in line), None)
    if first is None:
        return "\n".join(rest[-_MOST_ERROR_LINES:])
    more = ["..."] * (len(rest) > first + _MOST_ERROR_LINES)
    return "\n".join(rest[first : first + _MOST_ERROR_LINES] + more)


class _Sample:
    """One site's traced requests. To save memory, it keeps one of each size and cost."""

    def __init__(self) -> None:
        self.waste = 0
        self._kept: dict[tuple[int, int, int], Request] = {}
        self._times: Counter[tuple[int, int, int]] = Counter()

    def add(self, request: Request) -> None:
        sort = (len(request.offsets), request.cost, request.ideal)
        self._kept.setdefault(sort, request)
        self._times[sort] += 1
        self.waste += request.cost - request.ideal

    def typical(self, wasteful: bool) -> Request:
        """Of the fullest warps, one with the commonest cost, and a wasteful one if asked."""
        kept = self._kept
        best = max(kept, key=lambda s: (kept[s].is_wasteful == wasteful, s[0], self._times[s]))
        return replace(kept[best], first_touched=next(iter(kept.values())).first_touched)


def add_examples(accesses: list[Access], trace: Path) -> None:
    """Gives each a typical request from each of its sites, the most wasteful site first."""
    samples: dict[_Place, dict[int, _Sample]] = defaultdict(lambda: defaultdict(_Sample))
    for place, request in read_trace(trace):
        samples[place][request.site].add(request)
    for access in accesses:
        sites = samples[access.kernel, access.file, access.line, access.kind].values()
        ranked = sorted(sites, key=lambda sample: -sample.waste)
        access.examples = [sample.typical(access.waste > 0) for sample in ranked]


def read_trace(trace: Path) -> Iterator[tuple[_Place, Request]]:
    """Its loads and stores."""
    resolved = functools.cache(lambda name: Path(name).resolve())
    with trace.open(newline="", encoding="utf-8", errors="surrogateescape") as file:
        for row in csv.DictReader(file):
            is_cut_short = row["instance"] is None
            if is_cut_short or row["access"] not in ("load", "store"):
                continue
            kind = f"{row['space']} {row['access']}"
            offsets = {i: int(row[f"lane{i}"]) for i in range(32) if row[f"lane{i}"]}
            request = Request(
                kind,
                int(row["bytes"]),
                offsets,
                variable=row["variable"],
                first_touched=(int(row["buffer"]), *offsets.values()),
                **{column: int(row[column]) for column in _TRACE_NUMBERS},
            )
            yield (row["instance"], resolved(row["file"]), int(row["line"]), kind), request

"""Reads the simulator's errors and counts, and finds each row's requests in its trace."""

import csv
import functools
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

_KERNEL = re.compile(r"(\S.*): (\d+) launch(?:es)?")
_TOTALS = re.compile(r"^(Totals of .*)\n((?:  .*\n?)+)", re.MULTILINE)
# Any part of what --counts prints.
COUNTS = r"^\n?(?:(?:\S.*: \d+ launch(?:es)?|Totals of .*)(?:\n  .*)+|Fewer is better.*\n.*)\n?"
_NOT_ERRORS = re.compile(rf"{COUNTS}|^simulator: .* counts\b.*", re.MULTILINE)
_MOST_ERROR_LINES = 24
_TRACE_NUMBERS = ("launch", "block", "warp", "site", "buffer", "bytes", "cost", "ideal")
_UNITS = {"global atomic": "turn", "shared atomic": "turn", "constant read": "address"}
_ROW = re.compile(r" +(\d+)  (\w+ \w+) +(\d+) +([\d.]+) \w+ +([\d.]+) *(.*)")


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


def add_examples(accesses: list[Access], trace: Path) -> None:
    """Gives each a typical request from each of its sites, the most wasteful site first."""
    traced = read_trace(trace)
    for access in accesses:
        sites = traced.get((access.kernel, access.file, access.line, access.kind), {}).values()
        ranked = sorted(sites, key=lambda requests: -sum(r.cost - r.ideal for r in requests))
        access.examples = [_typical(requests, access.waste > 0) for requests in ranked]


def _typical(requests: list[Request], wasteful: bool) -> Request:
    """Of the fullest warps, one with the commonest cost. A wasteful line shows a wasteful one."""
    times = Counter((len(r.offsets), r.cost) for r in requests)
    chosen = max(
        requests,
        key=lambda r: (r.is_wasteful == wasteful, len(r.offsets), times[len(r.offsets), r.cost]),
    )
    return replace(chosen, first_touched=requests[0].first_touched)


def read_trace(trace: Path) -> dict[tuple[str, Path, int, str], dict[int, list[Request]]]:
    """The loads and stores, by kernel, file, line and kind, and then by site."""
    traced: dict[tuple[str, Path, int, str], dict[int, list[Request]]] = defaultdict(dict)
    resolved = functools.cache(lambda name: Path(name).resolve())
    with trace.open(newline="", encoding="utf-8", errors="surrogateescape") as file:
        for row in csv.DictReader(file):
            if row["instance"] is None or row["access"] not in ("load", "store"):
                continue  # The first is a row cut short.
            kind = f"{row['space']} {row['access']}"
            offsets = {i: int(row[f"lane{i}"]) for i in range(32) if row[f"lane{i}"]}
            launch, block, warp, site, buffer, width, cost, ideal = (
                int(row[column]) for column in _TRACE_NUMBERS
            )
            touched = (buffer, *offsets.values())
            request = Request(
                kind,
                width,
                offsets,
                cost,
                ideal,
                row["variable"],
                site,
                touched,
                launch,
                block,
                warp,
            )
            sites = traced[row["instance"], resolved(row["file"]), int(row["line"]), kind]
            sites.setdefault(site, []).append(request)
    return traced

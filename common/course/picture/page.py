"""Lays out a picture: any error, a card for each line, the worst first, totals and the source."""

import functools
import os
from collections.abc import Sequence
from html import escape
from pathlib import Path

from .. import ROOT
from ..highlight import highlight
from . import diagram
from .expressions import Expression, local_arrays, made_by
from .reasons import explain
from .traffic import Access

START = '<!DOCTYPE html>\n<html lang="en"><meta name="generator" content="CUDA Steps --picture">\n'

# These keep the page small, whatever the program.
_MOST_ACCESSES = 40
_MOST_COLUMNS = 240
_MOST_ERROR_COLUMNS = 600
_MOST_OTHERS = 4
_LINES_AROUND = 8

_NOT_DRAWN = {
    "turn": "Lanes whose atomics go to the same address must take turns.",
    "address": "Constant memory serves a warp one address at a time.",
}


def render(
    title: str,
    accesses: list[Access],
    totals: dict[str, list[list[str]]],
    failure: str = "",
    errors: str = "",
) -> str:
    """`failure` says how the program failed, with a headline first. `errors` has its reports."""
    styles = (ROOT / "docs/site" / name for name in ("colours.css", "picture.css"))
    return f"""{START}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{"Failed: " if failure else ""}Memory traffic of {escape(title)}</title>
<style>{"".join(style.read_text(encoding="utf-8") for style in styles)}</style>
<h1>Memory traffic of {escape(title)}</h1>
{_failure(failure, errors, bool(accesses)) if failure else ""}
{_traffic(accesses, totals, bool(failure)) if accesses else ""}
</html>
"""


def _failure(failure: str, errors: str, has_counts: bool) -> str:
    headline, _, more = failure.partition("\n")
    lines = (line[:_MOST_ERROR_COLUMNS] for line in errors.split("\n"))
    reports = highlight("\n".join(lines), "console")
    counts = "The counts below may be partial." if has_counts else "Nothing was counted."
    return (
        f'<div class="failure"><h2>{escape(headline)}</h2>{more and f"<p>{escape(more)}</p>"}'
        f"{reports and f'<pre>{reports}</pre>'}<p>Fix that first. {counts}</p></div>"
    )


def _traffic(accesses: list[Access], totals: dict[str, list[list[str]]], failed: bool) -> str:
    ranked = sorted(accesses, key=lambda access: (-access.waste, -access.requests))
    shown = ranked[:_MOST_ACCESSES]
    wasteful = sum(access.waste > 0 for access in ranked)
    summary = "" if failed else "Every load and store costs no more than the ideal."
    if wasteful:
        summary = (
            f"Accesses that cost more than the ideal: {wasteful} of {len(ranked)}. "
            "The one that wastes most in all comes first."
        )
    if len(shown) < len(ranked):
        summary += f" Only the first {len(shown)} are shown."

    listings: dict[tuple[str, Path], list[Access]] = {}
    for access in shown:
        listings.setdefault((access.kernel, access.file), []).append(access)
    return f"""<p>{summary}
<a href="#totals">The totals</a> and <a href="#source">the source</a> follow the drawings.</p>
{_key(failed)}
{"".join(_card(rank, access, accesses, failed) for rank, access in enumerate(shown))}
<h2 id="totals">The totals</h2>
<p class="note">Fewer is better, except for active lanes.</p>
{"".join(_totals(name, rows[: 1 + _MOST_ACCESSES]) for name, rows in totals.items())}
<h2 id="source">The source, with the cost of each request</h2>
{"".join(_listing(group, shown, failed) for group in listings.values())}"""


def _key(failed: bool) -> str:
    entries = [
        *diagram.key(),
        ("<mark>a[i]</mark>", "The access that is drawn"),
        ('<mark class="maybe">a[i]</mark>', "It is one of those so marked"),
        ('<span class="edge wasteful"></span>', "A line that costs more than the ideal"),
        ('<span class="edge unjudged"></span>', "A line that cannot be judged from this run")
        if failed
        else ('<span class="edge ideal"></span>', "A line that costs no more"),
    ]
    rows = "".join(f"<div><dt>{sample}</dt><dd>{words}</dd></div>" for sample, words in entries)
    return f"""<aside class="key" aria-label="Key"><dl>{rows}</dl>
<p class="note">A <i>request</i> is one load or store by the 32 lanes of a warp. In global memory
it costs every 32-byte <i>sector</i> that it touches. In shared memory, lanes that want different
4-byte words of one <i>bank</i> take turns, called <i>wavefronts</i>.
Sectors and banks are numbered from the start of the array.</p></aside>"""


def _totals(title: str, rows: list[list[str]]) -> str:
    def cell(heading: str, text: str) -> str:
        shown = f"{int(text):,}" if text.isdecimal() else escape(text[:_MOST_COLUMNS])
        return f'<td data-heading="{escape(heading)}">{shown}</td>'

    headings, *kernels = rows
    table = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    table += "".join(f"<tr>{''.join(map(cell, headings, row))}" for row in kernels)
    return (
        f'<h3>{escape(title)}</h3><div class="scrolls"><table class="totals"><tr>{table}</table>'
        "</div>\n"
    )


def _card(rank: int, access: Access, accesses: list[Access], failed: bool) -> str:
    if access.unit in _NOT_DRAWN:
        body = f"<pre>{_code(access.text)}</pre><p>{_NOT_DRAWN[access.unit]}</p>"
    elif not access.examples:
        body = (
            f"<pre>{_code(access.text)}</pre>"
            "<p>The trace was full before this line ran. A shorter run will show it.</p>"
        )
    else:
        body = _examples(access, accesses)
    return (
        f'<section id="access-{rank}" class="{_verdict(access, failed)}">'
        f"<h2>Line {access.line}, {escape(access.kind)}: {_cost(access, failed)}</h2>"
        f'<p class="note">{_place(access)}; {"the mean of " * (access.requests > 1)}'
        f"{_count(access.requests, 'request')}</p>"
        f"{body}</section>\n"
    )


def _examples(access: Access, accesses: list[Access]) -> str:
    """The line's most wasteful access is marked, explained and drawn. Its others are listed."""
    place = (access.kernel, access.file, access.line)
    on_line = [r for a in accesses if (a.kernel, a.file, a.line) == place for r in a.examples]
    local = local_arrays(_source(access.file)[: access.line - 1])
    text = access.text[:_MOST_COLUMNS]
    drawn, *others = access.examples

    marks = made_by(drawn, text, on_line, local)
    html = f"<pre>{_code(access.text, marks)}</pre>"
    if access.waste > 0 and not drawn.is_wasteful:
        html += "<p>The costly requests came after those that the trace keeps.</p>"
    elif why := explain(drawn):
        html += f'<p class="why">{why}</p>'
    html += (
        f"{diagram.banks(drawn) if drawn.is_shared else diagram.sectors(drawn)}"
        f'<p class="note">Warp {drawn.warp} of block {drawn.block} in launch {drawn.launch}: '
        f"{_count(len(drawn.offsets), 'lane')}, {_count(drawn.width, 'byte')} each, "
        f"{_count(drawn.cost, access.unit)}.</p>"
    )
    for other in others[:_MOST_OTHERS]:
        found = made_by(other, text, on_line, local)
        name = f"another {other.use}"
        if len(found) == 1 and found != marks:
            name = f"<code>{escape(text[found[0].start : found[0].end])}</code>"
        html += (
            f'<p class="other">Also on this line, {name}: {_count(other.cost, access.unit)}. '
            f"{explain(other)}</p>"
        )
    return html


def _listing(accesses: list[Access], ranked: list[Access], failed: bool) -> str:
    """The lines near one kernel's accesses in one file."""
    source = _source(accesses[0].file)
    near = {a.line + step for a in accesses for step in range(-_LINES_AROUND, _LINES_AROUND + 1)}
    lines = {number: source[number - 1] for number in near if 0 < number <= len(source)}
    lines = {access.line: access.text for access in accesses} | lines  # If the file is gone.
    rows: list[str] = []
    for number, text in sorted(lines.items()):
        if rows and number - 1 not in lines:
            rows.append("<tr><td>...</td><td></td></tr>")
        counts = "".join(
            f'<a href="#access-{ranked.index(a)}" class="{_verdict(a, failed)}">{escape(a.kind)}: '
            f"{_cost(a, failed)}; {_count(a.requests, 'request')}</a>"
            for a in accesses
            if a.line == number
        )
        rows.append(f"<tr><td>{number}</td><td>{_code(text)}{counts}</td></tr>")
    table = "\n".join(rows)
    return f'<h3>{_place(accesses[0])}</h3><div class="scrolls"><table>{table}</table></div>\n'


@functools.cache
def _source(file: Path) -> list[str]:
    if not file.is_file():
        return []
    return file.read_text(encoding="utf-8-sig", errors="replace").rstrip("\n").split("\n")


def _code(line: str, marks: Sequence[Expression] = ()) -> str:
    tag = "<mark>" if len(marks) == 1 else '<mark class="maybe">'
    tags = sorted([(mark.start, tag) for mark in marks] + [(mark.end, "</mark>") for mark in marks])
    html, done = "", 0
    for at, tag in [*tags, (_MOST_COLUMNS, " ..." * (len(line) > _MOST_COLUMNS))]:
        html += highlight(line[done:at], "cuda") + tag
        done = at
    return html


def _place(access: Access) -> str:
    kernel = access.kernel.replace("; std::size_t = long unsigned int", "")[:_MOST_COLUMNS]
    return escape(f"{kernel} in {os.path.basename(access.file)}")


def _cost(access: Access, failed: bool) -> str:
    cost = _count(access.cost, access.unit)
    if access.waste > 0:
        return f"{cost}, where the ideal is {access.ideal:g}"
    return f"{cost}, in a run that failed" if failed else f"{cost}, which is ideal"


def _verdict(access: Access, failed: bool) -> str:
    return "wasteful" if access.waste > 0 else "unjudged" if failed else "ideal"


def _count(number: float, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,.12g} {noun}{ending}"

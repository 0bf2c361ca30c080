"""Turns what a checked program printed into feedback, which its own printing must not bury."""

import re

from ..picture.traffic import COUNTS
from .limits import without_middle

_VERDICT_FOLLOWS = "\n\x1e"  # The checker prints this before its own words.
_OURS = re.compile(
    r"^(?:.*: (?:error|warning|note): | *\d+ \| |(?:hint|simulator|Speed|Not timed): ).*\n?"
    f"|{COUNTS}",
    re.MULTILINE,
)
_SHOWN_LINES = 10
_SHOWN_LETTERS = 200  # Of each line.


def feedback(output: str) -> str:
    """The end of what the answer printed, then the simulator's reports and the checker's words."""
    before, _, verdict = output.partition(_VERDICT_FOLLOWS)
    printed = _OURS.sub("", before).strip().split("\n")
    shown = [_cut(line) for line in printed[-_SHOWN_LINES:]]
    if len(printed) > len(shown):
        shown.insert(0, f"[Your code printed {len(printed)} lines. These are the last.]")
    reports = "".join(_OURS.findall(before))
    parts = ("\n".join(shown), without_middle(reports), without_middle(verdict))
    text = "\n".join(part.strip("\n") for part in parts if part.strip())
    # Only the answer is built with line numbers, and its limit on steps cannot be raised.
    text = text.replace("(unknown line): ", "in the checker: ")
    return re.sub(r"; if [^;\n]*STEPS_SIM_MAX_STEPS[^.\n]*", "", text)


def _cut(line: str) -> str:
    return line if len(line) <= _SHOWN_LETTERS else f"{line[:_SHOWN_LETTERS]}..."

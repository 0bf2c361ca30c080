"""Finds the expression on a source line that made a request.

The trace has no columns. It has a variable's name, and the order in which a line's accesses first
ran. Where those leave a doubt, the answer is every expression that it could be.
"""

import re
from dataclasses import dataclass

from .traffic import Request

_NOT_CODE = re.compile(r"""//.*|/\*.*?(?:\*/|$)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""")
_START = re.compile(r"(?<![\w.])(?<!->)(?:\w+_cast<[^()]*>|[A-Za-z_]\w*|(?<![)\]>])(?=\())")
_MEMBER = re.compile(r"(?:\.|->)[A-Za-z_]\w*")
_OPERAND_ENDS = re.compile(r"(?:[\w)\]])(?<!\breturn)(?<!\belse)\s*$")
_TYPE_ENDS = re.compile(r"\w(?<!\breturn)(?<!\belse)\s+$")
_LOCAL_ARRAY = re.compile(r"^\s*(?!return|else|.*__shared__)[\w: ]*\w +(\w+)\[", re.MULTILINE)
# Across any of these, compilers do not all work from left to right.
_REORDERS = re.compile(r"[,?;]|(?<![=!<>])=(?!=)|[-+*/(=<>]\s*[-~]|-\s*\(")


@dataclass(frozen=True)
class Expression:
    start: int
    end: int
    name: str
    uses: tuple[str, ...]  # Of "load" and "store".


def local_arrays(lines_before: list[str]) -> set[str]:
    """Those of the function that these lines end in. Their accesses are not counted."""
    body = re.split("__global__|__device__", "\n".join(lines_before))[-1]
    return set(_LOCAL_ARRAY.findall(body))


def made_by(
    request: Request, line: str, on_line: list[Request], local: set[str]
) -> list[Expression]:
    """`on_line` has a request from each of the line's sites, this one among them."""
    code = _NOT_CODE.sub(lambda found: " " * len(found[0]), line)
    variables = {other.variable for other in on_line if other.variable}
    found = [e for e in _expressions(code, variables) if e.name not in local]
    named = variables & {e.name for e in found}

    def array(name: str) -> str:
        return name if name in named else ""

    own = array(request.variable)
    found = [e for e in found if request.use in e.uses and array(e.name) == own]
    rivals = [r for r in on_line if r.use == request.use and array(r.variable) == own]
    if len(found) < _fewest_expressions(rivals):
        return []  # A macro or a reference hides one of them, which may be this one.
    if len(found) != len(rivals):
        # g++ can put the accesses of a statement's later lines on its first.
        is_whole = code.count("(") == code.count(")") and code.rstrip().endswith(tuple(";{})"))
        return found if is_whole else []
    if len(found) == 1:
        return found

    # In `a[i] += b[i]`, compilers load a[i] first or last, but always from where they store it.
    stored = [r.first_touched for r in on_line if r.use == "store"]
    updated = [e for e in found if len(e.uses) == 2]
    reloads = [r for r in rivals if r.use == "load" and r.first_touched in stored]
    if len(updated) == len(reloads) == 1:
        if request in reloads:
            return updated
        found.remove(updated[0])
        rivals.remove(reloads[0])
    if len(found) > 1 and _may_reorder(code, found):
        return found
    in_turn = sorted(found, key=lambda e: e.end)  # An index is read before what it indexes.
    return [in_turn[sum(rival.site < request.site for rival in rivals)]]


def _fewest_expressions(requests: list[Request]) -> int:
    """One expression makes several requests if a macro repeats it, or if it copies a struct."""
    starts = {request.first_touched for request in requests}
    for request in requests:
        buffer, offsets = request.first_touched[:1], request.first_touched[1:]
        next_member = tuple(offset + request.width for offset in offsets)
        if set(offsets).isdisjoint(next_member):
            starts.discard(buffer + next_member)
    return len(starts)


def _may_reorder(code: str, found: list[Expression]) -> bool:
    between = code[found[0].start : max(e.end for e in found)]
    is_negated = re.search(r"[-~][\s(]*$", code[: found[0].start])
    return bool(is_negated or _REORDERS.search(re.sub(r"\[[^][]*\]|->", "", between)))


def _expressions(code: str, variables: set[str]) -> list[Expression]:
    """Each `a[i]`, `p->x`, `*p` or named variable, with what the line does to it."""
    found = []
    for head in _START.finditer(code):
        start, (end, is_indexed) = head.start(), _follow(code, head.end())
        if (star := re.search(r"\*\s*$", code[:start])) and _is_unary(code, star.start()):
            start, is_indexed = star.start(), True
        before, after = code[:start], code[end:].lstrip()
        if not (is_indexed or head[0] in variables) or _TYPE_ENDS.search(before):
            continue
        uses: tuple[str, ...] = ("load",)
        if before.endswith("&") and not before.endswith("&&") and _is_unary(code, start - 1):
            uses = ("load",) if before.endswith("__ldg(&") else ()
        elif re.match(r"=(?!=)", after):
            uses = ("store",)
        elif re.match(r"(?:[-+*/%&|^]|<<|>>)=|\+\+|--", after) or before.endswith(("++", "--")):
            uses = ("load", "store")
        found.append(Expression(start, end, head[0], uses))
    return found


def _is_unary(code: str, operator: int) -> bool:
    return not _OPERAND_ENDS.search(code[:operator])


def _follow(code: str, at: int) -> tuple[int, bool]:
    """Where the brackets and members that start here end, and whether they reach into memory."""
    depth, is_indexed = 0, False
    while at < len(code):
        if depth == 0 and (member := _MEMBER.match(code, at)):
            at, is_indexed = member.end(), is_indexed or member[0].startswith("->")
        elif depth > 0 or code[at] in "([":
            is_indexed |= depth == 0 and code[at] == "["
            depth += (code[at] in "([") - (code[at] in ")]")
            at += 1
        else:
            break
    return at, is_indexed

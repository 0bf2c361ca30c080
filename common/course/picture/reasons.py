"""Says why a request costs what it does, in words worked out from its lanes' addresses."""

from collections import Counter, defaultdict
from itertools import pairwise

from .traffic import Request

_SECTOR, _WORD, _BANKS, _LANES = 32, 4, 32, 32


def explain(request: Request) -> str:
    """Empty if a full warp paid no more than the ideal."""
    sentences = []
    if request.is_wasteful and request.has_several_arrays:
        sentences.append("The lanes use more than one array.")
    elif request.is_wasteful and request.is_shared:
        sentences += [_stride(request), _bank_conflict(request)]
    elif request.is_wasteful:
        wanted = len(set(request.offsets.values())) * request.width
        sentences += [
            _stride(request) or _runs(request),
            f"Only {wanted:,} of the {_SECTOR * request.cost:,} bytes in these sectors are wanted.",
        ]
    if (active := len(request.offsets)) < _LANES:
        sentences.append(f"Only {active} of the 32 lanes {'is' if active == 1 else 'are'} active.")
    return " ".join(filter(None, sentences))


def conflicts(request: Request) -> list[tuple[int, list[int]]]:
    """Each bank that takes turns, with a lane for each of the words that it must serve."""
    offsets = request.offsets
    # Wide accesses go part of a warp at a time, and only lanes that go together can conflict.
    together = _BANKS * _WORD // max(request.width, _WORD)
    if request.kind.endswith("load") and any(
        all(offsets.get(lane ^ partner, at) == at for lane, at in offsets.items())
        for partner in (1, 2)
    ):
        together *= 2
    queues: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for lane, at in offsets.items():
        for word in range(at // _WORD, (at + request.width - 1) // _WORD + 1):
            queues[lane // together, word % _BANKS].setdefault(word, lane)
    return [(bank, [*queue.values()]) for (_, bank), queue in queues.items() if len(queue) > 1]


def _bank_conflict(request: Request) -> str:
    bank, lanes = max(conflicts(request), key=lambda conflict: len(conflict[1]))
    who = f"Lanes {lanes[0]}, {lanes[1]} and {len(lanes) - 2} more"
    if len(lanes) == 2:
        who = f"Lanes {lanes[0]} and {lanes[1]}"
    return f"{who} want different words of bank {bank}, so they take turns: a bank conflict."


def _stride(request: Request) -> str:
    """Empty unless most lanes leave the same gap before the next."""
    steps = [abs(b - a) for a, b in pairwise(request.offsets.values())]
    [(step, times)] = Counter(steps).most_common(1)
    if step <= request.width or 2 * times <= len(steps):
        return ""
    has_holes = max(request.offsets) - min(request.offsets) > len(steps)
    return (
        f"{'Neighbouring' if times == len(steps) else 'Most neighbouring'} "
        f"{'active lanes' if has_holes else 'lanes'} are {step:,} bytes apart"
        + (f", which is {step // _WORD:,} words." if _in_words(request, step) else ".")
    )


def _in_words(request: Request, step: int) -> bool:
    return request.is_shared and step > _WORD and step % _WORD == 0


def _runs(request: Request) -> str:
    """Describes the unbroken runs of bytes that the lanes want between them."""
    wanted, width = set(request.offsets.values()), request.width
    starts = sorted(at for at in wanted if at - width not in wanted)
    ends = sorted(at + width for at in wanted if at + width not in wanted)
    length, *other_lengths = {end - start for start, end in zip(starts, ends, strict=True)}
    pitches = {b - a for a, b in pairwise(starts)}
    if len(starts) == 1:
        return (
            f"The lanes want {length:,} bytes in a row, but the start is misaligned, at byte "
            f"{starts[0] % _SECTOR} of a sector."
        )
    if other_lengths or len(pitches) > 1:
        return (
            f"The lanes want {len(starts)} separate places, "
            f"scattered over {ends[-1] - starts[0]:,} bytes."
        )
    unit = "byte" if length == 1 else "bytes"
    misaligned = length >= _SECTOR and sum(start % _SECTOR > 0 for start in starts)
    return (
        f"The lanes want {len(starts)} runs of {length:,} {unit}, {min(pitches):,} bytes apart"
        + (f", with a misaligned start in {misaligned} of them." if misaligned else ".")
    )

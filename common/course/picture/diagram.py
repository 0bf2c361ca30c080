"""Draws a warp's lanes, joined to the sectors or the banks that they touch."""

from .reasons import conflicts
from .traffic import Request

_LEFT, _CELL, _MEMORY_TOP = 92, 22, 116
_LANES_TOP = 24
_NARROW_DIGIT = 15  # A phone draws the text larger, and leaves out that of the class "minor".


def key() -> list[tuple[str, str]]:
    """A sample of each shape in the drawings, and what it means."""
    shapes = {
        _box(1, 1, 20, 14, ""): "An active lane, or a bank with no conflict",
        _box(1, 1, 20, 14, "idle"): "An idle lane, or an unused bank",
        _box(1, 1, 20, 14, "used"): "Bytes, or a bank's word, that a lane wants",
        _box(1, 1, 20, 14, "wasted"): "A sector's unwanted bytes, or a bank with a conflict",
        '<line x1="2" y1="1" x2="20" y2="15"/>': "Joins a lane to what it touches",
    }
    frame = '<svg class="lanes" viewBox="0 0 22 16" aria-hidden="true">{}</svg>'
    return [(frame.format(shape), meaning) for shape, meaning in shapes.items()]


def sectors(request: Request) -> str:
    touched = sorted({offset // 32 for offset in request.offsets.values()})
    pitch = min(32 * _CELL / len(touched), 8 * _CELL)
    byte = (pitch - 3) / 32

    def x_of(offset: int) -> float:
        return _LEFT + pitch * touched.index(offset // 32) + byte * (offset % 32)

    parts = [_text(0, _MEMORY_TOP + 20, "sector", "label")]
    digits = len(str(touched[-1]))
    every = 1 + int(8 * digits // pitch)  # So that long numbers do not collide.
    narrow_every = every * (1 + int(_NARROW_DIGIT * (digits + 1) // (every * pitch)))
    for i, sector in enumerate(touched):
        parts.append(_box(x_of(32 * sector), _MEMORY_TOP, 32 * byte, 26, "wasted"))
        if i % every == 0:
            style = "minor" if i % narrow_every else ""
            parts.append(_text(x_of(32 * sector + 16), _MEMORY_TOP + 46, sector, style))
    for offset in sorted(set(request.offsets.values())):
        parts.append(_box(x_of(offset), _MEMORY_TOP, byte * request.width, 26, "used"))
    ends = {lane: x_of(at) + byte * request.width / 2 for lane, at in request.offsets.items()}
    return _warp_above(ends, parts, _MEMORY_TOP + 52, "sectors")


def banks(request: Request) -> str:
    span = max(1, request.width // 4)
    words = {offset // 4 + i for offset in request.offsets.values() for i in range(span)}
    queues = [sum(word % 32 == bank for word in words) for bank in range(32)]
    bar = min(12, 96 / max(queues))
    contended = {bank for bank, _ in conflicts(request)}
    height = 12 + bar * max(queues)
    parts = [_text(0, _MEMORY_TOP + 18, "bank", "label")]
    for bank, queue in enumerate(queues):
        x = _LEFT + _CELL * bank
        style = "idle" if queue == 0 else "wasted" if bank in contended else ""
        parts.append(_box(x, _MEMORY_TOP, _CELL, height, style))
        parts.append(_number(bank, _MEMORY_TOP + height + 20))
        for turn in range(queue):
            parts.append(_box(x + 5, _MEMORY_TOP + 6 + bar * turn, _CELL - 10, bar - 1, "used"))
    ends = {lane: _LEFT + _CELL * (at // 4 % 32 + span / 2) for lane, at in request.offsets.items()}
    return _warp_above(ends, parts, _MEMORY_TOP + height + 26, "banks")


def _warp_above(ends: dict[int, float], memory: list[str], height: float, touched: str) -> str:
    parts = [_text(0, _LANES_TOP + 18, "lane", "label")]
    for lane in range(32):
        x = _LEFT + _CELL * (lane + 0.5)
        parts.append(_box(x - _CELL / 2, _LANES_TOP, _CELL, 22, "" if lane in ends else "idle"))
        parts.append(_number(lane, _LANES_TOP - 5))
        if lane in ends:
            start = f'x1="{x:g}" y1="{_LANES_TOP + 22}"'
            parts.append(f'<line {start} x2="{ends[lane]:.4g}" y2="{_MEMORY_TOP}"/>')
    return (
        f'<svg class="lanes" viewBox="0 0 {_LEFT + 32 * _CELL + 8} {height:g}" role="img" '
        f'aria-label="Lanes, joined to the {touched} that they touch">'
        f"{''.join(parts + memory)}</svg>"
    )


def _number(column: int, y: float) -> str:
    return _text(_LEFT + _CELL * (column + 0.5), y, column, "minor" if column % 4 else "")


def _box(x: float, y: float, width: float, height: float, style: str) -> str:
    size = f'width="{width:.4g}" height="{height:.4g}"'
    return f'<rect x="{x:.4g}" y="{y:.4g}" {size} class="{style}"/>'


def _text(x: float, y: float, words: object, style: str = "") -> str:
    return f'<text x="{x:.4g}" y="{y:g}" class="{style}">{words}</text>'

"""Lays out a lesson's figure again for a phone, where shrinking it would make its text illegible.

Its panels go one below another. In each, the shapes are squeezed sideways to fit, while the text
stays legible and wraps. Long labels of rows move above their rows.
"""

import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..book.svg import document, number, text_width

WIDTH = 352  # With the page's margins, that is a screen of 360 pixels.
_LEFT, _RIGHT, _GAP = 10, WIDTH - 10, 12
_SMALLEST_TEXT = 10
_BARELY_SQUEEZED = 0.8  # Above this scale, text keeps its size.
_LINE_SPACING = 1.2
_SIDE_ROOM = 80  # The most that text may take beside the shapes. Longer labels go above their rows.
_BREAK = re.compile(r"(?<!\d x) +(?!x \d|\d+$)")  # Not within "32 x 32", nor before a last number.
_MARK = 7  # A shape no larger than this marks a point, and is moved but not squeezed.


@dataclass
class _Shape:
    element: Element
    xs: list[float]
    ys: list[float]

    @classmethod
    def read(cls, element: Element) -> "_Shape":
        if element.tag == "path":
            numbers = [float(n) for n in re.findall(r"-?[\d.]+", element.attrib["d"])]
            return cls(element, numbers[::2], numbers[1::2])
        x, y, width, height = (float(element.attrib[n]) for n in ("x", "y", "width", "height"))
        return cls(element, [x, x + width], [y, y + height])

    def moved(self, xs: list[float], ys: list[float]) -> Element:
        if max(max(v) - min(v) for v in (self.xs, self.ys)) <= _MARK:
            xs, ys = (
                [v + (sum(new) - sum(old)) / len(old) for v in old]
                for old, new in ((self.xs, xs), (self.ys, ys))
            )
        made = deepcopy(self.element)
        if made.tag == "path":
            points = (f"{number(x)} {number(y)}" for x, y in zip(xs, ys, strict=True))
            made.set("d", "M" + "L".join(points))
        else:
            place = {"x": xs[0], "y": ys[0], "width": xs[1] - xs[0], "height": ys[1] - ys[0]}
            made.attrib |= {name: number(value) for name, value in place.items()}
        return made


class _Text:
    def __init__(self, element: Element) -> None:
        self.words, self.style = element.text or "", element.attrib["class"]
        self.size, self.anchor = int(element.attrib["font-size"]), element.attrib["text-anchor"]
        self.x, self.y = float(element.attrib["x"]), float(element.attrib["y"]) - 0.35 * self.size
        self.before = {"start": 0, "middle": 0.5, "end": 1}[self.anchor]  # Its share left of x.
        self.width = text_width(self.words, self.size, self.style)
        self.left = self.x - self.before * self.width
        self.right = self.left + self.width
        self.small = max(_SMALLEST_TEXT, self.size - 2)
        self.ys = [self.y - self.size / 2, self.y + self.size / 2]

    def is_level_with(self, other: "_Text | _Shape") -> bool:
        return other is not self and min(other.ys) < self.ys[1] and self.ys[0] < max(other.ys)

    def lines(self, room: float, size: int) -> list[str]:
        lines: list[str] = []
        for word in _BREAK.split(self.words):
            if lines and text_width(f"{lines[-1]} {word}", size, self.style) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def widest(self, room: float, size: int) -> float:
        return max(text_width(line, size, self.style) for line in self.lines(room, size))

    def caption_height(self) -> float:
        return self.size * (1 + _LINE_SPACING * (len(self.lines(_RIGHT - _LEFT, self.size)) - 1))

    def drawn(self, x: float, y: float, room: float, size: int, anchor: str) -> list[Element]:
        """`y` is the middle of all its lines."""
        lines = self.lines(room, size)
        made = []
        for i, line in enumerate(lines):
            baseline = y + size * (0.35 + _LINE_SPACING * (i - (len(lines) - 1) / 2))
            place = {"x": number(x), "y": number(baseline), "text-anchor": anchor}
            made.append(Element("text", place | {"font-size": str(size), "class": self.style}))
            made[-1].text = line
        return made


class _Panel:
    """Maps the places in a panel's wide drawing to those in its narrow one."""

    def __init__(self, elements: list[Element], keeps_shape: bool, top: float) -> None:
        self._shapes = [_Shape.read(e) for e in elements if e.tag != "text"]
        texts = [_Text(e) for e in elements if e.tag == "text" and e.text]
        everything: list[_Text | _Shape] = [*texts, *self._shapes]
        xs = [x for shape in self._shapes for x in shape.xs] or [0]
        self._first, self._last = min(xs), max(xs)

        # Each of these gets lines to itself, from the height given, and pushes down what follows.
        self._captions = {
            text: text.ys[0]
            for text in texts
            if not self._shapes
            or (text.anchor == "start" and not any(map(text.is_level_with, everything)))
        }
        self._pushes = [(text.y, text.caption_height() - text.size) for text in self._captions]
        texts = [text for text in texts if text not in self._captions]
        self._labels = [text for text in texts if text.right <= self._first]
        self._inner = [text for text in texts if text not in self._labels]
        if any(label.width > _SIDE_ROOM for label in self._labels):
            for label in self._labels:
                self._captions[label] = self._row_top(label) - 0.1
                self._pushes.append((self._captions[label], label.caption_height() + 3))
            self._labels = []

        self._start = _LEFT + max(map(self._reach, self._labels), default=0)
        self._scale = self._largest_scale()
        self._y_scale = self._scale if keeps_shape else 1
        self._old_top, self._top = min(min(each.ys) for each in everything), top
        self.bottom = self._y(max(max(each.ys) for each in everything))

    def drawn(self) -> list[Element]:
        made = [s.moved([*map(self._x, s.xs)], [*map(self._y, s.ys)]) for s in self._shapes]
        for text, top in self._captions.items():
            y = self._y(top) + text.caption_height() / 2
            made += text.drawn(_LEFT, y, _RIGHT - _LEFT, text.size, "start")
        for text in self._labels:
            x = self._start - self._reach(text) + text.before * text.widest(WIDTH, text.small)
            made += text.drawn(x, self._y(text.y), WIDTH, text.small, text.anchor)
        for text in self._inner:
            size = text.size if self._scale > _BARELY_SQUEEZED else text.small
            room = self._room(text)
            if text.widest(room, size) > room:
                size = _SMALLEST_TEXT
            x = max(self._x(text.x), _LEFT / 2 + text.before * text.widest(room, size))
            made += text.drawn(x, self._y(text.y), room, size, text.anchor)
        return made

    def _x(self, x: float) -> float:
        beyond = max(0, x - self._last)
        return self._start + self._scale * (x - beyond - self._first) + beyond / 2

    def _y(self, y: float) -> float:
        pushed = sum(height for above, height in self._pushes if above < y)
        return self._top + self._y_scale * (y - self._old_top) + pushed

    def _row_top(self, label: _Text) -> float:
        boxes = [s for s in self._shapes if s.element.tag == "rect" and label.is_level_with(s)]
        return min((box.ys[0] for box in boxes), default=label.ys[0])

    def _reach(self, label: _Text) -> float:
        """How far to the left of the shapes it starts. One label may stand behind another."""
        nearer = [o for o in self._labels if label.is_level_with(o) and o.x > label.x]
        return max(map(self._reach, nearer), default=0) + 5 + label.widest(WIDTH, label.small)

    def _largest_scale(self) -> float:
        """That which fits the shapes, and any text that sticks out on their right."""
        ends = [(self._last, 0.0)]
        for text in self._inner:
            overhang = (1 - text.before) * text.widest(_SIDE_ROOM, text.size)
            ends.append((min(text.x, self._last), overhang + max(0, text.x - self._last) / 2))
        return min(
            1, *((_RIGHT - self._start - more) / max(1, x - self._first) for x, more in ends)
        )

    def _room(self, text: _Text) -> float:
        """The width that its box, its neighbours and the right edge leave it.

        At the left edge it is moved instead.
        """
        left, right = -float(WIDTH), _RIGHT + _LEFT / 2
        for box in self._shapes:
            is_around = box.xs[0] <= text.left and text.right <= box.xs[-1]
            if box.element.tag == "rect" and is_around and text.is_level_with(box):
                left, right = max(left, self._x(box.xs[0]) + 1), min(right, self._x(box.xs[1]) - 1)
        for other in filter(text.is_level_with, self._inner):
            if other.x > text.x:
                right = min(right, self._x((text.right + other.left) / 2) - 1)
            else:
                left = max(left, self._x((other.right + text.left) / 2) + 1)
        x = self._x(text.x)
        sides = ((x - left, text.before), (right - x, 1 - text.before))
        return min(length / share for length, share in sides if share)


def narrowed(image: Path) -> str | None:
    """The narrow SVG, unless the image is not one that a Figure drew."""
    if image.suffix != ".svg" or b'<g class="panel' not in image.read_bytes():
        return None
    svg = ElementTree.parse(image).getroot()
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
    parts, top = [], float(_GAP)
    for group in svg.iter("g"):
        elements = [element for element in group if element.get("data-only") != "wide"]
        for element in elements:
            element.attrib.pop("display", None)
        if elements:
            panel = _Panel(elements, "keeps-shape" in group.attrib["class"], top)
            parts += [ElementTree.tostring(element, "unicode") for element in panel.drawn()]
            top = panel.bottom + _GAP
    return document(svg.findtext("title", ""), WIDTH, round(top), parts)

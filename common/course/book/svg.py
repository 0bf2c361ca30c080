"""A small SVG writer. A figure paints its own background, so it reads on any page."""

import base64
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Literal

WIDTH = 760

# Fills t0 to t3 tell things apart, and "idle" marks what does nothing. Never use one without a
# label or a shape that says the same.
_LIGHT = "#ffffff #1f2328 #59636e #d1d9e0 #cfe3fa #fde0b8 #cdebd3 #ecd6f5 #f3f4f6 #0b5cad #a8480a"
_DARK = "#0d1117 #e6edf3 #a3adb8 #3d444d #1c3d63 #5c3a10 #1b4a2b #4b2c5e #1b2028 #79b8ff #ffab70"
_LAYOUT = (
    "text{font-family:Helvetica,Arial,'Liberation Sans',sans-serif}"
    ".code{font-family:Menlo,Consolas,'Liberation Mono',monospace}.bold{font-weight:bold}"
    "path,.frame{fill:none}.thick{stroke-width:2.2}.dashed{stroke-dasharray:6 4}"
    ".dotted{stroke-dasharray:2 3}"
)


def _theme(colours: str) -> str:
    paper, ink, faint, rule, t0, t1, t2, t3, idle, blue, orange = colours.split()
    fills = {"t0": t0, "t1": t1, "t2": t2, "t3": t3, "idle": idle, "plain": paper}
    return (
        f"text{{fill:{ink}}}text.faint{{fill:{faint}}}rect,path{{stroke:{faint}}}"
        + "".join(f"rect.{name}{{fill:{colour}}}" for name, colour in fills.items())
        + f"rect.paper{{fill:{paper};stroke:{rule}}}rect.idle,path.rule{{stroke:{rule}}}"
        + f"rect.frame{{stroke:{ink}}}rect.solid{{fill:{blue};stroke:{blue}}}"
        + f"path.blue{{stroke:{blue}}}text.blue{{fill:{blue}}}"
        + f"path.orange,rect.orange{{stroke:{orange}}}text.orange{{fill:{orange}}}"
    )


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def text_width(text: str, size: float, style: str = "") -> float:
    """An estimate, from Helvetica's widths, that errs a little on the wide side."""
    if "code" in style:
        return 0.61 * size * len(text)
    thin, broad = (sum(map(text.count, letters)) for letters in (" fijlrt.,:;'()[]/-", "mwMW%"))
    ems = 0.56 * len(text) - 0.27 * thin + 0.25 * broad + 0.12 * sum(map(str.isupper, text))
    return ems * size * (1.08 if "bold" in style else 1)


def document(title: str, width: int, height: float, parts: list[str]) -> str:
    style = f"{_theme(_LIGHT)}@media(prefers-color-scheme:dark){{{_theme(_DARK)}}}{_LAYOUT}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {number(height)}" '
            f'width="{width}" height="{number(height)}" role="img">',
            f"<title>{escape(title)}</title>",
            f"<style>{style}</style>",
            f'<rect x="0.5" y="0.5" width="{width - 1}" height="{number(height - 1)}" '
            'rx="8" class="paper"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _grey_png(pixels: bytes, cols: int) -> bytes:
    """It is not compressed, so that it is the same with every zlib. That limits it to 64 KB."""
    lines = b"".join(b"\0" + pixels[i : i + cols] for i in range(0, len(pixels), cols))
    stored = b"x\1\1" + struct.pack("<HH", len(lines), 0xFFFF - len(lines)) + lines
    chunks = (
        b"IHDR" + struct.pack(">IIB4x", cols, len(pixels) // cols, 8),
        b"IDAT" + stored + struct.pack(">I", zlib.adler32(lines)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


class Figure:
    def __init__(self, title: str, height: float) -> None:
        self._title = title
        self._height = height
        self._parts: list[str] = ['<g class="panel">']
        self.text(20, 26, title, "bold", size=16, anchor="start")

    def panel(self, keeps_shape: bool = False) -> None:
        """Starts a part that a phone shows below the last, and squeezes sideways to fit.

        One that keeps its shape, such as a picture, shrinks both ways.
        """
        self._parts.append(f'</g><g class="panel{" keeps-shape" * keeps_shape}">')

    @contextmanager
    def only(self, layout: Literal["wide", "narrow"]) -> Iterator[None]:
        """What is drawn within this shows in one layout, such as an arrow between two panels."""
        first = len(self._parts)
        yield
        mark = f' data-only="{layout}" ' + 'display="none" ' * (layout == "narrow")
        self._parts[first:] = [part.replace(" ", mark, 1) for part in self._parts[first:]]

    def text(
        self,
        x: float,
        y: float,
        text: object,
        style: str = "",
        size: int = 13,
        anchor: str = "middle",
    ) -> None:
        """`y` is the middle of the line."""
        place = f'x="{number(x)}" y="{number(y + 0.35 * size)}" text-anchor="{anchor}"'
        self._parts.append(
            f'<text {place} font-size="{size}" class="{style}">{escape(str(text))}</text>'
        )

    def note(self, x: float, y: float, text: str, style: str = "") -> None:
        self.text(x, y, text, style, anchor="start")

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        style: str = "plain",
        label: object = "",
        size: int = 13,
    ) -> None:
        place = f'x="{number(x)}" y="{number(y)}"'
        extent = f'width="{number(width)}" height="{number(height)}"'
        self._parts.append(f'<rect {place} {extent} class="{style}"/>')
        if label != "":
            self.text(x + width / 2, y + height / 2, label, size=size)

    def picture(self, x: float, y: float, width: float, pixels: bytes, cols: int) -> None:
        """Row-major levels of grey."""
        place = f'x="{number(x)}" y="{number(y)}" width="{number(width)}"'
        height = number(width * len(pixels) / cols**2)
        data = base64.b64encode(_grey_png(pixels, cols)).decode()
        self._parts.append(
            f'<image {place} height="{height}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{data}"/>'
        )

    def line(self, points: list[tuple[float, float]], style: str = "") -> None:
        path = "L".join(f"{number(x)} {number(y)}" for x, y in points)
        self._parts.append(f'<path d="M{path}" class="{style}"/>')

    def arrow(self, start: tuple[float, float], end: tuple[float, float], style: str = "") -> None:
        tip = complex(*end)
        back = 8 * (complex(*start) - tip) / abs(complex(*start) - tip)
        left, right = tip + back * (0.9 + 0.45j), tip + back * (0.9 - 0.45j)
        self.line([start, end], style)
        self.line(
            [(left.real, left.imag), end, (right.real, right.imag)], style.replace("dashed", "")
        )

    def __str__(self) -> str:
        return document(self._title, WIDTH, self._height, [*self._parts, "</g>"])

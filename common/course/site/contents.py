"""Which pages the site has, and in what order."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ..chapters import Chapter
from ..errors import CourseError

# Guides come in this order, and then any others by name.
_GUIDES = (
    "setup editors exercises simulator counts simulator-speed performance performance-part-two "
    "measuring teaching grading slides installing other-courses"
)


@dataclass(frozen=True)
class Page:
    name: str  # Its label in Doxygen, and the stem of its HTML file.
    title: str
    part: str = ""
    source: Path | None = None

    @property
    def url(self) -> str:
        return f"{self.name}.html"


API = Page("namespacesteps", "The helpers' API", "Reference")


def reading_order(root: Path) -> list[Page]:
    def place(guide: Path) -> tuple[int, str]:
        return [*_GUIDES.split(), guide.stem].index(guide.stem), guide.stem

    pages = [_page("index", "", root / "README.md")]
    readme = (root / "README.md").read_text(encoding="utf-8")
    for chapter in map(Chapter, sorted(root.glob("chapters/*"))):
        part = _part_of(chapter, readme)
        for path in chapter.pages:
            suffix = "" if path == chapter.lesson else f"-{path.stem}"
            pages.append(_page(f"chapter-{chapter.name}{suffix}", part, path))
    for path in sorted(root.glob("exercises/*/README.md")):
        pages.append(_page(f"exercise-{path.parent.name}", "Exercises", path))
    guides = sorted(root.glob("docs/*.md"), key=place)
    pages += [_page(path.stem, "Guides", path) for path in guides if path.stem != "glossary"]
    pages += [_page(path.stem, "Reference", path) for path in guides if path.stem == "glossary"]
    return [*pages, API]


def _part_of(chapter: Chapter, readme: str) -> str:
    """The README lists each chapter under a heading such as "Part one: moving data"."""
    for heading, section in re.findall(r"(?ms)^## (Part [^\n]*)(.*?)(?=^## |\Z)", readme):
        if f"| [{chapter.number} " in section:
            return str(heading)
    return "Chapters"


def _page(name: str, part: str, source: Path) -> Page:
    title = re.match(r"# (.+)", source.read_text(encoding="utf-8"))
    if title is None:
        raise CourseError(f"{source} must start with a title, such as '# Streams'")
    return Page(name, title[1].replace("`", ""), part, source)


def sidebar(pages: list[Page]) -> str:
    """Every part starts folded but the chapters. A script unfolds the one being read."""
    html = ['<a href="index.html">Start here</a>']
    unfolded = {page.part for page in pages if page.name.startswith("chapter-")}
    for part in dict.fromkeys(page.part for page in pages if page.part):
        html.append(f"<details{' open' * (part in unfolded)}><summary>{escape(part)}</summary>")
        html += [f'<a href="{p.url}">{escape(p.title)}</a>' for p in pages if p.part == part]
        html.append("</details>")
    return "\n".join(html)


def previous_and_next(pages: list[Page], page: Page) -> str:
    at = pages.index(page)
    links = [
        f'<a rel="{rel}" href="{pages[i].url}"><small>{word}</small> {escape(pages[i].title)}</a>'
        for rel, word, i in (("prev", "Previous", at - 1), ("next", "Next", at + 1))
        if 0 <= i < len(pages)
    ]
    return f'<nav class="turn" aria-label="Previous and next">{"".join(links)}</nav>'


def back_to(pages: list[Page]) -> str:
    links = ", or ".join(f'<a href="{page.url}">{escape(page.title)}</a>' for page in pages)
    return f'<nav class="back" aria-label="Back">Back to {links}</nav>'

"""Rewrites GitHub's Markdown as Doxygen's.

Doxygen takes many characters for commands, even in code. So whatever it would misread is turned
into HTML here, and crosses Doxygen as a numbered token that restore() exchanges afterwards.
"""

import os
import re
import textwrap
from collections import Counter
from html import escape
from pathlib import Path
from urllib.parse import unquote

from ..book.figures import interactive
from ..errors import CourseError
from ..exercises.catalog import Exercise
from ..highlight import highlight
from .contents import Page, previous_and_next
from .narrow_figure import narrowed

# A link to a file in these gets a page of its source. A link to any other keeps only its text.
_PUBLISHED = ("chapters", "exercises", "common/include", "LICENSE")

_FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_COMMENT_OR_CODE = re.compile(r"<!--.*?-->|(`+)(.+?)\1", re.DOTALL)
_LINK = re.compile(r"(!?)\[([^\]]*)\]\(([^)\s]+)\)")
_MISREAD = re.compile(r"</?(?:details|summary|br)>|\\[^\w\s]|[\\@%<>&\"$~]|(?<=[^#\n])#|\b_\w+")
_SHORT_WORD = 16
_TOKEN = "\ue000(\\d+)\ue001"


class Stage:
    def __init__(self, root: Path, pages: list[Page]) -> None:
        self._root = root
        self._pages = pages
        self._held: list[str] = []
        self._listings: dict[Path, Page] = {}
        self.images: dict[str, Path] = {}
        self.linked_from: dict[str, list[Page]] = {}  # By the URL of a listing.
        self.narrow_images: dict[str, str] = {}

    def write(self, folder: Path) -> None:
        texts = {page: self._markdown(page, page.source) for page in self._pages if page.source}
        texts |= {page: self._listing(path) for path, page in self._listings.items()}
        for page, text in texts.items():
            title = self._hold(escape(page.title))
            label = "mainpage" if page.name == "index" else page.name
            staged = f"# {title} {{#{label}}}\n\n{text}\n"
            (folder / f"{page.name}-staged.md").write_text(staged, encoding="utf-8")

    def restore(self, html: str) -> str:
        def block(match: re.Match[str]) -> str:  # A paragraph may hold only inline elements.
            held = self._held[int(match[1])]
            return held if re.match("<(pre|figure|nav|/?details)", held) else match[0]

        html = re.sub(rf"<p>\s*{_TOKEN}\s*</p>", block, html)
        html = re.sub(_TOKEN, lambda match: self._held[int(match[1])], html)
        # Doxygen ranks "##" with the page's title, so each heading goes down a rank.
        html = re.sub(r"<(/?)h([1-5])\b", lambda m: f"<{m[1]}h{int(m[2]) + 1}", html)
        return re.sub(r'<div class="title">(.*?)</div>', r'<h1 class="title">\1</h1>', html)

    def _hold(self, html: str) -> str:
        self._held.append(re.sub(_TOKEN, lambda match: self._held[int(match[1])], html))
        return f"\ue000{len(self._held) - 1}\ue001"

    def _markdown(self, page: Page, source: Path) -> str:
        text = source.read_text(encoding="utf-8").partition("\n")[2]
        text = re.sub(r"\nNext: \[[^\]]*\]\([^)]*\)\s*\Z", "", text)  # The site adds its own.
        text = _FENCE.sub(self._fence, text)
        text = _COMMENT_OR_CODE.sub(self._code, text)
        text = self._label_headings(page, text)
        text = _LINK.sub(lambda match: self._link(page, source, match), text)
        text = re.sub(r"<details>\s*<summary>(.*?)</summary>|</details>", self._fold, text)
        text = "\n\n".join(map(self._wrapped_numbers, text.split("\n\n")))
        text = "\n".join(self._prose(line) for line in text.split("\n"))
        return f"{text}\n\n{self._hold(previous_and_next(self._pages, page))}"

    def _fence(self, match: re.Match[str]) -> str:
        indent, language, code = match.groups()
        html = highlight(textwrap.dedent(code).rstrip("\n") if indent else code[:-1], language)
        style = ' class="wraps"' if "error: " in code or language == "sh" else ""
        if style:
            html = re.sub(r"(?<= )--?[a-zA-Z][\w+-]*", lambda option: _unbroken(option[0]), html)
        return f"\n{indent}{self._hold(f'<pre{style}>{html}</pre>')}\n"

    def _code(self, match: re.Match[str]) -> str:
        if match[2] is None:
            return ""
        code = re.sub(r"\n *", " ", match[2]).replace("\\|", "|")
        return self._hold(f"<code>{' '.join(map(_unbroken, code.split(' ')))}</code>")

    def _fold(self, match: re.Match[str]) -> str:
        html = f"<details><summary>{match[1]}</summary>" if match[1] else "</details>"
        return f"\n{self._hold(html)}\n"

    def _wrapped_numbers(self, block: str) -> str:
        """A sentence's last number may wrap onto a new line. Only Doxygen sees a list there."""
        if re.search(r"\A\s*\d+\. |^ *1\. ", block, re.MULTILINE):
            return block
        return re.sub(r"(\n *)(\d+\.)", lambda match: match[1] + self._hold(match[2]), block)

    def _prose(self, line: str) -> str:
        def literal(match: re.Match[str]) -> str:
            text = match[0]
            if text[0] == "<" and len(text) > 1:
                return self._hold(text)
            return self._hold(escape(text[-1] if text[0] == "\\" else text))

        # Headings' labels, quotation marks at the margin and tables' rules are for Doxygen.
        parts = re.fullmatch(r"([-|: ]*$|> ?|)(.*?)( \{#[\w-]+\}|)", line)
        assert parts is not None
        text = re.sub("-{2,}", lambda match: self._hold(match[0]), _MISREAD.sub(literal, parts[2]))
        return parts[1] + text + parts[3]

    def _label_headings(self, page: Page, text: str) -> str:
        """A label is GitHub's anchor after the page's name, since Doxygen's labels are global."""
        seen: Counter[str] = Counter()

        def label(match: re.Match[str]) -> str:
            words = re.sub(r"<[^>]*>|&#?\w+;|\]\([^)]*\)", "", self.restore(match[1]))
            slug = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            seen[slug] += 1
            repeat = f"-{seen[slug] - 1}" if seen[slug] > 1 else ""
            return f"{match[0]} {{#{_anchor(page, slug + repeat)}}}"

        return re.sub(r"^#{2,} (.+)", label, text, flags=re.MULTILINE)

    def _link(self, page: Page, source: Path, match: re.Match[str]) -> str:
        image, text, target = match.groups()
        url: str | None = target
        if not re.match(r"[a-z]+:", target):
            file, _, fragment = target.partition("#")
            path = Path(os.path.normpath(source.parent / unquote(file))) if file else source
            if not path.exists():
                raise CourseError(f"{source} links to {file}, which does not exist")
            if image:
                return self._hold(self._figure(path, text))
            url = self._url(page, path, fragment)
        elif image:
            raise CourseError(f"{source} shows {target}, but the site must work offline")
        if url is None:
            return text
        return self._hold(f'<a href="{escape(url)}">') + text + self._hold("</a>")

    def _url(self, linking: Page, path: Path, fragment: str) -> str | None:
        for page in self._pages:
            if page.source in (path, path / "README.md"):
                return page.url + (f"#{_anchor(page, fragment)}" if fragment else "")
        if not path.is_file() or not any(path.is_relative_to(self._root / p) for p in _PUBLISHED):
            return None
        shown = path.relative_to(self._root).as_posix()
        page = Page("source-" + re.sub(r"[\W_]", "-", shown), shown)
        if linking not in self.linked_from.setdefault(page.url, []):
            self.linked_from[page.url].append(linking)
        return self._listings.setdefault(path, page).url

    def _figure(self, path: Path, description: str) -> str:
        name = "-".join(path.parts[-3:])  # Two chapters may give their images one name.
        self.images[name] = path
        alt = escape(re.sub("<[^>]*>", "", self.restore(description)))
        image = f'<img src="{name}" alt="{alt}"/>'
        if narrow := narrowed(path):
            self.narrow_images[f"narrow-{name}"] = narrow
            source = f'<source media="screen and (max-width: 700px)" srcset="narrow-{name}"/>'
            image = f"<picture>{source}{image}</picture>"
        if figure := interactive(instead=True).get(path):  # With no scripts, the image stays.
            return f'<figure data-figure="{figure}">{image}</figure>'
        if figure := interactive(instead=False).get(path):
            return f'<figure>{image}</figure><figure data-figure="{figure}"></figure>'
        return f"<figure>{image}</figure>"

    def _listing(self, path: Path) -> str:
        exercise = Exercise(path.parent)
        if path.parent.parent == self._root / "exercises" and path == exercise.answer:
            path = exercise.starter  # The file itself may by now hold someone's answer.
        language = "cuda" if path.suffix in (".cu", ".cuh", ".cpp", ".hpp") else "text"
        lines = highlight(path.read_text(encoding="utf-8").rstrip("\n"), language).split("\n")
        html = "\n".join(f'<span class="numbered"></span>{line}' for line in lines)
        return self._hold(f"<pre>{html}</pre>")


def _unbroken(word: str) -> str:
    """A browser would break a line after a hyphen or a slash. A long path is allowed that."""
    option = re.match(r"\W?-[^=]+=?", word)
    if len(word) <= _SHORT_WORD and re.search(r"[-/].", word):
        kept = word
    elif option:
        kept = option[0]
    else:
        return escape(word)
    return f'<span class="unbroken">{escape(kept)}</span>{escape(word[len(kept) :])}'


def _anchor(page: Page, slug: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", f"{page.name}-{slug}")

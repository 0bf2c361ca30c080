"""Cuts the built pages into passages, which the search box finds and leads to."""

import itertools
import json
import re
from dataclasses import asdict, dataclass, field
from html.parser import HTMLParser

# A passage runs from one of these tags to the next. docs/site/scripts/landing.js reads it so too.
_PASSAGE = re.compile(r'<(?:h[1-6]|p|li|pre|tr(?= class="markdownTable))\b')
# Menus and summaries only repeat other text, and a search must not give away a folded answer.
_UNINDEXED_TAGS = ("head", "header", "nav", "details", "figure")
_UNINDEXED_CLASSES = ("memberdecls", "navpath")
_GLOSSARY = "glossary.html"


@dataclass
class Passage:
    id: str
    tag: str
    text: str = ""
    italics: list[str] = field(default_factory=list)  # How a lesson introduces a term.


@dataclass
class Section:
    """Gives at most one result. Each row of the glossary is one, and names where it is taught."""

    page: str
    title: str
    heading: str
    passages: list[Passage]
    taught_in: str = ""


def is_searched(name: str) -> bool:
    """Listings and lists of members only repeat what other pages say."""
    return not re.match(r"source-|dir_|.*-members\.html", name)


def number_passages(html: str) -> str:
    numbers = itertools.count()
    return _PASSAGE.sub(lambda tag: f'{tag[0]} id="passage-{next(numbers)}"', html)


def search_index(pages: dict[str, str]) -> str:
    """A script, since a page opened from file:// may not fetch data."""
    sections = [section for name, html in pages.items() for section in _Page(name, html).sections]
    for section in sections:
        for passage in section.passages:
            passage.text = _squeezed(passage.text)
        section.passages = [passage for passage in section.passages if passage.text]
    found = [asdict(section) for section in sections if section.passages]
    return f"window.searchIndex = {json.dumps(found, separators=(',', ':'))};\n"


def _squeezed(text: str) -> str:
    return " ".join(text.split())


class _Page(HTMLParser):
    def __init__(self, name: str, html: str) -> None:
        super().__init__()
        self.sections: list[Section] = []
        self._name = name
        self._title = ""
        self._passage = Passage("", "")
        self._unindexed: list[str] = []  # The open tags that hide their text.
        self._italics_from = 0
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in _UNINDEXED_TAGS or values.get("class") in _UNINDEXED_CLASSES:
            self._unindexed.append(tag)
        elif self._unindexed:
            return
        elif values.get("id", "").startswith("passage-"):
            self._passage = Passage(values["id"], tag)
            if tag in ("h1", "h2", "h3") or self._in_glossary_row():
                self.sections.append(Section(self._name, self._title, "", []))
            self.sections[-1].passages.append(self._passage)
        elif tag == "em":
            self._italics_from = len(self._passage.text)
        elif tag == "a" and self._in_glossary_row() and not self.sections[-1].taught_in:
            self.sections[-1].taught_in = values.get("href", "").partition("#")[0]

    def handle_endtag(self, tag: str) -> None:
        if self._unindexed:
            if self._unindexed[-1] == tag:
                self._unindexed.pop()
        elif tag == "h1":
            self._title = self.sections[-1].title = _squeezed(self._passage.text)
        elif tag in ("h2", "h3") or (tag == "td" and self._in_glossary_row()):
            self.sections[-1].heading = self.sections[-1].heading or _squeezed(self._passage.text)
        elif tag == "em":
            self._passage.italics.append(self._passage.text[self._italics_from :])
        if tag in ("td", "th") and self._passage.tag == "tr":
            self._passage.text += " "

    def handle_data(self, data: str) -> None:
        if not self._unindexed:
            self._passage.text += data.replace("◆", "")

    def _in_glossary_row(self) -> bool:
        return self._name == _GLOSSARY and self._passage.tag == "tr"

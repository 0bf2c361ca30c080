"""Reads built pages back, to check their links."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class BuiltPage(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: list[str] = []
        self.resources: list[str] = []  # What a browser fetches unasked.
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value for name, value in attrs if value}
        self.anchors.update(values[name] for name in ("id", "name") if name in values)
        for name in values.keys() & {"href", "src"}:
            (self.links if tag == "a" else self.resources).append(values[name])


def read_site(folder: Path) -> dict[str, BuiltPage]:
    """The pages that a reader can reach from the start page, by file name."""
    pages: dict[str, BuiltPage] = {}
    names = ["index.html"]
    for name in names:
        if name not in pages and re.fullmatch(r"[^/]+\.html", name) and (folder / name).is_file():
            pages[name] = BuiltPage(folder / name)
            names += [unquote(link.partition("#")[0]) for link in pages[name].links]
    return pages


def link_problems(folder: Path, pages: dict[str, BuiltPage]) -> list[str]:
    problems = []
    for name, page in pages.items():
        for url in dict.fromkeys(page.links + page.resources):
            target = urlsplit(url)
            file = unquote(target.path) or name
            if target.scheme or target.netloc:
                if url in page.resources and target.scheme != "data":
                    problems.append(f"{name} loads {url} from the network")
            elif not (folder / file).is_file():
                problems.append(f"{name} links to {url}, which does not exist")
            elif target.fragment and file in pages and target.fragment not in pages[file].anchors:
                problems.append(f"{name} links to {url}, which has no such anchor")
    return problems

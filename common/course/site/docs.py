"""./course docs: stages the pages, runs Doxygen on them, and checks what comes out."""

import argparse
import re
import shutil
import tempfile
from pathlib import Path

from .. import ROOT
from ..console import say
from ..errors import CourseError
from .contents import API, Page, back_to, previous_and_next, reading_order, sidebar
from .doxygen import find_doxygen, find_theme, run_doxygen
from .reading import link_problems, read_site
from .search_index import is_searched, number_passages, search_index
from .staging import Stage

ASSETS = ROOT / "docs/site"
# Doxygen's scripts serve menus that the sidebar stands in for, and its hidden link serves crawlers.
_UNUSED = re.compile(r'<script type=.*?</script>|<a href="doxygen_crawl.html"(/>|></a>)', re.DOTALL)


def main(_: argparse.Namespace) -> int:
    site = ROOT / "build/docs/html"
    build_site(site)
    if find_theme() is None:
        say("Built with no theme. Debian and Ubuntu have one: apt install doxygen-awesome-css")
    print((site / "index.html").as_uri())
    return 0


def build_site(site: Path, root: Path = ROOT) -> None:
    """Replaces the folder `site`, but only once the new one has passed its checks."""
    doxygen, theme = find_doxygen(), find_theme()
    pages = reading_order(root)
    site.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site.parent) as scratch:
        folder, html = Path(scratch), Path(scratch) / "html"
        stage = Stage(root, pages)
        stage.write(folder)
        _stage_settings(folder, root, pages)
        run_doxygen(doxygen, folder)

        for path in html.glob("*.js"):
            path.unlink()
        for path in html.glob("*.html"):
            path.write_text(_finished(path, stage, pages), encoding="utf-8")
        for name, image in stage.images.items():
            shutil.copyfile(image, html / name)
        for name, svg in stage.narrow_images.items():
            (html / name).write_text(svg, encoding="utf-8")
        (html / "book.css").write_text(style_sheet(theme), encoding="utf-8")
        (html / "book.js").write_text(_bundle(root), encoding="utf-8")
        (html / ".nojekyll").touch()  # GitHub Pages then serves the files as they are.

        built = read_site(html)
        problems = link_problems(html, built)
        if problems:
            raise CourseError("\n".join(problems))
        for path in html.glob("*.html"):
            if path.name not in built:  # Such as Doxygen's page about each staged file.
                path.unlink()
        searched = {name: _read(html / name) for name in built if is_searched(name)}
        (html / "search-index.js").write_text(search_index(searched), encoding="utf-8")
        if site.exists():
            site.rename(folder / "replaced")
        html.rename(site)


def style_sheet(theme: Path | None) -> str:
    styles = [theme, ASSETS / "colours.css", ASSETS / "book.css", ASSETS / "figures.css"]
    return "\n".join(_read(style) for style in styles if style)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _finished(path: Path, stage: Stage, pages: list[Page]) -> str:
    """One of Doxygen's pages, as the site shows it."""
    text = _UNUSED.sub("", _read(path))
    if path.name == API.url:
        text = text.replace("</div><!-- contents -->", f"{previous_and_next(pages, API)}</div>")
    elif all(page.url != path.name for page in pages):  # The sidebar does not show where it is.
        back = back_to(stage.linked_from.get(path.name, [API]))
        text = text.replace('<div class="contents">', f'<div class="contents">{back}')
    text = re.sub(r"<title>(.*) \| \1</title>", r"<title>\1</title>", stage.restore(text))
    return number_passages(text) if is_searched(path.name) else text


def _stage_settings(folder: Path, root: Path, pages: list[Page]) -> None:
    shutil.copy(ROOT / "docs/Doxyfile", folder)
    for name in ("api.dox", "footer.html"):
        shutil.copy(ASSETS / name, folder)
    top = _read(ASSETS / "header.html").replace("<!-- sidebar -->", sidebar(pages))
    (folder / "header.html").write_text(top, encoding="utf-8")
    (folder / "steps").mkdir()
    public = root / "common/include/steps"
    for header in (*public.glob("*.hpp"), *public.glob("*.cuh")):
        (folder / "steps" / header.name).write_text(_with_exports(header), encoding="utf-8")


def _with_exports(header: Path) -> str:
    """A header that only gives another a short name is documented as if it held that one's code."""

    def exported(include: re.Match[str]) -> str:
        return _read(header.parent / include[1]).split("#pragma once")[-1]  # Less its preamble.

    return re.sub(r'#include "(\.\./.*)" +// IWYU pragma: export', exported, _read(header))


def _bundle(root: Path) -> str:
    """One plain script, since a page opened from file:// may not import modules.

    What a module exports is global, and so comes first. Any other gets a block, to keep its names.
    """
    modules = sorted([*ASSETS.glob("scripts/*.js"), *root.glob("chapters/*/book/*.js")])
    shared, private = [], []
    for module in modules:
        code = re.sub(r"^import [^;]*;", "", _read(module), flags=re.MULTILINE)
        code, exports = re.subn(r"^export ", "", code, flags=re.MULTILINE)
        if exports:
            shared.append(code)
        else:
            private.append(f"{{\n{code}}}")
    return "\n".join(['"use strict";', *shared, *private])

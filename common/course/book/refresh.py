"""./course refresh: brings the pages and figures up to date with the code and the recordings."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .. import ROOT
from ..building.build import Build
from ..chapters import all_chapters, require_chapter
from ..console import say
from ..errors import CourseError, UsageError
from ..machine.backend import choose_backend
from ..machine.system import core_count
from .figures import diagrams, plots
from .pages import Page, broken_links
from .programs import Programs
from .records import DATA


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", nargs="?", help="only this chapter")
    parser.add_argument("--check", action="store_true", help="change nothing; fail if any is stale")


def main(args: argparse.Namespace) -> int:
    if args.backend == "cuda":
        raise UsageError("the lessons quote the simulator, so refresh cannot use CUDA")
    within = ROOT if args.chapter is None else require_chapter(args.chapter).folder
    programs = Programs(Build(choose_backend("sim")))
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("solutions/*/README.md")]
    pages += [page for chapter in all_chapters() for page in chapter.pages]
    figures = {path: partial(draw, programs) for path, draw in diagrams().items()}
    figures |= {path: partial(draw, DATA) for path, draw in plots().items()}
    paths = sorted(path for path in (*pages, *figures) if path.is_relative_to(within))

    def regenerate(path: Path) -> str:
        if path in figures:
            return str(figures[path]())
        return Page(path, programs.output).refreshed()

    with ThreadPoolExecutor(core_count()) as pool:
        texts = dict(zip(paths, pool.map(regenerate, paths), strict=True))

    stale = [path for path in paths if not path.exists() or path.read_text("utf-8") != texts[path]]
    problems = []
    for path in stale:
        if args.check:
            problems.append(f"{os.path.relpath(path)} is stale; run ./course refresh")
        else:
            path.write_text(texts[path], encoding="utf-8")
            say(f"Refreshed {os.path.relpath(path)}")
    problems += [link for path in paths if path in pages for link in broken_links(path)]
    if problems:
        raise CourseError("\n".join(problems))
    say(f"{len(paths)} pages and figures are up to date.")
    return 0

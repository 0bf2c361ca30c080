"""What the site's tests share: one built site, and one browser to read it in.

Run as a program, it runs the test modules that it is given, so that the browser starts only once.
"""

import atexit
import functools
import os
import sys
import tempfile
import unittest
from pathlib import Path

from browser import NAME, Browser, find_browser
from course.chapters import require_chapter
from course.errors import CourseError
from course.site.docs import build_site
from course.site.doxygen import find_doxygen

SKIPPED = 77


@functools.cache
def shared_site() -> Path:
    """The first of CTest's tests builds the site for the others. One run by hand builds its own."""
    if "READ_SITE" in os.environ:
        return Path(os.environ["READ_SITE"])
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    site = Path(os.environ.get("BUILD_SITE", f"{scratch.name}/html"))
    build_site(site)
    return site


@functools.cache
def shared_browser() -> Browser:
    browser = Browser()
    atexit.register(browser.close)
    return browser


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.site = shared_site()
        cls.browser = shared_browser()

    def setUp(self) -> None:
        self.browser.problems.clear()
        self.browser.emulate()

    def tearDown(self) -> None:
        self.assertEqual(self.browser.problems, [], "console errors or network requests")

    def open_chapter(self, number: str, page: str = "") -> None:
        name = f"chapter-{require_chapter(number).name}-{page}".rstrip("-")
        self.browser.open(self.site / f"{name}.html")


def main(needs_browser: bool, module: str | None = "__main__") -> None:
    try:
        find_doxygen()
    except CourseError as error:
        print(f"Skipped: {error}")
        sys.exit(SKIPPED)
    if needs_browser and not find_browser():
        print(f"Skipped: {NAME} is not installed, or has no driver")
        sys.exit(SKIPPED)
    unittest.main(module)


if __name__ == "__main__":
    main(needs_browser=True, module=None)

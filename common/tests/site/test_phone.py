"""Reads the site on a phone: figures are whole and legible, and tables keep their labels."""

import json
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import built_site
from course.book.figures import diagrams, interactive, plots

SMALLEST_TEXT = 10  # In pixels, on a screen that is 360 wide.
CHECKS = Path(__file__).with_name("phone_checks.js").read_text(encoding="utf-8")


def words_in(svg, left_out=""):
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return Counter(" ".join(t.text or "" for t in texts if t.get("data-only") != left_out).split())


class Phone(built_site.BrowserTest):
    maxDiff = None

    def open_all_pages(self, width, parts):
        """Opens one page that has these parts of every page, since each opening is slow."""
        pages = [path.read_text("utf-8") for path in sorted(self.site.glob("*.html"))]
        found = [part for page in pages for part in re.findall(parts, page, re.DOTALL)]
        start = (self.site / "index.html").read_text("utf-8").partition('<div class="contents">')[0]
        start = start.replace("<head>", f'<head><base href="{self.site.as_uri()}/"/>')
        path = self.folder / f"{self._testMethodName}.html"
        text = f'<div class="contents"><div class="textblock">{"".join(found)}'
        # A phone's scroll bar takes no room.
        path.write_text(f"{start}<style>html {{ scrollbar-width: none }}</style>{text}", "utf-8")
        self.browser.emulate(width=width)
        self.browser.open(path)

    def count(self, selector):
        return self.browser.evaluate(f"document.querySelectorAll('{selector}').length")

    def faults(self, script):
        return self.browser.evaluate(f"{CHECKS}; {script}")

    def readout(self, figure):
        output = f"document.querySelector('{figure} output')"
        return self.browser.evaluate(f"new Promise(setTimeout).then(() => {output}.textContent)")

    def test_every_figure_is_whole_and_legible_and_follows_the_screens_width(self):
        # The roofline reads its numbers from a table.
        self.open_all_pages(
            360, r"<figure.*?</figure>|<table(?:(?!</table>).)*?FLOP/byte.*?</table>"
        )
        self.assertEqual(self.count(".live"), len(interactive(True) | interactive(False)))
        self.assertGreaterEqual(
            self.count("img"), len(diagrams() | plots()) - len(interactive(True))
        )
        self.assertEqual(self.faults(f"[...imageFaults(), ...liveFaults({SMALLEST_TEXT})]"), [])

        self.browser.emulate(width=1280)
        self.browser.wait_until("document.querySelector('.lanes').viewBox.baseVal.width > 700")
        self.browser.wait_until("[...document.images].every((each) => each.naturalWidth === 760)")

    def test_a_narrow_drawing_has_every_word_legible_and_clear_of_the_rest(self):
        self.browser.open(self.site / "index.html")
        for wide in diagrams() | plots():
            with self.subTest(wide.name):
                narrow = (self.site / "-".join(("narrow", *wide.parts[-3:]))).read_text("utf-8")
                self.assertEqual(words_in(narrow), words_in(wide.read_text("utf-8"), "wide"))
                script = f"""document.body.innerHTML = {json.dumps(narrow)};
                             textFaults(document.querySelector("svg"), {SMALLEST_TEXT})"""
                self.assertEqual(self.faults(script), [])

    def test_every_table_fits_or_scrolls_beside_its_labels(self):
        self.open_all_pages(360, r'<table class="markdownTable">.*?</table>')
        self.assertGreater(self.count("table"), 100)
        self.assertEqual(self.faults("tableFaults()"), [])

        self.browser.evaluate("document.querySelector('.more-right').focus()")
        self.browser.press("ArrowRight", times=10)
        self.browser.wait_until("document.activeElement.matches('.more-left:not(.more-right)')")

    def test_the_apis_declarations_wrap(self):
        member = r'<div class="memitem">.*?\n</div>\n</div>'
        self.open_all_pages(360, rf'<table class="memberdecls">.*?</table>|{member}')
        self.assertGreater(self.count(".contents .memitem"), 20)
        too_wide = """[...document.querySelectorAll("table, tbody, .memitem, .memproto")]
            .filter((each) => each.scrollWidth > each.clientWidth + 1)
            .map((each) => each.innerText)"""
        self.assertEqual(self.browser.evaluate(too_wide), [])

    def test_a_swipe_changes_no_figure_and_a_tap_or_a_drag_does(self):
        self.open_all_pages(390, r"<figure data-figure.*?</figure>")
        # Every grid and every slider is made by the same code, so one of each stands for all.
        for figure, part in (
            ("[data-figure=index]", "[role=application] > :not(.axis)"),
            ("[data-figure=banks]", "input"),
        ):
            with self.subTest(figure):
                before = self.readout(figure)
                x, y = self.browser.centre(f"{figure} {part}")
                self.browser.swipe((x + 50, y), (x + 62, y - 120))
                self.assertEqual(self.readout(figure), before)
                x, y = self.browser.centre(f"{figure} {part}")
                self.browser.tap((x + 50, y))
                self.assertNotEqual(self.readout(figure), before)
        self.browser.swipe((x + 50, y), (x + 120, y + 10))
        self.assertIn("lane * (64 + 0)", self.readout(figure))


if __name__ == "__main__":
    built_site.main(needs_browser=True)

"""Reads the site on a phone: figures are whole and legible, and tables keep their labels."""

import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import built_site
from course import ROOT
from course.book.figures import diagrams, plots
from course.site.contents import reading_order

SMALLEST_TEXT = 10  # In pixels, on a screen that is 360 wide.
CHECKS = Path(__file__).with_name("phone_checks.js").read_text(encoding="utf-8")
READOUT = """new Promise((done) => setTimeout(done))
    .then(() => document.querySelector(".live output").textContent)"""


def words_in(svg, left_out=""):
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return Counter(" ".join(t.text or "" for t in texts if t.get("data-only") != left_out).split())


class Phone(built_site.BrowserTest):
    def pages_with(self, *parts):
        paths = [self.site / page.url for page in reading_order(ROOT)]
        found = [path for path in paths if any(part in path.read_text() for part in parts)]
        self.assertTrue(found)
        return found

    def use_phone(self, width):
        """A phone's scroll bar takes no room, so this adds the room that the browser's takes."""
        self.browser.open(self.site / "index.html")
        bar = self.browser.evaluate("innerWidth - document.documentElement.clientWidth")
        self.browser.emulate(width=width + bar)

    def faults(self, script):
        return self.browser.evaluate(f"{CHECKS}; {script}")

    def test_every_figure_and_table_can_be_read(self):
        self.use_phone(360)
        script = f"""tableFaults().then((faults) =>
            [...faults, ...widthFaults(), ...imageFaults(), ...liveFaults({SMALLEST_TEXT})])"""
        for path in self.pages_with("<figure", "markdownTable"):
            with self.subTest(path.name):
                self.browser.open(path)
                self.assertEqual(self.faults(script)[:5], [])

    def test_a_narrow_drawing_has_every_word_legible_and_clear_of_the_rest(self):
        self.browser.open(self.site / "index.html")
        for wide in diagrams() | plots():
            with self.subTest(wide.name):
                narrow = (self.site / "-".join(("narrow", *wide.parts[-3:]))).read_text("utf-8")
                self.assertEqual(words_in(narrow), words_in(wide.read_text("utf-8"), "wide"))
                script = f"""document.body.innerHTML = {json.dumps(narrow)};
                             textFaults(document.querySelector("svg"), {SMALLEST_TEXT})"""
                self.assertEqual(self.faults(script), [])

    def test_a_wide_screen_has_the_wide_drawings_and_turning_a_phone_redraws_the_live_ones(self):
        self.open_chapter("10")
        sources = "[...document.images].map((image) => image.currentSrc).join()"
        self.assertRegex(self.browser.evaluate(sources), r"html/10-[^/]*-banks\.svg")
        self.browser.emulate(width=390)
        self.browser.wait_until("document.querySelector('.lanes').viewBox.baseVal.width < 390")
        self.assertEqual(self.faults(f"liveFaults({SMALLEST_TEXT})"), [])

    def test_the_keyboard_scrolls_a_wide_table_to_its_end(self):
        self.use_phone(390)
        self.open_chapter("07", "occupancy")
        self.browser.evaluate("document.querySelector('table.more-right').focus()")
        self.browser.press("ArrowRight", times=20)
        self.browser.wait_until("document.activeElement.matches('.more-left:not(.more-right)')")

    def test_a_finger_can_drag_a_slider(self):
        self.use_phone(390)
        self.open_chapter("10")
        x, y = self.browser.centre(".live input")
        self.browser.swipe((x, y), (x + 120, y + 10))
        self.assertIn("lane * (64 + 0)", self.browser.evaluate(READOUT))

    def test_a_swipe_changes_no_figure_and_a_tap_does(self):
        self.use_phone(390)
        for path in self.pages_with("data-figure"):
            self.browser.open(path)
            for part in (".live [role=application] > :not(.axis, .chosen)", ".live input"):
                if not self.browser.evaluate(f"!!document.querySelector('{part}')"):
                    continue
                with self.subTest(path.name, part=part):
                    before = self.browser.evaluate(READOUT)
                    x, y = self.browser.centre(part)
                    x += 50 * part.endswith("input")  # Away from the knob.
                    self.browser.swipe((x, y), (x + 12, y - 120))
                    self.assertEqual(self.browser.evaluate(READOUT), before)
                    self.browser.tap((x, self.browser.centre(part)[1]))
                    self.assertNotEqual(self.browser.evaluate(READOUT), before)


if __name__ == "__main__":
    built_site.main(needs_browser=True)

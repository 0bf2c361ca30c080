"""Reads the site from file://, as a person would."""

import os
from unittest import mock

import built_site
from course import ROOT
from course.site.contents import reading_order
from course.site.docs import build_site

OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
BROKEN_IMAGES = "[...document.images].filter((image) => !image.naturalWidth).length"
RESULTS = """new Promise(function poll(done) {
  const results = document.getElementById("results");
  if (results.hidden) setTimeout(poll, 20, done);
  else done([...results.children].map((row) => [row.getAttribute("href"), row.textContent]));
})"""


class Browsing(built_site.BrowserTest):
    def search(self, words):
        self.browser.open(self.site / "index.html")
        self.browser.press("Tab", times=3)
        self.browser.type(words)
        return self.browser.evaluate(RESULTS)

    def test_every_page_loads_and_fits_a_phone(self):
        self.browser.emulate(width=360, scheme="dark")
        for name in [page.url for page in reading_order(ROOT)] + ["classsteps_1_1Stream.html"]:
            with self.subTest(name):
                self.browser.open(self.site / name)
                self.assertEqual(self.browser.evaluate(f"[{OVERHANG}, {BROKEN_IMAGES}]"), [0, 0])

    def test_a_phone_has_a_button_for_the_contents(self):
        self.browser.emulate(width=360)
        self.open_chapter("05")
        visible = "document.querySelector('[aria-current]').checkVisibility()"
        self.assertFalse(self.browser.evaluate(visible))
        self.browser.press("Tab", times=4)
        self.browser.press("Enter")
        self.assertTrue(self.browser.evaluate(visible))

    def test_colours_follow_the_system_with_or_without_a_theme(self):
        with mock.patch.dict(os.environ, STEPS_THEME=""):
            build_site(self.folder / "plain")
        colours = """[getComputedStyle(document.body).backgroundColor,
                      getComputedStyle(document.querySelector(".textblock li")).color]"""
        for site in (self.site, self.folder / "plain"):
            for scheme, wanted in (
                ("light", ["rgb(255, 255, 255)", "rgb(31, 35, 40)"]),
                ("dark", ["rgb(13, 17, 23)", "rgb(230, 237, 243)"]),
            ):
                self.browser.emulate(scheme=scheme)
                self.browser.open(next(site.glob("chapter-01-*.html")))
                self.assertEqual(self.browser.evaluate(colours), wanted)

    def test_search_finds_a_terms_definition_and_its_chapter(self):
        for term, chapter in (("coalescing", "09"), ("bank conflict", "10"), ("grid-stride", "06")):
            with self.subTest(term):
                (first, definition), *others = self.search(term)
                self.assertEqual(first, "glossary.html")
                self.assertIn(term, definition.lower())
                self.assertIn(f"chapter-{chapter}", [url[:10] for url, _ in others[:4]])

    def test_the_keyboard_follows_a_result(self):
        url = self.search("bank conflict")[1][0]
        self.browser.press("ArrowDown", times=2)
        self.browser.press("Enter")
        self.browser.wait_for_load()
        self.assertEqual(self.browser.evaluate("location.href"), f"{self.site.as_uri()}/{url}")

    def test_a_query_stays_text(self):
        query = "<b>zzzz</b> (["
        self.assertEqual(self.search(query), [[None, f"Nothing matches “{query}”."]])


if __name__ == "__main__":
    built_site.main(needs_browser=True)

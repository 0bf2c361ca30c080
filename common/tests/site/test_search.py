"""The search box: what ranks first, where a result lands, and when the results close."""

import json
import random
import re
from urllib.parse import urlsplit

import built_site
from course import ROOT
from course.site.contents import reading_order

# Puts each query in the box, which is far quicker than typing it.
RESULTS = """async (queries) => {
  const input = document.querySelector("#search input"), found = [];
  input.focus();
  for (input.value of queries) {
    results.hidden = true;
    input.dispatchEvent(new Event("input"));
    for (await 0; results.hidden; ) await new Promise((done) => setTimeout(done, 10));
    found.push([...results.children].map((row) => [row.getAttribute("href"), row.textContent]));
  }
  return found;
}"""
# What is marked, once the first mark is on the screen with nothing over it.
MARKED = """(() => {
  const marks = [...document.querySelectorAll("#doc-content mark")];
  const { x, y, width, height } = marks[0]?.getClientRects()[0] ?? new DOMRect();
  return document.elementFromPoint(x + width / 2, y + height / 2) === marks[0] &&
    marks.map((mark) => mark.textContent);
})()"""
OPEN = "document.getElementById('results').checkVisibility()"


def glossary():
    """Each term, and the page that teaches it."""
    urls = {page.source: page.url for page in reading_order(ROOT)}
    text = (ROOT / "docs/glossary.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (.+?) \| .* \| \[\w+\]\((.+?)[#)]", text)
    assert len(rows) == text.count("\n| ") - 1
    return {term: urls[(ROOT / "docs" / link).resolve()] for term, link in rows}


def public_names():
    """What the headers offer: classes, macros, and functions at the margin."""
    headers = [path for path in (ROOT / "common/include/steps").iterdir() if path.is_file()]
    code = "\n".join(path.read_text(encoding="utf-8") for path in headers)
    names = re.findall(r"(?m)^class (\w+)", code) + re.findall(r"(?m)^\w[^(\n]* (\w+)\(", code)
    macros = re.findall(r"(?m)^#define (\w+)", code)
    return [f"steps::{name}" for name in {*names, "transpose"}] + macros


class Search(built_site.BrowserTest):
    def results(self, queries):
        found = self.browser.evaluate(f"({RESULTS})({json.dumps(list(queries))})")
        return dict(zip(queries, found, strict=True))

    def first_pages(self, queries):
        return {q: urlsplit(rows[0][0] or "").path for q, rows in self.results(queries).items()}

    def type(self, query):
        self.browser.click(self.browser.centre("#search input"))
        self.browser.evaluate(f"document.activeElement.value = {json.dumps(query[:-2])}")
        self.browser.type(query[-2:])

    def passage(self, url):
        address = urlsplit(url)
        html = (self.site / address.path).read_text(encoding="utf-8")
        return html.partition(f'id="{address.fragment}"')[2].partition('id="passage-')[0]

    def test_each_term_finds_its_lesson_and_then_its_definition_however_it_is_typed(self):
        self.browser.open(self.site / "index.html")
        terms, rng = glossary(), random.Random(1)
        spellings = {}
        for term in terms:
            other = term.replace("-", " ") if "-" in term else term.replace(" ", "-")
            other = re.sub(r"(?<=[^ysS])$", "s", re.sub("iz(?=[ae])", "is", other))
            spellings[term] = rng.choice((str.lower, str.upper, str.title))(other)
        found = self.results([*terms, *spellings.values()])
        for term, page in terms.items():
            with self.subTest(term):
                (lesson, _), (definition, name), *_ = found[term]
                self.assertEqual(urlsplit(lesson).path, page)
                self.assertTrue(name.startswith(f"Glossary: {term}"), name)
                self.assertIn(f">{term} ", self.passage(definition).replace("&#x27;", "'"))
                if (
                    f"<em>{term.lower()}</em>"
                    in (self.site / page).read_text("utf-8").split("<details")[0]
                ):
                    self.assertIn(f"<em>{term.lower()}", self.passage(lesson))
                place = re.sub(r"\?.*#", "#", lesson)
                self.assertEqual(re.sub(r"\?.*#", "#", found[spellings[term]][0][0]), place)

    def test_code_and_everyday_words_find_their_pages(self):
        self.browser.open(self.site / "index.html")
        wanted = {
            "chapter-01": ("<<<", "threadIdx.x", "__global__", "What is a warp?", "threads", "SMs"),
            "chapter-02": ("cudaMalloc", "cudamalloc", "row major"),
            "chapter-06": ("grid stride", "grid-stride", "gridstride", "--counts"),
            "chapter-07": ("warmup",),
            "chapter-09": ("coalesced", "coalesce", '"coalescing"', " coalescing "),
            "chapter-10": ("__syncthreads", "__syncthreads()", "syncthreads", "bank confl"),
            "chapter-13": ("asynchronous copies",),
            "chapter-16": ("prefix sum", "lookback"),
            "teaching": ("instructor",),
            "installing": ("steps_add_program", "STEPS_BACKEND_USED", "CudaSteps::helpers"),
            "classsteps_1_1Timer": ("steps::Timer::stop",),
        }
        for page, queries in wanted.items():
            for query, first in self.first_pages(queries).items():
                self.assertTrue(first.startswith(page), f"{query} finds {first}")
        for american, british in (
            ("neighbor", "neighbour"),
            ("center", "centre"),
            ("color", "colours"),
        ):
            self.assertEqual(len(set(self.first_pages([american, british]).values()) - {""}), 1)

    def test_each_public_name_finds_its_place_in_the_api(self):
        self.browser.open(self.site / "index.html")
        for name, ((url, title), *_) in self.results(public_names()).items():
            with self.subTest(name):
                self.assertRegex(url, r"^(class|namespace)steps|_8hpp")
                self.assertRegex(title, rf"(^steps::|: ){name.removeprefix('steps::')}")

    def test_enter_lands_on_the_marked_term(self):
        self.browser.emulate(width=390)
        self.browser.open(self.site / "index.html")
        for query, marked in (
            ("coalescing", "coalesced"),
            ("grid stride", "grid-stride"),
            ("<<<", "<<<"),
            ("steps::transpose", "steps::transpose"),
            ("out of memory", "out of memory"),  # At the far end of a wide block of output.
        ):
            with self.subTest(query):
                self.type(query)
                self.browser.press("Enter")
                self.browser.wait_for_load()
                self.assertIn(marked, self.browser.wait_until(MARKED))

    def test_contents_gives_way_to_a_result_on_the_same_page(self):
        self.browser.emulate(width=390)
        self.browser.open(self.site / "glossary.html")
        for loads in (True, False):  # The second time, not even the address changes.
            self.browser.evaluate("scrollTo(0, 0)")
            self.browser.click(self.browser.centre("#menu"))
            self.type("wavefronts")
            self.browser.wait_until(OPEN)
            self.browser.tap(self.browser.centre("#results a", 1))
            if loads:
                self.browser.wait_for_load()
            self.assertEqual(self.browser.wait_until(MARKED), ["Wavefront"])

    def test_the_keyboard_leaves_the_results_and_follows_one(self):
        self.browser.open(self.site / "index.html")
        self.browser.press("Tab", times=3)
        self.browser.type("bank conflict")
        self.browser.wait_until(OPEN)
        rows = self.browser.evaluate("results.children.length")
        for key, times, is_open in (
            ("Tab", rows, True),
            ("Tab", 1, False),
            ("Shift+Tab", 1, True),
            ("Shift+Tab", 1, False),
            ("Tab", 1, True),
            ("ArrowDown", 1, True),
            ("Escape", 1, False),
            ("ArrowDown", 3, True),
        ):
            self.browser.press(key, times)
            self.assertEqual(self.browser.evaluate(OPEN), is_open, key)
        self.browser.press("Enter")
        self.browser.wait_for_load()
        self.assertEqual(self.browser.wait_until(MARKED), ["Bank conflict"])

    def test_a_query_stays_text(self):
        self.browser.open(self.site / "index.html")
        for query, rows in self.results(["<b>zzzz</b> ([", "^.+$", "\\\\\\", "[q-z]{9}"]).items():
            self.assertEqual(rows, [[None, f"Nothing matches “{query}”."]])
        self.browser.evaluate("location = 'glossary.html?mark=<img src=x>warp(#passage-3'")
        self.browser.wait_for_load()
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)


if __name__ == "__main__":
    built_site.main(needs_browser=True)

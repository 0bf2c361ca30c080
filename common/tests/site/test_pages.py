"""What the built pages hold. A build fails by itself on a warning or a broken link."""

import html
import re
import shutil
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

import built_site
from course import ROOT
from course.chapters import all_chapters
from course.errors import CourseError
from course.site.contents import reading_order
from course.site.docs import build_site
from course.site.reading import link_problems, read_site


def body(path):
    page = path.read_text(encoding="utf-8")
    return page.partition('id="start"></span>')[2].partition('<nav class="turn"')[0]


def text(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def without_numbers(numbered_list):
    return re.sub(r"\n\d+\. ", "\n", numbered_list[0])


class WholeSite(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.site = built_site.shared_site()
        cls.pages = [page for page in reading_order(ROOT) if page.source]

    def test_every_link_and_anchor_leads_somewhere(self):
        pages = read_site(self.site)
        self.assertEqual(set(pages), {path.name for path in self.site.glob("*.html")})
        self.assertEqual(link_problems(self.site, pages), [])

    def test_next_links_lead_through_the_chapters_to_the_api(self):
        visited = ["index.html"]
        while True:
            page = (self.site / visited[-1]).read_text(encoding="utf-8")
            self.assertEqual(re.findall(r'rel="prev" href="(.*?)"', page), visited[-2:-1])
            following = re.search(r'rel="next" href="(.*?)"', page)
            if following is None:
                break
            visited.append(following[1])
        names = [f"chapter-{c.name}-{page.stem}.html" for c in all_chapters() for page in c.pages]
        chapters = [name.replace("-README", "") for name in names]
        self.assertEqual(visited[1 : len(chapters) + 1], chapters)
        self.assertEqual(visited[-2:], ["glossary.html", "namespacesteps.html"])

    def test_code_is_unchanged(self):
        for page in self.pages:
            source = page.source.read_text(encoding="utf-8")
            shown = [text(p) for p in re.findall(r"(?s)<pre.*?</pre>", body(self.site / page.url))]
            for code in re.findall(r"(?ms)^```\w*\n(.*?)\n```$", source):
                self.assertIn(code, shown, page.source)

    def test_prose_is_unchanged(self):
        def characters(prose):  # Less those that Markdown uses, which must not show either.
            return re.sub(r"[\s*`#|:\\>+-]", "", prose.replace("\u2019", "'"))

        for page in self.pages:
            with self.subTest(page.name):
                source = page.source.read_text(encoding="utf-8")
                source = re.sub(
                    r"(?ms)^ *```.*?```$|^<!--.*?-->$|!\[.*?\)$|^Next: \[.*", "", source
                )
                source = re.sub(r"^<.*details>$|^<summary>|</summary>$", "", source, flags=re.M)
                source = re.sub(r"(?s)\n\n\d+\. .*?(?=\n\n|$)", without_numbers, source)
                source = re.sub(r"\[([^\]]*)\]\([^)\s]*\)", r"\1", source)
                markup = re.sub(r"(?s)<pre.*?</pre>", "", body(self.site / page.url))
                self.assertNotRegex(re.sub("<code>.*?</code>", "", markup), r"\*\*|\*\w|`|\|")
                shown, wanted = characters(text(markup)), characters(source)
                at = next((i for i, c in enumerate(wanted) if shown[i : i + 1] != c), len(wanted))
                self.assertEqual(shown[at:][:60], wanted[at:][:60], f"after {wanted[:at][-60:]}")

    def test_hints_are_folded(self):
        for page in self.pages:
            hints = page.source.read_text(encoding="utf-8").count("\n<summary>Hint")
            self.assertEqual(body(self.site / page.url).count("<details><summary>Hint"), hints)

    def test_solutions_and_the_simulators_code_are_left_out(self):
        names = [path.name for path in self.site.iterdir()]
        self.assertEqual([n for n in names if re.search("solution|common-sim|steps__sim", n)], [])
        self.assertIn("classsteps_1_1DeviceBuffer.html", names)

    def test_the_api_has_the_transpose_and_none_of_its_workings(self):
        api = text(body(self.site / "namespacesteps.html"))
        self.assertRegex(api, r"(?s)void steps::transpose.*queues one kernel.*invalid_argument")
        self.assertNotRegex(api, r"\bdetail\b|_kernel|launch_")
        self.assertEqual(list(self.site.glob("*detail*")), [])

    def test_no_title_says_anything_twice(self):
        for path in self.site.glob("*.html"):
            parts = re.search("<title>(.*)</title>", path.read_text("utf-8"))[1].split(" | ")
            self.assertEqual((parts[-1], len(set(parts))), ("CUDA Steps", len(parts)), path.name)

    def test_a_listing_leads_back_to_each_page_that_links_to_it(self):
        linking = defaultdict(set)
        for page in self.pages:
            for listing in re.findall(r'href="(source-.*?)"', body(self.site / page.url)):
                linking[listing].add(page.url)
        self.assertIn(
            "exercise-04a-saxpy.html", linking["source-exercises-04a-saxpy-saxpy-cu.html"]
        )
        for path in set(self.site.glob("*.html")) - {
            self.site / p.url for p in reading_order(ROOT)
        }:
            back = re.search('<nav class="back".*?</nav>', body(path))[0]
            wanted = linking.get(path.name, {"namespacesteps.html"})
            self.assertEqual(set(re.findall(r'href="(.*?)"', back)), wanted, path.name)


class SmallSite(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name) / "a b"
        self.site = self.root / "build/html"
        (self.root / "common/include/steps").mkdir(parents=True)
        shutil.copy(ROOT / "common/include/steps/check.hpp", self.root / "common/include/steps")

    def build(self, start_page):
        (self.root / "README.md").write_text(f"# Start\n\n{start_page}\n", encoding="utf-8")
        build_site(self.site, self.root)
        return text(body(self.site / "index.html"))

    def test_what_doxygen_would_misread_stays_text(self):
        prose = r'i%n, __global__, \page, @brief, a--b, #x, "q", <script>, k<<<1, 2>>>, &c'
        self.assertIn(f"{prose} and {prose}", self.build(f"{prose} and `{prose}`"))

    def test_a_number_that_wraps_starts_no_list(self):
        self.assertIn("It is 0. Next", self.build("- It is\n  0. Next"))

    def test_folded_text_is_not_searched(self):
        self.build("Question\n\n<details>\n<summary>Answer</summary>\n\nSpoiler\n\n</details>")
        index = (self.site / "search-index.js").read_text(encoding="utf-8")
        self.assertEqual(re.findall("Question|Spoiler", index), ["Question"])

    def test_a_failed_build_names_the_cause_and_keeps_the_old_site(self):
        self.build("Precious")
        with self.assertRaisesRegex(CourseError, "nowhere, which has no such anchor"):
            self.build("[a link](#nowhere)")
        header = self.root / "common/include/steps/new.hpp"
        header.write_text("/// \\param absent Is no parameter.\nvoid f(int present);\n")
        with self.assertRaisesRegex(CourseError, r"warnings count as errors[\s\S]*absent"):
            self.build("Fine")
        self.assertIn("Precious", body(self.site / "index.html"))


if __name__ == "__main__":
    built_site.main(needs_browser=False)

import math
import re
import unittest
from unittest import mock
from xml.etree import ElementTree

from course import ROOT
from course.book import snippets
from course.book.figures import plots
from course.book.pages import Page, broken_links
from course.book.programs import Programs
from course.book.svg import Figure
from course.chapters import all_chapters
from course.errors import CourseError
from support import CommandTest

SOURCE = """#include <cstdio>

/// Adds one.
template <typename T>
T next(T value) {
  if (value > 0) {
#pragma unroll
    return value + 1;
  }
  return 1;
}

int last() { return next(1); }
"""
SKELETON = [
    "The idea",
    "The code",
    "Predict",
    "Run it",
    "Break it",
    "Pitfalls",
    "Summary",
    "Further reading",
]


def minutes(page):
    """The estimate that docs/writing.md gives."""
    text = page.read_text(encoding="utf-8")
    code = sum(block.count("\n") for block in re.findall(r"(?s)```cuda\n(.*?)```", text))
    prose = re.sub(r"(?s:```.*?```|<!--.*?-->)|(?m:^\|.*|!\[.*)|\]\(.*?\)", "", text)
    return 5 * math.ceil((len(prose.split()) / 80 + code / 6 + 5) / 5)


class TheBook(CommandTest):
    def test_every_page_has_the_skeleton_a_figure_and_a_way_to_build_it(self):
        for chapter in all_chapters():
            self.assertIn("<!-- nvcc:", chapter.lesson.read_text(encoding="utf-8"))
            for page in chapter.pages:
                with self.subTest(str(page)):
                    text = page.read_text(encoding="utf-8")
                    self.assertEqual(re.findall(r"^## (.*)", text, re.MULTILINE), SKELETON)
                    for part in (".svg)", "<details>", "<!-- changed:"):
                        self.assertIn(part, text)

    def test_the_readme_lists_every_page_with_its_reading_time(self):
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        listed = re.findall(r"^\| \[.*?\]\((chapters/\S+)\) \|.*\| (\d+) \|$", readme, re.MULTILINE)
        pages = [page for chapter in all_chapters() for page in chapter.pages]
        wanted = [(page.relative_to(ROOT).as_posix(), str(minutes(page))) for page in pages]
        self.assertEqual(listed, wanted)

    def test_each_minimal_program_is_short_and_plain_and_its_kernel_is_shown_first(self):
        programs = sorted(ROOT.glob("chapters/*/minimal.cu"))
        self.assertGreaterEqual(len(programs), 9)
        for program in programs:
            with self.subTest(program.parent.name):
                source = program.read_text(encoding="utf-8")
                self.assertLessEqual(source.count("\n"), 120)
                self.assertNotRegex(source, r'steps/(harness|problems)|#include "|template')
                kernel = re.search(r"(?ms)^__global__.*?^}", source)[0]
                lesson = program.with_name("README.md").read_text(encoding="utf-8")
                self.assertIn(kernel, re.search(r"(?s)```cuda\n.*?```", lesson)[0])

    def test_the_tools_name_no_chapter(self):
        tools = "".join(path.read_text() for path in ROOT.glob("common/course/**/*.py"))
        self.assertEqual(
            [c.name for c in all_chapters() if c.topic.count("-") and c.topic in tools], []
        )
        self.assertNotRegex(tools, r"""_chapter\(["']|\.number *[<>=]+ *["']""")

    def test_no_two_plots_share_a_name_since_bench_puts_them_in_one_folder(self):
        self.assertEqual(len({path.name for path in plots()}), len(plots()))

    def test_every_recording_that_a_program_points_to_exists(self):
        sources = "".join(chapter.source.read_text(encoding="utf-8") for chapter in all_chapters())
        recordings = re.findall(r'"(docs/data/[^"]*)"', sources)
        self.assertGreaterEqual(len(recordings), 9)
        self.assertEqual([path for path in recordings if not (ROOT / path).exists()], [])


class Pages(CommandTest):
    def refresh(self, text):
        self.write("code.cu", SOURCE)
        page = self.folder / self.write("README.md", text)
        return Page(page, lambda words, change: "one\n\ntwo\n\nthree").refreshed()

    def test_a_stale_block_is_replaced_and_prose_is_not(self):
        page = "Before.\n\n<!-- snippet: code.cu last -->\n```cuda\n{}\n```\n\nAfter.\n"
        fresh = page.format("int last() { return next(1); }")
        self.assertEqual(self.refresh(page.format("stale")), fresh)
        self.assertEqual(self.refresh(fresh), fresh)

    def test_a_snippet_may_be_a_whole_file_of_another_language(self):
        self.write("report.txt", "one\n\ntwo\n")
        self.assertIn("```text\none\n\ntwo\n```", self.refresh("<!-- snippet: report.txt -->\n"))

    def test_output_shows_where_it_was_cut(self):
        self.assertIn("run 05\n...\ntwo\n```", self.refresh("<!-- output: 05 two -->\n"))

    def test_each_fault_is_named(self):
        for text, complaint in [
            ("```cuda\ntyped();\n```\n", "no directive"),
            ("\n<!-- snippet: code.cu gone -->\n", "README.md:2"),
            ("<!-- snippet: code.cu return } -->\n", "matches 3"),
            ("<!-- snipet: code.cu last -->\n", "no such directive"),
            ("<!-- output: 05 four -->\n", "not in the output"),
            ("<!-- change: code.cu absent x -->\n", "exactly once"),
            ("<!-- claim: 12 transpose copy 0..99 -->\n", "reword"),
            ("<!-- claim: 12 transpose copy GB/s=0..200 -->\n", "reword"),
            ("<!-- table: 12 transpose rows=7 -->\n", "no recorded row has rows=7"),
            ("<!-- claim: 12 transpose nobody 0..200 -->\n", "reword"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(CourseError, complaint):
                self.refresh(text)

    def test_links_and_alt_text_are_checked(self):
        page = self.folder / self.write("page.md", "[a](page.md#x) [b](gone.md) ![](page.md)")
        self.assertRegex(
            "\n".join(broken_links(page)), "^[^\n]*gone.md does not exist\n.*no alt text$"
        )


class Output(CommandTest):
    def test_paths_are_relative_though_the_build_knows_the_course_by_a_link(self):
        link = self.folder / "a link"
        link.symlink_to(ROOT)
        program = self.folder / self.write("program", '#!/bin/sh\necho "$1/a.cu ./b.cu $2/c.cu"')
        program.chmod(0o755)
        build = mock.Mock()
        build.compile_command.return_value = ["c++", "-I", f"{link}/common/include"]
        build.program.return_value = program
        output = Programs(build).output(["05", "--", str(link), str(ROOT)])
        self.assertEqual(output.strip(), "a.cu ./b.cu c.cu")


class Snippets(unittest.TestCase):
    def test_a_definition_keeps_its_comment_and_template_line(self):
        self.assertEqual(snippets.definition(SOURCE, "next"), SOURCE.split("\n\n")[1])

    def test_a_span_moves_to_the_margin(self):
        self.assertEqual(
            snippets.span(SOURCE, "value > 0", "}"),
            "if (value > 0) {\n#pragma unroll\n  return value + 1;\n}",
        )

    def test_a_cut_function_is_closed(self):
        self.assertEqual(
            snippets.span(SOURCE, "T next", "T next"), "T next(T value) {\n  // ...\n}"
        )

    def test_a_function_that_ends_there_is_not_shown_as_cut(self):
        self.assertTrue(snippets.span(SOURCE, "T next", "return 1;").endswith("  return 1;\n}"))


class Figures(unittest.TestCase):
    def test_text_stays_text(self):
        name = "<script>&\"'"
        svg = ElementTree.fromstring(str(Figure(name, 100)))
        self.assertEqual(svg.find(".//{*}text").text, name)


class Breakpoints(unittest.TestCase):
    def test_those_in_chapters_are_on_a_kernels_store(self):
        page = (ROOT / "docs/editors.md").read_text()
        lines = [
            file.read_text().splitlines()[int(number) - 1]
            for name, number in re.findall(r"gdb\) break (\S+):(\d+)", page)
            for file in ROOT.glob(f"chapters/*/{name}")
        ]
        self.assertTrue(lines)
        for line in lines:
            self.assertRegex(line, r"\[(i|threadIdx\.x)\] = ")

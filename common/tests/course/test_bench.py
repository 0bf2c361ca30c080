import contextlib
import io
import os
import re
import shutil
import sys
from unittest import mock

from course.book import records
from course.building.build import Build
from course.chapters import all_chapters, require_chapter
from course.errors import UsageError
from course.machine.backend import choose_backend
from course.measuring import bench, frameworks, report
from course.measuring.part import Part, all_parts
from support import CommandTest

ANY_SHAPE = records.DATA / "13-transpose-any-shape.csv"


class WithoutGpu(CommandTest):
    def test_says_so_and_labels_every_recorded_part(self):
        result = self.course("bench")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("Nothing was measured", result.stdout)
        for chapter in all_chapters()[3:]:
            self.assertIn(f"{chapter.name}: Recorded on NVIDIA", result.stdout)
        self.assertIn("13-survey: Recorded on NVIDIA", result.stdout)
        self.assertNotIn("Measured on", result.stdout)

    def test_filters_pick_parts_by_number_or_by_name(self):
        result = self.course("bench", "4", "survey")
        shown = re.findall(r"^(\d\d-[\w-]+): ", result.stdout, re.MULTILINE)
        self.assertEqual(shown, ["04-add-one-block", "13-survey"])

    def test_refusals_name_their_cause(self):
        for words, status, complaint in (
            (["sorting"], 2, "no part matches 'sorting'"),
            (["--shape", "12"], 2, "not two positive numbers"),
            (["--shape", "0x5"], 2, "not two positive numbers"),
            (["--shape", "5x5", "--bytes", "3"], 2, "invalid choice"),
            (["--bytes", "2"], 2, "--bytes needs --shape"),
            (["--shape", "5x5", "--record"], 2, "no --record"),
            (["--shape", "5x5"], 1, "needs a GPU"),
            (["--record"], 1, "--record needs a GPU"),
        ):
            with self.subTest(words):
                self.assert_fails(self.course("bench", *words), status, complaint)


class Measuring(CommandTest):
    def measure(self, *arguments):
        chapter, build = require_chapter("13"), Build(choose_backend("sim"))
        build.make(chapter.name)
        part = Part("part", chapter, arguments)
        with contextlib.redirect_stderr(io.StringIO()):
            return bench.measure(build.program(chapter), part, self.folder, with_frameworks=False)

    def test_the_suite_shrinks_to_fit_and_stays_ragged(self):
        rows = records.read(self.measure("--suite"))
        ours = [r for r in rows if (r["table"], r["variant"]) == ("large", "steps::transpose")]
        self.assertEqual([row["result"] for row in ours], ["correct"] * 13)
        self.assertIn(
            ("255", "129", "8"), [(r["rows"], r["cols"], r["element bytes"]) for r in ours]
        )

    def test_results_have_the_peers_columns_even_with_no_peer(self):
        row = records.read(self.measure("--rows", "5", "--cols", "7"))[0]
        self.assertEqual((row["format"], row["peer"], row["% of peer"]), ("1", "", ""))

    def test_a_failed_run_keeps_the_old_results(self):
        self.write("part.csv", "old")
        with self.assertRaises(UsageError):
            self.measure("--bytes", "3")
        self.assertEqual((self.folder / "part.csv").read_text(encoding="utf-8"), "old")

    def test_the_recorded_summary_matches_the_recorded_results(self):
        [part] = [part for part in all_parts() if part.name == ANY_SHAPE.stem]
        part.afterwards(self.folder / shutil.copy(ANY_SHAPE, self.folder))
        self.assertEqual(
            records.read(self.folder / "transpose.csv"),
            records.read(records.DATA / "transpose.csv"),
        )

    def test_plots_are_drawn_from_the_new_results_alone(self):
        fresh = shutil.copy(ANY_SHAPE, self.folder)
        rows = [row | {"device": "Another card"} for row in records.read(ANY_SHAPE)]
        records.write(self.folder / fresh, rows)
        drawn = report.draw_plots(self.folder, in_lessons=False)
        self.assertEqual(drawn, ["against-peers.svg"])
        self.assertIn("Another card", (self.folder / drawn[0]).read_text(encoding="utf-8"))


class Frameworks(CommandTest):
    def test_a_result_is_set_against_the_copy(self):
        copy = {"variant": "copy", "microseconds": "100.00", "GB/s": "3000.0", "% of copy": "100.0"}
        row = frameworks.beside_copy(copy | {"% of peer": "120.0"}, "JAX", 400)
        self.assertEqual(row["% of peer"], "30.0")
        self.assertEqual((row["variant"], row["GB/s"], row["% of copy"]), ("JAX", "750.0", "25.0"))

    def test_a_broken_framework_is_reported_and_skipped(self):
        for name in ("torch", "jax"):
            self.write(f"{name}.py", "raise SystemExit(1)")
        with (
            mock.patch.object(sys, "path", [str(self.folder), *sys.path]),
            mock.patch.dict(os.environ, PYTHONPATH=str(self.folder)),
            contextlib.redirect_stderr(io.StringIO()) as messages,
        ):
            self.assertEqual(
                frameworks.measure_beside(require_chapter("13"), records.read(ANY_SHAPE)), []
            )
        self.assertIn("torch failed", messages.getvalue())
        self.assertIn("jax failed", messages.getvalue())

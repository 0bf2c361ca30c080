import html
import io
import json
import os
import re
import subprocess
from contextlib import redirect_stderr
from pathlib import Path
from unittest import mock

from course.exercises.catalog import require_exercise
from course.exercises.feedback import feedback
from course.picture.option import recording
from course.picture.page import render
from course.picture.traffic import Access, read_counts
from course.run import describe_failure
from support import CommandTest

KERNELS = """#include <cstdio>
#include <cstdlib>
template <int Stride>
__global__ void spread(float* out) {
  __shared__ float tile[32 * Stride];  // </pre><script>alert("&")</script>
  tile[Stride * threadIdx.x] = 1;
  out[blockIdx.x * 32 + threadIdx.x] = 2;
  if (blockIdx.x == 0) out[(1 << 17) + 8 * threadIdx.x] = 3;
}
int main(int, char** argv) {
  float* out;
  cudaMalloc(&out, 1 << 20);
  spread<2><<<std::atoi(argv[1]), 32>>>(out);
  spread<1><<<1, 32>>>(out);
  std::printf("done");
  return cudaDeviceSynchronize() + std::atoi(argv[2]);
}
"""
CONTENDED = """__constant__ int weights[4];
__device__ int bins[2];
template <int N> __global__ void tally() {
  atomicAdd(bins + threadIdx.x % N, weights[threadIdx.x % 4]);
}
int main() {
  for (int blocks = 60; blocks >= 40; blocks -= 20) tally<2><<<blocks, 32>>>();
  return cudaDeviceSynchronize();
}
"""
FAULTY = """#include <cstdio>
#include <cstdlib>
#include <string>
__global__ void fill(float* out, int share, bool forever) {
  do out[threadIdx.x / share] = threadIdx.x; while (forever);  // <script>
}
int main(int, char** argv) {
  const std::string mistake = argv[1];
  float* out = nullptr;
  if (mistake != "null") cudaMalloc(&out, mistake == "overrun" ? 128 : 256);
  fill<<<1, 64>>>(out, mistake == "race" ? 2 : 1, mistake == "endless");
  cudaDeviceSynchronize();
  if (mistake == "crash") return *static_cast<volatile int*>(nullptr);
  if (mistake == "abort") std::abort();
  if (mistake == "status") return std::fputs("<script> is wrong\\n", stderr), 3;
}
"""


def sections(page):
    return re.findall(r"(?s)<section.*?<h2>(.*?)</h2>(.*?)</section>", page)


class Pictures(CommandTest):
    def draw(self, blocks, status=0, **options):
        name = self.write('a "b"/<i>é.cu', KERNELS)
        words = ["run", name, "--picture", "out.html", "--", str(blocks), str(status)]
        result = self.course(*words, **options)
        self.assertEqual((result.returncode, result.stdout), (status, "done"), result.stderr)
        return (self.folder / "out.html").read_text(encoding="utf-8")

    def test_a_large_launch_has_exact_counts_on_a_small_page(self):
        page = self.draw(blocks=4000)
        (first, banks), (second, sectors), *rest = sections(page)
        self.assertEqual(first, "Line 6, shared store: 2 wavefronts, where the ideal is 1")
        self.assertIn("4,000 requests", banks)
        self.assertEqual((banks.count("<line "), banks.count('class="idle"')), (32, 16))
        self.assertEqual(second, "Line 8, global store: 32 sectors, where the ideal is 4")
        self.assertEqual(sectors.count('class="wasted"'), 32)
        unconflicted = dict(rest)["Line 6, shared store: 1 wavefront, which is ideal"]
        self.assertNotIn('class="idle"', unconflicted)
        self.assertLess(len(page), 100_000)
        self.assertIn("Neighbouring lanes are 8 bytes apart, which is 2 words.", banks)
        self.assertIn("Neighbouring lanes are 32 bytes apart. Only 128 of the 1,024 bytes", sectors)
        self.assertNotIn('class="failure"', page)

        key = re.search(r"(?s)<aside.*</aside>", page)[0]
        shapes = r'<(line|mark)\b|<rect [^>]*class="(\w*)"'
        self.assertEqual(set(re.findall(shapes, key)), set(re.findall(shapes, banks + sectors)))

        self.assertNotRegex(page, r"<script|<i>é|src=|url\(|href=\"(?!#|data:)")
        self.assertIn(html.escape('</pre><script>alert("&")</script>'), page)
        self.assertIn("&lt;i&gt;é.cu", page)

    def test_totals_atomics_and_constant_reads(self):
        result = self.course("run", self.write("a.cu", CONTENDED), "--picture", "out.html")
        self.assertEqual(result.returncode, 0, result.stderr)
        page = (self.folder / "out.html").read_text(encoding="utf-8")
        self.assertEqual(
            [heading for heading, _ in sections(page)],
            [
                "Line 4, global atomic: 16 turns, where the ideal is 1",
                "Line 4, constant read: 4 addresses, where the ideal is 1",
            ],
        )
        # Atomics add up over the launches, but the busiest address is that of one.
        self.assertIn(">tally [N = 2]|3,200|0|960|", re.sub("</td><td.*?>", "|", page))

    def test_a_failed_run_with_a_full_trace_still_replaces_an_old_picture(self):
        self.write("out.html", render("old", [], {}))
        page = self.draw(blocks=1, status=1, env={**os.environ, "STEPS_SIM_TRACE_ROWS": "1"})
        self.assertEqual((page.count('role="img"'), len(sections(page))), (1, 6))
        self.assertIn("The trace was full", page)
        self.assert_leads_with(page, "exited with status 1")

    def assert_leads_with(self, page, *words):
        lead = re.search(r'(?s)</h1>\s*<div class="failure">(.*?)</div>', page)[1]
        for each in words:
            self.assertIn(each, html.unescape(re.sub("<.*?>", "", lead)))
        self.assertNotRegex(lead, "Totals of|Fewer is better|per request")
        self.assertNotRegex(page, r'no more than the ideal|is ideal|class="[^"]*ideal|<script')

    def test_every_failure_comes_first_and_gets_no_praise(self):
        words = ["run", self.write("a.cu", FAULTY), "-o", "faulty", "--picture", "out.html"]
        result = self.course(*words, "--", "overrun")
        self.assertRegex(result.stderr, r"(?s)out-of-bounds.*may be partial.*per request")
        page = (self.folder / "out.html").read_text(encoding="utf-8")
        # When a check crashes, no verdict sets the counts apart from what the answer printed.
        self.assertNotIn("Your code printed", feedback(result.stderr))
        self.assertEqual(len(read_counts(feedback(result.stderr))), 1)
        self.assert_leads_with(page, "a.cu:5: error: [out-of-bounds]", "// <script>", "partial")

        for mistake, *complaints in (
            ("race", "[race]", "status 1"),
            ("endless", "[endless]"),
            ("null", "error: ", "Nothing was counted"),
            ("crash", "signal 11", "host code crashed here"),
            ("abort", "signal 6", "Nothing was counted"),
            ("status", "status 3", "<script> is wrong"),
        ):
            with self.subTest(mistake), mock.patch.dict(os.environ, STEPS_SIM_MAX_STEPS="9999"):
                with recording(self.folder / "out.html") as draw, redirect_stderr(io.StringIO()):
                    run = subprocess.run(
                        [self.folder / "faulty", mistake],
                        capture_output=True,
                        text=True,
                        check=False,
                    )
                    draw("a.cu", run.stderr, f"It {describe_failure(run.returncode)}.")
                self.assert_leads_with((self.folder / "out.html").read_text(), *complaints)

    def test_check_leads_with_the_fault(self):
        starter = require_exercise("09b").starter.read_text()
        answer = self.write("mine.cu", starter.replace("threadIdx.x", "threadIdx.x / 2"))
        self.course("check", "09b", "--file", answer, "--picture", "out.html")
        page = (self.folder / "out.html").read_text(encoding="utf-8")
        self.assert_leads_with(page, "is not right yet", "failing case", "error: [race]")

    def test_a_run_with_no_kernel_leaves_an_old_picture(self):
        old = render("old", [], {})
        self.write("out.html", old)
        result = self.course("run", self.write("a.cu", "int main() {}"), "--picture", "out.html")
        self.assert_fails(result, 1, "out.html was not written")
        self.assertEqual((self.folder / "out.html").read_text(), old)

    def test_check_draws_the_students_kernels(self):
        answer = self.write("mine.cu", require_exercise("09b").starter.read_text())
        result = self.course("check", "09b", "--file", answer, "--picture", "out.html", "--json")
        self.assertEqual(json.loads(result.stdout)["outcome"], "partial")
        heading, drawing = sections((self.folder / "out.html").read_text())[0]
        self.assertIn("where the ideal is", heading)
        self.assertRegex(drawing, r"(?s)in mine\.cu.*<svg")

    def test_a_huge_source_gives_a_small_page(self):
        file = self.folder / self.write("huge.cu", f"{'x' * 5000}\n" * 2000)
        lines = range(1, 2000)
        accesses = [Access("k", file, n, "x" * 5000, "global load", 1, n, 1) for n in lines]
        page = render("", accesses, {})
        self.assertIn("Line 1999,", sections(page)[0][0])
        self.assertIn("Only the first 40", page)
        self.assertLess(len(page), 100_000)

    def test_slips_are_named_and_cost_no_file(self):
        for name in ("a.cu", "b.cu", "notes.html"):
            self.write(name, "precious")
        (self.folder / "link.html").symlink_to("a.cu")
        (self.folder / "folder.html").mkdir()
        for words, complaint in [
            (["run", "--picture", "a.cu"], "'a.cu' is not one"),
            (["check", "05a", "--picture", "b.cu"], "'b.cu' is not one"),
            (["run", "a.cu", "--picture", "notes.html"], "is not a picture"),
            (["run", "a.cu", "--picture", "link.html"], "is not a picture"),
            (["run", "a.cu", "--picture", "folder.html"], "is not a picture"),
            (["run", "a.cu", "--picture", "no/out.html"], "folder does not exist"),
            (["run", "a.cu", "--picture", "out.html", "--backend", "cuda"], "needs the simulator"),
        ]:
            with self.subTest(words):
                self.assert_fails(self.course(*words), 2, complaint)
        files = filter(Path.is_file, self.folder.iterdir())
        self.assertEqual({path.read_text() for path in files}, {"precious"})

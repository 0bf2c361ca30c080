"""Sets each interactive figure by keyboard, and compares its numbers with figure_cases.cu's."""

import csv
import json
import os
import random
import re
import subprocess
from collections import Counter
from itertools import accumulate

import built_site
from course.book import records
from course.picture.page import render
from course.picture.traffic import Access, Request

# Puts a control one step from a value, and returns the key that takes that step.
NEXT_TO = """(control, wanted) => {
  if (control.value == wanted) return null;
  const up = control.value < wanted;
  control.value = wanted;
  if (control.options) control.selectedIndex -= up ? 1 : -1;
  else control.stepDown(up ? 1 : -1);
  return (control.options ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"])[+up];
}"""


def lanes(row):
    return {lane: int(row[f"lane{lane}"]) for lane in range(32) if row[f"lane{lane}"]}


class Figures(built_site.BrowserTest):
    def run_in_cpp(self, figure, settings, access="store"):
        """Returns what the program printed, and its trace's rows of one kind."""
        trace = self.folder / "trace.csv"
        trace.write_text("")
        command = [os.environ["FIGURE_CASES"], figure, *map(str, settings)]
        environment = {**os.environ, "STEPS_SIM_TRACE": str(trace)}
        printed = subprocess.check_output(command, env=environment, text=True)
        rows = csv.DictReader(trace.read_text().splitlines())
        return printed, [row for row in rows if row["access"] == access]

    def set_controls(self, settings):
        """Tabs through the controls in order, which leaves the focus on whatever follows them."""
        self.browser.evaluate("document.querySelector('.controls [name]').focus()")
        for wanted in settings:
            key = self.browser.evaluate(f"({NEXT_TO})(document.activeElement, {wanted})")
            if key:
                self.browser.press(key)
                self.assertEqual(self.browser.evaluate("+document.activeElement.value"), wanted)
            self.browser.press("Tab")

    def texts(self, selector):
        found = f"[...document.querySelectorAll('.live {selector}')]"
        return self.browser.evaluate(f"{found}.map((each) => each.textContent)")

    def readout(self):
        return self.texts("output")[0]

    def walk(self, cells, selector="output"):
        """What the figure shows as the keyboard visits each of its first cells."""
        self.browser.press("Home")
        # A real key for each would cost a frame each.
        return self.browser.evaluate(f"""Array.from({{ length: {cells} }}, () => {{
            const parts = [...document.querySelectorAll(".live {selector}")];
            const shown = parts.map((part) => part.textContent).join();
            const right = new KeyboardEvent("keydown", {{ key: "ArrowRight" }});
            document.activeElement.dispatchEvent(right);
            return shown;
        }})""")

    def test_index_explorer(self):
        self.open_chapter("02")
        self.assertRegex(self.readout(), r"(?s)Thread \(3,1\) of block \(2,1\).* = 73$")
        for settings in ((2, 3, 3, 2), (3, 1, 7, 1), (1, 1, 1, 1)):
            grid_x, _, block_x, _ = settings
            owners = {}
            for row in self.run_in_cpp("index", settings)[1]:
                block = int(row["block"]) % grid_x, int(row["block"]) // grid_x
                for lane, offset in lanes(row).items():
                    owners[offset // 4] = (lane % block_x, lane // block_x, *block)
            self.set_controls(settings)
            self.assertEqual(self.texts(".cells > :not(.axis)"), list(map(str, sorted(owners))))
            for offset, readout in zip(sorted(owners), self.walk(len(owners)), strict=True):
                who = "Thread ({},{}) of block ({},{})".format(*owners[offset])
                self.assertRegex(readout, rf"(?s)^{re.escape(who)}.* = {offset}$")

    def test_pointing_chooses_a_thread(self):
        self.open_chapter("02")
        self.browser.hover(self.browser.centre(".cells > :not(.axis)", 26))
        self.assertIn("Thread (1,1) of block (1,0)", self.readout())

    def test_coverage(self):
        for chapter, launch, settings in (
            ("04", "<<<1, 4>>>", (0, 23, 5)),
            ("05", "<<<5, 4>>>", (1, 23, 5)),
            ("06", "<<<2, 4>>>", (2, 29, 3, 4)),
            ("06", "<<<2, 4>>>", (2, 5, 4, 3)),
        ):
            self.open_chapter(chapter)
            self.assertIn(f"{launch} takes 18 elements", self.readout())
            passes, owners = Counter(), {}
            for row in self.run_in_cpp("coverage", settings)[1]:
                for lane, offset in lanes(row).items():
                    owners[offset // 4] = (lane, row["block"], passes[row["block"]])
                passes[row["block"]] += 1
            self.set_controls(settings)
            self.assertIn(f"{len(owners)} elements in {max(passes.values())} pass", self.readout())
            cells = [f"b{block}\nt{lane}" for _, (lane, block, _) in sorted(owners.items())]
            self.assertEqual(self.texts(".cells > :not(.axis, .idle)"), cells)
            for element, readout in zip(sorted(owners), self.walk(len(owners)), strict=True):
                who = "Thread {} of block {} .*\nIn pass {} ".format(*owners[element])
                self.assertRegex(readout, rf"{who}.* {element}\.$")

    def test_occupancy(self):
        self.open_chapter("07", "occupancy")
        self.set_controls((0, 768, 96, 0))
        self.assertIn("so the launch fails", self.readout())
        # The GTX 560 Ti has no slider for registers, and gives what the lesson's table does.
        for threads, occupancy in ((768, "1.000"), (288, "0.938"), (256, "1.000"), (32, "0.167")):
            self.set_controls((1, threads, 0))
            self.assertRegex(self.readout(), rf"(?s)/ 48 = {occupancy}\n.*Registers are left out")

        rng = random.Random(7)
        cases = [
            (rng.randint(0, 1), 16 * rng.randint(1, 64), rng.randint(8, most), rng.randint(0, kb))
            for most, kb in [(40, 0), (80, 8), (255, 48)] * 200
        ]
        printed = self.run_in_cpp("occupancy", [setting for case in cases for setting in case])[0]
        shown = self.browser.evaluate(f"""{json.dumps(cases)}.map((settings) => {{
            const form = document.querySelector(".controls");
            settings.forEach((value, i) => (form.elements[i].value = value));
            form.dispatchEvent(new Event("input"));
            const count = (cells) => document.querySelectorAll(`.slots > ${{cells}}`).length;
            return [document.querySelector(".live output").value, count(".idle") / count("*")];
        }})""")
        for case, line, (readout, empty) in zip(cases, printed.splitlines(), shown, strict=True):
            blocks, occupancy = line.split()
            said = re.match(r"(\d+) block.* = ([\d.]+)", readout)
            self.assertEqual(said[1], blocks, case)
            self.assertAlmostEqual(float(said[2]), float(occupancy), delta=0.00051, msg=case)
            self.assertAlmostEqual(1 - empty, float(occupancy), places=5, msg=case)

    def test_sectors(self):
        self.open_chapter("09")
        for settings in (
            (32, 0, 0, 4),
            (3, 2, 5, 2),
            (2, 0, 1, 16),
            (1, 0, 0, 8),
            (1, 0, 0, 4),
            (1, 0, 1, 4),
            (1, 0, 1, 1),
            (0, 0, 9, 4),
        ):
            with self.subTest(settings):
                [request] = self.run_in_cpp("sectors", settings)[1]
                self.set_controls(settings)
                self.assertRegex(self.readout(), f"^{request['cost']} sector")
                self.assertEqual(len(self.texts("rect.wasted")), int(request["cost"]))

    def test_banks(self):
        self.open_chapter("10")
        for settings in ((32, 0, 0), (32, 1, 0), (32, 2, 3), (16, 8, 3), (1, 0, 7), (0, 0, 7)):
            with self.subTest(settings):
                [request] = self.run_in_cpp("banks", settings)[1]
                self.set_controls(settings)
                self.assertRegex(self.readout(), f"^{request['cost']} wavefront")
                banks = {offset // 4 % 32 for offset in lanes(request).values()}
                self.assertEqual(len(self.texts("rect.idle")), 32 - len(banks))

    def test_a_picture_fits_a_phone_in_the_dark(self):
        line, offsets = f"{'long_name' * 12}[i] = 0;", {lane: 4096 * lane for lane in range(32)}
        accesses = [
            Access("k" * 80, self.folder / "a.cu", 1, line, kind, 1, 32, 4, [request])
            for kind in ("global store", "shared store")
            for request in [Request(kind, 4, offsets, 32, 4)]
        ]
        totals = {"Totals": [["kernel", *["bytes loaded"] * 7], ["k" * 80, *["1000000"] * 7]]}
        page = self.folder / "picture.html"
        page.write_text(render("a.cu", accesses, totals, "It failed.", "e" * 200), encoding="utf-8")
        self.browser.emulate(width=390, scheme="dark")
        self.browser.open(page)
        widest, smallest, collisions, ink = self.browser.evaluate("""{
            const boxes = (selector) => [...document.querySelectorAll(selector)]
                .map((each) => each.getBoundingClientRect()).filter((box) => box.width);
            const labels = boxes("svg text");
            const collide = (a, b) => a !== b && a.left < b.right && b.left < a.right
                && a.top < b.bottom && b.top < a.bottom;
            [Math.max(document.documentElement.scrollWidth, ...boxes("body *").map((b) => b.right)),
             Math.min(...labels.map((box) => box.height)),
             labels.filter((a) => labels.some((b) => collide(a, b))).length,
             getComputedStyle(document.querySelector("svg text:not(.label)")).fill] }""")
        self.assertLessEqual(widest, 390)
        self.assertGreaterEqual(smallest, 10)
        self.assertEqual((collisions, ink), (0, "rgb(230, 237, 243)"))

    def test_lane_map(self):
        self.open_chapter("11")
        self.assertIn("Lane 6 reads from lane 17", self.readout())
        for rows in (2, 4, 8, 16):
            shuffle = self.run_in_cpp("shuffle", [rows], "shuffle")[1][0]
            self.set_controls([rows])
            readouts, related = self.walk(32), self.walk(32, ".related")
            for lane, source in lanes(shuffle).items():
                self.assertIn(f"Lane {lane} reads from lane {source}\n", readouts[lane])
                self.assertEqual(related[lane], str(source))

    def assert_rounds(self, rounds):
        """Each maps the 16 threads that add to their partners. The focus must be on the sums."""
        readouts = self.walk(16 * (len(rounds) + 1))
        for number, partners in enumerate(rounds, start=1):
            for thread in range(16):
                action = f"adds thread {partners[thread]}'s" if thread in partners else "is idle"
                readout = readouts[16 * number + thread]
                self.assertIn(f"In round {number}, thread {thread} {action}", readout)

    def test_reduction(self):
        self.open_chapter("14")
        for sequential, warps in ((0, 11), (1, 5)):
            loads = self.run_in_cpp("reduction", [sequential], "load")[1]
            words = [lanes(row) for row in loads if row["space"] == "shared"]
            rounds = [{t: at // 4 for t, at in load.items() if at // 4 != t} for load in words]
            self.set_controls([sequential, 16, 4])
            self.assertRegex(self.readout(), f"^15 additions in 4 rounds, .* = {warps} warps")
            self.assertEqual(self.texts(".chosen"), ["80"])
            self.assert_rounds(list(filter(None, rounds)))

    def test_scan(self):
        self.open_chapter("16")
        shuffles = map(lanes, self.run_in_cpp("scan", [], "shuffle")[1][:4])
        self.set_controls([1, 16])
        self.assert_rounds([{t: s for t, s in sources.items() if s < t} for sources in shuffles])
        for method, additions, rounds in ((0, 15, 15), (1, 49, 4), (2, 26, 7)):
            self.set_controls([method, 16])
            self.assertIn(f"{additions} additions in {rounds} rounds", self.readout())
            sums = list(map(int, self.texts(".cells > :not(.axis)")))
            self.assertEqual(sums[-16:], list(accumulate(sums[:16])))

    def test_roofline(self):
        self.open_chapter("18")
        *_, arithmetic, copy = records.load("18-matmul-tiled", "roofline")
        for side, bound in ((8, "memory"), (32, "memory"), (100, "arithmetic")):
            self.set_controls([side])
            roof = min(float(arithmetic["TFLOP/s"]), float(copy["GB/s"]) / 1000 * side / 4)
            self.assertIn(f"At most {roof:.1f} TFLOP/s: bound by {bound}", self.readout())
            if side <= 32:
                loads = self.run_in_cpp("tile", [side], "load")[1]
                loaded = sum(4 * len(lanes(row)) for row in loads if row["space"] == "global")
                self.assertIn(f"loads {loaded} bytes", self.readout())


if __name__ == "__main__":
    built_site.main(needs_browser=True)

"""Every chapter's launches cost on the simulator what Nsight Compute counted on a GPU."""

import csv

from course import ROOT
from course.chapters import all_chapters
from support import CommandTest

VERSIONS = ROOT / "common/tests/sim/ranking/versions.cu"
SHARED_REQUESTS = ("shared_load_requests", "shared_store_requests")


def launches(path):
    return list(csv.DictReader(path.read_text().splitlines()))


class Counts(CommandTest):
    def test_equal_nsight_compute(self):
        for chapter in all_chapters():
            with self.subTest(chapter.name):
                result = self.course("run", chapter.name, "--counts", "counts.csv")
                self.assertEqual(result.returncode, 0, result.stderr)
                simulated = launches(self.folder / "counts.csv")
                recorded = launches(chapter.book / "nsight.csv")
                for ours, real in zip(simulated, recorded, strict=True):
                    with self.subTest(real["kernel"]):
                        self.compare(ours, real)

    def compare(self, ours, real):
        """docs/counts.md explains the reasons for which a launch may differ."""
        differs = real.pop("differs", "")
        if differs == "printf":
            self.assertEqual(ours["kernel"], real["kernel"])
            return
        if differs == "slightly":
            self.assertEqual(ours["kernel"], real.pop("kernel"))
            for column, count in real.items():
                self.assertAlmostEqual(int(ours[column]), int(count), delta=0.05 * int(count))
            return
        if differs == "empty requests":
            for column in SHARED_REQUESTS:
                self.assertLessEqual(int(ours.pop(column)), int(real.pop(column)))
        if differs == "merged reads":
            for column in ("shared_load_requests", "shared_load_wavefronts"):
                self.assertGreater(int(ours[column]), int(real.pop(column)))
        if differs == "unrolled async copies":
            count = int(real.pop("global_load_requests"))
            self.assertAlmostEqual(int(ours["global_load_requests"]), count, delta=0.005 * count)
            differs = "async copies"
        if differs in ("ldmatrix", "async copies"):
            del real["shared_load_requests"]
        if differs == "async copies":
            del real["shared_store_requests"], real["shared_store_wavefronts"]
            for column, margin in (("global_load_sectors", 0.15), ("shared_load_wavefronts", 0.01)):
                count = int(real.pop(column))
                self.assertAlmostEqual(int(ours[column]), count, delta=margin * count)
        self.assertEqual({column: ours[column] for column in real}, real)


class Ranking(CommandTest):
    """With no GPU, the totals put each problem's versions in their true order."""

    def setUp(self):
        super().setUp()
        result = self.course("run", VERSIONS, "--counts", "counts.csv")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.kernels = {row["kernel"]: row for row in launches(self.folder / "counts.csv")}

    def test_the_better_version_has_less_and_the_gpu_counts_the_same(self):
        for column, worse, better, factor in (
            ("busiest_address", "sum_by_atomics", "sum_by_divergent_tree", 256),
            ("barriers", "sum_by_divergent_tree", "sum_by_shuffles", 8),
            ("shared_load_wavefronts", "sum_by_divergent_tree", "sum_by_shuffles", 95),
            ("global_atomics", "global_bins", "private_bins", 16),
            ("busiest_address", "global_bins", "private_bins", 64),
            ("bytes_loaded", "naive_product", "tiled_product", 16),
            ("distinct_bytes_loaded", "naive_product", "tiled_product", 1),
        ):
            with self.subTest(column=column, worse=worse):
                counts = [int(self.kernels[kernel][column]) for kernel in (worse, better)]
                self.assertEqual(counts[0], factor * counts[1])
        for real in launches(VERSIONS.with_suffix(".csv")):
            ours = self.kernels[real["kernel"]]
            self.assertEqual({column: ours[column] for column in real}, real)

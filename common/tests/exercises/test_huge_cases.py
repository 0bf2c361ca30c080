"""Mistakes that show only at large sizes fail, and right answers that look like them pass."""

import unittest

from course.exercises.limits import Limits
from support import check_changed_solution

# Each is right at every size that can be simulated whole, stays in bounds, and uses all its arrays.
WRONG_ONLY_WHEN_HUGE = [
    ("05b", "i > 0 ?", "static_cast<int>(i) > 0 ?"),
    ("05b", "i > 0 ?", "static_cast<unsigned>(i) > 0 ?"),
    ("05b", "i + 1 < n ?", "i != static_cast<unsigned>(n - 1) && i + 1 < n ?"),
    ("05b", "? in[i - 1]", "? in[static_cast<unsigned>(i - 1)]"),
    ("06b", "matrix[row * cols + col]", "matrix[std::size_t(1.0F * row * cols) + col]"),
    ("09a", "in[in_row * cols + in_col]", "in[std::size_t(1.0F * in_row * cols) + in_col]"),
    ("12a", "*>(y + first);", "*>(y + static_cast<unsigned>(first));"),
    ("13b", "c * pixels + first + p", "c * pixels + first + (first >> 32 ? count - 1 - p : p)"),
]

TOO_NARROW = [
    ("04a", "std::size_t i =", "unsigned short i ="),
    ("04b", "std::size_t i =", "unsigned short i ="),
    ("06b", "matrix[row * cols + col]", "matrix[__umul24(row, cols) + col]"),
    ("12a", "4 * (std::size_t{blockIdx.x}", "std::size_t{4} * (blockIdx.x"),
]

LOOP_ALONG_ROWS = """
__global__ void strided_kernel(const unsigned* in, unsigned* out, size_t rows, size_t cols) {{
  const size_t row = {down} * 8 + threadIdx.y;
  for (size_t col = {along} * 32 + threadIdx.x; row < cols && col < rows; col += {across} * 32)
    out[row * rows + col] = in[(rows - 1 - col) * cols + row];
}}

void rotate_right("""

TWO_PASSES = """
__global__ void invert_kernel(float* y, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) y[i] = -y[i];
}

void saxpy(float a, const float* x, float* y, std::size_t n, cudaStream_t stream) {
  const bool unaligned = floats_to_boundary(x) != floats_to_boundary(y);
  if (n <= 1 << 20 || !unaligned) return saxpy_once(a, x, y, n, stream);
  invert_kernel<<<steps::blocks_for(n, kThreads), kThreads, 0, stream>>>(y, n);
  saxpy_once(-a, x, y, n, stream);
  invert_kernel<<<steps::blocks_for(n, kThreads), kThreads, 0, stream>>>(y, n);
  STEPS_CHECK(cudaGetLastError());
}
// Your part ends here.
"""

IDLE_LAUNCHES = """
__global__ void idle() {{}}

void transpose_in_place(float* matrix, std::size_t n, cudaStream_t stream) {{
  if (n > 10'000) {{
    for (int i = 0; i < 1'000'000; ++i) idle<<<1, 1, 0, stream>>>();
    idle<<<{last_grid}, 1, 0, stream>>>();
  }}
"""


class HugeCases(unittest.TestCase):
    def assert_passes(self, name, *changes):
        verdict = check_changed_solution(name, *changes)
        self.assertEqual(verdict.outcome, "passed", verdict.details)

    def test_a_value_that_is_wrong_only_at_a_huge_size(self):
        for name, *change in WRONG_ONLY_WHEN_HUGE:
            with self.subTest(change):
                verdict = check_changed_solution(name, *change)
                self.assertEqual((verdict.outcome, verdict.reason), ("wrong", "wrong-value"))
                self.assertIn("too large for its type", verdict.details)

    def test_an_index_that_is_too_narrow_for_the_stated_sizes(self):
        for name, *change in TOO_NARROW:
            with self.subTest(change):
                self.assertIn(
                    check_changed_solution(name, *change).reason, ("unreached", "endless")
                )

    def test_the_end_need_not_belong_to_the_last_block(self):
        for across, along, down, grid in [
            (154, "blockIdx.x", "blockIdx.y", "dim3(154, (cols + 7) / 8)"),
            (8, "blockIdx.x % 8", "blockIdx.x / 8", "8 * ((cols + 7) / 8)"),
        ]:
            kernel = LOOP_ALONG_ROWS.format(across=across, along=along, down=down)
            with self.subTest(grid):
                self.assert_passes(
                    "09a",
                    "void rotate_right(",
                    kernel,
                    "rotate_kernel<<<blocks",
                    f"strided_kernel<<<{grid}",
                )

    def test_a_thread_may_store_over_its_first_value(self):
        self.assert_passes(
            "05a",
            "out[i] = fminf(fmaxf(in[i], low), high);",
            "out[i] = fmaxf(in[i], low); if (out[i] > high) out[i] = high;",
        )

    def test_a_million_launches_take_little_memory_and_must_all_be_valid(self):
        start = "void transpose_in_place(float* matrix, std::size_t n, cudaStream_t stream) {"
        for last_grid, outcome in (1, "passed"), (0, "wrong"):
            with self.subTest(last_grid):
                many = IDLE_LAUNCHES.format(last_grid=last_grid)
                verdict = check_changed_solution("13a", start, many, limits=Limits(memory_mb=512))
                self.assertEqual(verdict.outcome, outcome, verdict.details)
        self.assertIn("the launch was refused", verdict.details)

    def test_the_result_may_take_several_passes(self):
        self.assert_passes(
            "12a", "void saxpy(", "void saxpy_once(", "// Your part ends here.", TWO_PASSES
        )

    def test_an_output_may_be_cleared_and_then_added_to(self):
        self.assert_passes(
            "11b",
            *("sums[row] = sum", "sums[row] += sum"),
            "if (rows == 0) return;",
            "if (rows == 0) return; STEPS_CHECK(cudaMemsetAsync(sums, 0, 4 * rows, stream));",
        )

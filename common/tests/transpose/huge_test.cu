// Matrices too large for the simulator: every short side, and more than 2^32 elements.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>

#include "../../../chapters/13-transpose-any-shape/large_transpose.cuh"
#include "../../../chapters/13-transpose-any-shape/transpose.cuh"
#include "../expect.hpp"

using namespace steps;
using detail::Kernel;

template <typename T>
void expect_exact(const Case& matrix, const typename LargeTranspose<T>::Variant& variant) {
  require_memory({LargeTranspose<T>::workload(matrix).bytes_moved});
  LargeTranspose<T> problem(matrix, 1);
  detail::check_variant(problem, variant, matrix);
}

/// A tile's size depends on the short side, and is largest only in a matrix of 512 tiles or more.
template <typename T>
void test_every_short_side() {
  for (std::size_t side = 1; side <= kMostFlatRows; ++side) {
    const std::size_t length = (21 << 20) / sizeof(T) / side, offset = side / 2 % 2;
    const Case tall = {{length, side}, sizeof(T), offset};
    expect_exact<T>({{side, length}, sizeof(T), offset}, {"flat", transpose_flat<T>});
    if (side <= kMostTallCols) expect_exact<T>(tall, {"tall", transpose_tall<T>});
    if (side > 100) expect_exact<T>(tall, {"ragged words", transpose_ragged_words<T>});
    if (side >= 64 && side <= kMostLargeTallCols) {
      expect_exact<T>({{3 * length, side}, sizeof(T), offset}, {"steps::transpose", transpose<T>});
    }
  }
}

template <typename T>
void expect_huge(Kernel kernel, Shape shape) {
  const Case matrix = {shape, sizeof(T)};
  EXPECT(matrix.size() > UINT32_MAX);
  const auto launch = [&](const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t) {
    EXPECT(detail::choose_kernel(in, out, rows, cols, detail::most_shared_memory()) == kernel);
    transpose(in, out, rows, cols);
  };
  expect_exact<T>(matrix, {"steps::transpose", launch});
  std::printf("%s: correct\n", LargeTranspose<T>::workload(matrix).title.c_str());
}

int main() try {
  test_every_short_side<std::uint8_t>();
  test_every_short_side<std::uint16_t>();
  test_every_short_side<std::uint32_t>();
  test_every_short_side<std::uint64_t>();

  const Shape tall = {1'431'700'001, 3}, flat = {3, 1'431'700'001};
  expect_huge<std::uint8_t>(Kernel::aligned, {65'536, 65'664});
  expect_huge<std::uint8_t>(Kernel::ragged_words, {65'537, 65'551});
  expect_huge<std::uint8_t>(Kernel::tall, tall);
  expect_huge<std::uint8_t>(Kernel::flat, flat);
  expect_huge<std::uint32_t>(Kernel::wide, {65'536, 65'664});
  expect_huge<std::uint32_t>(Kernel::ragged, {65'537, 65'551});
  expect_huge<std::uint32_t>(Kernel::ragged_words, {399, 10'800'001});
  expect_huge<std::uint32_t>(Kernel::tall, tall);
  expect_huge<std::uint32_t>(Kernel::flat, flat);
} catch (const std::exception& error) {
  return report(error);
}

// Transposes ragged and skinny matrices, and measures steps::transpose against cuBLAS.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <steps/problems/transpose.hpp>
#include <string>
#include <vector>

#include "../10-transpose-shared/transpose_warp_tile.cuh"
#include "cublas_lt.hpp"
#include "large_transpose.cuh"
#include "transpose.cuh"

/// `kernels`, then the transpose that chooses among them, then its peer.
template <typename T>
steps::Transposes<T> with_dispatch(steps::Transposes<T> kernels) {
  kernels.push_back({"steps::transpose", steps::transpose<T>});
  return steps::with_cublas<T>(kernels);
}

template <typename T>
steps::Transposes<T> variants() {
  return with_dispatch<T>({
      {"large tile", steps::transpose_large_tile<T>},
      {"ragged", steps::transpose_ragged<T>},
      {"ragged words", steps::transpose_ragged_words<T>},
      {"tall", steps::transpose_tall<T>, steps::at_most(SIZE_MAX, steps::kMostTallCols)},
      {"flat", steps::transpose_flat<T>, steps::at_most(steps::kMostFlatRows, SIZE_MAX)},
      {"aligned", steps::transpose_aligned<T>, steps::sides_divisible_by(steps::kPerPack<T>)},
  });
}

steps::Transposes<float> small_variants() {
  return with_dispatch<float>({
      {"shuffle 4 x 8", steps::transpose_shuffle<float, 4, 8>},
      {"shuffle 8 x 4", steps::transpose_shuffle<float, 8, 4>},
      {"padded tile", steps::transpose_tile<float>},
      {"tile per warp", steps::transpose_warp_tile<float>},
      {"large tile", steps::transpose_large_tile<float>},
      {"16-byte, swizzled", steps::transpose_wide<float>, steps::sides_divisible_by(4)},
  });
}

/// Leaves out the variants that would refuse `shape`.
template <typename Variant>
std::vector<Variant> that_take(steps::Shape shape, const std::vector<Variant>& all) {
  std::vector<Variant> chosen;
  for (const Variant& variant : all) {
    if (variant.contract.accepts(shape)) chosen.push_back(variant);
  }
  return chosen;
}

/// Prints a table for each case whose elements are of type T. A case shrinks until it fits the
/// device, or, when nothing is timed, until the simulator can do it quickly.
template <typename T>
void run_cases(steps::Bench& bench, const std::string& name, const std::vector<Case>& cases,
               const steps::Transposes<T>& table) {
  const auto fits = [&](const Case& matrix) {
    return bench.timed() ? steps::fits_easily(2 * matrix.size() * sizeof(T))
                         : matrix.size() <= 20'000;
  };
  for (Case matrix : cases) {
    if (matrix.element_bytes != sizeof(T)) continue;
    for (bool can_shrink = true; can_shrink && !fits(matrix);) can_shrink = shrink(matrix);
    steps::run_variants<LargeTranspose<T>>(bench, name, with_cublas_lt<T>(that_take(matrix, table)),
                                           matrix);
  }
}

template <typename T>
void run_large_and_survey(steps::Bench& bench, bool suite, std::size_t survey) {
  if (suite) run_cases<T>(bench, "large", benchmark_cases(), variants<T>());
  run_cases<T>(bench, "survey", random_cases(survey, 128 << 20, bench.sweep().seed()),
               with_dispatch<T>({}));
}

int main(int argc, char** argv) try {
  steps::Options options(argc, argv,
                         "Transposes matrices of any shape.\n"
                         "The tall kernel takes up to 144 columns, and the flat one 512 rows.");
  steps::Bench bench(options, "docs/data/13-transpose-any-shape.csv");
  const std::size_t side = bench.default_side();
  const steps::MatrixOptions matrix(options, {side - 1, side + 1});
  const bool suite = options.flag("--suite", "instead, run 13 large matrices and 14 small ones");
  const std::size_t survey =
      options.number("--survey", "instead, run this many random matrices of 128 MB", 0, 0, 10'000);
  bench.start();

  if (suite || survey > 0) {
    if (suite) run_cases<float>(bench, "small", small_cases(), small_variants());
    run_large_and_survey<std::uint8_t>(bench, suite, survey);
    run_large_and_survey<std::uint16_t>(bench, suite, survey);
    run_large_and_survey<float>(bench, suite, survey);
    run_large_and_survey<double>(bench, suite, survey);
    return 0;
  }

  steps::TransposeTables tables = {variants<std::uint8_t>(), variants<std::uint16_t>(),
                                   variants<float>(), variants<double>()};
  if (!bench.sweep().wanted()) {  // A sweep is for every kernel.
    tables = {that_take(matrix.shape, tables.bytes), that_take(matrix.shape, tables.shorts),
              that_take(matrix.shape, tables.floats), that_take(matrix.shape, tables.doubles)};
  }
  steps::run_transposes(bench, tables, matrix);
} catch (const std::exception& error) {
  return steps::report(error);
}

// Chapter 13's kernels, on shapes that have inner tiles as well as edges, at every alignment.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <steps/harness/options.hpp>
#include <vector>

#include "../../../chapters/13-transpose-any-shape/transpose.cuh"
#include "check.hpp"

using namespace steps;

template <typename T>
void test_kernels(std::size_t seed, std::size_t rounds) {
  std::size_t draws = 0;
  const auto between = [&](std::size_t least, std::size_t most) {
    return least + random_bits(seed + sizeof(T), draws++) % (most - least + 1);
  };
  const auto check = [&](auto launch, Shape shape) {
    const Margins margins = {between(0, 33) * sizeof(T), between(0, 33) * sizeof(T),
                             between(0, 1) * 256};
    expect_transposes<T>(launch, shape, margins);
  };
  const auto check_ragged = [&](Shape shape) {
    check(transpose_ragged<T>, shape);
    check(transpose_ragged_words<T>, shape);
  };
  // Long enough for a tile that is neither the first nor one of the last two.
  const auto several_tiles = [&](std::size_t short_side) {
    return between(60'000, 70'000) / sizeof(T) / short_side + 512 / sizeof(T);
  };

  for (std::size_t round = 0; round < rounds; ++round) {
    check_ragged({between(257, 300), between(125, 190)});
    check_ragged({between(1, 140), between(1, 140)});
    check(transpose_ragged<T, 32, 4>, {between(65, 140), between(33, 70)});
    check_ragged({between(400, 600), between(1, 9)});
    // Two tiles across, with rows that are whole words: only the wrapped halo starts inside one.
    check(transpose_ragged_words<T>, {between(32, 70), 8 * between(37, 44)});
    const Shape vectors = {16 * between(1, 20), 16 * between(1, 20)};
    const Margins aligned = {16 * between(0, 9), 16 * between(0, 9)};
    expect_transposes<T>(transpose_aligned<T>, vectors, aligned);
    if (round == 0) expect_transposes<T>(transpose_aligned<T, 256>, vectors, aligned);
    for (const std::size_t side :
         {between(1, 8), between(9, 144), std::size_t{8} << between(0, 4)}) {
      check(transpose_tall<T>, {several_tiles(side), side});
      check(transpose_flat<T>, {side, several_tiles(side)});
      check(transpose_tall<T>, {between(1, 40), side});
      check(transpose_flat<T>, {side, between(1, 40)});
    }
  }
  check(transpose_ragged<T>, {1100, 65});  // Tall enough to take its tiles along the rows.
  check(transpose_ragged<T, 64, 4>, {between(129, 200), between(65, 130)});
  check(transpose_ragged_words<T>, {between(900, 1100), between(9, 40)});  // Its tiles scatter.
  check(transpose_tall<T>, {several_tiles(kMostTallCols), kMostTallCols});
  check(transpose_tall<T, true>, {800 / sizeof(T), between(145, kMostLargeTallCols)});
  check(transpose_flat<T>, {kMostFlatRows, 260 / sizeof(T)});

  EXPECT(throws<std::invalid_argument>(
      "multiples of 16", [] { expect_transposes<T>(transpose_aligned<T>, {16, 16}, {8}); }));
  EXPECT(throws<std::invalid_argument>("at most 144 columns, not 145",
                                       [] { expect_transposes<T>(transpose_tall<T>, {1, 145}); }));
  EXPECT(throws<std::invalid_argument>("at most 512 rows, not 513",
                                       [] { expect_transposes<T>(transpose_flat<T>, {513, 1}); }));
}

__global__ void count_block_numbers(unsigned* counts) { atomicAdd(&counts[scattered_block()], 1U); }

void test_scattering_takes_every_tile_once() {
  for (unsigned blocks = 1; blocks <= 23; ++blocks) {
    DeviceBuffer<unsigned> counts(std::vector<unsigned>(blocks, 0));
    count_block_numbers<<<blocks, 1>>>(counts.data());
    EXPECT(counts.to_host() == std::vector<unsigned>(blocks, 1));
  }
}

__global__ void count_bad_quotients(Divisor divisor, unsigned most, unsigned* bad) {
  const unsigned d = divisor.value();
  // An inexact reciprocal errs first just below a multiple of `d`, and most at the largest.
  const unsigned multiple = most / d * d;
  for (const unsigned n : {0U, d - 1, d, multiple - 1, multiple, most}) {
    const auto [quotient, remainder] = divisor.divide(n);
    if (quotient != n / d || remainder != n % d) ++*bad;
  }
}

void test_divisor(std::size_t seed) {
  DeviceBuffer<unsigned> bad(std::vector<unsigned>{0});
  for (unsigned i = 0; i < 200; ++i) {
    const unsigned d = i < 130 ? i + 1 : 1 + static_cast<unsigned>(random_bits(seed, i) % 40'000);
    count_bad_quotients<<<1, 1>>>(Divisor(d), INT32_MAX / d, bad.data());
  }
  EXPECT(bad.to_host().front() == 0);
}

int main(int argc, char** argv) try {
  Options options(argc, argv, "Checks chapter 13's kernels on random shapes.");
  const std::size_t seed = options.number("--seed", "picks the shapes", 1, 0, 999'999);
  const std::size_t rounds = options.number("--rounds", "how many of each kind to try", 3);
  options.finish();
  test_divisor(seed);
  test_scattering_takes_every_tile_once();
  test_kernels<std::uint8_t>(seed, rounds);
  test_kernels<std::uint16_t>(seed, rounds);
  test_kernels<std::uint32_t>(seed, rounds);
  test_kernels<std::uint64_t>(seed, rounds);
} catch (const std::exception& error) {
  return report(error);
}

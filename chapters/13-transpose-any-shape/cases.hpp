// The matrices that this chapter is measured on.
#pragma once

#include <cmath>
#include <cstddef>
#include <steps/harness/data.hpp>
#include <steps/sizes.hpp>
#include <vector>

struct Case : steps::Shape {
  std::size_t element_bytes;
  std::size_t offset = 0;  ///< How many elements both pointers lie past an aligned address.

  std::size_t size() const { return rows * cols; }
};

/// Square, ragged and skinny. 50257 x 768 is the size of GPT-2's table of word vectors.
inline std::vector<Case> benchmark_cases() {
  return {{{16384, 16384}, 4}, {{10000, 10000}, 4}, {{8191, 8193}, 4},   {{50257, 768}, 4},
          {{1048576, 64}, 4},  {{16777216, 3}, 4},  {{3, 16777216}, 4},  {{8192, 8192}, 8},
          {{8191, 8193}, 8},   {{16384, 16384}, 2}, {{16383, 16385}, 2}, {{16384, 16384}, 1},
          {{16383, 16385}, 1}};
}

/// Floats that fit in the cache, where the cost of a launch counts.
inline std::vector<Case> small_cases() {
  std::vector<Case> cases;
  for (std::size_t side = 32; side <= 2048; side *= 2) {
    cases.insert(cases.end(), {{{side - 1, side - 1}, 4}, {{side, side}, 4}});
  }
  return cases;
}

/// Random matrices of 1 to 1.25 times `bytes`, in search of a shape that is slow. A third have
/// a short side that counts up from 2 to 100, a third one from 100 to 300, and the rest run from
/// 100 to square.
inline std::vector<Case> random_cases(std::size_t count, std::size_t bytes, std::size_t seed) {
  std::size_t draws = 0;
  const auto below = [&](std::size_t limit) { return steps::random_bits(seed, draws++) % limit; };
  std::vector<Case> cases;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t element_bytes = std::size_t{1} << below(4);
    const std::size_t size = (bytes + below(bytes / 4)) / element_bytes;
    const double toward_square = static_cast<double>(below(1001)) / 1000;
    const double wider = 100 * std::pow(std::sqrt(static_cast<double>(size)) / 100, toward_square);
    const std::size_t sides[] = {2 + i / 3 % 99, 100 + below(201), static_cast<std::size_t>(wider)};
    std::size_t short_side = sides[i % 3];

    // Left to chance, hardly any matrix would have aligned rows.
    const std::size_t multiple = below(3) == 0 ? std::size_t{8} << below(5) : 1;
    if (i % 3 == 2) short_side = steps::ceil_div(short_side, multiple) * multiple;
    const std::size_t long_side = steps::ceil_div(size, short_side * multiple) * multiple;
    const steps::Shape tall = {long_side, short_side}, flat = {short_side, long_side};
    const steps::Shape shape = below(2) == 0 ? tall : flat;
    cases.push_back({shape, element_bytes, below(3) == 0 ? 1U : 0U});
  }
  return cases;
}

/// Halves the longer side, but keeps its remainder by 128, which is what makes it ragged or not.
/// Returns false if that side is too short to halve.
inline bool shrink(steps::Shape& shape) {
  std::size_t& side = shape.rows > shape.cols ? shape.rows : shape.cols;
  if (side < 256) return false;
  side = side / 256 * 128 + side % 128;
  return true;
}

// A tile whose size is chosen at run time, and whose rows are copied as aligned words.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/sizes.hpp>

#include "async_copy.cuh"
#include "divisor.cuh"
#include "sectors.cuh"

namespace steps {

/// How a tile lies in shared memory, with V elements to a word.
template <typename T>
struct TileLayout {
  static constexpr unsigned V = kPerWord<T>;

  /// A row of `width` elements may start anywhere in a word. Neighbouring lanes will read V rows
  /// apart, and as in chapter 10, padding makes that an odd number of words.
  explicit TileLayout(unsigned width)
      : pitch(blocks_for(width + V - 1, V)), padding(1 - V * pitch.value() % 2) {}

  __host__ __device__ unsigned words_before(unsigned row) const {
    return row * pitch.value() + row / V * padding;
  }

  Divisor pitch;     ///< The words in each row.
  unsigned padding;  ///< The words that are skipped after every V rows.
};

/// Row `y` of the tile is the input from `in[first + y * cols]` on. It is kept as the aligned words
/// that cover it, so it starts as far into a word in shared memory as it did in the input.
template <typename T>
struct WordTile {
  static constexpr unsigned V = kPerWord<T>;
  TileLayout<T> layout;
  const T* in;
  std::size_t size, cols, first;

  /// The first element of row `y`, in shared memory.
  __device__ const T* row(unsigned y) const {
    return shared_words<T>(layout.words_before(y)) + skew<V>(in, first + y * cols);
  }
};

/// A block of Threads starts copying rows `begin` to `end - 1` of the tile.
template <int Threads, typename T>
__device__ void start_loading(const WordTile<T>& tile, unsigned begin, unsigned end) {
  constexpr unsigned V = kPerWord<T>;
  const Divisor pitch = tile.layout.pitch;
  const std::size_t skipped = tile.cols - pitch.value() * V;  // By the input, after each row.
  const auto from = [&](unsigned w) {
    const std::size_t index = tile.first + w * V + pitch.divide(w).quotient * skipped;
    return index - skew<V>(tile.in, index);
  };
  const auto to = [&](unsigned w) {
    return shared_words<T>(w + pitch.divide(w).quotient / V * tile.layout.padding);
  };
  start_copying<Threads>(begin * pitch.value(), end * pitch.value(), tile.in, tile.size, from, to);
}

}  // namespace steps

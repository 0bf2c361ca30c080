// A tile whose size is chosen at run time, and whose rows are copied as aligned words.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/sizes.hpp>

#include "async_copy.cuh"
#include "divisor.cuh"
#include "sectors.cuh"
#include "words.cuh"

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
  __device__ const T* row(unsigned y) const { return word(y, 0) + skew<V>(in, first + y * cols); }

  /// Word `w` of row `y`, in shared memory.
  __device__ T* word(unsigned y, unsigned w) const {
    return shared_words<T>(layout.words_before(y) + w);
  }

  /// The index in the input where that word starts.
  __device__ std::size_t source(unsigned y, unsigned w) const {
    const std::size_t index = first + y * cols;
    return index - skew<V>(in, index) + w * V;
  }
};

/// Rows that are this far apart start equally far into a word, so one thread can walk down them.
template <typename T>
constexpr unsigned kRowPeriod = sizeof(T) == 1 ? 8 : 4;

/// Starts copying rows `begin` to `end - 1`. The block needs a thread for every word of the first
/// kRowPeriod rows.
template <typename T>
__device__ void copy_rows(const WordTile<T>& tile, unsigned begin, unsigned end) {
  constexpr unsigned kPeriod = kRowPeriod<T>;
  const auto [row, w] = tile.layout.pitch.divide(threadIdx.x);
  const unsigned y = begin + row;
  if (row >= kPeriod || y >= end) return;
  const Walk down = {(end - y - 1) / kPeriod + 1,
                     /*tile_stride=*/tile.layout.words_before(kPeriod) * kPerWord<T>,
                     /*matrix_stride=*/kPeriod * tile.cols};
  copy_words(tile.word(y, w), tile.in, tile.source(y, w), tile.size, down);
}

}  // namespace steps

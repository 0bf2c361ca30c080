// A few long rows. A block reads a segment of every row, and writes them, interleaved, as one
// contiguous run of the output.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <steps/check.hpp>
#include <steps/sizes.hpp>

#include "gather.cuh"
#include "skinny.cuh"
#include "word_tile.cuh"

namespace steps {

constexpr unsigned kMostFlatRows = 512;
constexpr unsigned kFlatThreads = 384;

/// The tile is `count` groups of `group` columns. Its run of the output shifts back to the start of
/// a sector, so it also loads `halo` columns to its left.
template <typename T>
__global__ void transpose_flat_kernel(const T* __restrict__ in, T* __restrict__ out, Divisor rows,
                                      std::size_t cols, TileLayout<T> layout, unsigned halo,
                                      unsigned group, unsigned count) {
  constexpr unsigned V = kPerWord<T>;
  const unsigned height = rows.value();
  const std::size_t left = std::size_t{blockIdx.x} * group * count - halo;

  const WordTile<T> tile = {layout, in, height * cols, cols, left};
  tile.template start_loading<kFlatThreads>(0, height);
  wait_for_copies();

  // Counting from column `left`, the output's element `e` is from column e / rows and row e % rows.
  const unsigned begin = halo * height - skew<kPerSector<T>>(out), end = begin + group * height;
  for (unsigned e = begin + threadIdx.x * V; e < end; e += kFlatThreads * V) {
    const auto find = [&](unsigned i) {
      const auto [x, y] = rows.divide(e + i);
      return tile.row(y) + x;
    };
    // A warp spans several columns, unless they are long. If each lane starts at a row that is a
    // multiple of V, lanes in different columns read the same words, which is no bank conflict.
    const unsigned rotation = height <= 256 ? (V - rows.divide(e).remainder % V) % V : 0;
    const Walk across = {count, group, group * height, rotation};
    gather_words(find, across, out, left * height + e, tile.size);
  }
}

/// \throws std::invalid_argument if there are more than kMostFlatRows rows.
template <typename T>
void transpose_flat(const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t stream) {
  if (rows == 0 || cols == 0) return;
  require_skinny(rows, kMostFlatRows, "rows");
  const auto height = static_cast<unsigned>(rows);

  // A group makes whole sectors of the output, and about a word for each thread.
  const unsigned group = kPerSector<T> * std::max(kFlatThreads / 4 / height, 1U);
  const unsigned fits = tile_words<T>(rows, cols, 37 << 10) * kPerWord<T> / (group * height);
  const unsigned count = std::max(fits, 2U);
  const unsigned halo = blocks_for(skew<kPerSector<T>>(out), height);
  const TileLayout<Bits<T>> layout(halo + group * count);
  const unsigned blocks = blocks_for(cols + halo, group * count);
  const std::size_t bytes = layout.words_before(height) * sizeof(Word);

  limit_shared_memory(transpose_flat_kernel<Bits<T>>);
  transpose_flat_kernel<<<blocks, kFlatThreads, bytes, stream>>>(
      as_bits(in), as_bits(out), Divisor(height), cols, layout, halo, group, count);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// A few long rows. A block reads a segment of every row, and writes them, interleaved, as one
// contiguous run of the output. With 3 rows of floats:
//
//   shared memory:  | x0 x1 x2 ... | y0 y1 y2 ... | z0 z1 z2 ... |
//   output words:   | x0 y0 | z0 x1 | y1 z1 | x2 y2 | ...
//
// The pattern repeats. So the columns come in groups that make whole sectors, and a thread finds
// one word in the first group, and walks across the others.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <steps/check.hpp>
#include <steps/sizes.hpp>

#include "async_copy.cuh"
#include "gather.cuh"
#include "skinny.cuh"
#include "word_tile.cuh"

namespace steps {

constexpr unsigned kMostFlatRows = 512;
constexpr unsigned kFlatThreads = 384;

/// The tile is `groups` groups of `group_cols` columns. Its run of the output shifts back to the
/// start of a sector, so it also loads `halo` columns to its left. In block 0, `left` wraps round.
template <typename T>
__global__ void transpose_flat_kernel(const T* __restrict__ in, T* __restrict__ out, Divisor rows,
                                      std::size_t cols, TileLayout<T> layout, unsigned halo,
                                      unsigned group_cols, unsigned groups) {
  constexpr unsigned V = kPerWord<T>;
  const unsigned height = rows.value(), group_size = group_cols * height;
  const std::size_t left = std::size_t{blockIdx.x} * group_cols * groups - halo;

  // There may be too few rows to walk down, so each word is found afresh.
  const WordTile<T> tile = {layout, in, height * cols, cols, left};
  for (unsigned item = threadIdx.x; item < height * layout.pitch.value(); item += kFlatThreads) {
    const auto [y, w] = layout.pitch.divide(item);
    copy_word(tile.word(y, w), in, tile.source(y, w), tile.size);
  }
  wait_for_copies();

  // Counting from column `left`, the output's element `e` is from column e / rows and row e % rows.
  const unsigned begin = halo * height - skew<kPerSector<T>>(out);
  const Walk across = {groups, /*tile_stride=*/group_cols, /*matrix_stride=*/group_size};
  for (unsigned e = begin + threadIdx.x * V; e < begin + group_size; e += kFlatThreads * V) {
    // A warp usually spans several columns. So each lane starts with the element whose row is a
    // multiple of V, and gather_words rotates the word back. Lanes in neighbouring columns then
    // read the same place in shared memory, which is a broadcast and not a bank conflict.
    const unsigned rotation = (V - rows.divide(e).remainder % V) % V;
    const T* from[V];
#pragma unroll
    for (unsigned i = 0; i < V; ++i) {
      const auto [x, y] = rows.divide(e + (rotation + i) % V);
      from[i] = tile.row(y) + x;
    }
    gather_words(from, out, left * height + e, tile.size, across, rotation);
  }
}

/// \throws std::invalid_argument if there are more than kMostFlatRows rows.
template <typename T>
void transpose_flat(const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t stream) {
  if (rows == 0 || cols == 0) return;
  require_skinny(rows, kMostFlatRows, "rows");
  const auto height = static_cast<unsigned>(rows);

  // A group has about a word for each thread.
  const unsigned group_cols = kPerSector<T> * std::max(kFlatThreads / 4 / height, 1U);
  const unsigned fits = tile_words<T>(rows, cols, 37 << 10) * kPerWord<T> / (group_cols * height);
  const unsigned groups = std::max(fits, 2U);
  const unsigned halo = blocks_for(skew<kPerSector<T>>(out), height);
  const TileLayout<Bits<T>> layout(halo + group_cols * groups);
  const unsigned blocks = blocks_for(cols + halo, group_cols * groups);
  const std::size_t bytes = layout.words_before(height) * sizeof(Word);

  leave_room_for_l1(transpose_flat_kernel<Bits<T>>);
  transpose_flat_kernel<<<blocks, kFlatThreads, bytes, stream>>>(
      as_bits(in), as_bits(out), Divisor(height), cols, layout, halo, group_cols, groups);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

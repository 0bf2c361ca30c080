// The ragged transpose, a word at a time. It also writes whole sectors where one row of the output
// ends and the next begins, which matters when those rows are short.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <steps/check.hpp>
#include <steps/sizes.hpp>

#include "async_copy.cuh"
#include "gather.cuh"
#include "transpose_flat.cuh"
#include "word_tile.cuh"

namespace steps {

/// Columns that are this far apart shift alike, so one thread can walk across them.
constexpr unsigned kColumnPeriod = 32;

struct Column {
  unsigned x;
  unsigned rotation;  ///< Which element of each word to read first.
};

/// The order of a tile's first kColumnPeriod columns. It serves only to avoid bank conflicts.
///
/// In a full tile of small elements, the two halves of a warp gather columns `n` and `n + 1` of
/// this order. A word spans two banks, so they should read elements that lie half a word apart. For
/// bytes, the order is therefore 0, 4, ..., 28, 1, 5, and so on. But if both sides of the matrix
/// are odd, the two columns' shifts cancel that distance, and one half must start in the middle of
/// its word.
template <typename T>
__device__ Column nth_column(unsigned n, bool odd_sides) {
  constexpr unsigned V = kPerWord<T>, kHalfWord = (V + 1) / 2;
  const unsigned x = n * kHalfWord % kColumnPeriod + n * kHalfWord / kColumnPeriod;
  return {x, odd_sides && n % 2 == 1 ? V / 2 : 0};
}

/// Each column of a tile makes `words_down` words of the output.
template <typename T>
__global__ void transpose_ragged_words_kernel(const T* __restrict__ in, T* __restrict__ out,
                                              std::size_t rows, std::size_t cols, TileGrid tiles,
                                              TileLayout<T> layout, Divisor words_down) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  const bool whole_rows = tiles.tile_cols() > cols;
  const Origin origin = tiles.origin(whole_rows ? scattered_block() : blockIdx.x);
  const std::size_t size = rows * cols, top = origin.row - kHaloRows;
  const std::size_t first = top * cols + origin.col;

  // In the output, the top of a column follows the bottom of the column to its left. So a tile at
  // the top takes its halo from the matrix's last rows: adding `size` moves down by `rows` rows,
  // and the 1 moves a column left. One more column, at the top right, finishes the output.
  const bool at_top = origin.row == 0;
  const WordTile<T> halo = {layout, in, size, cols, at_top ? first + size - 1 : first};
  const WordTile<T> body = {layout, in, size, cols, first};
  const auto loaded_rows = static_cast<unsigned>(min(rows - top, kHaloRows + tiles.tile_rows()));
  const auto width = static_cast<unsigned>(min(cols + at_top - origin.col, tiles.tile_cols()));
  copy_rows(halo, 0, kHaloRows);
  copy_rows(body, kHaloRows, loaded_rows);
  wait_for_copies();

  for (unsigned item = threadIdx.x; item < kColumnPeriod * words_down.value(); item += blockDim.x) {
    const auto [n, word] = words_down.divide(item);
    const auto [x, rotation] = nth_column<T>(n, /*odd_sides=*/size % 2 == 1);
    const std::size_t out_row = (origin.col + x) * rows;
    const unsigned y = kHaloRows - skew<kPerSector<T>>(out, out_row) + word * V;
    // A sector that runs past the matrix's last row is written with the next column.
    const unsigned sector_top = y - word * V % kPerSector<T>;
    if (x >= width || sector_top + kPerSector<T> > loaded_rows) continue;

    const T* from[V];
#pragma unroll
    for (unsigned i = 0; i < V; ++i) {
      const unsigned row = y + (rotation + i) % V;
      from[i] = (row < kHaloRows ? halo.row(row) : body.row(row)) + x;
    }
    const Walk across = {(width - x - 1) / kColumnPeriod + 1, /*tile_stride=*/kColumnPeriod,
                         /*matrix_stride=*/kColumnPeriod * rows};
    gather_words(from, out, out_row + top + y, size, across, rotation);
  }
}

/// Cuts `side` into as few parts of at most `most` as it can, all about as long. Returns their
/// length, which is a multiple of `unit`.
inline unsigned equal_parts(std::size_t side, unsigned most, unsigned unit = 1) {
  return blocks_for(ceil_div(side, ceil_div(side, most)), unit) * unit;
}

/// Takes any shape.
template <typename T>
void transpose_ragged_words(const T* in, T* out, std::size_t rows, std::size_t cols,
                            cudaStream_t stream) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  // With too few rows to fill a halo, the matrix is flat.
  if (cols == 0 || rows < kHaloRows) return transpose_flat(in, out, rows, cols, stream);

  constexpr unsigned kMostRows = (sizeof(T) <= 2 ? 128 : 256) / sizeof(T);
  // The rows of a tile fill whole requests even if they start partway into a word.
  constexpr unsigned kMostCols = (sizeof(T) == 1 ? 256 : 512) / sizeof(T) - (V - 1);
  const unsigned height = equal_parts(rows, kMostRows, kHaloRows);
  // One tile that is a little too wide does better than two narrow ones.
  const unsigned width = equal_parts(cols + 1, cols < kMostCols + 32 ? kMostCols + 32 : kMostCols);
  const TileGrid tiles(rows, cols + 1, height, width, tile_order(in, rows, cols));
  const TileLayout<Bits<T>> layout(width);
  const std::size_t bytes = layout.words_before(kHaloRows + height) * sizeof(Word);
  // Enough for copy_rows, and at least 256.
  const unsigned warps = blocks_for(kRowPeriod<T> * layout.pitch.value(), 32);
  const unsigned threads = 32 * std::max(warps, 8U);

  leave_room_for_l1(transpose_ragged_words_kernel<Bits<T>>);
  transpose_ragged_words_kernel<<<tiles.blocks(), threads, bytes, stream>>>(
      as_bits(in), as_bits(out), rows, cols, tiles, layout, Divisor(height / V));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// The ragged transpose, a word at a time. It also writes whole sectors where one row of the output
// ends and the next begins, which matters when those rows are short.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>
#include <steps/sizes.hpp>

#include "gather.cuh"
#include "transpose_flat.cuh"
#include "word_tile.cuh"

namespace steps {

constexpr unsigned kRaggedWordsThreads = 256;

/// Columns that are this far apart shift alike, so one thread can walk across them.
constexpr unsigned kColumnPeriod = 32;

/// A new number for this block, such that blocks that run together work in five different parts of
/// the matrix. Otherwise they would all write near one offset in every row of the output, and for
/// some lengths of row, memory serves such evenly spaced addresses slowly.
__device__ inline unsigned scattered_block() {
  constexpr unsigned kParts = 5;
  const unsigned part = blockIdx.x % kParts;
  const unsigned start_of_part = part * (gridDim.x / kParts) + min(part, gridDim.x % kParts);
  return start_of_part + blockIdx.x / kParts;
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
  start_loading<kRaggedWordsThreads>(halo, 0, kHaloRows);
  start_loading<kRaggedWordsThreads>(body, kHaloRows, loaded_rows);
  wait_for_copies();

  const unsigned items = min(width, kColumnPeriod) * words_down.value();
  for (unsigned item = threadIdx.x; item < items; item += kRaggedWordsThreads) {
    const unsigned x = words_down.divide(item).quotient, word = words_down.divide(item).remainder;
    const std::size_t out_row = (origin.col + x) * rows;
    const unsigned y = kHaloRows - skew<kPerSector<T>>(out, out_row) + word * V;
    // A sector that runs past the matrix's last row is written with the next column.
    const unsigned sector_top = y - word * V % kPerSector<T>;
    if (sector_top + kPerSector<T> > loaded_rows) continue;

    const auto find = [&](unsigned i) {
      return (y + i < kHaloRows ? halo.row(y + i) : body.row(y + i)) + x;
    };
    const Walk across = {(width - x - 1) / kColumnPeriod + 1, /*tile_step=*/kColumnPeriod,
                         /*out_step=*/kColumnPeriod * rows};
    gather_words(find, across, out, out_row + top + y, size);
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

  leave_room_for_l1(transpose_ragged_words_kernel<Bits<T>>);
  transpose_ragged_words_kernel<<<tiles.blocks(), kRaggedWordsThreads, bytes, stream>>>(
      as_bits(in), as_bits(out), rows, cols, tiles, layout, Divisor(height / V));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

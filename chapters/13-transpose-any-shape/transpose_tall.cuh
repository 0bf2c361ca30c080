// Many short rows. A block reads a tile of whole rows, which is contiguous in the input, and writes
// each of its columns to a row of the output.
//
// For 16777216 x 3 floats, shared memory holds, in order:
//
//   | `lead` unused elements | a halo of 8 rows | 4 bands of 256 rows |
//
// The block has 128 x 3 threads, and each of them writes one word from every band.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <steps/check.hpp>
#include <steps/sizes.hpp>

#include "async_copy.cuh"
#include "divisor.cuh"
#include "gather.cuh"
#include "sectors.cuh"
#include "skinny.cuh"

namespace steps {

constexpr unsigned kMostTallCols = 144;

/// Where a GPU can give a block kLargeTallBytes, a larger tile takes more columns.
constexpr unsigned kMostLargeTallCols = 200;
constexpr unsigned kLargeTallBytes = 97 << 10;

constexpr unsigned kTallThreads = 384;

/// The tile is one long array. Neighbouring lanes will read it V rows apart, which is `cols` words.
/// If that is even, a word of padding after every `cols` words makes it odd, as in chapter 10.
template <typename T>
struct TallTile {
  explicit TallTile(unsigned width) : cols(width), padding(1 - width % 2) {}

  /// The element at `offset` in the array, in shared memory.
  __device__ T* at(unsigned offset) const {
    const unsigned padding_words = cols.divide(offset / kPerWord<T>).quotient * padding;
    return shared_words<T>(padding_words) + offset;
  }

  Divisor cols;
  unsigned padding;  ///< 0 or 1 words for every V rows, which is as many elements for each row.
};

/// As in the ragged kernel, the segments of the output shift back into a halo, which starts at row
/// `top`. In block 0 that wraps round, and so counts as outside the matrix.
template <typename T>
__global__ void transpose_tall_kernel(const T* __restrict__ in, T* __restrict__ out,
                                      std::size_t rows, TallTile<T> tile, unsigned bands) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  const unsigned cols = tile.cols.value(), band_rows = blockDim.x * V, height = bands * band_rows;
  const unsigned tile_stride = band_rows * (cols + tile.padding);
  const std::size_t top = std::size_t{blockIdx.x} * height - kHaloRows;
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;

  // The tile keeps the input's order. It starts `lead` elements early, where a cache line starts.
  // The lead and the halo make it longer than its bands, but by less than one more band.
  const unsigned lead = skew<kLineBytes / sizeof(T)>(in, top * cols);
  const unsigned overhang = lead + kHaloRows * cols;
  for (unsigned offset = thread * V; offset < band_rows * cols; offset += kTallThreads * V) {
    const unsigned count = offset < overhang ? bands + 1 : bands;
    const Walk down_input = {count, tile_stride, /*matrix_stride=*/band_rows * cols};
    copy_words(tile.at(offset), in, top * cols - lead + offset, rows * cols, down_input);
  }
  wait_for_copies();

  const Walk along_output = {bands, tile_stride, /*matrix_stride=*/band_rows};
  for (unsigned col = threadIdx.y; col < cols; col += blockDim.y) {
    const unsigned y = kHaloRows - skew<kPerSector<T>>(out, col * rows) + threadIdx.x * V;
    const T* from[V];
#pragma unroll
    for (unsigned i = 0; i < V; ++i) from[i] = tile.at(lead + (y + i) * cols + col);
    gather_words(from, out + col * rows, top + y, rows, along_output);
  }
}

/// \throws std::invalid_argument if there are more columns than the tile takes.
template <typename T, bool LargeTile = false>
void transpose_tall(const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t stream) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  if (rows == 0 || cols == 0) return;
  require_skinny(cols, LargeTile ? kMostLargeTallCols : kMostTallCols, "columns");
  const auto width = static_cast<unsigned>(cols);

  // The columns share out the block's 24 half warps. Each possible share divides the block exactly.
  const unsigned per_col = 16 * std::max(kTallThreads / 16 / width, 1U);
  const dim3 threads(per_col, kTallThreads / per_col);

  // The tile has as many bands as fit.
  const TallTile<Bits<T>> tile(width);
  const unsigned words_in_v_rows = width + tile.padding;
  constexpr unsigned kLargeSegmentBytes = sizeof(T) == 1 ? 384 : 1024;
  const unsigned most_bytes =
      LargeTile ? std::min(kLargeSegmentBytes * words_in_v_rows, 88U << 10) : 40 << 10;
  unsigned bands =
      std::max(tile_words<T>(cols, rows, most_bytes) / (words_in_v_rows * per_col), 2U);
  // Memory likes segments that start at multiples of 256 bytes, so keep that where the rows allow.
  if (sizeof(T) > 1 && rows * sizeof(T) % 256 == 0) bands -= bands % 2;
  const unsigned height = bands * per_col * V;

  const std::size_t lead_rows = ceil_div(kLineBytes / sizeof(T), width);
  const std::size_t bytes =
      ceil_div(lead_rows + kHaloRows + height, V) * words_in_v_rows * sizeof(Word);
  // Shifting can leave the last rows to one more tile.
  const unsigned blocks = blocks_for(rows + kHaloRows - 1, height);

  if constexpr (LargeTile) allow_shared_memory(transpose_tall_kernel<Bits<T>>, kLargeTallBytes);
  leave_room_for_l1(transpose_tall_kernel<Bits<T>>, LargeTile ? 85 : 70);
  transpose_tall_kernel<<<blocks, threads, bytes, stream>>>(as_bits(in), as_bits(out), rows, tile,
                                                            bands);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// Many short rows. A block reads a tile of whole rows, which is contiguous in the input, and writes
// each of its columns to a row of the output.
//
// With 3 columns of floats, a large matrix has tiles of 1024 rows. Shared memory holds, in order:
//
//   | `lead` unused elements | a halo of 8 rows | the tile's 1024 rows |
//
// The block has 128 x 3 threads. Each column's 128 threads go down the tile in 4 steps of 256 rows,
// and at each step every thread writes one word.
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

/// The tile is one long array. Neighbouring lanes will read it `cols` words apart. If that is even,
/// a word of padding after every `cols` words makes it odd, as in chapter 10.
template <typename T>
struct TallTile {
  explicit TallTile(unsigned width) : cols(width), padding(1 - width % 2) {}

  /// Element `i` of the array, in shared memory.
  __device__ T* at(unsigned i) const {
    return shared_words<T>(cols.divide(i / kPerWord<T>).quotient * padding) + i;
  }

  Divisor cols;
  unsigned padding;
};

/// A block goes down its tile in `steps` steps. As in the ragged kernel, the segments of the output
/// shift back into a halo, which starts at row `top`. In block 0 that wraps round, and so counts as
/// outside the matrix.
template <typename T>
__global__ void transpose_tall_kernel(const T* __restrict__ in, T* __restrict__ out,
                                      std::size_t rows, TallTile<T> tile, unsigned steps) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  const unsigned cols = tile.cols.value(), step_rows = blockDim.x * V, height = steps * step_rows;
  const unsigned tile_step = step_rows * (cols + tile.padding);
  const std::size_t top = std::size_t{blockIdx.x} * height - kHaloRows;

  // The tile keeps the input's order. It starts `lead` elements early, where a cache line starts.
  const unsigned lead = skew<kLineBytes / sizeof(T)>(in, top * cols);
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (unsigned i = thread * V; i < step_rows * cols; i += kTallThreads * V) {
    // The lead and the halo make the tile a part of a step longer, for the first threads to copy.
    const unsigned count = i < lead + kHaloRows * cols ? steps + 1 : steps;
    const Walk down = {count, tile_step, /*matrix_step=*/step_rows * cols};
    copy_words(tile.at(i), in, top * cols - lead + i, rows * cols, down);
  }
  wait_for_copies();

  for (unsigned col = threadIdx.y; col < cols; col += blockDim.y) {
    const unsigned y = kHaloRows - skew<kPerSector<T>>(out, col * rows) + threadIdx.x * V;
    const T* from[V];
#pragma unroll
    for (unsigned i = 0; i < V; ++i) from[i] = tile.at(lead + (y + i) * cols + col);
    const Walk down = {steps, tile_step, /*matrix_step=*/step_rows};
    gather_words(from, out + col * rows, top + y, rows, down);
  }
}

/// \throws std::invalid_argument if there are more columns than the tile takes.
template <typename T, bool LargeTile = false>
void transpose_tall(const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t stream) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  if (rows == 0 || cols == 0) return;
  require_skinny(cols, LargeTile ? kMostLargeTallCols : kMostTallCols, "columns");
  const auto width = static_cast<unsigned>(cols);

  // The columns share out the block's half warps.
  const unsigned per_col = 16 * std::max(kTallThreads / 16 / width, 1U);
  const dim3 threads(per_col, kTallThreads / per_col);

  // The tile has as many steps as fit.
  const TallTile<Bits<T>> tile(width);
  const unsigned pitch = width + tile.padding;  // The words that V rows take.
  constexpr unsigned kLargeSegmentBytes = sizeof(T) == 1 ? 384 : 512;
  const unsigned most_bytes =
      LargeTile ? std::min(kLargeSegmentBytes * pitch, 88U << 10) : 40 << 10;
  unsigned steps = std::max(tile_words<T>(cols, rows, most_bytes) / (pitch * per_col), 2U);
  // Memory likes segments that start at multiples of 256 bytes, so keep that where the rows allow.
  if (sizeof(T) > 1 && rows * sizeof(T) % 256 == 0) steps -= steps % 2;
  const unsigned height = steps * per_col * V;

  const std::size_t lead_rows = ceil_div(kLineBytes / sizeof(T), width);
  const std::size_t bytes = ceil_div(lead_rows + kHaloRows + height, V) * pitch * sizeof(Word);
  // Shifting can leave the last rows to one more tile.
  const unsigned blocks = blocks_for(rows + kHaloRows - 1, height);

  if constexpr (LargeTile) allow_shared_memory(transpose_tall_kernel<Bits<T>>, kLargeTallBytes);
  leave_room_for_l1(transpose_tall_kernel<Bits<T>>, LargeTile ? 85 : 70);
  transpose_tall_kernel<<<blocks, threads, bytes, stream>>>(as_bits(in), as_bits(out), rows, tile,
                                                            steps);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

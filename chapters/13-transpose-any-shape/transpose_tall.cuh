// Many short rows. A block reads a tile of whole rows, which is contiguous in the input, and writes
// each of its columns to a row of the output.
//
// With 3 columns of floats, a large matrix has tiles of 1024 rows. Shared memory holds, in order:
//
//   | `lead` unused elements | a halo of 8 rows | the tile's 1024 rows |
//
// Each of the 3 output rows gets 1024 floats from it: 4 words from each of 128 threads.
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

/// Neighbouring lanes read `cols` words apart. If that is even, a word of padding after every
/// `cols` words makes it odd, as in chapter 10.
__host__ __device__ inline unsigned tall_padding(unsigned cols) { return 1 - cols % 2; }

/// Each column has `per_col` threads, and each of them writes `words_each` words. As in the ragged
/// kernel, the segments of the output shift back into a halo, which starts at row `top`. In block 0
/// that wraps round, and so counts as outside the matrix.
template <typename T>
__global__ void transpose_tall_kernel(const T* __restrict__ in, T* __restrict__ out,
                                      std::size_t rows, Divisor cols, Divisor per_col,
                                      unsigned words_each) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  const unsigned width = cols.value(), threads = per_col.value(), height = threads * words_each * V;
  const unsigned padding = tall_padding(width);
  const std::size_t top = std::size_t{blockIdx.x} * height - kHaloRows;

  // The tile keeps the input's order. It starts `lead` elements early, where a cache line starts.
  const unsigned lead = skew<kLineBytes / sizeof(T)>(in, top * width);
  const auto in_tile = [&](unsigned i) {
    return shared_words<T>(cols.divide(i / V).quotient * padding) + i;
  };
  const auto from = [&](unsigned w) { return top * width - lead + w * V; };
  const auto to = [&](unsigned w) { return in_tile(w * V); };
  const unsigned words = (lead + (kHaloRows + height) * width + V - 1) / V;
  start_copying<kTallThreads>(0, words, in, rows * width, from, to);
  wait_for_copies();

  const Walk down = {words_each, /*tile_step=*/threads * (width + padding) * V,
                     /*out_step=*/threads * V};
  for (unsigned item = threadIdx.x; item < width * threads; item += kTallThreads) {
    const unsigned col = per_col.divide(item).quotient, word = per_col.divide(item).remainder;
    const unsigned y = kHaloRows - skew<kPerSector<T>>(out, col * rows) + word * V;
    const auto find = [&](unsigned i) { return in_tile(lead + (y + i) * width + col); };
    gather_words(find, down, out + col * rows, top + y, rows);
  }
}

/// \throws std::invalid_argument if there are more columns than the tile takes.
template <typename T, bool LargeTile = false>
void transpose_tall(const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t stream) {
  constexpr unsigned V = kPerWord<T>, kHaloRows = kPerSector<T>;
  if (rows == 0 || cols == 0) return;
  require_skinny(cols, LargeTile ? kMostLargeTallCols : kMostTallCols, "columns");
  const auto width = static_cast<unsigned>(cols);

  // The columns share out the block's half warps, and each thread writes as many words as fit.
  const unsigned per_col = 16 * std::max(kTallThreads / 16 / width, 1U);
  const unsigned pitch = width + tall_padding(width);  // The words that V rows take.
  constexpr unsigned kLargeSegmentBytes = sizeof(T) == 1 ? 384 : 512;
  const unsigned most_bytes =
      LargeTile ? std::min(kLargeSegmentBytes * pitch, 88U << 10) : 40 << 10;
  unsigned words_each = std::max(tile_words<T>(cols, rows, most_bytes) / (pitch * per_col), 2U);
  // Memory likes segments that start at multiples of 256 bytes, so keep that where the rows allow.
  if (sizeof(T) > 1 && rows * sizeof(T) % 256 == 0) words_each -= words_each % 2;
  const unsigned height = per_col * words_each * V;
  const std::size_t lead_rows = ceil_div(kLineBytes / sizeof(T), width);
  const std::size_t bytes = ceil_div(lead_rows + kHaloRows + height, V) * pitch * sizeof(Word);
  // Shifting can leave the last rows to one more tile.
  const unsigned blocks = blocks_for(rows + kHaloRows - 1, height);

  if constexpr (LargeTile) allow_shared_memory(transpose_tall_kernel<Bits<T>>, kLargeTallBytes);
  leave_room_for_l1(transpose_tall_kernel<Bits<T>>, LargeTile ? 85 : 70);
  transpose_tall_kernel<<<blocks, kTallThreads, bytes, stream>>>(
      as_bits(in), as_bits(out), rows, Divisor(width), Divisor(per_col), words_each);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

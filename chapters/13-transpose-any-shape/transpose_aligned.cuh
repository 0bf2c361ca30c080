// For rows that start on vectors. Asynchronous copies need no registers, so the tile can be larger
// than chapter 12's: even for bytes, each of its rows and columns is at least 256 bytes long.
#pragma once

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <stdexcept>
#include <steps/check.hpp>

#include "../12-transpose-wide/pack.cuh"
#include "async_copy.cuh"
#include "sectors.cuh"

namespace steps {

constexpr unsigned kAlignedThreads = 256;

/// The best length for the rows of a tile, where the matrix is larger than the cache.
template <typename T>
constexpr unsigned kAlignedRowBytes = sizeof(T) == 1 ? 256 : 512;

template <typename T, unsigned RowBytes = kAlignedRowBytes<T>>
struct AlignedTile {
  static constexpr unsigned V = kPerPack<T>, kRows = 256 / sizeof(T), kCols = RowBytes / sizeof(T);
  alignas(16) T elements[kRows][kCols];

  /// Neighbouring lanes read V rows apart, and so would share banks. Chapter 12's swizzle cures it.
  __device__ T* at(unsigned y, unsigned x) { return &elements[y][x ^ (y / V % 8 * V)]; }
};

/// What one bank holds: the elements in 4 bytes, or one larger element.
template <typename T>
struct alignas(sizeof(T) < 4 ? 4 : sizeof(T)) Bankful {
  static constexpr unsigned kCount = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  T item[kCount];
};

template <typename T, typename Tile>
__global__ void __launch_bounds__(kAlignedThreads)
    transpose_aligned_kernel(const T* __restrict__ in, T* __restrict__ out, std::size_t rows,
                             std::size_t cols, TileGrid tiles) {
  constexpr unsigned V = Tile::V, kAcross = Tile::kCols / V, kDown = Tile::kRows / V;
  extern __shared__ uint4 aligned_memory[];
  Tile& tile = *reinterpret_cast<Tile*>(aligned_memory);
  const Origin origin = tiles.origin(blockIdx.x);

  // V divides both sides, so a vector lies wholly inside the matrix or wholly outside.
  if (const unsigned x = threadIdx.x % kAcross * V; origin.col + x < cols) {
#pragma unroll
    for (unsigned step = 0; step < Tile::kRows; step += kAlignedThreads / kAcross) {
      const unsigned y = step + threadIdx.x / kAcross;
      const std::size_t row = origin.row + y, col = origin.col + x;
      if (row < rows) __pipeline_memcpy_async(tile.at(y, x), &in[row * cols + col], 16);
    }
  }
  wait_for_copies();

  // A thread reads a bank's worth from each of V rows, which makes a vector for each column in it.
  constexpr unsigned kColsAtOnce = Bankful<T>::kCount;
  const unsigned y = threadIdx.x % kDown * V;
#pragma unroll
  for (unsigned step = 0; step < Tile::kCols; step += kAlignedThreads / kDown * kColsAtOnce) {
    const unsigned x = step + threadIdx.x / kDown * kColsAtOnce;
    const std::size_t row = origin.row + y, col = origin.col + x;
    if (row >= rows || col >= cols) return;
    Bankful<T> held[V];
#pragma unroll
    for (unsigned i = 0; i < V; ++i) held[i] = *reinterpret_cast<Bankful<T>*>(tile.at(y + i, x));
#pragma unroll
    for (unsigned j = 0; j < kColsAtOnce; ++j) {
      Pack<T> column;
#pragma unroll
      for (unsigned i = 0; i < V; ++i) column.item[i] = held[i].item[j];
      reinterpret_cast<Pack<T>*>(out)[((col + j) * rows + row) / V] = column;
    }
  }
}

/// \throws std::invalid_argument unless every row of both matrices starts at a multiple of 16.
/// \throws CudaError if the GPU cannot give a block the tile, which takes up to 64 KB.
template <typename T, unsigned RowBytes = kAlignedRowBytes<T>>
void transpose_aligned(const T* in, T* out, std::size_t rows, std::size_t cols,
                       cudaStream_t stream) {
  using Tile = AlignedTile<T, RowBytes>;
  if (rows == 0 || cols == 0) return;
  if (!rows_aligned(in, cols, 16) || !rows_aligned(out, rows, 16)) {
    throw std::invalid_argument("transpose_aligned needs rows that start at multiples of 16 bytes");
  }
  allow_shared_memory(transpose_aligned_kernel<T, Tile>, sizeof(Tile));
  leave_room_for_l1(transpose_aligned_kernel<T, Tile>, 57);
  const TileGrid tiles(rows, cols, Tile::kRows, Tile::kCols, tile_order(in, rows, cols));
  transpose_aligned_kernel<T, Tile>
      <<<tiles.blocks(), kAlignedThreads, sizeof(Tile), stream>>>(in, out, rows, cols, tiles);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// Chapter 12's large tile, with each segment of the output shifted back to the start of a sector.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "../12-transpose-wide/transpose_large_tile.cuh"
#include "sectors.cuh"

namespace steps {

constexpr unsigned kRaggedBlockRows = 8;

/// Segments shift back to a multiple of this, so a block loads as many extra rows above its tile.
/// It is a multiple of both the elements in a sector and the block's height.
template <typename T>
constexpr unsigned kHalo = kPerSector<T> > kRaggedBlockRows ? kPerSector<T> : kRaggedBlockRows;

/// Rows above the matrix wrap round to huge numbers, so `row < rows` guards both ends.
template <bool Guarded, unsigned Tile, unsigned BlockRows, typename T>
__device__ void transpose_ragged_tile(const T* in, T* out, std::size_t rows, std::size_t cols,
                                      Origin origin, T tile[][Tile + 1]) {
  const std::size_t top = origin.row - kHalo<T>;
#pragma unroll
  for (unsigned step = 0; step < kHalo<T> + Tile; step += BlockRows) {
    const std::size_t row = top + threadIdx.y + step, col = origin.col + threadIdx.x;
    const bool inside = !Guarded || (row < rows && col < cols);
    tile[threadIdx.y + step][threadIdx.x] = inside ? in[row * cols + col] : T{};
  }
  __syncthreads();  // Each thread is about to read what other threads wrote.

#pragma unroll
  for (unsigned step = 0; step < Tile; step += BlockRows) {
    const std::size_t col = origin.col + threadIdx.y + step;
    const unsigned shift = skew<kHalo<T>>(out, col * rows);
    const unsigned y = kHalo<T> - shift + threadIdx.x;
    const std::size_t row = top + y;
    const bool inside = !Guarded || (row < rows && col < cols);
    if (inside) out[col * rows + row] = tile[y][threadIdx.y + step];
  }
}

/// Left alone, the compiler saves registers so that an SM can hold four blocks. 8-byte elements go
/// faster with more registers, so for them we ask for only two blocks. A 0 asks for nothing.
template <unsigned Tile, unsigned BlockRows, typename T>
__global__ void __launch_bounds__((Tile * BlockRows), sizeof(T) == 8 ? 2 : 0)
    transpose_ragged_kernel(const T* __restrict__ in, T* __restrict__ out, std::size_t rows,
                            std::size_t cols, TileGrid tiles) {
  __shared__ T tile[kHalo<T> + Tile][Tile + 1];
  const Origin origin = tiles.origin(blockIdx.x);
  // Only tiles at the edge need guards. The whole block takes one branch, so its barrier is safe.
  if (origin.row > 0 && origin.row + Tile <= rows && origin.col + Tile <= cols) {
    transpose_ragged_tile<false, Tile, BlockRows>(in, out, rows, cols, origin, tile);
  } else {
    transpose_ragged_tile<true, Tile, BlockRows>(in, out, rows, cols, origin, tile);
  }
}

/// Takes any shape.
template <typename T, unsigned Tile = kLargeTile, unsigned BlockRows = kRaggedBlockRows>
void transpose_ragged(const T* in, T* out, std::size_t rows, std::size_t cols,
                      cudaStream_t stream) {
  static_assert(kHalo<T> % BlockRows == 0 && Tile % kHalo<T> == 0);
  if (rows == 0 || cols == 0) return;
  // Shifting can leave the last rows to one more row of tiles.
  const std::size_t covered = rows + kHalo<T> - 1;
  const TileGrid tiles(covered, cols, Tile, Tile, tile_order(in, rows, cols));
  transpose_ragged_kernel<Tile, BlockRows>
      <<<tiles.blocks(), dim3(Tile, BlockRows), 0, stream>>>(in, out, rows, cols, tiles);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

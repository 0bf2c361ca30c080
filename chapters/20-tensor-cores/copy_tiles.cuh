// How a block shares out the copying of one step's tiles, 16 bytes at a time.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstddef>

#include "warp_tile.cuh"

namespace steps {

/// Whether every tile lies inside its matrix, and is aligned, so that no copy needs a guard.
inline bool has_whole_tiles(const half* a, const half* b, const float* c, std::size_t m,
                            std::size_t n, std::size_t k) {
  return m % kBlockRows == 0 && n % kBlockCols == 0 && k % kTerms == 0 && k > 0 &&
         has_whole_fragments(a, b, c, m, n, k);
}

/// Calls `copy(to, from)` for each of this thread's vectors of 8 halves in one tile.
template <int Rows, int PaddedCols, typename Copy>
__device__ void copy_tile(half (&tile)[Rows][PaddedCols], Matrix<const half> from, Corner corner,
                          Copy copy) {
  constexpr int kVectorsAcross = (PaddedCols - kPadding) / 8,
                kRowsAtOnce = 32 * kWarps / kVectorsAcross;
  const int top = threadIdx.x / kVectorsAcross, col = threadIdx.x % kVectorsAcross * 8;
#pragma unroll
  for (int down = 0; down < Rows; down += kRowsAtOnce) {
    copy(&tile[top + down][col], &from(corner.row + top + down, corner.col + col));
  }
}

template <typename Copy>
__device__ void copy_tiles(HalfTiles& tiles, Matrix<const half> a, Matrix<const half> b,
                           Corner block, int first, Copy copy) {
  copy_tile(tiles.a, a, {block.row, first}, copy);
  copy_tile(tiles.b, b, {first, block.col}, copy);
}

}  // namespace steps

// A block shares padded tiles, and each warp reuses its fragments from registers.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "copy_tiles.cuh"
#include "matmul_wmma.cuh"
#include "warp_tile.cuh"

namespace steps {

static __global__ void __launch_bounds__(32 * kWarps, 1)
    matmul_wmma_tiles_kernel(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  __shared__ HalfTiles tiles;
  const Corner corner = corner_of_block(c, kBlockRows, kBlockCols);

  WarpSums sums;
  clear(sums);
  for (int first = 0; first < a.cols; first += kTerms) {
    copy_tiles(tiles, a, b, corner, first, [](half* to, const half* from) {
      // __ldg promises that nothing writes the source, so the loads need not wait for the stores.
      *reinterpret_cast<uint4*>(to) = __ldg(reinterpret_cast<const uint4*>(from));
    });
    __syncthreads();
    for (int term = 0; term < kTerms; term += kFragment)
      multiply(sums, load_fragments(tiles, term));
    __syncthreads();
  }
  store_sums(sums, c, corner);
}

/// Matrices that are not made of whole tiles go to a simpler kernel.
inline void matmul_wmma_tiles(const half* a, const half* b, float* c, std::size_t m, std::size_t n,
                              std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  if (!has_whole_tiles(a, b, c, m, n, k)) return matmul_wmma(a, b, c, m, n, k, stream);
  const unsigned blocks = blocks_for_tiles<kBlockRows, kBlockCols>(m, n);
  matmul_wmma_tiles_kernel<<<blocks, 32 * kWarps, 0, stream>>>(matrix(a, m, k), matrix(b, k, n),
                                                               matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

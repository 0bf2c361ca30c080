// Each thread makes 8 x 8 outputs, and every load and store moves four floats.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "register_tile.cuh"
#include "shared_tiles.cuh"

namespace steps {

template <bool Whole>
__global__ void __launch_bounds__(kThreads, 2)
    matmul_vectorized_kernel(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  __shared__ Tiles tiles;
  const Corner corner = corner_of_block(c, kTile, kTile);

  Sums sums = {};
  for (int first = 0; first < a.cols; first += kDepth) {
    store_share(tiles, load_share<Whole>(a, b, corner, first));
    __syncthreads();
    multiply_tiles(sums, tiles);
    __syncthreads();
  }
  store_sums<Whole>(sums, c, corner);
}

inline void matmul_vectorized(const float* a, const float* b, float* c, std::size_t m,
                              std::size_t n, std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const auto kernel = has_whole_tiles(a, b, c, m, n, k) ? matmul_vectorized_kernel<true>
                                                        : matmul_vectorized_kernel<false>;
  const unsigned blocks = blocks_for_tiles<kTile, kTile>(m, n);
  kernel<<<blocks, kThreads, 0, stream>>>(matrix(a, m, k), matrix(b, k, n), matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// While a block multiplies one step's tiles, the next step's are on their way.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "register_tile.cuh"
#include "shared_tiles.cuh"

namespace steps {

template <bool Whole, int BlocksPerSm = 2>
__global__ void __launch_bounds__(kThreads, BlocksPerSm)
    matmul_double_buffered_kernel(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  __shared__ Tiles tiles[2];
  const Corner corner = corner_of_block(c, kTile, kTile);
  store_share(tiles[0], load_share<Whole>(a, b, corner, 0));
  __syncthreads();

  // The last step has nothing to load. Guarded loads just give zeros, but without guards that step
  // must come after the loop. Either way the loop has no branch, which lets the compiler mix the
  // loads and stores in among the arithmetic.
  const int end = Whole ? a.cols : a.cols + kDepth;
  Sums sums = {};
  int current = 0;
  // With two steps in each pass, `current` is a constant in each. That helps only without guards.
#pragma unroll Whole ? 2 : 1
  for (int next = kDepth; next < end; next += kDepth) {
    const Share share = load_share<Whole>(a, b, corner, next);
    multiply_tiles(sums, tiles[current]);
    current ^= 1;
    store_share(tiles[current], share);  // Only here does the thread wait for its loads.
    __syncthreads();
  }
  if (Whole) multiply_tiles(sums, tiles[current]);
  store_sums<Whole>(sums, c, corner);
}

inline void matmul_double_buffered(const float* a, const float* b, float* c, std::size_t m,
                                   std::size_t n, std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const auto kernel = has_whole_tiles(a, b, c, m, n, k) ? matmul_double_buffered_kernel<true>
                                                        : matmul_double_buffered_kernel<false>;
  const unsigned blocks = blocks_for_tiles<kTile, kTile>(m, n);
  kernel<<<blocks, kThreads, 0, stream>>>(matrix(a, m, k), matrix(b, k, n), matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

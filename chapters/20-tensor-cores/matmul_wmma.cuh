// Each warp makes 16 x 16 outputs, and loads its fragments straight from global memory.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "../19-matmul-registers/matmul_square.cuh"
#include "fragments.cuh"

namespace steps {

/// A block of 4 x 4 warps makes 64 x 64 outputs.
constexpr int kWarpsAcross = 4, kWmmaTile = kWarpsAcross * kFragment;

static __global__ void matmul_wmma_kernel(Matrix<const half> a, Matrix<const half> b,
                                          Matrix<float> c) {
  const Corner corner = corner_of_block(c, kWmmaTile, kWmmaTile);
  const int row = corner.row + threadIdx.z * kFragment, col = corner.col + threadIdx.y * kFragment;
  if (!c.contains(row, col)) return;  // The whole warp leaves together.

  FragmentA from_a;
  FragmentB from_b;
  Accumulator sums;
  wmma::fill_fragment(sums, 0);
  for (int first = 0; first < a.cols; first += kFragment) {
    wmma::load_matrix_sync(from_a, &a(row, first), a.cols);
    wmma::load_matrix_sync(from_b, &b(first, col), b.cols);
    wmma::mma_sync(sums, from_a, from_b, sums);
  }
  wmma::store_matrix_sync(&c(row, col), sums, c.cols, wmma::mem_row_major);
}

/// A fragment has no guards, so matrices that are not made of whole ones go to the ordinary cores.
inline void matmul_wmma(const half* a, const half* b, float* c, std::size_t m, std::size_t n,
                        std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  if (!has_whole_fragments(a, b, c, m, n, k)) return matmul_square(a, b, c, m, n, k, stream);
  const dim3 block(32, kWarpsAcross, kWarpsAcross);
  const unsigned blocks = blocks_for_tiles<kWmmaTile, kWmmaTile>(m, n);
  matmul_wmma_kernel<<<blocks, block, 0, stream>>>(matrix(a, m, k), matrix(b, k, n),
                                                   matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// Each thread makes a column of 8 outputs, which all need the same element of B.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "../18-matmul-tiled/matrix.cuh"

namespace steps {

/// A block of 64 x 8 threads makes 64 x 64 outputs.
constexpr int kColumnTile = 64, kColumnHeight = 8;

static __global__ void matmul_column_kernel(Matrix<const float> a, Matrix<const float> b,
                                            Matrix<float> c) {
  constexpr int kStep = 8;  // So each tile has one element for each thread.
  __shared__ float a_tile[kColumnTile][kStep];
  __shared__ float b_tile[kStep][kColumnTile];
  const Corner corner = corner_of_block(c, kColumnTile, kColumnTile);
  const int y = threadIdx.y, x = threadIdx.x, top = y * kColumnHeight;
  const int a_row = top + x / kStep, a_col = x % kStep;

  float sums[kColumnHeight] = {};
  for (int first = 0; first < a.cols; first += kStep) {
    a_tile[a_row][a_col] = a.at(corner.row + a_row, first + a_col);
    b_tile[y][x] = b.at(first + y, corner.col + x);
    __syncthreads();

    for (int i = 0; i < kStep; ++i) {
      const float from_b = b_tile[i][x];
#pragma unroll
      for (int row = 0; row < kColumnHeight; ++row) sums[row] += a_tile[top + row][i] * from_b;
    }
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < kColumnHeight; ++i) {
    const int row = corner.row + top + i, col = corner.col + x;
    if (c.contains(row, col)) c(row, col) = sums[i];
  }
}

inline void matmul_column(const float* a, const float* b, float* c, std::size_t m, std::size_t n,
                          std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const dim3 block(kColumnTile, kColumnTile / kColumnHeight);
  const unsigned blocks = blocks_for_tiles<kColumnTile, kColumnTile>(m, n);
  matmul_column_kernel<<<blocks, block, 0, stream>>>(matrix(a, m, k), matrix(b, k, n),
                                                     matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// A block loads a tile of A and a tile of B into shared memory, and all of its threads reuse them.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "matrix.cuh"

namespace steps {

template <int Side>
__global__ void matmul_shared_kernel(Matrix<const float> a, Matrix<const float> b,
                                     Matrix<float> c) {
  __shared__ float a_tile[Side][Side];
  __shared__ float b_tile[Side][Side];
  const Corner corner = corner_of_block(c, Side, Side);
  const int y = threadIdx.y, x = threadIdx.x;
  const int row = corner.row + y, col = corner.col + x;

  float sum = 0;
  for (int first = 0; first < a.cols; first += Side) {
    a_tile[y][x] = a.at(row, first + x);
    b_tile[y][x] = b.at(first + y, col);
    __syncthreads();  // The tiles are whole before anyone reads them.

    for (int i = 0; i < Side; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();  // Everyone has read them before they are overwritten.
  }
  if (c.contains(row, col)) c(row, col) = sum;
}

template <int Side>
void matmul_shared(const float* a, const float* b, float* c, std::size_t m, std::size_t n,
                   std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const unsigned blocks = blocks_for_tiles<Side, Side>(m, n);
  matmul_shared_kernel<Side>
      <<<blocks, dim3(Side, Side), 0, stream>>>(matrix(a, m, k), matrix(b, k, n), matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

// Each thread makes one output, and loads its row of A and its column of B from global memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "matrix.cuh"

namespace steps {

/// Where the outputs of a warp's 32 lanes lie in C.
enum class Lanes { down_a_column, along_a_row };

constexpr int kNaiveSide = 32;

template <Lanes Mapping>
__global__ void matmul_naive_kernel(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  const Corner corner = corner_of_block(c, kNaiveSide, kNaiveSide);
  const int row = corner.row + (Mapping == Lanes::along_a_row ? threadIdx.y : threadIdx.x);
  const int col = corner.col + (Mapping == Lanes::along_a_row ? threadIdx.x : threadIdx.y);
  if (!c.contains(row, col)) return;

  float sum = 0;
  for (int i = 0; i < a.cols; ++i) sum += a(row, i) * b(i, col);
  c(row, col) = sum;
}

template <Lanes Mapping>
void matmul_naive(const float* a, const float* b, float* c, std::size_t m, std::size_t n,
                  std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const unsigned blocks = blocks_for_tiles<kNaiveSide, kNaiveSide>(m, n);
  matmul_naive_kernel<Mapping><<<blocks, dim3(kNaiveSide, kNaiveSide), 0, stream>>>(
      matrix(a, m, k), matrix(b, k, n), matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

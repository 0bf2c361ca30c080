// Each thread makes 8 x 8 outputs, from 8 elements of A and 8 of B at a time.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "../18-matmul-tiled/matrix.cuh"

namespace steps {

/// A block of 16 x 16 threads makes 128 x 128 outputs.
constexpr int kSquareThreads = 16, kSquare = 8, kSquareTile = kSquareThreads * kSquare;

/// `T` is float here, and half in chapter 20. The sums are always floats.
template <typename T>
__global__ void __launch_bounds__(kSquareThreads* kSquareThreads, 2)
    matmul_square_kernel(Matrix<const T> a, Matrix<const T> b, Matrix<float> c) {
  constexpr int kStep = kSquareThreads;
  __shared__ float a_tile[kSquareTile][kStep];
  __shared__ float b_tile[kStep][kSquareTile];
  const Corner corner = corner_of_block(c, kSquareTile, kSquareTile);
  // A thread's rows and columns are 16 apart, so that neighbouring lanes stay side by side.
  const auto row_of = [](int row) -> int { return threadIdx.y + row * kSquareThreads; };
  const auto col_of = [](int col) -> int { return threadIdx.x + col * kSquareThreads; };

  float sums[kSquare][kSquare] = {};
  for (int first = 0; first < a.cols; first += kStep) {
    const int y = threadIdx.y, x = threadIdx.x;
    for (int i = 0; i < kSquare; ++i) {
      a_tile[row_of(i)][x] = a.at(corner.row + row_of(i), first + x);
      b_tile[y][col_of(i)] = b.at(first + y, corner.col + col_of(i));
    }
    __syncthreads();

    for (int i = 0; i < kStep; ++i) {
      float from_a[kSquare], from_b[kSquare];
      for (int row = 0; row < kSquare; ++row) from_a[row] = a_tile[row_of(row)][i];
      for (int col = 0; col < kSquare; ++col) from_b[col] = b_tile[i][col_of(col)];
      for (int row = 0; row < kSquare; ++row) {
        for (int col = 0; col < kSquare; ++col) sums[row][col] += from_a[row] * from_b[col];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int y = 0; y < kSquare; ++y) {
#pragma unroll
    for (int x = 0; x < kSquare; ++x) {
      const int row = corner.row + row_of(y), col = corner.col + col_of(x);
      if (c.contains(row, col)) c(row, col) = sums[y][x];
    }
  }
}

template <typename T>
void matmul_square(const T* a, const T* b, float* c, std::size_t m, std::size_t n, std::size_t k,
                   cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  const dim3 block(kSquareThreads, kSquareThreads);
  const unsigned blocks = blocks_for_tiles<kSquareTile, kSquareTile>(m, n);
  matmul_square_kernel<<<blocks, block, 0, stream>>>(matrix(a, m, k), matrix(b, k, n),
                                                     matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

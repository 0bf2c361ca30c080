// Each thread makes a patch of outputs from vectorized loads, with no shared memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <steps/check.hpp>

#include "convolve_columns.cuh"

namespace steps {

constexpr int kPatchRows = 8, kPatchCols = 4;
static_assert(kPatchCols == 4 && kRadius == 2, "a row is a float4, with a float2 on each side");

/// The width is a multiple of 4, so an aligned vector is all inside the image, or all outside.
template <typename Vector>
__device__ Vector vector_at(InputImage in, int row, int col) {
  // Working out the address before the guard lets the loads share most of that work.
  const auto* vector = reinterpret_cast<const Vector*>(in.pixels + in.offset(row, col));
  return in.contains(row, col) ? *vector : Vector{};
}

static __global__ void convolve_vectors_kernel(InputImage in, float* __restrict__ out) {
  const int row = (blockIdx.y * blockDim.y + threadIdx.y) * kPatchRows;
  const int col = (blockIdx.x * blockDim.x + threadIdx.x) * kPatchCols;
  if (!in.contains(row, col)) return;

  float pixels[kPatchRows + 2 * kRadius][8];
#pragma unroll
  for (int y = 0; y < kPatchRows + 2 * kRadius; ++y) {
    const auto left = vector_at<float2>(in, row + y - kRadius, col - kRadius);
    const auto own = vector_at<float4>(in, row + y - kRadius, col);
    const auto right = vector_at<float2>(in, row + y - kRadius, col + kPatchCols);
    const float eight[] = {left.x, left.y, own.x, own.y, own.z, own.w, right.x, right.y};
    for (int x = 0; x < 8; ++x) pixels[y][x] = eight[x];
  }

  float sums[kPatchRows][kPatchCols] = {};
#pragma unroll
  for (int dy = 0; dy < kSide; ++dy) {
#pragma unroll
    for (int dx = 0; dx < kSide; ++dx) {
      const float weight = filter[dy][dx];
      for (int y = 0; y < kPatchRows; ++y) {
        for (int x = 0; x < kPatchCols; ++x) sums[y][x] += weight * pixels[y + dy][x + dx];
      }
    }
  }

#pragma unroll
  for (int y = 0; y < kPatchRows; ++y) {
    const float4 four = {sums[y][0], sums[y][1], sums[y][2], sums[y][3]};
    if (row + y < in.rows) *reinterpret_cast<float4*>(&out[in.offset(row + y, col)]) = four;
  }
}

/// Vectors need every row to start at a multiple of 16 bytes. Other images go by columns.
inline void convolve_vectors(const float* in, float* out, std::size_t rows, std::size_t cols,
                             const float* weights, cudaStream_t stream) {
  const auto aligned = [](const float* p) { return reinterpret_cast<std::uintptr_t>(p) % 16 == 0; };
  if (cols % 4 != 0 || !aligned(in) || !aligned(out)) {
    return convolve_columns(in, out, rows, cols, weights, stream);
  }
  if (rows == 0 || cols == 0) return;
  const InputImage image = input_image(in, rows, cols);
  set_filter(weights, stream);
  const dim3 block(64, 2), tile(block.x * kPatchCols, block.y * kPatchRows);
  convolve_vectors_kernel<<<tile_grid(image, tile), block, 0, stream>>>(image, out);
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

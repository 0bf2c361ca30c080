// Asynchronous copies keep several steps' tiles on their way while the tensor cores work.
#pragma once

#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "matmul_wmma_tiles.cuh"

namespace steps {

constexpr int kStages = 3;

static __global__ void __launch_bounds__(32 * kWarps, 1)
    matmul_wmma_async_kernel(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  extern __shared__ HalfTiles stages[];
  const Corner corner = corner_of_block(c, kBlockRows, kBlockCols);
  const unsigned step_count = a.cols / kTerms;
  const auto start_copying = [&](unsigned step) {
    if (step < step_count) {
      copy_tiles(stages[step % kStages], a, b, corner, step * kTerms,
                 [](half* to, const half* from) { __pipeline_memcpy_async(to, from, 16); });
    }
    __pipeline_commit();  // Even an empty batch counts, so the wait below is the same to the end.
  };

  WarpSums sums;
  clear(sums);
  for (unsigned step = 0; step < kStages; ++step) start_copying(step);
  __pipeline_wait_prior(kStages - 1);
  __syncthreads();

  // Fragments are double buffered too: the next 16 terms are loaded before these are multiplied.
  Fragments early = load_fragments(stages[0], 0);
  for (unsigned step = 0; step < step_count; ++step) {
    const Fragments late = load_fragments(stages[step % kStages], kFragment);
    multiply(sums, early);

    __pipeline_wait_prior(kStages - 2);  // This thread's copies for the next step have arrived.
    __syncthreads();  // So have everyone's, and everyone has finished reading this step's stage.

    if (step + 1 < step_count) early = load_fragments(stages[(step + 1) % kStages], 0);
    start_copying(step + kStages);
    multiply(sums, late);
  }
  store_sums(sums, c, corner);
}

/// Odd shapes go to a simpler kernel, and so does everything on a GPU with no room for the stages.
inline void matmul_wmma_async(const half* a, const half* b, float* c, std::size_t m, std::size_t n,
                              std::size_t k, cudaStream_t stream) {
  if (m == 0 || n == 0) return;
  constexpr int kBytes = kStages * sizeof(HalfTiles);
  int device = 0, most_bytes = 0;
  STEPS_CHECK(cudaGetDevice(&device));
  STEPS_CHECK(cudaDeviceGetAttribute(&most_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  if (!has_whole_tiles(a, b, c, m, n, k) || kBytes > most_bytes) {
    return matmul_wmma_tiles(a, b, c, m, n, k, stream);
  }
  // To use more than 48 KB, a kernel must ask.
  STEPS_CHECK(cudaFuncSetAttribute(matmul_wmma_async_kernel,
                                   cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes));
  const unsigned blocks = blocks_for_tiles<kBlockRows, kBlockCols>(m, n);
  matmul_wmma_async_kernel<<<blocks, 32 * kWarps, kBytes, stream>>>(
      matrix(a, m, k), matrix(b, k, n), matrix(c, m, n));
  STEPS_CHECK(cudaGetLastError());
}

}  // namespace steps

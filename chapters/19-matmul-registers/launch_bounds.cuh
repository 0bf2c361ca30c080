// Times the last kernel as it is compiled for one, two, three and four blocks on each SM.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>
#include <steps/problems/product.hpp>
#include <string>

#include "matmul_double_buffered.cuh"

namespace steps {

/// A row of the table, with what the compiler made of the kernel. It takes only whole tiles.
template <int BlocksPerSm>
Product<float>::Variant bounded_variant() {
  const auto kernel = matmul_double_buffered_kernel<true, BlocksPerSm>;
  cudaFuncAttributes compiled{};
  STEPS_CHECK(cudaFuncGetAttributes(&compiled, kernel));
  int blocks = 0;
  STEPS_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, kThreads, 0));
  const double occupancy =
      1.0 * blocks * kThreads / device_properties().maxThreadsPerMultiProcessor;

  const auto launch = [kernel](const float* a, const float* b, float* c, std::size_t m,
                               std::size_t n, std::size_t k, cudaStream_t stream) {
    kernel<<<blocks_for_tiles<kTile, kTile>(m, n), kThreads, 0, stream>>>(
        matrix(a, m, k), matrix(b, k, n), matrix(c, m, n));
  };
  const Row notes = {{"registers", std::to_string(compiled.numRegs)},
                     {"local bytes", std::to_string(compiled.localSizeBytes)},
                     {"occupancy", fixed(occupancy, 3)}};
  return {"at least " + std::to_string(BlocksPerSm), launch, {}, notes};
}

inline void run_launch_bounds(Bench& bench, ProductCase size) {
  run_variants<Product<float>>(
      bench, "bounds",
      {bounded_variant<1>(), bounded_variant<2>(), bounded_variant<3>(), bounded_variant<4>()},
      size);
}

}  // namespace steps

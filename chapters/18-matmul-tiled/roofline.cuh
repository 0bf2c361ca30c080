// Measures the roofline's two ceilings, and three kernels of earlier chapters to plot under them.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <steps/device_buffer.hpp>
#include <steps/harness/bench.hpp>
#include <steps/harness/compare.hpp>
#include <string>

#include "../05-add-full-coverage/add_full_coverage.cuh"
#include "../14-reduction/sum_shuffle.cuh"
#include "../17-convolution/convolve_vectors.cuh"
#include "multiply_adds.cuh"

namespace steps {

inline void measure_roofline(Bench& bench) {
  const std::size_t side = bench.default_side(), n = side * side, threads = n / 128;
  const Workload work = {"The roofline", {side, side}, sizeof(float), 2 * n * sizeof(float)};
  const double copy = bench.time_copy(work);
  const DeviceBuffer<float> input = random_buffer<float>(n, 1);
  DeviceBuffer<float> output(n);
  const float* const in = input.data();
  float* const out = output.data();

  Table table;
  const auto measure = [&](const std::string& name, std::size_t flops, std::size_t floats,
                           const std::function<void(cudaStream_t)>& launch) {
    const double time = backend::microseconds(launch), operations = static_cast<double>(flops);
    const auto bytes = static_cast<double>(floats * sizeof(float));
    table.push_back({{"variant", name},
                     {"microseconds", fixed(time, 2)},
                     {"FLOP/byte", fixed(operations / bytes, 3)},
                     {"GB/s", fixed(bytes / time / 1e3, 1)},
                     {"TFLOP/s", fixed(operations / time / 1e6, 2)}});
  };
  // This runs first, because a GPU is some percent slower at it just after the convolution.
  measure("multiply-adds", threads * 2 * kChains * kChainLength, threads,
          [&](cudaStream_t stream) { multiply_adds(out, threads, 1, stream); });
  expect_matrix("multiply-adds", out, {1, threads}, [](std::size_t, std::size_t) {
    return float{kChains} * (kChainLength + (kChains - 1) / 2.0F);
  });

  // These three are checked in their own chapters.
  measure("add", n / 2, 3 * n / 2,
          [&](cudaStream_t stream) { add_full_coverage<256>(in, in + n / 2, out, n / 2, stream); });
  measure("sum", n, n, [&](cudaStream_t stream) { sum_shuffle<512, 16>(in, out, n, stream); });
  measure("convolution", n * 2 * kSide * kSide, 2 * n,
          [&](cudaStream_t stream) { convolve_vectors(in, out, side, side, in, stream); });
  std::rotate(table.begin(), table.begin() + 1, table.end());  // The two ceilings come last.
  table.push_back(Row{{"variant", "copy"}} + speed_cells(work, copy, copy));
  bench.publish("roofline", work, table);
}

}  // namespace steps

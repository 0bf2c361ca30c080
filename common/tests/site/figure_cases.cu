// Does in C++ what an interactive figure draws: figure_cases FIGURE SETTING...
// The test reads the simulator's trace of the launch or, for occupancy, the printed answer.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <map>
#include <steps/device_buffer.hpp>
#include <string>
#include <vector>

#include "../../../chapters/02-grid-indexing/matrix_add.cuh"
#include "../../../chapters/04-add-one-block/add_one_block.cuh"
#include "../../../chapters/05-add-full-coverage/add_full_coverage.cuh"
#include "../../../chapters/06-add-grid-stride/add_grid_stride.cuh"
#include "../../../chapters/07-timing-and-occupancy/occupancy.cuh"
#include "../../../chapters/11-transpose-shuffle/transpose_shuffle.cuh"
#include "../../../chapters/14-reduction/sum_interleaved.cuh"
#include "../../../chapters/14-reduction/sum_sequential.cuh"
#include "../../../chapters/16-scan/scan_one_warp.cuh"
#include "../../../chapters/18-matmul-tiled/matmul_shared.cuh"

namespace {

using Settings = std::vector<unsigned>;

constexpr std::size_t kFloats = 1 << 14;

template <typename T>
__global__ void sectors_kernel(float* data, unsigned stride, unsigned padding, unsigned offset) {
  reinterpret_cast<T*>(data)[threadIdx.x * (stride + padding) + offset] = T{};
}

__global__ void banks_kernel(unsigned stride, unsigned padding, unsigned offset) {
  __shared__ volatile float tile[4096];
  tile[threadIdx.x * (stride + padding) + offset] = 0;
}

/// Prints a line for every four settings.
void print_occupancy(const Settings& s) {
  cudaDeviceProp simulated{};  // It has an H200's limits.
  STEPS_CHECK(cudaGetDeviceProperties(&simulated, 0));
  for (std::size_t i = 0; i < s.size(); i += 4) {
    const steps::SmLimits sm = s.at(i) == 0 ? steps::sm_limits(simulated) : steps::kGtx560Ti;
    const steps::BlockNeeds block = {s.at(i + 1), s.at(i + 2), std::size_t{1024} * s.at(i + 3)};
    std::printf("%zu %f\n", steps::blocks_per_sm(sm, block), steps::occupancy(sm, block, SIZE_MAX));
  }
}

void launch(const std::string& figure, const Settings& s, const float* in, float* out) {
  if (figure == "index") {
    const dim3 grid(s.at(0), s.at(1)), block(s.at(2), s.at(3));
    const unsigned rows = grid.y * block.y, cols = grid.x * block.x;
    steps::add_grid_kernel<<<grid, block>>>(in, in, out, rows, cols);
  } else if (figure == "coverage") {
    const unsigned add = s.at(0), n = s.at(1), threads = s.at(2);
    const unsigned blocks = add == 1 ? steps::blocks_for(n, threads) : add == 2 ? s.at(3) : 1;
    const std::vector kernels = {steps::add_one_block_kernel, steps::add_full_coverage_kernel,
                                 steps::add_grid_stride_kernel};
    const auto kernel = kernels.at(add);
    kernel<<<blocks, threads>>>(in, in, out, n);
  } else if (figure == "sectors") {
    const std::map<unsigned, void (*)(float*, unsigned, unsigned, unsigned)> by_bytes = {
        {1, sectors_kernel<char>},   {2, sectors_kernel<short>},   {4, sectors_kernel<float>},
        {8, sectors_kernel<double>}, {16, sectors_kernel<float4>},
    };
    const auto kernel = by_bytes.at(s.at(3));
    kernel<<<1, 32>>>(out, s.at(0), s.at(1), s.at(2));
  } else if (figure == "banks") {
    banks_kernel<<<1, 32>>>(s.at(0), s.at(1), s.at(2));
  } else if (figure == "shuffle") {
    const std::map<unsigned, decltype(&steps::transpose_shuffle<float, 4, 8>)> by_rows = {
        {2, steps::transpose_shuffle<float, 2, 16>},
        {4, steps::transpose_shuffle<float, 4, 8>},
        {8, steps::transpose_shuffle<float, 8, 4>},
        {16, steps::transpose_shuffle<float, 16, 2>},
    };
    by_rows.at(s.at(0))(in, out, s.at(0), 32 / s.at(0), nullptr);
  } else if (figure == "reduction") {
    const auto kernel =
        s.at(0) == 0 ? steps::sum_interleaved_kernel<16> : steps::sum_sequential_kernel<16>;
    STEPS_CHECK(cudaMemset(out, 0, sizeof(float)));
    kernel<<<1, 16>>>(in, out, 16);
  } else if (figure == "scan") {
    steps::scan_one_warp(reinterpret_cast<const unsigned*>(in), reinterpret_cast<unsigned*>(out),
                         32, nullptr, nullptr);
  } else if (figure == "tile") {
    const auto product = s.at(0) == 8 ? steps::matmul_shared<8> : steps::matmul_shared<32>;
    product(in, in, out, s.at(0), s.at(0), s.at(0), nullptr);
  } else {
    print_occupancy(s);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  Settings settings;
  for (std::size_t i = 1; i < words.size(); ++i) settings.push_back(std::stoi(words[i]));
  const steps::DeviceBuffer<float> in{std::vector<float>(kFloats)};
  steps::DeviceBuffer<float> out(kFloats);
  launch(words.at(0), settings, in.data(), out.data());
  STEPS_CHECK(cudaGetLastError());
  STEPS_CHECK(cudaDeviceSynchronize());
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

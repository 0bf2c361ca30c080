#include <cuda_runtime.h>
#ifdef HAS_CALCULATOR
#include <cuda_occupancy.h>
#endif

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <steps/harness/data.hpp>
#include <steps/harness/device.hpp>

#include "../../../chapters/07-timing-and-occupancy/occupancy.cuh"
#include "../expect.hpp"

using namespace steps;

// From Jean-Michel Richer's CUDA course, which gives three decimals and leaves two cells blank.
void reproduces_the_gtx_560_ti() {
  constexpr double kBlank = -1;
  constexpr struct {
    std::size_t threads;
    double one_block, full_coverage;
  } kPublished[] = {{16, .021, .167},  {32, .021, .167}, {64, .042, .333},
                    {128, .083, .667}, {256, .167, 1},   {288, kBlank, .938},
                    {384, kBlank, 1},  {512, .333, 1},   {1024, .667, .667}};
  const auto near = [](double a, double b) { return std::abs(a - b) < 0.00051; };
  for (const auto& row : kPublished) {
    EXPECT(row.one_block == kBlank || near(occupancy(kGtx560Ti, {row.threads}, 1), row.one_block));
    EXPECT(near(occupancy(kGtx560Ti, {row.threads}, SIZE_MAX), row.full_coverage));
  }
}

// Today's rule would give 4 blocks and none. The real card holds one block of the second.
void leaves_out_the_gtx_560_tis_registers() {
  EXPECT(blocks_per_sm(kGtx560Ti, {256, 32}) == 6);
  EXPECT(blocks_per_sm(kGtx560Ti, {768, 42}) == 2);
}

#ifdef HAS_CALCULATOR
/// The toolkit's calculator needs no GPU, and so can speak for several.
void agrees_with_the_calculator(int major, int minor, const SmLimits& sm) {
  cudaOccDeviceProp card;
  card.computeMajor = major;
  card.computeMinor = minor;
  card.numSms = 1;
  card.warpSize = 32;
  card.maxThreadsPerBlock = 1024;
  card.maxThreadsPerMultiprocessor = static_cast<int>(32 * sm.warps);
  card.regsPerBlock = card.regsPerMultiprocessor = static_cast<int>(sm.registers);
  card.sharedMemPerBlock = 49'152;
  card.sharedMemPerMultiprocessor = sm.shared_bytes;
  card.sharedMemPerBlockOptin = sm.shared_bytes - sm.shared_overhead;
  card.reservedSharedMemPerBlock = sm.shared_overhead;
  const cudaOccDeviceState state;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024;
  for (std::size_t i = 0; i < 5000; ++i) {
    const BlockNeeds block = {1 + random_bits(2, i) % 1024, random_bits(3, i) % 256 >> i % 3,
                              random_bits(4, i) % 49'153 >> i % 8};
    kernel.numRegs = static_cast<int>(block.registers_per_thread);
    cudaOccResult result{};
    EXPECT(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &card, &kernel, &state,
                                                   static_cast<int>(block.threads),
                                                   block.shared_bytes) == CUDA_OCC_SUCCESS);
    EXPECT(blocks_per_sm(sm, block) == std::size_t(result.activeBlocksPerMultiprocessor));
  }
}
#endif

/// Keeps Values floats alive at once, so that each instance needs a different number of registers.
template <int Values>
__global__ void hungry(volatile float* data) {
  float held[Values];
#pragma unroll
  for (int i = 0; i < Values; ++i) held[i] = data[i];
#pragma unroll
  for (int i = 0; i < Values; ++i) data[i] = held[Values - 1 - i];
}

void agrees_with_cuda(void (*kernel)(volatile float*)) {
  const SmLimits sm = sm_limits(device_properties());
  cudaFuncAttributes compiled{};
  STEPS_CHECK(cudaFuncGetAttributes(&compiled, kernel));
  std::printf("%d registers\n", compiled.numRegs);
  for (int threads = 1; threads <= compiled.maxThreadsPerBlock; ++threads) {
    for (const std::size_t shared :
         {std::size_t{0}, std::size_t{random_bits(1, threads) % 49'153}}) {
      int blocks = 0;
      STEPS_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared));
      const BlockNeeds block = {std::size_t(threads), std::size_t(compiled.numRegs), shared};
      EXPECT(blocks_per_sm(sm, block) == std::size_t(blocks));
    }
  }
}

int main() try {
  reproduces_the_gtx_560_ti();
  leaves_out_the_gtx_560_tis_registers();
#ifdef HAS_CALCULATOR
  agrees_with_the_calculator(7, 5, {32, 16, 65'536, 65'536, 256, 0});      // T4
  agrees_with_the_calculator(8, 6, {48, 16, 65'536, 102'400, 128, 1024});  // RTX 3060
  agrees_with_the_calculator(9, 0, {64, 32, 65'536, 233'472, 128, 1024});  // H200
#endif
  for (const auto kernel : {hungry<2>, hungry<33>, hungry<45>, hungry<70>, hungry<150>}) {
    agrees_with_cuda(kernel);
  }
} catch (const std::exception& error) {
  return report(error);
}

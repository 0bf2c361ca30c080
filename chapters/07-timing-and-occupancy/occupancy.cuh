// Occupancy, worked out from an SM's limits.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <steps/sizes.hpp>

namespace steps {

/// What one SM can hold at a time.
struct SmLimits {
  std::size_t warps;
  std::size_t blocks;
  std::size_t registers;  ///< 0 leaves them out of the arithmetic.
  std::size_t shared_bytes;
  std::size_t shared_unit = 128;  ///< A block's shared memory is rounded up to a multiple of this,
  std::size_t shared_overhead;    ///< after the system has added this much for itself.
};

/// This card shares out its registers by an older rule than blocks_per_sm's, so they are left out.
/// Its answers hold for kernels of up to 20 registers per thread, which never run out of them.
inline constexpr SmLimits kGtx560Ti = {48, 8, 0, 49'152, 128, 0};

/// What one block needs.
struct BlockNeeds {
  std::size_t threads;
  std::size_t registers_per_thread = 0;
  std::size_t shared_bytes = 0;
};

inline SmLimits sm_limits(const cudaDeviceProp& device) {
  return {static_cast<std::size_t>(device.maxThreadsPerMultiProcessor / device.warpSize),
          static_cast<std::size_t>(device.maxBlocksPerMultiProcessor),
          static_cast<std::size_t>(device.regsPerMultiprocessor),
          device.sharedMemPerMultiprocessor,
          device.major >= 8 ? 128U : 256U,
          device.reservedSharedMemPerBlock};
}

/// How many such blocks an SM holds. Whichever resource runs out first decides.
inline std::size_t blocks_per_sm(const SmLimits& sm, const BlockNeeds& block) {
  const std::size_t warps = ceil_div(block.threads, 32);  // A part of a warp takes a whole one.
  std::size_t blocks = std::min(sm.blocks, sm.warps / warps);

  // On today's cards, a warp takes registers 256 at a time, all from one quarter of the SM.
  const std::size_t warp_registers = ceil_div(32 * block.registers_per_thread, 256) * 256;
  if (sm.registers > 0 && warp_registers > 0) {
    blocks = std::min(blocks, sm.registers / 4 / warp_registers * 4 / warps);
  }

  const std::size_t shared_units =
      ceil_div(block.shared_bytes + sm.shared_overhead, sm.shared_unit);
  if (shared_units > 0) blocks = std::min(blocks, sm.shared_bytes / sm.shared_unit / shared_units);
  return blocks;
}

/// The share of an SM's warp slots in use, when the grid can offer it `blocks_on_offer`.
inline double occupancy(const SmLimits& sm, const BlockNeeds& block, std::size_t blocks_on_offer) {
  const std::size_t blocks = std::min(blocks_per_sm(sm, block), blocks_on_offer);
  return static_cast<double>(blocks * ceil_div(block.threads, 32)) / static_cast<double>(sm.warps);
}

}  // namespace steps

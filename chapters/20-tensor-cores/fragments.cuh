// Short names for WMMA's fragments of 16 x 16.
#pragma once

#include <cuda_fp16.h>
#include <mma.h>

#include <cstddef>
#include <cstdint>

namespace steps {

namespace wmma = nvcuda::wmma;

constexpr int kFragment = 16;

using FragmentA = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using FragmentB = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major>;
using Accumulator = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

/// Whether the matrices divide into fragments that start at multiples of 32 bytes, as WMMA needs.
inline bool has_whole_fragments(const half* a, const half* b, const float* c, std::size_t m,
                                std::size_t n, std::size_t k) {
  const auto aligned = [](const void* p) { return reinterpret_cast<std::uintptr_t>(p) % 32 == 0; };
  return m % kFragment == 0 && n % kFragment == 0 && k % kFragment == 0 && aligned(a) &&
         aligned(b) && aligned(c);
}

}  // namespace steps

// An asynchronous copy goes from global to shared memory without passing through a register. The
// thread does not wait for it, so a plain loop can put a whole tile in flight.
#pragma once

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "words.cuh"

namespace steps {

/// A block of Threads starts copying words `begin` to `end - 1`. Word `w` goes from `in[from(w)]`
/// to `to(w)` in shared memory. The first word must be the lowest in `in`, and the last the
/// highest. What lies outside the `size` elements of `in` is not read, and becomes zero.
template <int Threads, typename T, typename From, typename To>
__device__ void start_copying(int begin, int end, const T* in, std::size_t size, From from, To to) {
  constexpr unsigned V = kPerWord<T>;
  if (from(begin) < size && all_inside(from(end - 1), V, size)) {
#pragma unroll 4  // The compiler can count the trips of this loop only because `w` is signed.
    for (int w = begin + threadIdx.x; w < end; w += Threads) {
      __pipeline_memcpy_async(to(w), in + from(w), sizeof(Word));
    }
    return;
  }
#pragma unroll 1  // Only the tiles at the two ends of the matrix come here.
  for (int w = begin + threadIdx.x; w < end; w += Threads) {
    const std::size_t first = from(w);
    if (all_inside(first, V, size)) {
      __pipeline_memcpy_async(to(w), in + first, sizeof(Word));
    } else if (any_inside(first, V, size)) {
      for (unsigned i = 0; i < V; ++i) to(w)[i] = first + i < size ? in[first + i] : 0;
    } else {
      *reinterpret_cast<Word*>(to(w)) = {};
    }
  }
}

/// Waits for this thread's asynchronous copies, and then for every other thread's.
__device__ inline void wait_for_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

/// A kernel must ask for any more than 48 KB of shared memory.
template <typename Kernel>
void allow_shared_memory(Kernel kernel, int bytes) {
  STEPS_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
}

/// An SM divides one memory between shared memory and its L1 cache, and copies in flight wait in
/// that cache. Left to itself, the driver would fit in more tiles, and so starve the copies. This
/// asks for `percent` of the most shared memory: on an H200, 57, 70 and 85 give 132, 164 and 196
/// KB.
template <typename Kernel>
void leave_room_for_l1(Kernel kernel, int percent = 70) {
  STEPS_CHECK(
      cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, percent));
}

}  // namespace steps

// An asynchronous copy goes from global to shared memory without passing through a register. The
// thread does not wait for it, so a plain loop can put a whole tile in flight.
#pragma once

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <cstddef>
#include <steps/check.hpp>

#include "words.cuh"

namespace steps {

/// Starts copying the word at `in[first]` to shared memory. What lies outside the `size` elements
/// of `in` is not read, and becomes zero.
template <typename T>
__device__ void copy_word(T* to, const T* in, std::size_t first, std::size_t size) {
  constexpr unsigned V = kPerWord<T>;
  if (all_inside(first, V, size)) {
    __pipeline_memcpy_async(to, in + first, sizeof(Word));
  } else if (any_inside(first, V, size)) {
    for (unsigned i = 0; i < V; ++i) to[i] = first + i < size ? in[first + i] : 0;
  } else {
    *reinterpret_cast<Word*>(to) = {};
  }
}

/// Does the same for each word of a walk.
template <typename T>
__device__ void copy_words(T* to, const T* in, std::size_t first, std::size_t size, Walk walk) {
  if (walk.stays_inside<T>(first, size)) {
#pragma unroll 2
    for (unsigned n = 0; n < walk.count; ++n, to += walk.tile_stride, first += walk.matrix_stride) {
      __pipeline_memcpy_async(to, in + first, sizeof(Word));
    }
  } else {
#pragma unroll 1  // Do not unroll, since only threads at the two ends of `in` come here.
    for (unsigned n = 0; n < walk.count; ++n, to += walk.tile_stride, first += walk.matrix_stride) {
      copy_word(to, in, first, size);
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

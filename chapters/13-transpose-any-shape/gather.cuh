// Collects elements from all over a tile in shared memory, and writes them out as whole words.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstring>

#include "words.cuh"

namespace steps {

/// Moves each byte of a word `bytes` places up, and the last ones round to the start. Each of the
/// low four hex digits of `__byte_perm`'s selector picks one byte out of the eight.
__device__ inline Word rotate(Word word, unsigned bytes) {
  const auto selector = static_cast<unsigned>(0x76543210'76543210ULL >> (32 - 4 * bytes));
  return {__byte_perm(word.x, word.y, selector), __byte_perm(word.x, word.y, selector >> 16)};
}

/// Stores as much of a word, from `out[first]` on, as lies among the `size` elements of `out`.
template <typename T>
__device__ void store_guarded(Word word, T* out, std::size_t first, std::size_t size) {
  if (all_inside(first, kPerWord<T>, size)) {
    *reinterpret_cast<Word*>(out + first) = word;
  } else if (any_inside(first, kPerWord<T>, size)) {
    T elements[kPerWord<T>];
    memcpy(elements, &word, sizeof word);
#pragma unroll
    for (unsigned i = 0; i < kPerWord<T>; ++i) {
      if (first + i < size) out[first + i] = elements[i];
    }
  }
}

/// Reads an element through each pointer, and moves the pointers on by `stride`.
template <typename T>
__device__ Word gather_word(const T* from[], unsigned stride) {
  T elements[kPerWord<T>];
#pragma unroll
  for (unsigned i = 0; i < kPerWord<T>; ++i) {
    elements[i] = *from[i];
    from[i] += stride;
  }
  Word word;
  memcpy(&word, elements, sizeof word);
  return word;
}

/// Gathers the words of a walk, and stores them from `out[first]` on. `from` points to each element
/// of the first word. Nothing is written outside the `size` elements of `out`.
///
/// To avoid bank conflicts, a caller may list the elements out of order: starting with number
/// `rotation`, and going round to the ones before it. The tall kernel has no need to.
template <typename T>
__device__ void gather_words(const T* from[], T* out, std::size_t first, std::size_t size,
                             Walk walk, unsigned rotation = 0) {
  if (walk.stays_inside<T>(first, size)) {
#pragma unroll 2
    for (unsigned n = 0; n < walk.count; ++n, first += walk.matrix_stride) {
      const Word word = rotate(gather_word(from, walk.tile_stride), rotation * sizeof(T));
      *reinterpret_cast<Word*>(out + first) = word;
    }
  } else {
#pragma unroll 1  // Do not unroll, since only threads at the two ends of `out` come here.
    for (unsigned n = 0; n < walk.count; ++n, first += walk.matrix_stride) {
      const Word word = rotate(gather_word(from, walk.tile_stride), rotation * sizeof(T));
      store_guarded(word, out, first, size);
    }
  }
}

}  // namespace steps

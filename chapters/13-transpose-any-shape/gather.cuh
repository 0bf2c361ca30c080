// Collects elements from all over a tile in shared memory, and writes them out as whole words.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstring>

#include "words.cuh"

namespace steps {

/// Moves each byte of a word `bytes` places up, and the last ones round to the start. Each of the
/// low four digits of `__byte_perm`'s selector picks one byte out of the eight.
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

/// `count` words, each of which lies a fixed number of elements after the one before.
struct Walk {
  unsigned count;
  unsigned tile_step;
  std::size_t out_step;
  unsigned rotation = 0;  ///< Which element of each word to read first.
};

/// Gathers words from a tile in shared memory, and stores them from `out[first]` on. `find(i)` says
/// where element `i` of the first word is. That takes many instructions, so we ask only once, and
/// reach the other words by adding. Nothing is written outside the `size` elements of `out`.
template <typename T, typename Find>
__device__ void gather_words(Find find, Walk walk, T* out, std::size_t first, std::size_t size) {
  constexpr unsigned V = kPerWord<T>;
  const T* from[V];
#pragma unroll
  for (unsigned i = 0; i < V; ++i) from[i] = find((walk.rotation + i) % V);

  const auto next_word = [&] {
    T elements[V];
#pragma unroll
    for (unsigned i = 0; i < V; ++i) {
      elements[i] = *from[i];
      from[i] += walk.tile_step;
    }
    Word word;
    memcpy(&word, elements, sizeof word);
    return rotate(word, walk.rotation * sizeof(T));
  };

  if (all_inside(first, (walk.count - 1) * walk.out_step + V, size)) {
#pragma unroll 2
    for (unsigned n = 0; n < walk.count; ++n, first += walk.out_step) {
      *reinterpret_cast<Word*>(out + first) = next_word();
    }
  } else {
#pragma unroll 1  // Only threads at the two ends of `out` come here.
    for (unsigned n = 0; n < walk.count; ++n, first += walk.out_step) {
      store_guarded(next_word(), out, first, size);
    }
  }
}

}  // namespace steps

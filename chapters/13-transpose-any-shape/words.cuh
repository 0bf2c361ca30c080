// Elements travel to and from global memory in aligned words of 8 bytes, several at a time.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace steps {

/// A transpose never looks at a value, so an unsigned integer can stand for any type of its size.
template <typename T>
using Bits = std::conditional_t<sizeof(T) <= 2,
                                std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>,
                                std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;

template <typename T>
const Bits<T>* as_bits(const T* elements) {
  return reinterpret_cast<const Bits<T>*>(elements);
}

template <typename T>
Bits<T>* as_bits(T* elements) {
  return reinterpret_cast<Bits<T>*>(elements);
}

using Word = uint2;

template <typename T>
constexpr unsigned kPerWord = sizeof(Word) / sizeof(T);

/// The block's dynamic shared memory, from word `w` on.
template <typename T>
__device__ T* shared_words(unsigned w) {
  extern __shared__ Word tile_memory[];
  return reinterpret_cast<T*>(tile_memory + w);
}

/// Whether `count` elements from index `first` are all among an array's `size`. An index before
/// the start has wrapped round to a huge number, so it fails too.
__device__ inline bool all_inside(std::size_t first, std::size_t count, std::size_t size) {
  return first < size && first + count <= size;
}

/// Whether any of them is. Adding `count - 1` unwraps a word that starts just before the array.
__device__ inline bool any_inside(std::size_t first, std::size_t count, std::size_t size) {
  return first + count - 1 < size + count - 1;
}

/// The `count` words that one thread moves. Finding a word takes more instructions than moving it,
/// so the thread finds only the first, and reaches the others by adding strides, which count
/// elements.
struct Walk {
  unsigned count;
  unsigned tile_stride;
  std::size_t matrix_stride;

  /// Whether the whole walk, from index `first` on, lies among a matrix's `size` elements.
  template <typename T>
  __device__ bool stays_inside(std::size_t first, std::size_t size) const {
    return all_inside(first, (count - 1) * matrix_stride + kPerWord<T>, size);
  }
};

}  // namespace steps

/// \file
/// One transpose for every shape and element size, which picks among the course's kernels.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <steps/sizes.hpp>
#include <type_traits>

#include "../10-transpose-shared/transpose_tile.cuh"
#include "../11-transpose-shuffle/transpose_shuffle.cuh"
#include "../12-transpose-wide/transpose_wide.cuh"
#include "transpose_aligned.cuh"
#include "transpose_flat.cuh"
#include "transpose_ragged.cuh"
#include "transpose_ragged_words.cuh"
#include "transpose_tall.cuh"

namespace steps {
namespace detail {

enum class Kernel {
  shuffle,
  tile,
  wide,
  aligned_square,
  aligned,
  tall,
  large_tall,
  flat,
  ragged_32_by_4,
  ragged_64_by_4,
  ragged,
  ragged_words
};

/// A matrix of this size stays in the L2 cache, along with its transpose.
constexpr std::size_t kCachedBytes = 16 << 20;

/// For a matrix that is skinny, or whose rows are not aligned.
template <typename T>
Kernel choose_unaligned(std::size_t rows, std::size_t cols, std::size_t most_shared) {
  constexpr bool kSmallElements = sizeof(T) <= 2;
  const std::size_t bytes = rows * cols * sizeof(T);
  const bool large = bytes > 48 << 20;  // Enough for several rounds of the largest tiles.

  // Up to these lengths, a tile that spans the short side does better than a square one.
  const std::size_t most_cols = sizeof(T) == 1 ? 120 : kMostTallCols;
  const std::size_t most_cols_if_large = sizeof(T) == 1 ? 150 : kMostLargeTallCols;
  const std::size_t most_rows = kSmallElements ? 200 : large ? 100 : 160;
  const bool suits_large_tile = cols >= (sizeof(T) == 1 ? 100 : 64) && cols <= most_cols_if_large;
  if (large && suits_large_tile && most_shared >= kLargeTallBytes) return Kernel::large_tall;
  if (cols <= most_cols) return Kernel::tall;
  if (rows <= most_rows) return Kernel::flat;

  if (kSmallElements) return Kernel::ragged_words;
  // Only the word kernel writes whole sectors at the ends of short rows of the output.
  if (bytes > kCachedBytes) return rows <= 400 ? Kernel::ragged_words : Kernel::ragged;
  // In the cache, more blocks of fewer threads do better.
  if (sizeof(T) == 8) return Kernel::tile;
  return bytes <= 13 << 20 ? Kernel::ragged_32_by_4 : Kernel::ragged_64_by_4;
}

/// The first rule that fits wins. Each number is near where two kernels' measured speeds cross.
/// `most_shared` is how many bytes of shared memory this GPU can give a block.
template <typename T>
Kernel choose_kernel(const T* in, const T* out, std::size_t rows, std::size_t cols,
                     std::size_t most_shared) {
  const std::size_t bytes = rows * cols * sizeof(T);
  const std::size_t tiles = ceil_div(rows, kTile) * ceil_div(cols, kTile);
  if (rows * cols <= 100 * 100) return Kernel::shuffle;
  if (tiles <= 600) return Kernel::tile;

  // Writing part of a sector costs little, so long as the matrix stays in the cache.
  const bool cached = bytes <= kCachedBytes;
  const auto aligned_to = [&](std::size_t multiple) {
    return rows_aligned(in, cols, multiple) && rows_aligned(out, rows, multiple);
  };
  if (aligned_to(cached ? 16 : 32) && std::min(rows, cols) * sizeof(T) >= 256) {
    if (bytes <= 12 << 20 || most_shared < sizeof(AlignedTile<T>)) return Kernel::wide;
    if (cached) return Kernel::aligned_square;
    return sizeof(T) > 1 && aligned_to(kLineBytes) ? Kernel::wide : Kernel::aligned;
  }
  return tiles <= 1400 ? Kernel::tile : choose_unaligned<T>(rows, cols, most_shared);
}

inline std::size_t most_shared_memory() {
  int device = 0, bytes = 0;
  STEPS_CHECK(cudaGetDevice(&device));
  STEPS_CHECK(cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  return bytes;
}

template <typename T>
void launch_transpose(const T* in, T* out, std::size_t rows, std::size_t cols,
                      cudaStream_t stream) {
  switch (choose_kernel(in, out, rows, cols, most_shared_memory())) {
    case Kernel::shuffle:
      return transpose_shuffle<T, 8, 4>(in, out, rows, cols, stream);
    case Kernel::tile:
      return transpose_tile(in, out, rows, cols, stream);
    case Kernel::wide:
      return transpose_wide(in, out, rows, cols, stream);
    case Kernel::aligned_square:
      return transpose_aligned<T, 256>(in, out, rows, cols, stream);
    case Kernel::aligned:
      return transpose_aligned(in, out, rows, cols, stream);
    case Kernel::tall:
      return transpose_tall(in, out, rows, cols, stream);
    case Kernel::large_tall:
      return transpose_tall<T, true>(in, out, rows, cols, stream);
    case Kernel::flat:
      return transpose_flat(in, out, rows, cols, stream);
    case Kernel::ragged_32_by_4:  // Only 4-byte elements get these two, so no others compile them.
      if constexpr (sizeof(T) == 4) return transpose_ragged<T, 32, 4>(in, out, rows, cols, stream);
      [[fallthrough]];
    case Kernel::ragged_64_by_4:
      if constexpr (sizeof(T) == 4) return transpose_ragged<T, 64, 4>(in, out, rows, cols, stream);
      [[fallthrough]];
    case Kernel::ragged:
      return transpose_ragged(in, out, rows, cols, stream);
    case Kernel::ragged_words:
      return transpose_ragged_words(in, out, rows, cols, stream);
  }
}

/// Stands for a type such as `struct { float x, y; }`, which may lie at any multiple of 4.
template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) Bytes {
  unsigned char byte[Size];
};

template <typename T>
void require_separate_buffers(const T* in, const T* out, std::size_t rows, std::size_t cols) {
  if (in == nullptr) throw std::invalid_argument("steps::transpose: `in` is null");
  if (out == nullptr) throw std::invalid_argument("steps::transpose: `out` is null");
  if (rows > SIZE_MAX / sizeof(T) / cols) {
    throw std::length_error("steps::transpose: the size of the matrix in bytes overflows");
  }
  const auto from = reinterpret_cast<std::uintptr_t>(in);
  const auto to = reinterpret_cast<std::uintptr_t>(out);
  if (from % alignof(T) != 0 || to % alignof(T) != 0) {
    throw std::invalid_argument("steps::transpose: a pointer is not aligned for its type");
  }
  if (std::max(from, to) - std::min(from, to) < rows * cols * sizeof(T)) {
    throw std::invalid_argument(
        "steps::transpose: `in` and `out` overlap; it cannot work in place");
  }
}

}  // namespace detail

/// Writes the `cols` x `rows` transpose of the row-major `rows` x `cols` matrix `in` to `out`.
///
/// It queues one kernel on `stream` and returns. It allocates nothing and waits for nothing, so it
/// can be captured in a graph, and it touches no byte outside the two matrices. For an empty
/// matrix it does nothing, whatever the pointers are.
///
/// \tparam T any trivially copyable type of 1, 2, 4 or 8 bytes. It is fastest where the pointers
///           are multiples of `sizeof(T)`, as they always are for arithmetic types.
/// \throws std::invalid_argument if a pointer is null or misaligned, or the matrices overlap.
/// \throws std::length_error if the matrix is too large to address.
/// \throws CudaError if the launch fails.
template <typename T>
void transpose(const T* in, T* out, std::size_t rows, std::size_t cols,
               cudaStream_t stream = nullptr) {
  static_assert(std::is_trivially_copyable_v<T>, "steps::transpose copies elements as bytes");
  static_assert(sizeof(T) == sizeof(Bits<T>), "steps::transpose takes 1, 2, 4 or 8 byte elements");
  if (rows == 0 || cols == 0) return;
  detail::require_separate_buffers(in, out, rows, cols);

  if constexpr (alignof(T) < sizeof(T)) {  // Such an element may straddle two words.
    if (!rows_aligned(in, cols, sizeof(T)) || !rows_aligned(out, rows, sizeof(T))) {
      using Element = detail::Bytes<sizeof(T), alignof(T)>;
      return transpose_large_tile(reinterpret_cast<const Element*>(in),
                                  reinterpret_cast<Element*>(out), rows, cols, stream);
    }
  }
  detail::launch_transpose(as_bits(in), as_bits(out), rows, cols, stream);
}

}  // namespace steps

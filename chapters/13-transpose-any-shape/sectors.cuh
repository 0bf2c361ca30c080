// Where an element lies in its 32-byte sector, and the order in which blocks take their tiles.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <steps/sizes.hpp>

#include "../12-transpose-wide/transpose_large_tile.cuh"

namespace steps {

template <typename T>
constexpr unsigned kPerSector = 32 / sizeof(T);

/// Four sectors make a line of the cache.
constexpr unsigned kLineBytes = 128;

/// With memory cut into groups of Group elements, how far into its group `array[index]` lies.
template <unsigned Group, typename T>
__host__ __device__ unsigned skew(const T* array, std::size_t index = 0) {
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(array) / sizeof(T) + index) % Group;
}

/// Whether every row of a matrix starts at a multiple of `bytes`.
template <typename T>
bool rows_aligned(const T* matrix, std::size_t cols, std::size_t bytes) {
  return reinterpret_cast<std::uintptr_t>(matrix) % bytes == 0 && cols * sizeof(T) % bytes == 0;
}

/// Chapter 12 takes tiles down the columns. But unless the rows are aligned, tiles that are side by
/// side read some of the same memory, which in a tall matrix would leave the cache in between.
template <typename T>
TileOrder tile_order(const T* in, std::size_t rows, std::size_t cols) {
  const bool aligned = rows_aligned(in, cols, 2 * kLineBytes);
  return !aligned && rows / 16 > cols ? TileOrder::along_rows : TileOrder::down_columns;
}

/// The tiles that cover `rows` x `cols` elements, numbered in the given order.
class TileGrid {
 public:
  TileGrid(std::size_t rows, std::size_t cols, unsigned tile_rows, unsigned tile_cols,
           TileOrder order)
      : tile_rows_(tile_rows),
        tile_cols_(tile_cols),
        down_(blocks_for(rows, tile_rows)),
        across_(blocks_for(cols, tile_cols)),
        along_rows_(order == TileOrder::along_rows) {}

  unsigned blocks() const { return blocks_for(std::size_t{down_} * across_, 1); }

  __device__ std::size_t tile_rows() const { return tile_rows_; }
  __device__ std::size_t tile_cols() const { return tile_cols_; }

  /// The top left element of a block's tile. Every thread calls this, so it divides in 32 bits.
  __device__ Origin origin(unsigned block) const {
    const unsigned count = along_rows_ ? across_ : down_;
    const std::size_t outer = block / count, inner = block % count;
    return {(along_rows_ ? outer : inner) * tile_rows_, (along_rows_ ? inner : outer) * tile_cols_};
  }

 private:
  unsigned tile_rows_, tile_cols_, down_, across_;
  bool along_rows_;
};

/// A new number for this block, such that blocks that run together work in five different parts of
/// the matrix. Otherwise they would all write near one offset in every row of the output, and for
/// some lengths of row, memory serves such evenly spaced addresses slowly.
__device__ inline unsigned scattered_block() {
  constexpr unsigned kParts = 5;
  const unsigned part = blockIdx.x % kParts;
  const unsigned start_of_part = part * (gridDim.x / kParts) + min(part, gridDim.x % kParts);
  return start_of_part + blockIdx.x / kParts;
}

}  // namespace steps

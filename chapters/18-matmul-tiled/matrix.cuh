// What every matrix product shares: a view of a matrix, and the tile of C that a block makes.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <stdexcept>
#include <string>

#include "../09-transpose-naive/tiles.cuh"

namespace steps {

/// A row-major matrix in global memory. It does not own its elements.
template <typename T>
struct Matrix {
  T* data;
  int rows, cols;

  __device__ bool contains(int row, int col) const { return row < rows && col < cols; }
  __device__ T& operator()(int row, int col) const {
    return data[static_cast<std::size_t>(row) * cols + col];
  }
  /// Beyond its edges a matrix reads as 0, which adds nothing to a product.
  __device__ auto at(int row, int col) const {
    return contains(row, col) ? (*this)(row, col) : T{};
  }
};

/// A side must fit in an int, with room to spare for a tile that hangs over the edge.
template <typename T>
Matrix<T> matrix(T* data, std::size_t rows, std::size_t cols) {
  constexpr std::size_t kMostSide = 2'000'000'000;
  if (rows > kMostSide || cols > kMostSide) {
    throw std::invalid_argument("too large: a side may be at most " + std::to_string(kMostSide));
  }
  return {data, static_cast<int>(rows), static_cast<int>(cols)};
}

/// The top left element of a tile.
struct Corner {
  int row, col;
};

/// Blocks take the tiles of C in reading order, from a 1D grid that `blocks_for_tiles` sizes.
inline __device__ Corner corner_of_block(Matrix<float> c, int tile_rows, int tile_cols) {
  const int block = blockIdx.x, tiles_across = (c.cols + tile_cols - 1) / tile_cols;
  return {block / tiles_across * tile_rows, block % tiles_across * tile_cols};
}

}  // namespace steps

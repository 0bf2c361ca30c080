/// \file
/// The problem of applying a 5 x 5 filter to an image of floats, with zeros beyond its edges.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <steps/device_buffer.hpp>
#include <steps/harness/awkward_data.hpp>
#include <steps/harness/variants.hpp>
#include <string>
#include <vector>

namespace steps {

class Convolution {
 public:
  struct Size {
    Shape shape;
    Data data = Data::cancelling;  ///< These use all of a float's bits, as timing calls for.
    std::size_t in_offset = 0, out_offset = 0;  ///< Elements from the start of each allocation.
  };

  struct Contract {
    Shape most;  ///< It refuses a side that is longer than this.

    bool accepts(const Size& size) const {
      const auto [rows, cols] = size.shape;
      return rows == 0 || cols == 0 || (rows <= most.rows && cols <= most.cols);
    }
    std::optional<Size> substitute(const Size& size) const {
      return Size{{std::min(size.shape.rows, most.rows), std::min(size.shape.cols, most.cols)}};
    }
  };

  using Variant = steps::Variant<void(const float* in, float* out, std::size_t rows,
                                      std::size_t cols, const float* weights, cudaStream_t),
                                 Contract>;

  static std::vector<Size> sweep_sizes(const Sweep& sweep) {
    std::vector<Size> sizes;
    for (const Shape shape : sweep.shapes(kPastInt)) sizes.push_back({shape, Data::random});
    if (sweep.huge()) sizes.push_back({{kPastInt.rows, kPastInt.cols / 4 * 4 + 4}, Data::random});
    if (!sweep.awkward()) return sizes;
    // Around a tile of 14 x 252, and around the least image that has such a tile well inside it.
    for (const Shape shape : {Shape{13, 253}, {15, 251}, {29, 506}, {30, 505}, {30, 506}}) {
      sizes.push_back({shape, Data::random});
    }
    // Whole vectors: around a tile of 16 x 256, and with one pointer amiss.
    for (const Shape shape : {Shape{1, 4}, {15, 252}, {17, 260}})
      sizes.push_back({shape, Data::random});
    sizes.insert(sizes.end(), {{{3, 8}, Data::random, 2, 0}, {{3, 8}, Data::random, 0, 2}});
    for (const Data data : kAllData) sizes.push_back({{13, 36}, data});
    return sizes;
  }

  static Workload workload(Size size) {
    const auto [rows, cols] = size.shape;
    Workload work = {"Filtering " + std::to_string(rows) + " x " + std::to_string(cols) + " floats",
                     size.shape, sizeof(float), total_bytes({2, rows, cols, sizeof(float)})};
    work.counts = {"global loads", "constant reads", "shared loads"};
    return work;
  }

  Convolution(Size size, std::size_t seed)
      : size_(size),
        seed_(seed),
        weights_(buffer_of<float>(kSide * kSide, [&](std::size_t i) { return weight(i); })),
        in_(matrix_after<float>(size.in_offset, size.shape,
                                [&](std::size_t row, std::size_t col) { return pixel(row, col); })),
        out_(size.out_offset + size.shape.rows * size.shape.cols),
        interior_(kPeriod.rows * kPeriod.cols) {}

  void poison() { steps::poison(out_); }

  void launch(const Variant& variant, cudaStream_t stream) {
    variant.launch(in_.data() + size_.in_offset, out_.data() + size_.out_offset, size_.shape.rows,
                   size_.shape.cols, weights_.data(), stream);
  }

  void verify(const Variant& variant) const {
    const Shape shape = size_.shape;
    expect_matrix(variant.name, out_.data() + size_.out_offset, shape,
                  [&](std::size_t row, std::size_t col) {
                    const bool inside = row >= kRadius && row + kRadius < shape.rows &&
                                        col >= kRadius && col + kRadius < shape.cols;
                    if (!inside) return reference(row, col);
                    std::optional<Reference>& right = interior_[place_in_period(row, col)];
                    if (!right) right = reference(row, col);
                    return *right;
                  });
  }

 private:
  static constexpr std::size_t kRadius = 2, kSide = 5;
  /// The image repeats, so the CPU can check billions of outputs. No tile's side divides a prime.
  static constexpr Shape kPeriod = {251, 257};

  static std::size_t place_in_period(std::size_t row, std::size_t col) {
    return row % kPeriod.rows * kPeriod.cols + col % kPeriod.cols;
  }

  float weight(std::size_t i) const { return awkward_value<float>(Data::random, seed_ + 1, i); }

  /// A row or column before the first has wrapped round, and so is beyond the last.
  float pixel(std::size_t row, std::size_t col) const {
    if (row >= size_.shape.rows || col >= size_.shape.cols) return 0;
    return awkward_value<float>(size_.data, seed_, place_in_period(row, col));
  }

  Reference reference(std::size_t row, std::size_t col) const {
    return sum_of<float>(kSide * kSide, [&](std::size_t i) {
      return double{weight(i)} * pixel(row + i / kSide - kRadius, col + i % kSide - kRadius);
    });
  }

  Size size_;
  std::size_t seed_;
  DeviceBuffer<float> weights_, in_, out_;
  /// The right outputs away from the edges, each worked out when a variant first needs it.
  mutable std::vector<std::optional<Reference>> interior_;
};

}  // namespace steps

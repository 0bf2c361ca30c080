/// \file
/// The problem of taking the softmax of each row of a matrix. A wholly masked row gives zeros.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <steps/device_buffer.hpp>
#include <steps/harness/variants.hpp>
#include <string>
#include <vector>

namespace steps {

class Softmax {
 public:
  struct Size {
    Shape shape;
    bool awkward = false;  ///< The rows take turns at being masked, huge, equal and so on.
    std::size_t in_offset = 0, out_offset = 0;  ///< Elements from the start of each allocation.
  };

  struct Contract {
    std::size_t most_cols = SIZE_MAX;  ///< It refuses longer rows.

    bool accepts(const Size& size) const {
      return size.shape.rows == 0 || size.shape.cols <= most_cols;
    }
    std::optional<Size> substitute(const Size& size) const {
      return Size{{size.shape.rows, most_cols}, size.awkward};
    }
  };

  using Variant = steps::Variant<void(const float* in, float* out, std::size_t rows,
                                      std::size_t cols, cudaStream_t),
                                 Contract>;

  static std::vector<Size> sweep_sizes(const Sweep& sweep) {
    std::vector<Size> sizes;
    if (sweep.awkward()) {
      sizes = {{{0, 0}}, {{0, 5}}, {{5, 0}}};
      for (const std::size_t cols :
           {1, 2, 31, 33, 97, 98, 128, 129, 481, 482, 512, 1249, 1250, 1280}) {
        sizes.push_back({{kKinds, cols}, true});
      }
      sizes.push_back({{kKinds, 1 + random_bits(sweep.seed(), 0) % 3000}, true});
      sizes.insert(sizes.end(), {{{2, 128}, true, 3, 3},
                                 {{2, 1028}, true, 1, 0},
                                 {{2, 1028}, true, 0, 1},
                                 {{2, 40'001}, true}});
    }
    if (sweep.huge()) {
      for (const Shape shape : {Shape{kKinds, 39'999},
                                {kKinds, 20'000},
                                {kKinds, 131'071},
                                {1 << 24, 3},
                                {65'539, 32'768},
                                {1, (std::size_t{1} << 31) + 1027}}) {
        sizes.push_back({shape, true});
      }
    }
    return sizes;
  }

  static Workload workload(Size size) {
    const auto [rows, cols] = size.shape;
    Workload work = {
        "Softmax of " + std::to_string(rows) + " rows of " + std::to_string(cols) + " floats",
        size.shape, sizeof(float), total_bytes({2, rows, cols, sizeof(float)})};
    work.counts = {"bytes loaded", "bytes stored"};
    return work;
  }

  Softmax(Size size, std::size_t seed)
      : shape_(size.shape),
        period_{std::min(shape_.rows, kPeriod.rows), std::min(shape_.cols, kPeriod.cols)},
        in_offset_(size.in_offset),
        out_offset_(size.out_offset),
        out_(out_offset_ + shape_.rows * shape_.cols) {
    std::vector<float> values;
    for (std::size_t row = 0; row < period_.rows; ++row) {
      for (std::size_t col = 0; col < period_.cols; ++col) {
        const float random = test_value<float>(seed, values.size());
        values.push_back(size.awkward ? awkward_value(row, col, random) : 16 * random - 8);
      }
      add_references(values.data() + row * period_.cols);
    }
    in_ = matrix_after<float>(in_offset_, shape_, [&](std::size_t row, std::size_t col) {
      return values[place_in_period(row, col)];
    });
  }

  void poison() { steps::poison(out_); }

  void launch(const Variant& variant, cudaStream_t stream) {
    variant.launch(in_.data() + in_offset_, out_.data() + out_offset_, shape_.rows, shape_.cols,
                   stream);
  }

  void verify(const Variant& variant) const {
    expect_matrix(
        variant.name, out_.data() + out_offset_, shape_,
        [&](std::size_t row, std::size_t col) { return right_[place_in_period(row, col)]; });
  }

 private:
  using Limits = std::numeric_limits<float>;
  static constexpr std::size_t kKinds = 9;
  /// The matrix repeats, so the CPU can check billions of outputs. No tile's side divides a prime.
  static constexpr Shape kPeriod = {13, 262'147};

  std::size_t place_in_period(std::size_t row, std::size_t col) const {
    return row % kPeriod.rows * period_.cols + col % kPeriod.cols;
  }

  /// `random` is from 0 to 1.
  float awkward_value(std::size_t row, std::size_t col, float random) const {
    const float masked = -Limits::infinity();
    switch (row % kKinds) {
      case 0:
        return col + 1 == period_.cols ? 3 : masked;
      case 1:
        return 10'000 + 16 * random;
      case 2:
        return static_cast<float>(col) / 1024;  // The maximum keeps on rising.
      case 3:
        return masked;
      case 4:
        return random < 0.5F ? masked : 16 * random;
      case 5:
        return -10'000 - 16 * random;
      case 6:
        return (2 * random - 1) * Limits::max();
      case 7:
        return Limits::lowest();  // Some programs mask with this.
      default:
        return 16 * random - 8;
    }
  }

  void add_references(const float* row) {
    double most = Limits::lowest(), sum = 0;
    for (std::size_t col = 0; col < period_.cols; ++col) most = std::max<double>(most, row[col]);
    for (std::size_t col = 0; col < period_.cols; ++col) {
      const std::size_t repeats = ceil_div(shape_.cols - col, period_.cols);
      sum += static_cast<double>(repeats) * std::exp(row[col] - most);
    }
    // The roundings are those of the sum, a few for exp and the division, and that of the exponent,
    // which exp magnifies. No kernel adds a long row's terms one after another, hence the cap.
    const auto terms = static_cast<double>(std::min<std::size_t>(shape_.cols, 2048));
    for (std::size_t col = 0; col < period_.cols; ++col) {
      if (std::isinf(row[col])) {
        right_.push_back({0});
        continue;
      }
      const double value = std::exp(row[col] - most) / sum;
      const double roundings = terms + 32 + (most - row[col]);
      right_.push_back({value, value * roundings * Limits::epsilon() / 2 + Limits::min()});
    }
  }

  Shape shape_, period_;
  std::size_t in_offset_, out_offset_;
  DeviceBuffer<float> in_, out_;
  std::vector<Reference> right_;
};

}  // namespace steps

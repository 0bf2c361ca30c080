/// \file
/// The problem of multiplying an `m` x `k` matrix by a `k` x `n` one, with the sums kept in floats.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <steps/device_buffer.hpp>
#include <steps/harness/awkward_data.hpp>
#include <steps/harness/variants.hpp>
#include <string>
#include <vector>

#ifdef STEPS_WITH_CUBLAS
#include <steps/harness/cublas.hpp>
#endif

namespace steps {

struct ProductCase {
  std::size_t m, n, k;
  /// Small whole numbers must be summed exactly. The others lie between -1 and 1, and use all of an
  /// element's bits, as timing calls for.
  bool whole_numbers = false;
  std::size_t offset = 0;  ///< Elements between the start of each allocation and its matrix.
};

/// `T` is the type of the inputs: float or half.
template <typename T>
class Product {
 public:
  using Size = ProductCase;
  using Variant = steps::Variant<void(const T* a, const T* b, float* c, std::size_t m,
                                      std::size_t n, std::size_t k, cudaStream_t)>;

  static std::vector<Size> sweep_sizes(const Sweep& sweep) {
    std::vector<Size> sizes;
    if (sweep.awkward()) {
      constexpr std::size_t kCols = kIsFloat ? 128 : 256, kStep = kIsFloat ? 8 : 32;  // Of a tile.
      sizes = {{0, 0, 0}, {0, 5, 3}, {5, 0, 3}, {3, 5, 0}, {128, kCols, 0}, {1, 1, 1}, {2, 3, 67}};
      // One under and one over each side of each tile. Then whole tiles: enough to use every
      // buffer twice, or with one thing amiss.
      sizes.insert(sizes.end(), {{7, 9, 15},
                                 {17, 15, 9},
                                 {31, 33, 7},
                                 {33, 31, 17},
                                 {63, 65, 1},
                                 {65, 63, 2},
                                 {127, 129, 3},
                                 {129, 3, 31},
                                 {3, 127, 33}});
      sizes.insert(sizes.end(), {{128, kCols, kStep * (kIsFloat ? 6 : 7)},
                                 {256, 256, 2 * kStep},
                                 {16, kCols, kStep},
                                 {128, 16, kStep},
                                 {128, kCols, kStep / 2},
                                 {128, kCols, kStep, false, 1}});
      for (Size& size : sizes) size.whole_numbers = true;
      const auto side = [&](std::size_t i) { return 1 + random_bits(sweep.seed(), i) % 70; };
      for (std::size_t i = 0; i < 9; i += 3) sizes.push_back({side(i), side(i + 1), side(i + 2)});
    }
    if (sweep.huge()) {
      // A, B and C in turn pass 2^31 elements, in ragged tiles and then in whole ones.
      const auto [rows, cols] = kPastInt;
      constexpr std::size_t kSide = 46'592;
      for (Size size : {Size{4096, 4096, 4096},
                        {4097, 4095, 4099},
                        {1 << 24, 1, 2},
                        {1, 1 << 24, 2},
                        {rows, 3, cols},
                        {3, cols, rows},
                        {rows, cols, 3},
                        {kSide, 256, kSide},
                        {256, kSide, kSide},
                        {kSide, kSide, 64}}) {
        size.whole_numbers = true;
        sizes.push_back(size);
      }
    }
    return sizes;
  }

  static Workload workload(Size size) {
    const std::string elements = kIsFloat ? "floats" : "halves";
    const auto [m, n, k, whole_numbers, offset] = size;
    Workload work = {"Multiplying " + std::to_string(m) + " x " + std::to_string(k) + " by " +
                         std::to_string(k) + " x " + std::to_string(n) + " " + elements,
                     {m, n},
                     sizeof(T),
                     total_bytes({m + n, k, sizeof(T)}) + total_bytes({m, n, sizeof(float)}),
                     2 * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k)};
    work.counts = {"bytes loaded", "sectors/load", "shared loads", "barriers"};
    work.elements = elements;
    work.depth = k;
    return work;
  }

  Product(Size size, std::size_t seed)
      : size_(size),
        rows_of_a_(values(std::min(size.m, kPeriod.rows) * size.k, seed)),
        cols_of_b_(values(std::min(size.n, kPeriod.cols) * size.k, seed + 1)),
        a_(matrix_after<T>(size.offset, {size.m, size.k},
                           [&](std::size_t row, std::size_t i) { return a(row, i); })),
        b_(matrix_after<T>(size.offset, {size.k, size.n},
                           [&](std::size_t i, std::size_t col) { return b(i, col); })),
        c_(size.offset + size.m * size.n),
        right_(kPeriod.rows * kPeriod.cols) {
    for (std::size_t row = 0; row < std::min(size.m, kPeriod.rows); ++row) {
      for (std::size_t col = 0; col < std::min(size.n, kPeriod.cols); ++col) {
        right_[row * kPeriod.cols + col] = reference(row, col);
      }
    }
  }

  void poison() { steps::poison(c_); }

  void launch(const Variant& variant, cudaStream_t stream) {
    const auto [m, n, k, whole_numbers, offset] = size_;
    variant.launch(a_.data() + offset, b_.data() + offset, c_.data() + offset, m, n, k, stream);
  }

  void verify(const Variant& variant) const {
    expect_matrix(variant.name, c_.data() + size_.offset, {size_.m, size_.n},
                  [&](std::size_t row, std::size_t col) {
                    return right_[row % kPeriod.rows * kPeriod.cols + col % kPeriod.cols];
                  });
  }

 private:
  static constexpr bool kIsFloat = sizeof(T) == sizeof(float);
  /// A's rows and B's columns repeat, so C does too, and the CPU can check every element of a
  /// product that would take it hours. No tile's side divides a prime.
  static constexpr Shape kPeriod = {67, 71};

  /// Each is already rounded to a `T`.
  std::vector<float> values(std::size_t count, std::size_t seed) const {
    std::vector<float> made(count);
    for (std::size_t i = 0; i < count; ++i) {
      made[i] = static_cast<T>(size_.whole_numbers ? awkward_value<float>(Data::random, seed, i)
                                                   : 2 * test_value<float>(seed, i) - 1);
    }
    return made;
  }

  float a(std::size_t row, std::size_t i) const {
    return rows_of_a_[row % kPeriod.rows * size_.k + i];
  }
  float b(std::size_t i, std::size_t col) const {
    return cols_of_b_[col % kPeriod.cols * size_.k + i];
  }

  Reference reference(std::size_t row, std::size_t col) const {
    const float* const x = rows_of_a_.data() + row * size_.k;
    const float* const y = cols_of_b_.data() + col * size_.k;
    Reference sum = sum_of<float>(size_.k, [=](std::size_t i) { return double{x[i]} * y[i]; });
    if (!kIsFloat)
      sum.tolerance *= 2;  // Tensor cores cut a sum short, where a float add rounds it.
    return sum;
  }

  Size size_;
  std::vector<float> rows_of_a_, cols_of_b_;
  DeviceBuffer<T> a_, b_;
  DeviceBuffer<float> c_;
  std::vector<Reference> right_;
};

/// `variants`, followed by cuBLAS as their peer if the build has it.
template <typename T>
Variants<Product<T>> with_cublas_product(Variants<Product<T>> variants) {
#ifdef STEPS_WITH_CUBLAS
  // cuBLAS is column-major, so it sees each matrix transposed, and is asked for C^T = B^T A^T.
  // CUBLAS_COMPUTE_32F does not allow it TF32.
  const auto gemm = [](const T* a, const T* b, float* c, int m, int n, int k, cudaStream_t stream) {
    if (m == 0 || n == 0) return;
    const cudaDataType type = sizeof(T) == sizeof(float) ? CUDA_R_32F : CUDA_R_16F;
    const float one = 1, zero = 0;
    check_cublas(cublasGemmEx(cublas_in(stream), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, type,
                              n, a, type, std::max(k, 1), &zero, c, CUDA_R_32F, n,
                              CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  };
  variants.push_back(peer<Product<T>>("cuBLAS", gemm));
#endif
  return variants;
}

/// The product that the command line asks for.
struct ProductOptions {
  ProductOptions(Options& options, const Bench& bench, ProductCase on_simulator)
      : usual(bench.timed() ? ProductCase{4096, 4096, 4096} : on_simulator),
        size{options.number("--m", "rows of A and of C", usual.m, 0, kMostSide),
             options.number("--n", "columns of B and of C", usual.n, 0, kMostSide),
             options.number("--k", "columns of A and rows of B", usual.k, 0, kMostTerms)} {}

  bool is_usual() const { return size.m == usual.m && size.n == usual.n && size.k == usual.k; }

  /// A longer sum's rounding error has no bound that is worth checking.
  static constexpr std::size_t kMostSide = 1'000'000'000, kMostTerms = 1'000'000;
  ProductCase usual, size;
};

/// Times the chapter's last variant and its peer on other shapes.
template <typename T>
void run_shapes(Bench& bench, const Variants<Product<T>>& variants) {
  for (const ProductCase& size : {ProductCase{512, 512, 512},
                                  {1024, 1024, 1024},
                                  {2048, 2048, 2048},
                                  {4097, 4095, 4099},
                                  {8192, 8192, 8192}}) {
    if (!fits_easily(Product<T>::workload(size).bytes_moved)) continue;
    run_variants<Product<T>>(bench, "shapes", last_and_peers(variants), size);
  }
}

}  // namespace steps

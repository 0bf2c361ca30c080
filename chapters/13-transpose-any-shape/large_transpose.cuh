// Fills and checks large matrices on the GPU, for the harness. The CPU would take minutes over the
// hundreds that this chapter measures.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/problems/transpose.hpp>
#include <string>
#include <vector>

#include "cases.hpp"

/// cuBLAS takes 2-byte elements as halves, and need not keep the bits of a NaN or a zero. So two
/// bits of their exponents are fixed, which makes them ordinary numbers.
template <typename T>
__device__ T value_at(std::size_t seed, std::size_t index) {
  const T value = steps::test_value<T>(seed, index);
  if constexpr (sizeof(T) == 2) return (value & 0xbfff) | 0x0400;
  return value;
}

template <typename T>
__global__ void fill_kernel(T* values, std::size_t size, std::size_t seed) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < size) values[i] = value_at<T>(seed, i);
}

/// The right value is worked out afresh, so a transpose that spoils its input gains nothing.
template <typename T>
__global__ void count_wrong_kernel(const T* out, std::size_t rows, std::size_t cols,
                                   std::size_t seed, unsigned long long* wrong) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < rows * cols && out[i] != value_at<T>(seed, i % rows * cols + i / rows)) {
    atomicAdd(wrong, 1ULL);
  }
}

template <typename T>
class LargeTranspose {
 public:
  using Variant = typename steps::Transpose<T>::Variant;
  using Size = Case;

  static steps::Workload workload(const Case& matrix) {
    steps::Workload work = steps::Transpose<T>::workload(matrix);
    work.notes = {{"offset", std::to_string(matrix.offset)}};
    return work;
  }

  LargeTranspose(const Case& matrix, std::size_t seed)
      : matrix_(matrix), seed_(seed), in_(matrix.offset + matrix.size()), out_(in_.size()) {
    fill_kernel<<<blocks(), kThreads>>>(in_.data() + matrix.offset, matrix.size(), seed);
    STEPS_CHECK(cudaGetLastError());
  }

  void poison() { steps::poison(out_); }

  void launch(const Variant& variant, cudaStream_t stream) {
    variant.launch(in_.data() + matrix_.offset, out_.data() + matrix_.offset, matrix_.rows,
                   matrix_.cols, stream);
  }

  void verify(const Variant& variant) const {
    steps::DeviceBuffer<unsigned long long> counter(std::vector<unsigned long long>{0});
    count_wrong_kernel<<<blocks(), kThreads>>>(out_.data() + matrix_.offset, matrix_.rows,
                                               matrix_.cols, seed_, counter.data());
    STEPS_CHECK(cudaGetLastError());
    if (const unsigned long long wrong = counter.to_host().front(); wrong > 0) {
      throw steps::WrongAnswer(variant.name + " got " + std::to_string(wrong) + " elements of " +
                               std::to_string(matrix_.rows) + " x " + std::to_string(matrix_.cols) +
                               " wrong");
    }
  }

 private:
  static constexpr unsigned kThreads = 256;

  unsigned blocks() const { return steps::blocks_for(matrix_.size(), kThreads); }

  Case matrix_;
  std::size_t seed_;
  steps::DeviceBuffer<T> in_, out_;
};

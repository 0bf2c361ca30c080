/// \file
/// Test data. Each value is a function of its index, so the host needs no copy of a huge array.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <steps/check.hpp>
#include <steps/device_buffer.hpp>
#include <type_traits>
#include <vector>

namespace steps {

/// The size of a row-major matrix. A vector is one row.
struct Shape {
  std::size_t rows;
  std::size_t cols;
};

/// How many elements the host holds at a time, when it fills or checks an array.
constexpr std::size_t kStagingElements = 1 << 20;

/// Every byte of an output is set to this before a kernel runs. As a float, it is NaN.
constexpr unsigned char kPoison = 0xff;

/// As a signed integer it would be -1, which is too often the right answer.
template <typename T>
constexpr unsigned char kPoisonFor = std::is_integral_v<T> && std::is_signed_v<T> ? 0x80 : kPoison;

template <typename T>
constexpr T kLargest = std::numeric_limits<T>::max();

/// Random bits, the same on every machine: Steele, Lea and Flood's SplitMix64.
__host__ __device__ constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = (index + 1 + (seed << 40)) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Element `index` of the random array numbered `seed`. It is never the poison.
template <typename T>
__host__ __device__ constexpr T test_value(std::uint64_t seed, std::size_t index) {
  const std::uint64_t bits = random_bits(seed, index);
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(static_cast<std::int64_t>(bits >> 11)) * static_cast<T>(0x1p-53);
  } else {
    return static_cast<T>(bits % kLargest<T>);
  }
}

/// Fills host memory with the first `count` elements of random array `seed`.
template <typename T>
void fill(T* host, std::size_t count, std::uint64_t seed) {
  for (std::size_t i = 0; i < count; ++i) host[i] = test_value<T>(seed, i);
}

/// An array on the device whose element `i` is `value(i)`. It asks for them in order.
template <typename T, typename Value>
DeviceBuffer<T> buffer_of(std::size_t size, Value value) {
  DeviceBuffer<T> buffer(size);
  std::vector<T> staging(std::min(size, kStagingElements));
  for (std::size_t first = 0; first < size; first += staging.size()) {
    const std::size_t count = std::min(staging.size(), size - first);
    T* const values = staging.data();
    for (std::size_t i = 0; i < count; ++i) values[i] = value(first + i);
    STEPS_CHECK(cudaMemcpy(buffer.data() + first, staging.data(), count * sizeof(T),
                           cudaMemcpyHostToDevice));
  }
  STEPS_CHECK(cudaStreamSynchronize(nullptr));  // So that any stream can use it.
  return buffer;
}

/// A matrix of `element(row, col)` on the device, after `offset` NaNs that must not be used.
template <typename T, typename Element>
DeviceBuffer<T> matrix_after(std::size_t offset, Shape shape, Element element) {
  return buffer_of<T>(offset + shape.rows * shape.cols, [&](std::size_t i) {
    if (i < offset) return static_cast<T>(std::numeric_limits<float>::quiet_NaN());
    return static_cast<T>(element((i - offset) / shape.cols, (i - offset) % shape.cols));
  });
}

/// Random array `seed`, on the device.
template <typename T>
DeviceBuffer<T> random_buffer(std::size_t size, std::uint64_t seed) {
  return buffer_of<T>(size, [seed](std::size_t i) { return test_value<T>(seed, i); });
}

/// Spoils an output, so that an element which a kernel skips cannot pass for correct.
template <typename T>
void poison(DeviceBuffer<T>& buffer) {
  if (buffer.size() == 0) return;
  STEPS_CHECK(cudaMemset(buffer.data(), kPoisonFor<T>, buffer.bytes()));
  STEPS_CHECK(cudaStreamSynchronize(nullptr));  // A non-blocking stream would not wait for it.
}

}  // namespace steps

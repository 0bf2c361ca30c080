// steps::transpose: every rule of its dispatch, the types that it takes, and what it refuses.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <steps/harness/options.hpp>

#include "../../../chapters/13-transpose-any-shape/transpose.cuh"
#include "check.hpp"

using namespace steps;
using detail::Kernel;

constexpr std::size_t kAmpleShared = 97 << 10;

template <typename T>
void expect_path(Kernel kernel, Shape shape, std::size_t in_offset = 0,
                 std::size_t out_offset = 0) {
  const auto launch = [&](const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t) {
    EXPECT(detail::choose_kernel(in, out, rows, cols, kAmpleShared) == kernel);
    transpose(in, out, rows, cols);
  };
  expect_transposes<T>(launch, shape, {in_offset * sizeof(T), out_offset * sizeof(T)});
}

template <typename T>
void test_every_path() {
  expect_path<T>(Kernel::shuffle, {31, 33}, 1, 2);
  expect_path<T>(Kernel::tile, {129, 127}, 2, 1);
  expect_path<T>(Kernel::wide, {784, 784});
  expect_path<T>(Kernel::tall, {45'001, 3}, 1, 3);
  expect_path<T>(Kernel::flat, {3, 45'001}, 3, 1);
  const Kernel larger = sizeof(T) == 4 ? Kernel::ragged_32_by_4 : Kernel::tile;
  expect_path<T>(sizeof(T) <= 2 ? Kernel::ragged_words : larger, {9001, 145}, 1, 1);
}

/// These matrices are too large to run quickly, so only the choice is checked.
template <typename T>
Kernel choice(Shape shape, std::size_t offset = 0, std::size_t most_shared = kAmpleShared) {
  const DeviceBuffer<T> buffer(8);
  const T* const in = buffer.data();
  const Kernel kernel = detail::choose_kernel(in + offset, in, shape.rows, shape.cols, most_shared);
  EXPECT(kernel == detail::choose_kernel(in, in + offset, shape.rows, shape.cols, most_shared));
  return kernel;
}

void test_large_matrices() {
  EXPECT(choice<float>({4096, 4096}) == Kernel::wide);
  EXPECT(choice<float>({2048, 2048}) == Kernel::aligned_square);
  EXPECT(choice<float>({4104, 4096}) == Kernel::aligned);
  EXPECT(choice<float>({4100, 4096}) == Kernel::ragged);
  EXPECT(choice<float>({4096, 4100}) == Kernel::ragged);
  EXPECT(choice<float>({4096, 4096}, 1) == Kernel::ragged);
  EXPECT(choice<float>({1024, 1024}, 1) == Kernel::tile);
  EXPECT(choice<float>({1 << 20, 32}) == Kernel::tall);
  EXPECT(choice<float>({2047, 2047}) == Kernel::ragged_64_by_4);
  EXPECT(choice<float>({1 << 20, 65}) == Kernel::large_tall);
  EXPECT(choice<std::uint8_t>({1 << 20, 99}) == Kernel::tall);
  EXPECT(choice<float>({1 << 20, 199}) == Kernel::large_tall);
  EXPECT(choice<float>({1 << 20, 201}) == Kernel::ragged);
  EXPECT(choice<std::uint8_t>({1 << 20, 149}) == Kernel::large_tall);
  EXPECT(choice<std::uint8_t>({1 << 20, 151}) == Kernel::ragged_words);
  EXPECT(choice<float>({301, 1 << 20}) == Kernel::ragged_words);
  EXPECT(choice<std::uint8_t>({199, 1 << 20}) == Kernel::flat);
  EXPECT(choice<std::uint8_t>({201, 1 << 20}) == Kernel::ragged_words);
  EXPECT(choice<std::uint8_t>({8192, 8192}) == Kernel::aligned);
}

/// Every GPU gives a block 48 KB, and some tiles need more.
void test_little_shared_memory() {
  EXPECT(choice<std::uint8_t>({8192, 8192}, 0, 48 << 10) == Kernel::wide);
  EXPECT(choice<std::uint8_t>({4096, 4096}, 0, 48 << 10) == Kernel::wide);
  EXPECT(choice<std::uint16_t>({8208, 8208}, 0, 48 << 10) == Kernel::wide);
  EXPECT(choice<std::uint16_t>({8208, 8208}) == Kernel::aligned);
  EXPECT(choice<float>({4104, 4096}, 0, 48 << 10) == Kernel::aligned);
  EXPECT(choice<float>({1 << 20, 199}, 0, 64 << 10) == Kernel::ragged);
  EXPECT(choice<float>({1 << 20, 101}, 0, 64 << 10) == Kernel::tall);
  static_assert(sizeof(AlignedTile<float>) <= 48 << 10);
}

void test_vectors() {
  expect_transposes<float>(transpose<float>, {45'001, 1}, {4, 8});
  expect_transposes<float>(transpose<float>, {1, 45'001}, {8, 4});
}

struct Point {
  float x = 0, y = 0;
};
struct Colour {
  unsigned char red, green, blue, alpha;
};
enum class Code : std::uint16_t {};

void test_types() {
  const Shape shape = {67, 131};
  expect_transposes<float2>(transpose<float2>, shape, {8, 24});
  expect_transposes<char>(transpose<char>, shape, {1, 2});
  expect_transposes<Code>(transpose<Code>, shape, {2, 6});
  for (const Margins margins : {Margins{0, 0}, Margins{4, 0}, Margins{0, 4}}) {
    expect_transposes<Point>(transpose<Point>, shape, margins);
  }
  for (const Margins margins : {Margins{4, 8}, Margins{1, 0}, Margins{2, 3}}) {
    expect_transposes<Colour>(transpose<Colour>, shape, margins);
  }
}

void test_refusals() {
  DeviceBuffer<float> buffer = random_buffer<float>(24, 1);
  float* const first = buffer.data();
  const auto refuses = [](const char* why, const float* in, float* out) {
    return throws<std::invalid_argument>(why, [&] { transpose(in, out, 3, 4); });
  };
  EXPECT(refuses("`in` is null", nullptr, first));
  EXPECT(refuses("`out` is null", first, nullptr));
  EXPECT(refuses("overlap", first, first));
  EXPECT(refuses("overlap", first, first + 11));
  EXPECT(refuses("overlap", first + 11, first));
  EXPECT(!refuses("", first, first + 12));
  EXPECT(!refuses("", first + 12, first));
  auto* const odd = reinterpret_cast<float*>(reinterpret_cast<char*>(first + 12) + 1);
  EXPECT(refuses("not aligned", first, odd));
  EXPECT(throws<std::length_error>("overflows",
                                   [&] { transpose(first, first + 12, SIZE_MAX / 4, 2); }));
  transpose<float>(nullptr, nullptr, 0, 5);
  transpose<float>(nullptr, nullptr, 5, 0);
  STEPS_CHECK(cudaDeviceSynchronize());
}

int main() try {
  test_every_path<std::uint8_t>();
  test_every_path<std::uint16_t>();
  test_every_path<float>();
  test_every_path<double>();
  test_large_matrices();
  test_little_shared_memory();
  test_vectors();
  test_types();
  test_refusals();
} catch (const std::exception& error) {
  return report(error);
}

// Every path of steps::transpose can be captured in a graph. A capture fails if the code inside
// allocates, waits, or launches on the default stream. The simulator has no graphs.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <steps/harness/backend.hpp>
#include <steps/harness/options.hpp>
#include <steps/stream.hpp>

#include "../../../chapters/13-transpose-any-shape/transpose.cuh"
#include "check.hpp"

using namespace steps;

template <typename T>
void replay_transpose(const T* in, T* out, std::size_t rows, std::size_t cols, cudaStream_t) {
  const Stream stream;
  const backend::Graph graph = backend::capture(
      [&](cudaStream_t captured) { transpose(in, out, rows, cols, captured); }, 1, stream);
  STEPS_CHECK(cudaGraphLaunch(graph.get(), stream));
  stream.synchronize();
}

template <typename T>
void test_graphs() {
  const Shape shapes[] = {{31, 33},     {129, 127},   {2048, 2048}, {4128, 4128},  {2047, 2049},
                          {900'001, 3}, {3, 900'001}, {1279, 1281}, {450'001, 121}};
  for (const Shape shape : shapes) {
    expect_transposes<T>(replay_transpose<T>, shape, {256, 256, 256});
  }
}

int main() try {
  test_graphs<std::uint8_t>();
  test_graphs<std::uint16_t>();
  test_graphs<float>();
  test_graphs<double>();
} catch (const std::exception& error) {
  return report(error);
}

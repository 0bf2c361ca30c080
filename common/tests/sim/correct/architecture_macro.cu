// expect: clean
// __CUDA_ARCH__ is defined in device code only, even within one __host__ __device__ function.
#include <cstdio>

// clang-format off
#if defined(__CUDACC__) && \
    defined(__CUDA_ARCH__)
// clang-format on
#define SIDE 1
#else
#define SIDE 2
#endif

__host__ __device__ int side() { return SIDE; }

__global__ void report(int* out) { *out = side(); }

int main() {
  int* out = nullptr;
  cudaMallocManaged(&out, sizeof(int));
  const int before = side();
  report<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d %d %d %d\n", *out, before, side(), SIDE);
  const bool right = *out == 1 && before == 2 && side() == 2 && SIDE == 2;
  cudaFree(out);
  return right ? 0 : 1;
}

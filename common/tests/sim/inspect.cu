// expect: clean
// What <steps_sim/inspect.hpp> answers about a small program whose history is known, and
// what the device claims for the exercises' checker.
#include <mma.h>

#include <steps_sim/inspect.hpp>
#include <steps_sim/marking.hpp>

#include "support.cuh"

namespace sim = steps::sim;

int failures = 0;
#define EXPECT(...) \
  if (!(__VA_ARGS__)) failures += std::printf("line %d: %s\n", __LINE__, #__VA_ARGS__) > 0

namespace kernels {
template <typename T>
__global__ void cooperate(T* data) {
  __shared__ T fixed[64];
  extern __shared__ int count[];
  if (threadIdx.x == 0) count[0] = 0;
  fixed[threadIdx.x] = __shfl_xor_sync(kFullMask, data[threadIdx.x], 1);
  __syncthreads();
  if (threadIdx.x < 5) atomicAdd(count, 1);
  __syncwarp();
  if (blockIdx.x == 0) data[64 + 2 * threadIdx.x] = fixed[63 - threadIdx.x];
  __syncthreads();
}
}  // namespace kernels

__global__ void nothing() {}

__global__ void allocate_and_free() { free(malloc(8)); }

__global__ void multiply_in_second_warp(int times) {
  using namespace nvcuda::wmma;
  if (threadIdx.x / 32 != 1) return;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(a, 1.0F);
  fill_fragment(b, 1.0F);
  fill_fragment(sums, 0.0F);
  for (int i = 0; i < times; ++i) mma_sync(sums, a, b, sums);
}

size_t last_operation() { return sim::operation_count() - 1; }

void check_launch_record() {
  int* data = device_zeros(192);
  const size_t clearing = last_operation();
  kernels::cooperate<<<3, 64, 16>>>(data);
  const sim::Launch launch = sim::launch(sim::launch_count() - 1);
  EXPECT(launch.kernel == "cooperate");
  EXPECT(launch.file.find("inspect.cu") != std::string::npos);
  EXPECT(launch.grid[0] == 3 && launch.block[0] == 64 && launch.block[1] == 1);
  EXPECT(launch.shared_bytes == 64 * sizeof(int) + 16);
  EXPECT(launch.shuffles == 6 && launch.warp_barriers == 6);
  EXPECT(launch.barriers == 6 && launch.atomics == 15);
  EXPECT(launch.global_load.requests == 6 && launch.global_load.cost == 24);
  EXPECT(launch.global_store.cost == 16 && launch.global_store.ideal == 8);
  EXPECT(sim::writers(data + 5) == std::vector<size_t>{clearing, launch.operation});
  cudaFree(data);
}

void check_mma_calls() {
  multiply_in_second_warp<<<3, 96>>>(5);
  EXPECT(sim::launch(sim::launch_count() - 1).mma_calls == 15);
}

void check_ordering() {
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  const auto launch_in = [](cudaStream_t stream) {
    nothing<<<1, 1, 0, stream>>>();
    return last_operation();
  };

  const size_t before_record = launch_in(first);
  cudaEventRecord(event, first);
  EXPECT(sim::operation(last_operation()).event == event);
  const size_t after_record = launch_in(first), before_wait = launch_in(second);
  cudaStreamWaitEvent(second, event);
  const size_t after_wait = launch_in(second);
  EXPECT(sim::operation(after_wait).stream == second);
  EXPECT(sim::ordered_before(before_record, after_record));
  EXPECT(sim::ordered_before(before_record, after_wait));
  EXPECT(!sim::ordered_before(before_record, before_wait));
  EXPECT(!sim::ordered_before(after_record, after_wait));
  EXPECT(!sim::ordered_before(after_wait, before_record));

  EXPECT(!sim::host_waited_for(before_record));
  cudaStreamSynchronize(second);
  EXPECT(sim::host_waited_for(before_record) && !sim::host_waited_for(after_record));
}

void check_allocations() {
  void *device, *pinned;
  allocate_and_free<<<1, 2>>>();
  EXPECT(sim::live_allocations().empty());
  cudaMalloc(&device, 10);
  cudaMallocHost(&pinned, 20);
  EXPECT(sim::live_allocations().size() == 2);
  EXPECT(sim::writers(device).empty());
  cudaFree(device);
  const sim::Allocation left = sim::live_allocations().at(0);
  EXPECT(left.kind == sim::Allocation::Kind::pinned && left.address == pinned && left.bytes == 20);
}

void check_that_an_allocation_is_no_operation() {
  const size_t next = sim::operation_count();
  void* pooled;
  cudaMallocAsync(&pooled, 4, nullptr);
  cudaMemsetAsync(pooled, 0, 4);
  nothing<<<1, 1>>>();
  EXPECT(sim::operation_count() == next + 2 && sim::operation(next).destination == pooled);
  EXPECT(sim::writers(pooled) == std::vector<size_t>{next});
  EXPECT(sim::launch(sim::launch_count() - 1).operation == next + 1);
  EXPECT(sim::ordered_before(next, next + 1) && !sim::host_waited_for(next));
  cudaFreeAsync(pooled, nullptr);
}

void check_claimed_multiprocessors() {
  steps_sim::marking::claim_multiprocessors(132);
  cudaDeviceProp device;
  int attribute = 0, blocks = 0, threads = 0;
  cudaGetDeviceProperties(&device, 0);
  cudaDeviceGetAttribute(&attribute, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, nothing);
  EXPECT(device.multiProcessorCount == 132 && attribute == 132 && blocks * threads == 132 * 2048);
}

int main() {
  check_launch_record();
  check_mma_calls();
  check_ordering();
  check_allocations();
  check_that_an_allocation_is_no_operation();
  check_claimed_multiprocessors();
  EXPECT(sim::error_count() == 0);
  return failures;
}

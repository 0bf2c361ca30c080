// Times the adds properly, and sweeps their block size.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <steps/problems/add.hpp>
#include <string>
#include <vector>

#include "../04-add-one-block/add_one_block.cuh"
#include "../05-add-full-coverage/add_full_coverage.cuh"
#include "../06-add-grid-stride/add_grid_stride.cuh"
#include "occupancy.cuh"
#include "stopwatches.cuh"

constexpr std::size_t kPlenty = SIZE_MAX;  // More blocks on offer than an SM can hold.

/// Times one add in four ways. It must come before any other launch, to catch the first.
void compare_stopwatches(steps::Bench& bench, std::size_t n) {
  steps::require_memory({n, 6 * sizeof(float)});  // Three vectors, and as much again for the copy.
  const auto x = steps::random_buffer<float>(n, 1), y = steps::random_buffer<float>(n, 2);
  steps::DeviceBuffer<float> z(n);
  steps::poison(z);
  const auto add = [&] { steps::add_full_coverage<256>(x.data(), y.data(), z.data(), n, nullptr); };

  const double first = steps::event_microseconds(add);
  const double second = steps::event_microseconds(add);
  const double median = steps::median_microseconds(add);
  const double no_wait = steps::host_microseconds(add);

  steps::expect_sum("the timed add", z.data(), {1, n}, 1);
  if (!bench.timed() || n == 0) return;
  steps::Workload work = steps::Add::workload(n);
  work.title = "One add, timed in four ways";
  const std::vector<steps::Result> results = {{"events, first launch", first},
                                              {"events, second launch", second},
                                              {"events, median of 11", median},
                                              {"host clock, no wait", no_wait}};
  bench.publish("stopwatches", work, steps::tabulate(work, results, bench.time_copy(work)));
}

/// The two rows that Jean-Michel Richer's CUDA course gives for a GeForce GTX 560 Ti.
void print_gtx_560_ti() {
  const steps::SmLimits sm = steps::kGtx560Ti;
  steps::Row one_block = {{"threads", "one block"}}, full_coverage = {{"threads", "full coverage"}};
  for (const std::size_t threads : {16, 32, 64, 128, 256, 288, 384, 512, 1024}) {
    const std::string column = std::to_string(threads);
    one_block.push_back({column, steps::fixed(steps::occupancy(sm, {threads}, 1), 3)});
    full_coverage.push_back({column, steps::fixed(steps::occupancy(sm, {threads}, kPlenty), 3)});
  }
  std::printf("\nOccupancy on a GTX 560 Ti (48 warps and 8 blocks per SM)\n%s",
              steps::to_text({one_block, full_coverage}).c_str());
}

/// The table's cells for `kernel` on this device, once CUDA has agreed with our arithmetic.
template <typename Kernel>
steps::Row occupancy_cells(Kernel kernel, unsigned threads, std::size_t blocks_on_offer) {
  cudaFuncAttributes compiled{};
  STEPS_CHECK(cudaFuncGetAttributes(&compiled, kernel));
  const steps::BlockNeeds block = {threads, static_cast<std::size_t>(compiled.numRegs)};
  const steps::SmLimits sm = steps::sm_limits(steps::device_properties());

  int blocks = 0;
  STEPS_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0));
  if (steps::blocks_per_sm(sm, block) != static_cast<std::size_t>(blocks)) {
    throw steps::WrongAnswer("blocks_per_sm disagrees with CUDA at " + std::to_string(threads));
  }
  return {{"threads", std::to_string(threads)},
          {"occupancy", steps::fixed(steps::occupancy(sm, block, blocks_on_offer), 3)}};
}

/// A table for each of the three adds, with a row for each block size.
struct Tables {
  steps::Variants<steps::Add> one_block, full_coverage, grid_stride;
};

template <unsigned Threads>
void add_block_size(Tables& tables) {
  using namespace steps;
  tables.one_block.push_back({"one block", add_one_block<Threads>, AnySize{},
                              occupancy_cells(add_one_block_kernel, Threads, 1)});
  tables.full_coverage.push_back({"full coverage", add_full_coverage<Threads>, AnySize{},
                                  occupancy_cells(add_full_coverage_kernel, Threads, kPlenty)});
  tables.grid_stride.push_back({"grid-stride", add_grid_stride<Threads>, AnySize{},
                                occupancy_cells(add_grid_stride_kernel, Threads, kPlenty)});
}

Tables every_block_size() {
  Tables tables;
  add_block_size<16>(tables);
  add_block_size<32>(tables);
  add_block_size<64>(tables);
  add_block_size<128>(tables);
  add_block_size<256>(tables);
  add_block_size<288>(tables);
  add_block_size<384>(tables);
  add_block_size<512>(tables);
  add_block_size<1024>(tables);
  return tables;
}

int main(int argc, char** argv) try {
  steps::Options options(argc, argv, "Times the adds properly, and sweeps their block size.");
  steps::Bench bench(options, "docs/data/07-timing-and-occupancy.csv");
  const std::size_t n = options.number("--n", "elements in each vector", bench.default_length());
  bench.start();

  compare_stopwatches(bench, n);
  if (bench.timed()) {  // Short vectors stay in the cache from one run to the next.
    const steps::Variants<steps::Add> one_add = {{"grid-stride", steps::add_grid_stride<256>}};
    for (const std::size_t shorter : {n / 4096, n / 256, n / 32, n / 4}) {
      steps::run_variants<steps::Add>(bench, "length", one_add, shorter);
    }
  }

  print_gtx_560_ti();
  const Tables tables = every_block_size();
  steps::sweep_variants<steps::Add>(bench, tables.one_block);
  steps::sweep_variants<steps::Add>(bench, tables.grid_stride);
  steps::sweep_variants<steps::Add>(bench, tables.full_coverage);
  // One block is so slow that it gets a shorter vector.
  steps::run_variants<steps::Add>(bench, "one block", tables.one_block, n / 16);
  steps::run_variants<steps::Add>(bench, "grid-stride", tables.grid_stride, n);
  steps::run_variants<steps::Add>(bench, "full coverage", tables.full_coverage, n);
} catch (const std::exception& error) {
  return steps::report(error);
}

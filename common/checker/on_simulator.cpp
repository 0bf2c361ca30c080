// The simulator sees everything that an answer does, but keeps no time.
#include <algorithm>
#include <filesystem>
#include <steps_sim/inspect.hpp>
#include <steps_sim/marking.hpp>

#include "internal.hpp"

namespace steps::checker {
namespace {

namespace marking = steps_sim::marking;

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code missing;
  return a == b || std::filesystem::equivalent(a, b, missing);
}

Operation::Kind kind_of(const sim::Operation& operation) {
  switch (operation.kind) {
    case sim::Operation::Kind::kernel:
      return Operation::Kind::kernel;
    case sim::Operation::Kind::copy:
      return Operation::Kind::copy;
    case sim::Operation::Kind::set:
      return Operation::Kind::set;
    case sim::Operation::Kind::record_event:
      return Operation::Kind::record_event;
    default:
      return Operation::Kind::other;
  }
}

void add_counts(Work& work, const sim::Launch& launch) {
  const auto add = [](Traffic& total, const sim::Traffic& more) {
    total.requests += more.requests;
    total.cost += more.cost;
    total.ideal += more.ideal;
  };
  add(work.loads, launch.global_load);
  add(work.stores, launch.global_store);
  add(work.shared_loads, launch.shared_load);
  add(work.shared_stores, launch.shared_store);
  work.most_bytes_by_thread += launch.most_bytes_by_thread;
  work.most_bytes_by_block += launch.most_bytes_by_block;
  work.most_loaded_by_thread += launch.most_loaded_by_thread;
  work.most_loaded_by_block += launch.most_loaded_by_block;
  work.bytes_loaded += launch.bytes_loaded;
  work.global_atomics += launch.global_atomics;
  work.busiest_address += launch.busiest_address;
  work.shuffles += launch.shuffles;
  work.mma_calls += launch.mma_calls;
  work.atomics += launch.atomics;
  work.shared_bytes = std::max(work.shared_bytes, launch.shared_bytes);
}

/// An answer may size its grid for the device. That grid must be quick to simulate in a small case,
/// yet pass expect_shared_work(), even if the answer asked only once. Beyond 2^32 elements, it must
/// leave each thread a loop that is short enough to follow to its end.
int multiprocessors_for(std::size_t elements) {
  return elements >> 32 != 0 ? 1 << 14 : elements >= kLargeCase ? 132 : 12;
}

}  // namespace

std::shared_ptr<Work> observe(const std::function<void()>& answer, const std::string& file,
                              std::size_t most_elements, Order order) {
  marking::begin();
  marking::reverse_order(order == Order::reversed);
  marking::claim_multiprocessors(multiprocessors_for(most_elements));
  const std::size_t first = sim::operation_count(), live = sim::live_allocations().size();
  const std::size_t first_launch = sim::launch_count();
  answer();
  // The order of the operations takes quadratic time to find, and a huge case may have a great
  // many.
  const std::size_t end =
      std::min(sim::operation_count(),
               most_elements > 1 << 28 ? first + marking::kMostRecordedLaunches : SIZE_MAX);

  auto work = std::make_shared<Work>();
  work->first_launch = first_launch;
  work->leaks = std::max(sim::live_allocations().size(), live) - live;
  for (std::size_t i = first; i < end; ++i) {
    const sim::Operation seen = sim::operation(i);
    Operation& operation = work->operations.emplace_back();
    operation.kind = kind_of(seen);
    operation.stream = seen.stream;
    operation.event = seen.event;
    operation.destination = seen.destination;
    operation.source = seen.source;
    operation.bytes = seen.bytes;
    operation.waited_for = sim::host_waited_for(i);
    operation.index = i - first;
    for (std::size_t j = first; j < end; ++j)
      operation.follows.push_back(sim::ordered_before(j, i));
    if (operation.kind != Operation::Kind::kernel) continue;

    const sim::Launch launch = sim::launch(seen.launch);
    operation.grid = dim3(launch.grid[0], launch.grid[1], launch.grid[2]);
    operation.block = dim3(launch.block[0], launch.block[1], launch.block[2]);
    operation.most_bytes_by_thread = launch.most_bytes_by_thread;
    operation.most_bytes_by_block = launch.most_bytes_by_block;
    operation.bytes_stored = launch.bytes_stored;
    operation.global_atomics = launch.global_atomics;
    operation.foreign = !is_same_file(launch.file, file);
    add_counts(*work, launch);
  }
  return work;
}

std::string reported_fault() { return marking::first_fault(); }

std::string most_wasteful_line(const Work& work, bool shared, bool store) {
  return marking::most_wasteful_line(work.first_launch, shared, store);
}

void explain_poison() { marking::report_idle_lane(); }

bool inject_failure(std::size_t number, const std::function<void()>& answer) {
  marking::fail_call(number);
  answer();
  const bool happened = !marking::failure_is_pending();
  marking::fail_call(0);
  return happened;
}

void show_speed(std::size_t /*array_bytes*/, std::size_t /*moved_bytes*/, const Timed& /*answer*/) {
}

}  // namespace steps::checker

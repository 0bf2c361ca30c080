#include "threads/grid.hpp"

#include <cstring>

#include "core/progress.hpp"
#include "threads/built_ins.hpp"
#include "threads/events.hpp"
#include "threads/rehearsal.hpp"

namespace steps_sim {
namespace {

struct Scheduler {
  platform::Context context;
  std::deque<Fiber> fibers;
  std::vector<Fiber*> idle;
  cudaError_t error = cudaSuccess;
  bool stopped = false;  ///< The running block will not go on.
};

uint3 coordinates(std::uint64_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

std::string describe_coordinates(uint3 id) { return text("(", id.x, ",", id.y, ",", id.z, ")"); }

Fiber& idle_fiber() {
  Scheduler& scheduler = the<Scheduler>();
  if (!scheduler.idle.empty()) {
    Fiber& fiber = *scheduler.idle.back();
    scheduler.idle.pop_back();
    return fiber;
  }
  // A guard is whole pages, and on arm64 a large frame probes its stack only every 64 KB.
  constexpr std::size_t kGuardBytes = platform::kLargestPage;
  // Stacks that lay a power of two apart would compete for the same entries of the TLB.
  constexpr std::size_t kOddPage = 4096;
  const std::size_t bytes = kGuardBytes + kStackReserve + the<Settings>().stack_bytes + kOddPage;
  const Address base = platform::map_pages(0, bytes);
  if (base == 0) give_up_for_memory();
  platform::set_accessible(base, kGuardBytes, false);
  // Stacks that all began at the same place in a page would compete for the same cache lines.
  const std::size_t stagger = scheduler.fibers.size() * 320 % 4096;
  Fiber& fiber = scheduler.fibers.emplace_back();
  fiber.stack = {base + kGuardBytes, base + bytes - stagger};
  return fiber;
}

void make_running(Thread& thread) {
  running = &thread;
  running_stack = thread.fiber->stack;
  threadIdx = thread.id;
}

// Not inlined, so that its alloca is given back after each thread.
__attribute__((noinline)) void run_on_copy(const detail::KernelBody& body) {
  constexpr Address kAlignment = 256;
  const auto room = reinterpret_cast<Address>(__builtin_alloca(body.bytes + kAlignment));
  void* closure = pointer_to((room + kAlignment) & ~(kAlignment - 1));
  std::memcpy(closure, body.closure, body.bytes);
  const ModeScope device(Mode::device);
  body.run(closure);
}

/// The lane after the running one, if it is ready. Going straight to it saves two switches.
STEPS_SIM_HOT Thread* ready_neighbour(Grid& grid) {
  const unsigned ready = grid.warp_of(*running).ready;
  if (!has_lane(grid.reversed ? ready << 1 : ready >> 1, running->lane())) return nullptr;
  return grid.reversed ? running - 1 : running + 1;
}

STEPS_SIM_HOT void run_kernel_body(const detail::KernelBody& body) {
  if (body.bytes != 0) return run_on_copy(body);
  const ModeScope device(Mode::device);
  body.run(const_cast<void*>(body.closure));
}

[[noreturn]] void fiber_main() {
  for (Grid& grid = the<Grid>();;) {
    run_kernel_body(grid.body);
    settle();
    Fiber* fiber = std::exchange(running->fiber, nullptr);
    grid.warp_of(*running).ready &= ~(1U << running->lane());
    // If the next lane has not started, it can have this fiber with no switch.
    if (Thread* next = ready_neighbour(grid); next != nullptr && next->fiber == nullptr) {
      next->fiber = fiber;
      make_running(*next);
    } else {
      the<Scheduler>().idle.push_back(fiber);
      platform::switch_fiber(fiber->context, the<Scheduler>().context);
    }
  }
}

/// Gives each ready lane one turn. Returns false if the launch was abandoned.
bool run_lanes(Grid& grid, Warp& warp) {
  Scheduler& scheduler = the<Scheduler>();
  for (unsigned due = warp.ready; due != 0 && !scheduler.stopped;) {
    const unsigned lane = grid.reversed ? kWarpSize - 1 - __builtin_clz(due) : *Lanes{due};
    Thread& thread = grid.thread_at(warp, lane);
    if (thread.fiber == nullptr) thread.fiber = &idle_fiber();
    make_running(thread);
    if (std::exchange(thread.fiber->started, true)) {
      platform::switch_fiber(scheduler.context, thread.fiber->context);
    } else {
      platform::start_fiber(scheduler.context, thread.fiber->stack, fiber_main);
    }
    due &= grid.reversed ? (1U << running->lane()) - 1 : ~1U << running->lane();
  }
  running = nullptr;
  return !scheduler.stopped;
}

void check_same_barrier(Grid& grid, unsigned warp_count) {
  const Thread* first = nullptr;
  for (unsigned index = 0; index < warp_count; ++index) {
    for (const unsigned lane : Lanes{grid.warps[index].at_barrier}) {
      const Thread& thread = grid.thread_at(grid.warps[index], lane);
      if (first == nullptr) first = &thread;
      if (thread.waiting_at == first->waiting_at) continue;
      if (!the<Reports>().is_new(Fault::barrier, first->waiting_at)) return;
      Report report =
          grid.report(Fault::barrier, first->waiting_at, *first,
                      "waits at this barrier while other threads of its block wait at another");
      report.note(thread.waiting_at, text(grid.describe(thread.index, grid.block), " waits here"),
                  true);
      return grid.add_launch_note(report)
          .hint(
              "all threads of a block must reach the same __syncthreads(); move it out of the "
              "branch.")
          .print();
    }
  }
}

void release_barrier(Grid& grid, unsigned warp_count) {
  if (is_checked()) check_same_barrier(grid, warp_count);
  forget_tile_barriers();
  ++grid.counts->barriers;
  grid.last_votes = std::exchange(grid.votes, {});
  grid.last_barrier = the<Timeline>().tick();
  notify<events::barrier_passed>();
  for (unsigned index = 0; index < warp_count; ++index)
    grid.warps[index].ready = std::exchange(grid.warps[index].at_barrier, 0);
}

void begin_block(Grid& grid) {
  const unsigned thread_count = grid.block_size();
  grid.block_start = grid.last_barrier = the<Timeline>().tick();
  if (is_checked()) grid.block_starts.push_back(grid.block_start);
  blockIdx = coordinates(grid.block, gridDim);
  for (unsigned first = 0; first < thread_count; first += kWarpSize) {
    Warp& warp = grid.warps[first / kWarpSize];
    warp.index = first / kWarpSize;
    warp.ready = warp.existing = ~0U >> (kWarpSize - std::min(kWarpSize, thread_count - first));
    warp.in_warp_call = warp.at_barrier = 0;
  }
  for (unsigned index = 0; is_checked() && index < thread_count; ++index)
    grid.threads[index].iterations = grid.threads[index].reads = 0;
}

bool run_threads(Grid& grid) {
  const unsigned warp_count = (grid.block_size() + kWarpSize - 1) / kWarpSize;
  for (bool any_live = true; any_live;) {
    bool any_ready = any_live = false;
    for (unsigned index = 0; index < warp_count; ++index) {
      Warp& warp = grid.warps[grid.in_order(index, warp_count)];
      if (warp.live() == 0) continue;
      do {
        if (!run_lanes(grid, warp)) return false;
      } while (warp.ready == 0 && complete_warp_calls(warp));
      // Lanes that had a long turn may be waiting for the others, through memory.
      if (warp.ready != 0) complete_warp_calls(warp);
      if (warp.ready == 0 && warp.in_warp_call != 0) break_warp_deadlock(warp);
      notify<events::lanes_moved_on>(warp, warp.ready | warp.in_warp_call);
      any_ready = any_ready || warp.ready != 0;
      any_live = any_live || warp.live() != 0;
    }
    if (grid.at_tile_barriers != 0 && release_tiles(warp_count)) continue;
    if (any_live && !any_ready) release_barrier(grid, warp_count);
  }
  return true;
}

/// Forgets the threads of a block that was stopped.
void discard_threads(Grid& grid) {
  for (const Warp& warp : grid.warps) notify<events::lanes_moved_on>(warp, 0);
  for (Thread& thread : grid.threads) {
    if (thread.fiber == nullptr) continue;
    thread.fiber->started = false;
    the<Scheduler>().idle.push_back(thread.fiber);
    Thread fresh;
    fresh.index = thread.index;
    fresh.id = thread.id;
    thread = fresh;
  }
  grid.votes = {};
  forget_tile_barriers();
}

/// Returns false if the block did not finish.
bool run_block(std::uint64_t number) {
  Grid& grid = the<Grid>();
  grid.block = number;
  the<Scheduler>().stopped = false;
  begin_block(grid);
  const bool finished = run_threads(grid);
  notify<events::threads_ended>();
  notify<events::block_ended>();
  if (!finished) discard_threads(grid);
  return finished;
}

}  // namespace

std::string Grid::describe(unsigned thread, std::uint64_t block_number) const {
  return text("thread ", describe_coordinates(coordinates(thread, config->block)), " of block ",
              describe_coordinates(coordinates(block_number, config->grid)));
}

Report Grid::report(Fault fault, Site site, const Thread& thread,
                    const std::string& message) const {
  Report result(fault, site,
                text(describe(thread.index, block), " in ", kernel->name, "() ", message));
  result.notes[0].place = {kernel->file, kernel->line};
  return result;
}

Report& Grid::add_launch_note(Report& report) const {
  const std::uint64_t blocks = block_count();
  const unsigned per_block = block_size();
  const std::string total = blocks == 1 ? "" : ": " + counted(blocks * per_block, "thread");
  const std::string shared = config->dynamic_shared == 0
                                 ? ""
                                 : text(", and ", counted(config->dynamic_shared, "byte"),
                                        " of dynamic shared memory a block");
  return report.note(config->site, text("launched here with ", counted(blocks, "block"), " of ",
                                        counted(per_block, "thread"), total, shared));
}

cudaError_t run_grid() {
  Grid& grid = the<Grid>();
  gridDim = grid.config->grid;
  blockDim = grid.config->block;
  grid.start = the<Timeline>().now();
  grid.block_starts.clear();
  grid.idle_lane_report.reset();
  for (unsigned index = 0; index < grid.block_size(); ++index) {
    grid.threads[index].index = index;
    grid.threads[index].id = coordinates(index, blockDim);
  }
  const std::uint64_t block_count = grid.block_count();
  if (auto& rehearsal = the<Phantoms>().rehearsal) {
    run_sample(*rehearsal, block_count, run_block);
  } else {
    for (std::uint64_t position = 0; position < block_count; ++position) {
      grid.steps_left = the<Settings>().max_steps;
      the<Progress>().show(grid.kernel->name, position, block_count);
      if (!run_block(grid.in_order(position, block_count))) break;
    }
    the<Progress>().erase();
  }
  notify<events::launch_ended>();
  return std::exchange(the<Scheduler>().error, cudaSuccess);
}

void suspend() {
  settle();
  running->reads = 0;
  platform::Context& own = running->fiber->context;
  Thread* next = ready_neighbour(the<Grid>());
  if (next == nullptr || next->fiber == nullptr)
    return platform::switch_fiber(own, the<Scheduler>().context);
  make_running(*next);
  // A block's stacks do not fit in the first cache, so one that is soon due is sent for.
  const Thread& later = the<Grid>().threads[(next->index + 3) % kMaxBlockThreads];
  if (later.fiber != nullptr) {
    for (const int line : {0, 64, 128, 192})
      __builtin_prefetch(static_cast<const char*>(later.fiber->context.stack_pointer) + line);
  }
  platform::switch_fiber(own, next->fiber->context);
}

void yield() {
  const ModeScope busy;
  // Switching threads takes as long as many steps, and spinning threads do little else.
  constexpr std::uint64_t kStepsPerSwitch = 16;
  the<Grid>().steps_left -= std::min(the<Grid>().steps_left, kStepsPerSwitch);
  running->iterations = 0;
  suspend();
}

void abandon_launch(Report& report, cudaError_t error) {
  mode = Mode::simulator;
  notify<events::launch_failing>();
  report.stops_launch = true;
  the<Grid>().add_launch_note(report).print();
  report.notes = std::vector<Report::Note>();  // This stack is never unwound.
  the<Scheduler>().error = error;
  cut_block_short();
}

void stop_thread(Fault fault, Site site, const std::string& what, const std::string& hint,
                 cudaError_t error) {
  Report report = the<Grid>().report(fault, site, *running, what);
  abandon_launch(report.hint(hint), error);
}

void cut_block_short() {
  mode = Mode::simulator;
  the<Scheduler>().stopped = true;
  platform::switch_fiber(running->fiber->context, the<Scheduler>().context);
  __builtin_unreachable();
}

void stop_endless_kernel() {
  if (the<Phantoms>().rehearsal) cut_block_short();
  mode = Mode::simulator;
  const std::vector<RunningLoop>& loops = running->loops;
  const auto longest = std::max_element(
      loops.begin(), loops.end(),
      [](const RunningLoop& a, const RunningLoop& b) { return a.iteration < b.iteration; });
  const std::uint64_t limit = the<Settings>().max_steps;
  stop_thread(
      Fault::endless, longest != loops.end() ? longest->site : the<Sites>().here(),
      text("was still running when its block reached the simulator's limit of ", limit, " steps"),
      text("check the loop's condition, and never wait for a later block; if the "
           "loop is only long, nothing is wrong, and you can run the program with "
           "STEPS_SIM_MAX_STEPS=",
           10 * limit, " or more set, or with --unchecked, which has no limit."),
      cudaErrorLaunchTimeout);
}

void stop_overflowing_thread(Site site) {
  mode = Mode::simulator;
  stop_thread(Fault::stack_overflow, site,
              text("overflowed its stack of ", the<Settings>().stack_bytes / 1024, " KB"),
              "look for endless recursion or a large local array; "
              "STEPS_SIM_STACK_KB raises the limit.");
}

void stop_crashed_thread(Address address) {
  const Site site = the<Sites>().here();
  if (is_just_below_stack(address)) stop_overflowing_thread(site);
  stop_thread(Fault::out_of_bounds, site, "used an address that has no memory, or is misaligned",
              "run the program without --unchecked, at a smaller size if need be, "
              "to learn more.");
}

void stop_bad_division(Site site, const char* what) {
  stop_thread(Fault::division_by_zero, site, what,
              "a GPU would carry on with a meaningless result; test the divisor first.",
              cudaErrorLaunchFailure);
}

bool is_built_in_variable(Address address) {
  const auto within = [address](const auto& variable) {
    return address - address_of(&variable) < sizeof variable;
  };
  return within(threadIdx) || within(blockIdx) || within(blockDim) || within(gridDim);
}

}  // namespace steps_sim

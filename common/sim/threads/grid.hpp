// The launch that is running. Blocks run one at a time, and each thread of a block is a fiber
// that runs until it ends, waits for others, or has had a long turn.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/report.hpp"
#include "core/settings.hpp"
#include "memory/buffers.hpp"
#include "steps_sim/entry_points.hpp"

namespace steps_sim {

struct Fiber {
  platform::Range stack;
  platform::Context context;
  bool started = false;
};

struct RunningLoop {
  Site site;
  bool may_poll;
  std::uint64_t iteration, outer_position;
};

/// The arguments and result of a warp operation.
struct WarpCall {
  detail::WarpOp op = detail::WarpOp::sync;
  unsigned mask = 0, operand = 0;
  int width = 0;
  std::uint64_t value = 0, result = 0;
};

struct Thread {
  unsigned index = 0;  ///< Within the block.
  uint3 id{};
  Fiber* fiber = nullptr;
  Site caller = kNoSite;  ///< Where the running function was called.
  std::vector<RunningLoop> loops;
  std::uint64_t position = 0;  ///< A hash of the loops' iterations.
  unsigned iterations = 0;     ///< In this turn.
  unsigned reads = 0;          ///< In this iteration.
  bool has_polled = false;     ///< In this iteration.
  Site waiting_at = kNoSite;
  WarpCall call;
  unsigned tile_size = 0;  ///< Set while its barrier is a tile's, and not the block's.
  Time fenced_at = 0, acquired_at = 0;

  unsigned lane() const { return index % kWarpSize; }
};

struct Warp {
  unsigned index = 0;
  // Masks of lanes. One that exists and is in none of the others has exited.
  unsigned existing = 0, ready = 0, in_warp_call = 0, at_barrier = 0;

  unsigned live() const { return ready | in_warp_call | at_barrier; }
};

struct Grid {
  const detail::Kernel* kernel = nullptr;
  const detail::LaunchConfig* config = nullptr;
  detail::KernelBody body{};
  Launch* counts = nullptr;
  std::size_t operation = 0;

  Time start = 0, block_start = 0, last_barrier = 0;
  std::vector<Time> block_starts;  ///< In the order that the blocks ran.
  bool reversed = false;           ///< See marking::reverse_order().
  std::uint64_t block = 0;         ///< The one that is running.
  std::uint64_t steps_left = 0;
  std::array<Thread, kMaxBlockThreads> threads;
  std::array<Warp, kMaxBlockThreads / kWarpSize> warps;
  detail::BarrierVotes votes{}, last_votes{};
  unsigned at_tile_barriers = 0;           ///< How many threads are.
  std::optional<Report> idle_lane_report;  ///< See marking::report_idle_lane().

  /// Which of `count` blocks or warps goes at this position in the order, counting from 0.
  std::uint64_t in_order(std::uint64_t position, std::uint64_t count) const {
    return reversed ? count - 1 - position : position;
  }
  std::uint64_t block_count() const {
    return std::uint64_t{config->grid.x} * config->grid.y * config->grid.z;
  }
  unsigned block_size() const { return config->block.x * config->block.y * config->block.z; }
  Warp& warp_of(const Thread& thread) { return warps[thread.index / kWarpSize]; }
  Thread& thread_at(const Warp& warp, unsigned lane) {
    return threads[warp.index * kWarpSize + lane];
  }

  /// "thread (x,y,z) of block (x,y,z)"
  std::string describe(unsigned thread, std::uint64_t block_number) const;
  /// A report whose message follows the thread's and the kernel's names.
  Report report(Fault fault, Site site, const Thread& thread, const std::string& message) const;
  Report& add_launch_note(Report& report) const;
};

/// Null while no thread runs.
inline Thread* running = nullptr;
inline platform::Range running_stack;

/// The site at which the running thread made a call that returns to `code`.
inline Site site_of(Address code) { return the<Sites>().within(running->caller, code); }

/// The room that the simulator itself needs on a thread's stack.
inline constexpr std::size_t kStackReserve = std::size_t{64} * 1024;
/// Whether a crash at this address is taken for an overflow of the running thread's stack.
inline bool is_just_below_stack(Address address) {
  return running_stack.begin - address <= Address{1} << 20;
}

/// Runs every block of the<Grid>(), or returns the error that stopped it.
cudaError_t run_grid();

/// Lets other threads run until this one is in its warp's `ready` again.
void suspend();
/// Lets other threads have a turn.
void yield();
/// Prints the report, with the launch's note, and stops the launch. Works on any stack.
[[noreturn]] void abandon_launch(Report& report, cudaError_t error);
/// The same for a report that needs no other note. `what` says what the running thread did.
[[noreturn]] void stop_thread(Fault fault, Site site, const std::string& what,
                              const std::string& hint, cudaError_t error = cudaErrorIllegalAddress);
/// Reports a fault that lets the launch go on. `explain` is called only if that is new at this
/// site, and returns what the thread did.
template <class Explain>
void report_once(Fault fault, Site site, const Thread& thread, const char* hint, Explain explain) {
  if (!the<Reports>().is_new(fault, site)) return;
  Report report = the<Grid>().report(fault, site, thread, explain());
  the<Grid>().add_launch_note(report).hint(hint).print();
}
/// Stops the running block of a rehearsal, with no report and no error.
[[noreturn]] void cut_block_short();
[[noreturn]] void stop_endless_kernel();
[[noreturn]] void stop_overflowing_thread(Site site);
/// For an unchecked program, which knows nothing of the address.
[[noreturn]] void stop_crashed_thread(Address address);
[[noreturn]] void stop_bad_division(Site site, const char* what);

inline void count_step() {
  if (the<Grid>().steps_left-- == 0) stop_endless_kernel();
}

/// Whether this is part of threadIdx, blockIdx, blockDim or gridDim.
bool is_built_in_variable(Address address);

/// Makes the running thread wait for its result. `code` is where the program made the call.
std::uint64_t join_warp_call(const WarpCall& call, Address code);
/// Completes the warp operations whose lanes have all arrived. Returns whether there were any.
bool complete_warp_calls(Warp& warp);
/// Reports a warp operation that can never complete, and completes it with the lanes it has.
void break_warp_deadlock(Warp& warp);

/// Lets the tiles go on whose threads have all come to their barrier. Returns whether any did.
bool release_tiles(unsigned warp_count);
/// For when the whole block is released or stopped, wherever its threads were waiting.
void forget_tile_barriers();

}  // namespace steps_sim

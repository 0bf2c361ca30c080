// What device code calls directly: loop marks, barriers, atomics and assert.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "api/calls.hpp"
#include "checks/async_copies.hpp"
#include "checks/kernel_access.hpp"
#include "checks/races.hpp"
#include "threads/grid.hpp"

namespace steps_sim {
namespace {

constexpr unsigned kIterationsPerTurn = 512;

Thread& device_thread(const char* what) {
  if (mode != Mode::device) give_up(text("host code called ", what, ", which only a kernel can"));
  return *running;
}

STEPS_SIM_HOT void wait_at_barrier(Thread& thread, Address code) {
  Warp& warp = the<Grid>().warp_of(thread);
  if (is_checked()) thread.waiting_at = site_of(code);
  warp.ready &= ~(1U << thread.lane());
  warp.at_barrier |= 1U << thread.lane();
  suspend();
}

void pass_loop_mark(Thread& thread) {
  settle();
  count_step();
  thread.reads = 0;
  if (std::exchange(thread.has_polled, false) || ++thread.iterations == kIterationsPerTurn) yield();
}

[[noreturn]] void fail_assertion(const char* condition, const char* file, int line,
                                 const char* function, Address code) {
  if (mode != Mode::device) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s:%d: %s: Assertion `%s' failed.\n", file, line, function, condition);
    std::abort();
  }
  mode = Mode::simulator;
  stop_thread(Fault::failed_assert, site_of(code), text("failed the assertion `", condition, "`"),
              "the launch stops here, and the next wait for it returns cudaErrorAssert.",
              cudaErrorAssert);
}

}  // namespace

namespace detail {

// A __host__ __device__ function passes its marks on the host too.
Loop::Loop(bool may_poll) {
  if (mode != Mode::device) return;
  const ModeScope busy;
  const Site site = site_of(address_of(__builtin_return_address(0)));
  running->loops.push_back({site, may_poll, 0, running->position});
}

Loop::~Loop() {
  if (mode != Mode::device) return;
  const ModeScope busy;
  running->position = running->loops.back().outer_position;
  running->loops.pop_back();
  running->has_polled = false;
}

void next_iteration() {
  if (mode != Mode::device) return;
  const ModeScope busy;
  RunningLoop& loop = running->loops.back();
  running->position = mix(loop.outer_position, ++loop.iteration);
  pass_loop_mark(*running);
}

void count_goto() {
  if (mode != Mode::device) return;
  const ModeScope busy;
  pass_loop_mark(*running);
}

void end_turn() {
  if (mode == Mode::device) yield();
}

std::uint64_t warp_operation(WarpOp op, unsigned mask, std::uint64_t value, unsigned operand,
                             int width) {
  device_thread("a warp function");
  const ModeScope busy;
  return join_warp_call({op, mask, operand, width, value}, address_of(__builtin_return_address(0)));
}

BarrierVotes block_barrier(bool vote) {
  Thread& thread = device_thread("__syncthreads");
  const ModeScope busy;
  Grid& grid = the<Grid>();
  ++(vote ? grid.votes.yes : grid.votes.no);
  wait_at_barrier(thread, address_of(__builtin_return_address(0)));
  return grid.last_votes;
}

std::uint64_t tile_barrier(unsigned size, std::uint64_t value, unsigned rank) {
  Thread& thread = device_thread("a tile's function");
  const ModeScope busy;
  thread.tile_size = size;
  thread.call.value = value;
  thread.call.operand = rank;
  ++the<Grid>().at_tile_barriers;
  wait_at_barrier(thread, address_of(__builtin_return_address(0)));
  return thread.call.result;
}

void fence(bool whole_device) {
  device_thread("__threadfence");
  const ModeScope busy;
  if (is_checked()) the<Races>().fence(whole_device);
}

void trap(const char* what) {
  device_thread("__trap");
  mode = Mode::simulator;
  stop_thread(Fault::failed_assert, the<Sites>().here(), what,
              "the launch stops here, and the next wait for it returns cudaErrorLaunchFailure.",
              cudaErrorLaunchFailure);
}

bool can_start_copy(const void* to, const void* from) {
  const ModeScope busy;
  return AsyncCopies::can_start(address_of(to), address_of(from));
}

void start_copy(void* to, const void* from, std::size_t bytes, std::size_t zero_fill) {
  device_thread("__pipeline_memcpy_async");
  const ModeScope busy;
  if (!is_checked()) {
    std::memcpy(to, from, bytes - zero_fill);
    std::memset(static_cast<char*>(to) + bytes - zero_fill, 0, zero_fill);
    return;
  }
  the<AsyncCopies>().start(address_of(to), address_of(from), bytes, zero_fill,
                           address_of(__builtin_return_address(0)));
}

void commit_copies() {
  device_thread("__pipeline_commit");
  const ModeScope busy;
  the<AsyncCopies>().commit();
}

void wait_for_copies(std::size_t newest_batches) {
  device_thread("__pipeline_wait_prior");
  const ModeScope busy;
  the<AsyncCopies>().wait(newest_batches, address_of(__builtin_return_address(0)));
}

void limit_atomic_to_block(const void* address, std::size_t bytes) {
  if (!is_checked()) return;
  const ModeScope busy;
  if (Buffer* buffer = the<Buffers>().in_slot(address_of(address)))
    the<Races>().limit_atomic_to_block(*buffer, address_of(address) - buffer->base, bytes);
}

void begin_atomic(void* address, void* old_value, std::size_t bytes, AtomicOp op) {
  device_thread("an atomic function");
  const ModeScope busy;
  ++the<Grid>().counts->atomics;
  if (is_checked())
    check_atomic(address_of(address), bytes, op, address_of(__builtin_return_address(0)));
  std::memcpy(old_value, address, bytes);
}

void end_atomic(void* address, const void* new_value, std::size_t bytes) {
  // An atomic that changes nothing, in a loop that may be waiting, is a cue to let others run.
  const ModeScope busy;
  const bool may_poll = !running->loops.empty() && running->loops.back().may_poll;
  if (may_poll && std::memcmp(address, new_value, bytes) == 0) running->has_polled = true;
  std::memcpy(address, new_value, bytes);
}

}  // namespace detail
}  // namespace steps_sim

void steps_sim_assert_fail(const char* condition, const char* file, unsigned line,
                           const char* function) {
  steps_sim::fail_assertion(condition, file, static_cast<int>(line), function,
                            steps_sim::address_of(__builtin_return_address(0)));
}

void steps_sim_assert_rtn(const char* function, const char* file, int line, const char* condition) {
  steps_sim::fail_assertion(condition, file, line, function,
                            steps_sim::address_of(__builtin_return_address(0)));
}

// Shuffles, votes, reductions, __syncwarp and __activemask, for which lanes wait for each other.
#include <algorithm>
#include <cstdio>

#include "threads/events.hpp"

namespace steps_sim {
namespace {

using detail::WarpOp;

bool is_shuffle(WarpOp op) { return op <= WarpOp::shuffle_xor; }

std::string describe_mask(unsigned mask) {
  std::array<char, 16> digits{};
  std::snprintf(digits.data(), digits.size(), "0x%08x", mask);
  return digits.data();
}

Fault fault_of(const WarpCall& call) {
  return call.op == WarpOp::sync ? Fault::barrier : Fault::shuffle;
}

template <class Explain>
void report_warp_call(const Thread& thread, const char* hint, Explain explain) {
  report_once(fault_of(thread.call), thread.waiting_at, thread, hint, explain);
}

unsigned source_lane(const Thread& thread) {
  const WarpCall& call = thread.call;
  const unsigned lane = thread.lane(), width = call.width;
  if (width == 0 || width > kWarpSize || (width & (width - 1)) != 0) {
    report_warp_call(thread, "a shuffle's width must be 1, 2, 4, 8, 16 or 32.",
                     [&] { return text("shuffled with width ", call.width); });
    return lane;
  }
  const unsigned first = lane & ~(width - 1), operand = call.operand % kWarpSize;
  if (call.op == WarpOp::shuffle) return first + operand % width;
  if (call.op == WarpOp::shuffle_up) return lane - first >= operand ? lane - operand : lane;
  const unsigned source = call.op == WarpOp::shuffle_down ? lane + operand : lane ^ operand;
  return source < first + width ? source : lane;
}

/// The value is undefined. That is a mistake only if it is used, which a checker can tell.
void read_idle_lane(Grid& grid, const Warp& warp, Thread& thread, unsigned source) {
  const char* const hint =
      "a lane can only read from a lane that makes the same shuffle; keep spare lanes in it, with "
      "a neutral value.";
  const auto explain = [&] {
    const std::string why = !has_lane(warp.existing, source) ? "does not exist in this block"
                            : !has_lane(thread.call.mask, source)
                                ? "is not in the mask " + describe_mask(thread.call.mask)
                                : "did not reach the shuffle";
    return text("shuffled a value from lane ", source, ", which ", why);
  };
  if (!the<Settings>().is_marking) return report_warp_call(thread, hint, explain);

  // One is NaN and the other huge, as a float or a double, since fmax ignores a NaN.
  thread.call.result = source % 2 == 0 ? 0x7ffa5a5a7ffa5a5a : 0x7f6a5a5a7f6a5a5a;
  if (grid.idle_lane_report) return;
  Report report = grid.report(Fault::shuffle, thread.waiting_at, thread, explain());
  grid.idle_lane_report = grid.add_launch_note(report).hint(hint);
}

/// `group` may be several tiles, each with its own mask.
void complete_shuffle(Grid& grid, Warp& warp, unsigned group) {
  std::array<Address, kWarpSize> sources{};
  for (const unsigned lane : Lanes{group}) {
    Thread& thread = grid.thread_at(warp, lane);
    const unsigned source = source_lane(thread);
    sources[lane] = source;
    const bool takes_part = has_lane(group & thread.call.mask, source);
    thread.call.result = grid.thread_at(warp, takes_part ? source : lane).call.value;
    if (!takes_part) read_idle_lane(grid, warp, thread, source);
  }
  notify<events::warp_shuffled>(warp, grid.thread_at(warp, *Lanes{group}).waiting_at, group,
                                sources);
}

/// The lanes among `lanes` whose threads pass the test.
template <class Test>
unsigned lanes_where(const Warp& warp, unsigned lanes, Test test) {
  unsigned found = 0;
  for (const unsigned lane : Lanes{lanes})
    found |= test(the<Grid>().thread_at(warp, lane)) ? 1U << lane : 0;
  return found;
}

unsigned lanes_in_step_with(const Warp& warp, const Thread& leader) {
  return lanes_where(warp, warp.in_warp_call, [&](const Thread& t) {
    return t.waiting_at == leader.waiting_at && t.position == leader.position;
  });
}

unsigned lanes_in_same_call(const Warp& warp, const Thread& leader) {
  return lanes_where(warp, warp.in_warp_call, [&](const Thread& t) {
    return t.call.op == leader.call.op && t.call.mask == leader.call.mask;
  });
}

std::int64_t combine(WarpOp op, std::int64_t a, std::int64_t b) {
  if (op == WarpOp::reduce_add) return a + b;
  if (op == WarpOp::reduce_min) return std::min(a, b);
  if (op == WarpOp::reduce_max) return std::max(a, b);
  return op == WarpOp::reduce_and ? a & b : op == WarpOp::reduce_or ? a | b : a ^ b;
}

/// The result of any operation but a shuffle, for the lane that made `call`.
std::uint64_t joint_result(const Warp& warp, unsigned group, const WarpCall& call) {
  if (call.op == WarpOp::match || call.op == WarpOp::match_all) {
    const unsigned same =
        lanes_where(warp, group, [&](const Thread& t) { return t.call.value == call.value; });
    return call.op == WarpOp::match || same == group ? same : 0;
  }
  if (call.op >= WarpOp::reduce_add && call.op <= WarpOp::reduce_xor) {
    const auto value = [&](unsigned lane) {
      return static_cast<std::int64_t>(the<Grid>().thread_at(warp, lane).call.value);
    };
    std::int64_t total = value(*Lanes{group});
    for (const unsigned lane : Lanes{group & (group - 1)})
      total = combine(call.op, total, value(lane));
    return total;
  }
  const unsigned yes = lanes_where(warp, group, [](const Thread& t) { return t.call.value != 0; });
  return call.op == WarpOp::all ? unsigned{yes == group} : yes;
}

/// Completes one instruction of the warp: one call, or the same call of several tiles.
void complete(Warp& warp, unsigned group) {
  Grid& grid = the<Grid>();
  const Thread& leader = grid.thread_at(warp, *Lanes{group});
  const WarpOp op = leader.call.op;
  if (is_checked() && group == warp.existing && lanes_in_step_with(warp, leader) == group)
    notify<events::lanes_moved_on>(warp, 0);
  if (is_shuffle(op)) complete_shuffle(grid, warp, group);
  if (op == WarpOp::sync) ++grid.counts->warp_barriers;
  for (unsigned rest = group; rest != 0;) {
    const WarpCall& first = grid.thread_at(warp, *Lanes{rest}).call;
    const unsigned tile = rest & first.mask;
    rest &= ~tile;
    if (op != WarpOp::converge)
      notify<events::lanes_met>(warp, first.mask & warp.existing, op == WarpOp::sync);
    if (is_shuffle(op)) continue;
    for (const unsigned lane : Lanes{tile}) {
      WarpCall& call = grid.thread_at(warp, lane).call;
      const bool has_own_result = &call == &first || op == WarpOp::match;
      call.result = has_own_result ? joint_result(warp, tile, call) : first.result;
    }
  }
  warp.in_warp_call &= ~group;
  warp.ready |= group;
}

bool have_all_arrived(const Warp& warp, const Thread& leader, unsigned group) {
  return (leader.call.mask & warp.live() & ~group) == 0;
}

/// The lanes among `others` that can complete the leader's instruction too, under other masks.
unsigned tiles_in_step_with(const Warp& warp, const Thread& leader, unsigned others) {
  unsigned found = 0;
  if (others != 0) others &= lanes_in_step_with(warp, leader);
  while (others != 0) {
    const Thread& first = the<Grid>().thread_at(warp, *Lanes{others});
    const unsigned tile = lanes_in_same_call(warp, first);
    others &= ~tile;
    if (first.call.op == leader.call.op && have_all_arrived(warp, first, tile)) found |= tile;
  }
  return found;
}

/// Whether a warp running in lock step would reach `a`'s place before `b`'s.
bool is_behind(const Thread& a, const Thread& b) {
  for (std::size_t i = 0;
       i < std::min(a.loops.size(), b.loops.size()) && a.loops[i].site == b.loops[i].site; ++i) {
    if (a.loops[i].iteration != b.loops[i].iteration)
      return a.loops[i].iteration < b.loops[i].iteration;
  }
  return a.waiting_at != b.waiting_at &&
         the<Sites>().path(a.waiting_at) < the<Sites>().path(b.waiting_at);
}

}  // namespace

bool complete_warp_calls(Warp& warp) {
  Grid& grid = the<Grid>();
  const unsigned waiting = warp.in_warp_call;
  const unsigned converging =
      lanes_where(warp, waiting, [](const Thread& t) { return t.call.op == WarpOp::converge; });
  for (unsigned unseen = waiting & ~converging; unseen != 0;) {
    const Thread& leader = grid.thread_at(warp, *Lanes{unseen});
    const unsigned group = lanes_in_same_call(warp, leader);
    unseen &= ~group;
    if (!have_all_arrived(warp, leader, group)) continue;
    complete(warp, group | tiles_in_step_with(warp, leader, unseen));
    unseen &= warp.in_warp_call;
  }
  if (warp.in_warp_call != waiting || converging == 0) return warp.in_warp_call != waiting;

  // Only the hindmost lanes go on, since they may catch up with the others.
  const Thread* hindmost = &grid.thread_at(warp, *Lanes{converging});
  for (const unsigned lane : Lanes{converging}) {
    if (is_behind(grid.thread_at(warp, lane), *hindmost)) hindmost = &grid.thread_at(warp, lane);
  }
  complete(warp, lanes_in_step_with(warp, *hindmost));
  return true;
}

void break_warp_deadlock(Warp& warp) {
  const Thread& thread = the<Grid>().thread_at(warp, *Lanes{warp.in_warp_call});
  const unsigned group = lanes_in_same_call(warp, thread);
  const Thread& absent =
      the<Grid>().thread_at(warp, *Lanes{thread.call.mask & warp.live() & ~group});
  const Fault fault = fault_of(thread.call);
  if (the<Reports>().is_new(fault, thread.waiting_at)) {
    Report report =
        the<Grid>().report(fault, thread.waiting_at, thread,
                           text("waits for lane ", absent.lane(), ", which is in its mask ",
                                describe_mask(thread.call.mask), " but never makes the same call"));
    report.note(absent.waiting_at,
                text("lane ", absent.lane(), " waits here",
                     has_lane(warp.at_barrier, absent.lane())
                         ? ""
                         : ", with mask " + describe_mask(absent.call.mask)),
                true);
    the<Grid>()
        .add_launch_note(report)
        .hint(
            "every lane in the mask must make the same call with the same mask; move it out of the "
            "branch.")
        .print();
  }
  complete(warp, group);
}

std::uint64_t join_warp_call(const WarpCall& call, Address code) {
  Thread& thread = *running;
  thread.call = call;
  thread.waiting_at = site_of(code);
  if (!has_lane(call.mask, thread.lane())) {
    report_warp_call(
        thread, "the mask must name every lane that makes the call; a whole warp is 0xffffffff.",
        [&] {
          return text("is lane ", thread.lane(), ", which is not in its own mask ",
                      describe_mask(call.mask));
        });
    return call.value;
  }
  Warp& warp = the<Grid>().warp_of(thread);
  warp.ready &= ~(1U << thread.lane());
  warp.in_warp_call |= 1U << thread.lane();
  suspend();
  return thread.call.result;
}

}  // namespace steps_sim

#include "checks/races.hpp"

#include <cstring>

#include "checks/stream_order.hpp"
#include "checks/unwritten_reads.hpp"

namespace steps_sim {
namespace {

// An unfinished copy is recorded as a store at the end of time, by a thread that no block has. So
// the ordinary rules find it unordered, and other accesses pay nothing for it.
constexpr Time kUnfinished = (Time{1} << 48) - 1;
constexpr unsigned kCopyOfThread = kMaxBlockThreads;

/// Whether two accesses are a mistake if nothing orders them.
bool can_race(Use a, Use b) {
  if (a > b) std::swap(a, b);
  if (!modifies(b)) return false;
  // The usual compare-and-swap loop starts with a plain read, and recovers if that was stale.
  if (a == Use::read) return b != Use::compare_and_swap;
  if (a == Use::write || b == Use::write) return true;
  // Volatile alone orders nothing, unless one side shows that it is a flag.
  return b == Use::volatile_write && (a == Use::volatile_read || a == Use::volatile_write);
}

bool is_volatile(Use use) { return use == Use::volatile_read || use == Use::volatile_write; }

}  // namespace

void Races::WarpClock::meet(unsigned lanes, bool is_whole_warp, Time now) {
  if (is_whole_warp) {
    whole_warp = now;
    return;
  }
  std::array<Time, kWarpSize> joined{};
  for (const unsigned lane : Lanes{lanes}) {
    for (unsigned other = 0; other < kWarpSize; ++other)
      joined[other] = std::max(joined[other], of_lane[lane][other]);
    joined[lane] = now;
  }
  for (const unsigned lane : Lanes{lanes}) of_lane[lane] = joined;
}

std::uint64_t Races::block_at(Time time) const {
  const std::vector<Time>& starts = grid_.block_starts;
  const auto position = std::upper_bound(starts.begin(), starts.end(), time) - starts.begin() - 1;
  return grid_.in_order(position, grid_.block_count());
}

// Accesses before `horizon` belong to an earlier launch, or an earlier block's shared memory.
STEPS_SIM_HOT bool Races::is_ordered(const Access& earlier, Time horizon) const {
  const Time time = earlier.time();
  if (time < horizon) return true;
  if (time >= grid_.block_start) {
    if (time < grid_.last_barrier || earlier.thread() == running->index) return true;
    const unsigned warp = running->index / kWarpSize;
    const WarpClock& clock = modifies(earlier.use()) ? writes_over_[warp] : reads_over_[warp];
    if (earlier.thread() / kWarpSize == warp &&
        time < clock.known(running->lane(), earlier.thread() % kWarpSize))
      return true;
  }
  return last_handover_ > time && was_handed_over(earlier);
}

bool Races::was_handed_over(const Access& earlier) const {
  const Time time = earlier.time(), acquired = std::max(running->acquired_at, block_acquired_at_);
  if (time >= grid_.block_start &&
      time < warps_met_[running->index / kWarpSize][earlier.thread() / kWarpSize])
    return true;
  const auto found = releases_by_block_.find(block_at(time));
  if (acquired < grid_.block_start || found == releases_by_block_.end()) return false;
  const std::vector<Release>& releases = found->second;
  auto release = std::partition_point(releases.begin(), releases.end(),
                                      [time](const Release& r) { return r.time <= time; });
  for (; release != releases.end() && release->time <= acquired; ++release) {
    if (!release->whole_device && time < grid_.block_start) continue;
    Time until = release->block_until;
    if (release->thread / kWarpSize == earlier.thread() / kWarpSize)
      until = std::max(until, release->warp_until);
    if (release->thread == earlier.thread()) until = std::max(until, release->thread_until);
    const bool is_the_flag = release->thread == earlier.thread() && release->time == time + 1 &&
                             (is_atomic(earlier.use()) || earlier.use() == Use::signal);
    if (time < until || is_the_flag) return true;
  }
  return false;
}

// Finds the accesses that act as flags.
inline Use Races::refine(Use use, const Cell& cell, const Cells& atomics) const {
  if (use == Use::volatile_read && !running->loops.empty() && running->loops.back().may_poll)
    return Use::poll;
  if (!is_store(use) || last_fence_ < grid_.block_start) return use;
  if (use == Use::volatile_write) {
    // What a thread reads and then rewrites is data.
    const auto is_own_read = [&](const Access& other) {
      return other.time() >= grid_.block_start && other.thread() == running->index &&
             other.use() == Use::volatile_read;
    };
    return std::any_of(cell.others, cell.others + 2, is_own_read) ? use : Use::signal;
  }
  // A lock may be released with a plain store.
  const auto is_awaited = [&](const Cell& flag) {
    return std::any_of(flag.others, flag.others + 2, [&](const Access& other) {
      return other.time() >= grid_.start &&
             (other.use() == Use::compare_and_swap || other.use() == Use::poll);
    });
  };
  const bool awaited = is_awaited(cell) || std::any_of(atomics.first, atomics.last, is_awaited);
  return awaited && running->fenced_at >= grid_.block_start ? Use::signal : use;
}

STEPS_SIM_HOT void Races::visit(Buffer& buffer, std::size_t offset, std::size_t width, Cell& cell,
                                const Access& current, bool records) {
  const Time horizon = buffer.is_shared() ? grid_.block_start : grid_.start;
  const Use use = current.use();
  const bool over[2] = {is_ordered(cell.others[0], horizon), is_ordered(cell.others[1], horizon)};
  if (!is_ordered(cell.store, horizon) && can_race(cell.store.use(), use)) {
    if (is_store(use)) {
      DoubtfulStore& doubtful = doubtful_stores_.emplace_back(
          DoubtfulStore{&buffer, offset, width, cell.store, current, {}});
      std::memcpy(doubtful.old_value.data(), pointer_to(buffer.base + offset), width);
      unsettled = true;
    } else {
      report(buffer, offset, width, cell.store, current);
    }
  } else if (!over[0] || !over[1]) {
    // The thread that took the last ticket from an atomic counter may reset it.
    const Access& latest = cell.others[1];
    const bool resets_counter = is_store(use) && is_atomic(latest.use()) &&
                                latest.time() >= grid_.last_barrier &&
                                latest.thread() == running->index;
    for (const int i : {0, 1}) {
      if (over[i] || resets_counter || !can_race(cell.others[i].use(), use)) continue;
      report(buffer, offset, width, cell.others[i], current);
      break;
    }
  }
  if (!records) return;
  if (is_store(use)) {
    cell.store = current;
    return;
  }
  // The first of the others keeps an access that is still unordered; the second is the latest.
  if (over[0] && !over[1]) cell.others[0] = cell.others[1];
  cell.others[1] = current;
}

void Races::access(Buffer& buffer, std::size_t offset, std::size_t width, Use use, Site site) {
  // Atomics have their own cells, so that reads cannot push them out.
  if (is_atomic(use) && buffer.atomic_history == nullptr)
    buffer.atomic_history = &history_for(buffer, grid_.operation);
  const Cells cells = buffer.history->cells(offset, width);
  const Cells atomics =
      buffer.atomic_history != nullptr ? buffer.atomic_history->cells(offset, width) : Cells{};
  use = refine(use, *cells.first, atomics);
  if (use == Use::poll) running->has_polled = true;
  const bool may_be_flag = use != Use::read && use != Use::write && last_fence_ >= grid_.start;
  if (may_be_flag && !is_store(use) && flags_.count(buffer.base + offset) != 0) {
    last_handover_ = last_acquire_ = running->acquired_at = timeline_.now();
  }
  const Access current(timeline_.now(), running->index, use, site);
  for (Cell& cell : cells) visit(buffer, offset, width, cell, current, !is_atomic(use));
  for (Cell& cell : atomics) visit(buffer, offset, width, cell, current, is_atomic(use));
  if (may_be_flag) use_as_flag(buffer.base + offset, use);
}

void Races::use_as_flag(Address address, Use use) {
  if (!modifies(use) || last_fence_ < grid_.block_start) return;
  const Time fenced_at = running->fenced_at;
  const Time warp_until = std::min(fenced_at, writes_over_[running->index / kWarpSize].whole_warp);
  releases_by_block_[grid_.block].push_back({timeline_.tick(), fenced_at, warp_until,
                                             grid_.last_barrier, running->index,
                                             last_device_fence_ >= grid_.block_start});
  flags_.insert(address);
}

void Races::judge_stores() {
  for (const DoubtfulStore& doubtful : doubtful_stores_) {
    if (std::memcmp(doubtful.old_value.data(), pointer_to(doubtful.buffer->base + doubtful.offset),
                    doubtful.width) == 0)
      continue;
    report(*doubtful.buffer, doubtful.offset, doubtful.width, doubtful.earlier, doubtful.store);
  }
  doubtful_stores_.clear();
}

void Races::limit_atomic_to_block(Buffer& buffer, std::size_t offset, std::size_t width) {
  if (buffer.is_shared()) return;
  const auto& [earlier, current] = buffer.atomic_history->cells(offset, width).first->others;
  if (earlier.time() < grid_.block_start && !is_ordered(earlier, grid_.start))
    report(buffer, offset, width, earlier, current);
}

void Races::begin_copy(Buffer& target, std::size_t offset, std::size_t width, Site site) {
  for (Cell& cell : target.history->cells(offset, width))
    cell.store = Access(kUnfinished, kCopyOfThread + running->index, Use::write, site);
}

void Races::end_copy(Buffer& target, std::size_t offset, std::size_t width, unsigned thread) {
  for (Cell& cell : target.history->cells(offset, width)) {
    if (cell.store.thread() == kCopyOfThread + thread)
      cell.store = Access(timeline_.now(), thread, Use::write, cell.store.site());
  }
}

void Races::pass_barrier() { block_acquired_at_ = last_acquire_; }

void Races::warps_meet(unsigned first_warp, unsigned end_warp) {
  last_handover_ = timeline_.tick();
  for (unsigned warp = first_warp; warp < end_warp; ++warp) {
    for (unsigned other = first_warp; other < end_warp; ++other)
      warps_met_[warp][other] = last_handover_;
  }
}

void Races::lanes_meet(const Warp& warp, unsigned lanes, bool orders_writes) {
  const Time now = timeline_.tick();
  reads_over_[warp.index].meet(lanes, lanes == warp.existing, now);
  if (orders_writes) writes_over_[warp.index].meet(lanes, lanes == warp.existing, now);
  if (last_acquire_ < grid_.block_start) return;
  Time acquired = 0;
  for (const unsigned lane : Lanes{lanes})
    acquired = std::max(acquired, grid_.thread_at(warp, lane).acquired_at);
  for (const unsigned lane : Lanes{lanes}) grid_.thread_at(warp, lane).acquired_at = acquired;
}

void Races::fence(bool whole_device) {
  last_fence_ = running->fenced_at = timeline_.tick();
  if (whole_device) last_device_fence_ = last_fence_;
}

void Races::finish_launch() {
  doubtful_stores_.clear();
  if (last_fence_ < grid_.start) return;
  releases_by_block_.clear();
  flags_.clear();
}

void Races::report(const Buffer& buffer, std::size_t offset, std::size_t width,
                   const Access& earlier, const Access& current) const {
  the<UnwrittenReads>().excuse(buffer);
  if (!the<Reports>().is_new(Fault::race, current.site())) return;
  const bool same_block = earlier.time() >= grid_.block_start;
  const bool same_warp = same_block && earlier.thread() / kWarpSize == running->index / kWarpSize;
  const bool unfinished = earlier.time() == kUnfinished;
  const auto is_copy = [&](const Access& access) { return copy_sites_.count(access.site()) != 0; };
  Report race = grid_.report(
      Fault::race, current.site(), *running,
      text(past_tense(current.use()), " ", buffer.describe(buffer.base + offset, width),
           unfinished ? ", which an asynchronous copy may still be writing"
                      : text(", which another thread ", past_tense(earlier.use()),
                             " with nothing to order the two")));
  race.note(earlier.site(),
            text(grid_.describe(earlier.thread() % kCopyOfThread, block_at(earlier.time())), " ",
                 unfinished ? "started the copy" : text(past_tense(earlier.use()), " it"), " here"),
            true);
  grid_.add_launch_note(buffer.add_notes(race));
  if (is_atomic(earlier.use()) && is_atomic(current.use())) {
    race.hint("a function that ends in _block is atomic only within its block; remove the _block.");
  } else if (same_block && (is_copy(earlier) || is_copy(current))) {
    race.hint(
        "a copy lasts until its own thread has committed it and waited for it; other threads "
        "need a __syncthreads() after that wait, and another before the next copy to the same "
        "place.");
  } else if (!same_block) {
    race.hint(
        "blocks run in any order, with no barrier between them; give each element to one block, "
        "or else use atomics or a second launch.");
  } else if (same_warp && is_volatile(earlier.use()) && is_volatile(current.use())) {
    race.hint(
        "older textbooks finish a sum in one warp with volatile and no barrier "
        "(\"warp-synchronous\" code), but since Volta a warp's lanes need not run in lockstep; use "
        "__shfl_down_sync, or put __syncwarp() between each read and each write.");
  } else if (is_store(earlier.use()) && is_store(current.use())) {
    race.hint(
        "give each thread its own element, use an atomic, or put __syncthreads() between the two.");
  } else {
    race.hint(text("put __syncthreads() between the two",
                   same_warp ? " (or __syncwarp(), if only one warp takes part)" : "",
                   "; to update one value from many threads, use an atomic."));
  }
  race.print();
}

void events::barrier_passed() { the<Races>().pass_barrier(); }

void events::warps_met(unsigned first_warp, unsigned end_warp) {
  the<Races>().warps_meet(first_warp, end_warp);
}

void events::lanes_met(const Warp& warp, unsigned lanes, bool orders_writes) {
  the<Races>().lanes_meet(warp, lanes, orders_writes);
}

}  // namespace steps_sim

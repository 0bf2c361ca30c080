// Finds pairs of accesses, within one launch, that nothing puts in order.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "threads/events.hpp"

namespace steps_sim {

class Races {
 public:
  /// Checks and records the running thread's access to one aligned piece of a buffer.
  void access(Buffer& buffer, std::size_t offset, std::size_t width, Use use, Site site);

  /// Hooks run before a store, so whether it changed the value can only be seen later.
  bool has_doubtful_stores() const { return !doubtful_stores_.empty(); }
  void judge_stores();

  /// Checks the running thread's latest atomic again, as one that other blocks need not respect.
  void limit_atomic_to_block(Buffer& buffer, std::size_t offset, std::size_t width);

  /// Between these two, nothing is ordered after an asynchronous copy's store, not even its thread.
  void begin_copy(Buffer& target, std::size_t offset, std::size_t width, Site site);
  void end_copy(Buffer& target, std::size_t offset, std::size_t width, unsigned thread);
  void note_copy_site(Site site) { copy_sites_.insert(site); }

  void pass_barrier();
  void warps_meet(unsigned first_warp, unsigned end_warp);
  void lanes_meet(const Warp& warp, unsigned lanes, bool orders_writes);
  void fence(bool whole_device);
  void finish_launch();

 private:
  static constexpr unsigned kWarps = kMaxBlockThreads / kWarpSize;

  /// For each lane of a warp, the time before which each other lane's accesses are behind it.
  struct WarpClock {
    Time whole_warp = 0;
    std::array<std::array<Time, kWarpSize>, kWarpSize> of_lane{};

    Time known(unsigned lane, unsigned other) const {
      return std::max(whole_warp, of_lane[lane][other]);
    }
    void meet(unsigned lanes, bool is_whole_warp, Time now);
  };

  /// A fence followed by a flag. It hands over earlier accesses to whoever then reads a flag.
  struct Release {
    Time time, thread_until, warp_until, block_until;
    unsigned thread;
    bool whole_device;
  };

  struct DoubtfulStore {
    const Buffer* buffer;
    std::size_t offset, width;
    Access earlier, store;
    std::array<unsigned char, kWidestAccess> old_value;
  };

  bool is_ordered(const Access& earlier, Time horizon) const;
  bool was_handed_over(const Access& earlier) const;
  std::uint64_t block_at(Time time) const;
  Use refine(Use use, const Cell& cell, const Cells& atomics) const;
  void visit(Buffer& buffer, std::size_t offset, std::size_t width, Cell& cell,
             const Access& current, bool records);
  void use_as_flag(Address address, Use use);
  void report(const Buffer& buffer, std::size_t offset, std::size_t width, const Access& earlier,
              const Access& current) const;

  Grid& grid_ = the<Grid>();
  Timeline& timeline_ = the<Timeline>();
  std::array<WarpClock, kWarps> writes_over_, reads_over_;
  /// When each two warps last passed a tile's barrier together.
  std::array<std::array<Time, kWarps>, kWarps> warps_met_{};
  Time last_handover_ = 0;  ///< The latest of those times, and of the reads of a flag.
  std::unordered_set<Site> copy_sites_;
  std::vector<DoubtfulStore> doubtful_stores_;
  Time last_fence_ = 0, last_device_fence_ = 0, last_acquire_ = 0, block_acquired_at_ = 0;
  std::unordered_map<std::uint64_t, std::vector<Release>> releases_by_block_;
  std::unordered_set<Address> flags_;
};

}  // namespace steps_sim

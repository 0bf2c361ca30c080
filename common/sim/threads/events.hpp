// What happens while a launch runs. The floors above listen to these events by defining them, so
// the calls are direct, and yet the threads know nothing of checks or counts.
#pragma once

#include "threads/grid.hpp"

namespace steps_sim {

/// Set by a listener whose verdict waits for the running thread to finish its current statement.
inline bool unsettled = false;

namespace events {

// The checks listen to these.
void statement_ended();  ///< Raised only while `unsettled`.
void barrier_passed();
/// __syncwarp orders all accesses. A shuffle or a vote proves only that earlier reads are over.
void lanes_met(const Warp& warp, unsigned lanes, bool orders_writes);
/// A tile of these warps passed its barrier.
void warps_met(unsigned first_warp, unsigned end_warp);
void threads_ended();  ///< Those of one block, whether they finished or were stopped.
void launch_failing();
void launch_ended();

// The counts listen to these.
/// The running thread used one aligned piece of a buffer. `position` tells a struct's pieces apart.
void piece_used(const Buffer& buffer, Address address, std::size_t width, Use use, Site site,
                std::uint64_t position);
/// No lane but those in `running_lanes` can still take part in the warp's accesses so far.
void lanes_moved_on(const Warp& warp, unsigned running_lanes);
void warp_shuffled(const Warp& warp, Site site, unsigned lanes,
                   const std::array<Address, kWarpSize>& sources);
void block_ended();

}  // namespace events

/// An unchecked run has no listeners.
template <auto Event, class... Arguments>
STEPS_SIM_HOT void notify(const Arguments&... arguments) {
  if (is_checked()) Event(arguments...);
}

inline void settle() {
  if (unsettled) events::statement_ended();
}

}  // namespace steps_sim

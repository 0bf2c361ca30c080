// A rehearsal runs a launch on phantom arrays, and only a sample of its blocks. That shows which
// parts of a huge array the launch reaches, at a small part of the cost.
#pragma once

#include "memory/phantoms.hpp"
#include "threads/grid.hpp"

namespace steps_sim {

/// Forgets the previous rehearsal's budget.
void reset_sampling();
/// Whether a rehearsal has had so many launches that the rest need only be valid. A million of
/// them would otherwise take seconds to record.
bool is_past_recorded_launches();
/// Runs some of the launch's blocks, each by calling `run_block(number)`.
void run_sample(marking::Rehearsal& rehearsal, std::uint64_t block_count,
                bool (*run_block)(std::uint64_t number));
/// Takes the place of every check, for the running thread's access to a phantom.
void use_phantom(Phantom& array, Address address, std::size_t bytes, bool stores, Site site);

}  // namespace steps_sim

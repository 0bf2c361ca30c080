/// \file
/// What the exercises' checker asks of the simulator, beyond inspect.hpp. It serves the course, and
/// may change. Call these from host code.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace steps_sim::marking {

/// From now on, a shuffle from an idle lane returns poison and is not reported, so that what the
/// program does with the value decides whether it is wrong.
void begin();
/// Reports the latest launch's first such shuffle after all. Returns whether there was one.
bool report_idle_lane();

/// The kind of the first fault that was reported, such as "race", or else "".
std::string first_fault();
/// "FILE:LINE: SOURCE" for the line that wasted most in the launches from `first` on, or else "".
std::string most_wasteful_line(std::size_t first, bool shared, bool store);

/// Has the device claim this many SMs.
void claim_multiprocessors(int count);

/// Whether launches run their blocks, each block its warps, and each warp its lanes, from the last
/// to the first. CUDA promises no order, so a right program gives the same results either way.
void reverse_order(bool reversed);

/// Makes the `number`th CUDA call from now fail, counting from 1; 0 cancels that. Calls that only
/// release something are not counted, since a destructor cannot report their failure.
void fail_call(std::size_t number);
bool failure_is_pending();

/// How much of an array was used.
struct Reach {
  unsigned eighths = 0;  ///< A bit for each eighth of the array that was touched.
  std::size_t end = 0;   ///< The offset after the last byte that was.
};

/// Gives a phantom its data. Each function is called with an element's index.
struct Contents {
  std::size_t element_bytes = 0;
  std::function<void(std::size_t)> fill;     ///< Before a block uses an element it has not stored.
  std::function<void(std::size_t)> inspect;  ///< After a block, for each element that it stored.
};

/// An array that has addresses but no memory. It forgets what each block has stored, and reads as
/// zeros unless it has contents.
struct Phantom {
  /// Whether the end is plainly for the launch's last blocks to take, and they fall a little short.
  bool stops_just_short_of(std::size_t end) const {
    return last_blocks_went_furthest && by_kernels.end < end && end - by_kernels.end < end >> 20;
  }

  void* address = nullptr;
  std::size_t bytes = 0;
  Reach by_kernels, by_copies;
  bool last_blocks_went_furthest = false;
  Contents contents;
  std::size_t elements_used = 0;  ///< Of those contents, counting repeats.
};

struct Rehearsal {
  std::vector<Phantom> arrays;  ///< Oldest first.
  bool conclusive = true;       ///< Otherwise too little was run to call any part untouched.
  bool wrapped_round = false;   ///< A thread's loop came back to where it began, and did not end.
  std::size_t passes = 0;       ///< Copies, sets, and launches of more than one small block.
};

/// A rehearsal records this many launches, and only checks that any later ones are valid.
inline constexpr std::size_t kMostRecordedLaunches = 1000;

/// Until end_rehearsal(), cudaMalloc gives phantoms of up to 128 GB, and a large launch runs only a
/// sample of its blocks.
void begin_rehearsal();
void give_contents(const void* phantom, Contents contents);
Rehearsal end_rehearsal();

}  // namespace steps_sim::marking

// A launch's reads of memory that nothing wrote. They are reported when it ends, since a read that
// came too early, in a race, only looks like one.
#pragma once

#include <vector>

#include "memory/buffers.hpp"

namespace steps_sim {

class UnwrittenReads {
 public:
  /// The running thread read bytes that are not all recorded as written.
  void note(const Buffer& buffer, Address address, std::size_t bytes, Use use, Site site);
  /// Another report explains the reads of this buffer so far.
  void excuse(const Buffer& buffer);
  /// Whether one of them took a pointer's worth from the start of this buffer.
  bool took_pointer_from(const Buffer* buffer) const;
  /// Prints those that have been neither excused nor printed.
  void print(bool shared_too);
  void clear() { reads_.clear(); }

 private:
  struct Read {
    const Buffer* buffer;
    Site site;
    Report report;
    bool may_be_pointer;
    std::size_t repeats = 0;
    bool excused = false;
  };
  std::vector<Read> reads_;
};

}  // namespace steps_sim

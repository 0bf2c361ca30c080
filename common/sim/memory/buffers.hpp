// Every allocation and device variable, and which one an address belongs to.
//
// Each has a slot of its own in a vast stretch of unused addresses, so a shift finds its record.
// Only its own pages are mapped, so `ulimit -v` is no obstacle. Slots are handed out as far apart
// as possible, so even a far overrun is nearest to the buffer that it started from.
// An unchecked program has no slots, which would limit how many large buffers it can have.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "core/report.hpp"
#include "memory/shadow.hpp"
#include "steps_sim/entry_points.hpp"

namespace steps_sim {

using detail::Space;

/// Rows of bytes within a buffer. A plain range is one row.
struct Region {
  std::size_t offset = 0, width = 0, pitch = 0, rows = 1;
  std::size_t end() const { return offset + (rows - 1) * pitch + width; }
};

/// A copy's or a set's use of a buffer.
struct Transfer {
  std::size_t operation;
  Region region;
  bool writes;
};

/// Offsets that were found clear of unfinished transfers, kept for the next access.
struct ClearRange {
  const Clock* clock = nullptr;
  std::size_t operation_count = 0, begin = 0, end = 0;
};

struct Buffer {
  Address base = 0;
  std::size_t bytes = 0;
  Space space = Space::device;
  bool freed = false;
  bool registered = false;  ///< Host memory given to cudaHostRegister, which has no slot.
  bool pooled = false;      ///< From cudaMallocAsync.
  bool accessible = true;
  bool address_known = true;  ///< A variable's is not, until cudaGetSymbolAddress gives it.
  std::size_t id = 0, mapped_bytes = 0;
  Site allocated_at = kNoSite, freed_at = kNoSite;
  const char* name = nullptr;  ///< Only variables have one.
  SourceLine declared_at;
  const void* initial = nullptr;  ///< The value that a variable starts with.

  WrittenBytes written;
  std::deque<History> histories;
  std::vector<Transfer> transfers;
  std::vector<std::size_t> writers;
  ClearRange clear_for_reads, clear_for_writes;

  // For the running launch.
  Time entered_at = 0;
  History *history = nullptr, *atomic_history = nullptr;
  bool used_by_other_streams = false;
  /// Set if the latest access copied a struct, which is then the element.
  std::size_t struct_bytes = 0;

  bool is_shared() const { return space >= Space::shared; }
  bool host_can_use() const { return space == Space::pinned || space == Space::managed; }
  /// Whether the program allocated this, and has yet to free it.
  bool awaits_free() const { return name == nullptr && !registered && !freed; }
  bool holds(Address address, std::size_t count) const {
    return count <= bytes && address - base <= bytes - count;
  }
  void set_accessible(bool wanted);
  void add_writer(std::size_t operation) {
    if (writers.empty() || writers.back() != operation) writers.push_back(operation);
  }

  /// Whether none of these accessible bytes was written, even by code that has no hooks.
  bool is_untouched(Address address, std::size_t count) const;
  /// The first run of at least `least` untouched bytes among these. Its width is 0 if there is
  /// none.
  Region first_untouched(Address address, std::size_t count, std::size_t least) const;
  /// Such as "element 7 of a 100-element buffer".
  std::string describe(Address address, std::size_t count) const;
  /// Adds notes on where this came from, and where it was freed.
  Report& add_notes(Report& report) const;
};

/// Covers every buffer, so that hooks can dismiss most host accesses at once.
inline platform::Range watched_by_host;

class Buffers {
 public:
  Buffers();

  /// Null if the memory limit or the system forbids it. Variables are outside the limit.
  Buffer* allocate(Space space, std::size_t bytes, bool is_variable = false);
  Buffer& register_host(Address address, std::size_t bytes);
  /// The record stays for a while, to explain a later use.
  void free(Buffer& buffer, Site site);

  /// Protects a buffer from library code, which has no hooks: device memory always, and the host's
  /// own, if it must wait for it, until lift_guards().
  void end_use(Buffer& buffer, bool host_must_wait = false);
  void lift_guards();
  void restore_initial_value(Buffer& variable);

  bool in_slots(Address address) const {
    return (address - first_slot_) >> slot_shift_ < slots_.size();
  }
  /// The buffer, live or freed, whose slot this is; or the unchecked one that holds the address.
  Buffer* in_slot(Address address) const {
    return in_slots(address) ? slots_[(address - first_slot_) >> slot_shift_].get()
                             : find_unchecked(address);
  }
  /// The buffer that a pointer was derived from, even if it has strayed; null for host memory.
  Buffer* owner(Address address) const;
  bool overlaps_registered(Address address, std::size_t bytes) const;
  bool has_freed() const { return !freed_slots_.empty(); }
  bool has_registered() const { return !registered_.empty(); }

  const std::map<std::size_t, Buffer*>& live() const { return live_; }
  /// The bytes that count against this space's limit.
  std::size_t& total_for(Space space) {
    return space == Space::pinned ? pinned_bytes_ : device_bytes_;
  }

 private:
  Buffer& add(Buffer& buffer, Space space, Address base, std::size_t bytes);
  Buffer* allocate_in_slot(Space space, std::size_t bytes);
  Buffer* allocate_unchecked(Space space, std::size_t bytes);
  Buffer* find_unchecked(Address address) const;

  Address first_slot_ = 0;
  unsigned slot_shift_ = 0;
  std::vector<std::unique_ptr<Buffer>> slots_, registered_;
  std::size_t slots_used_ = 0, next_id_ = 0, device_bytes_ = 0, pinned_bytes_ = 0;
  std::deque<std::size_t> freed_slots_;
  std::map<std::size_t, Buffer*> live_;
  std::set<Buffer*> guarded_;
  std::map<Address, std::unique_ptr<Buffer>, std::greater<>> unchecked_;
};

}  // namespace steps_sim

// What is remembered about a buffer's bytes: whether they were written, and who last used them.
#pragma once

#include <algorithm>
#include <vector>

#include "memory/timeline.hpp"

namespace steps_sim {

/// The widest access that a thread can make. Wider ones are taken in aligned pieces.
inline constexpr std::size_t kWidestAccess = 16;

/// The widest aligned piece into which this range divides.
inline std::size_t piece_width(std::size_t offset, std::size_t bytes) {
  return std::size_t{1} << __builtin_ctzll(offset | bytes | kWidestAccess);
}

enum class Use : std::uint8_t {
  read,
  volatile_read,
  poll,  ///< A volatile read in a loop that may be waiting for it to change.
  atomic,
  compare_and_swap,
  write,
  volatile_write,
  signal,  ///< A volatile write after a fence.
};
inline bool modifies(Use use) { return use >= Use::atomic; }
inline bool is_store(Use use) { return use >= Use::write; }
inline bool is_atomic(Use use) { return modifies(use) && !is_store(use); }
inline const char* past_tense(Use use) {
  return is_store(use) ? "wrote" : is_atomic(use) ? "atomically updated" : "read";
}

/// One thread's access. Its time tells its launch and its block; time 0 means none.
class Access {
 public:
  Access() = default;
  Access(Time time, unsigned thread, Use use, Site site)
      : packed_(time << 16 | thread << 4 | static_cast<unsigned>(use)), site_(site) {}
  Time time() const { return packed_ >> 16; }
  unsigned thread() const { return packed_ >> 4 & 0xfff; }
  Use use() const { return static_cast<Use>(packed_ & 0xf); }
  Site site() const { return site_; }

 private:
  std::uint64_t packed_ __attribute__((packed, aligned(4))) = 0;
  Site site_ = kNoSite;
};

/// The last store, and two other accesses: with one, a thread's own read could hide another's.
struct Cell {
  Access store;
  Access others[2];
};

struct Cells {
  Cell *first = nullptr, *last = nullptr;
  Cell* begin() const { return first; }
  Cell* end() const { return last; }
};

/// The accesses to a buffer by a chain of launches, each ordered after the one before.
///
/// A page gets its cells when it is first touched, each as wide as that access, and they split
/// when a narrower one comes. So neighbouring bytes never race, and wide accesses stay cheap.
class History {
 public:
  explicit History(std::size_t bytes) : bytes_(bytes), pages_(bytes / kPageBytes + 1) {}

  /// The cells of one aligned piece.
  Cells cells(std::size_t offset, std::size_t width) {
    Page& page = pages_[offset / kPageBytes];
    if (width >> page.shift == 0) split(offset / kPageBytes, __builtin_ctzll(width));
    Cell* first = &page.cells[offset % kPageBytes >> page.shift];
    return {first, first + (width >> page.shift)};
  }

  /// The existing cells from `offset` up to `end` or the end of the page. Moves `offset` on.
  Cells next_cells(std::size_t& offset, std::size_t end);

  std::size_t last_operation = 0;

 private:
  static constexpr std::size_t kPageBytes = 4096;
  struct Page {
    std::vector<Cell> cells;
    unsigned shift = 12;  ///< A cell covers 2^shift bytes.
  };
  void split(std::size_t index, unsigned shift);

  std::size_t bytes_;
  std::vector<Page> pages_;
};

/// One bit for each byte of a buffer.
class WrittenBytes {
 public:
  void reset(std::size_t bytes) { bits_.assign(bytes / kWidestAccess + 1, 0); }
  /// For one aligned piece.
  bool all(std::size_t offset, std::size_t width) const {
    return (~bits_[offset / kWidestAccess] & mask(offset, width)) == 0;
  }
  void set_piece(std::size_t offset, std::size_t width) {
    bits_[offset / kWidestAccess] |= mask(offset, width);
  }
  void clear_piece(std::size_t offset, std::size_t width) {
    bits_[offset / kWidestAccess] &= static_cast<std::uint16_t>(~mask(offset, width));
  }
  /// For any range.
  bool any(std::size_t offset, std::size_t bytes) const;
  /// The first offset from this one on whose bit is `wanted`, or else `end`.
  std::size_t next(std::size_t offset, std::size_t end, bool wanted) const;
  void set(std::size_t offset, std::size_t bytes);
  void copy(std::size_t offset, const WrittenBytes& from, std::size_t from_offset,
            std::size_t bytes);

 private:
  static std::uint16_t mask(std::size_t offset, std::size_t width) {
    return static_cast<std::uint16_t>(((1U << width) - 1) << offset % kWidestAccess);
  }
  std::vector<std::uint16_t> bits_;
};

}  // namespace steps_sim

// What the launchers for tall and flat matrices share. Their tiles span the whole short side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "words.cuh"

namespace steps {

/// A tile must fit in shared memory.
inline void require_skinny(std::size_t side, std::size_t most, const char* of_what) {
  if (side <= most) return;
  throw std::invalid_argument("this kernel takes at most " + std::to_string(most) + " " + of_what +
                              ", not " + std::to_string(side));
}

/// How many words a tile should have, apart from its halo. A large tile has long segments, and
/// spreads the cost of finding its elements over many words. Neither matters to a few rows of large
/// elements, and a small matrix needs enough tiles to keep every SM busy.
template <typename T>
unsigned tile_words(std::size_t short_side, std::size_t long_side, unsigned most_bytes) {
  constexpr std::size_t kEnoughTiles = 512, kLeastBytes = 8 << 10;
  if (short_side < 8 && sizeof(T) > 1) most_bytes = (sizeof(T) == 2 ? 24 : 16) << 10;
  const std::size_t share = short_side * long_side * sizeof(T) / kEnoughTiles;
  return static_cast<unsigned>(std::max(std::min<std::size_t>(share, most_bytes), kLeastBytes) /
                               sizeof(Word));
}

}  // namespace steps

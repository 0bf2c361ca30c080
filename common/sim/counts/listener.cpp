// Turns the running launch's events into counts.
#include <algorithm>

#include "counts/ledger.hpp"
#include "threads/events.hpp"

namespace steps_sim {
namespace {

struct BlockTally {
  std::array<OpenRequests, kMaxBlockThreads / kWarpSize> requests;             ///< By warp.
  std::array<std::uint64_t, kMaxBlockThreads> stored_bytes{}, loaded_bytes{};  ///< By thread.
};

/// Raises the two records to this block's, and clears `bytes` for the next block.
void note_busiest(std::array<std::uint64_t, kMaxBlockThreads>& bytes, unsigned threads,
                  std::uint64_t& most_by_thread, std::uint64_t& most_by_block) {
  std::uint64_t total = 0;
  for (unsigned index = 0; index < threads; ++index) {
    most_by_thread = std::max(most_by_thread, bytes[index]);
    total += std::exchange(bytes[index], 0);
  }
  most_by_block = std::max(most_by_block, total);
}

Kind kind_of(const Buffer& buffer, Use use) {
  if (is_atomic(use)) return buffer.is_shared() ? Kind::shared_atomic : Kind::global_atomic;
  if (buffer.space == Space::constant && !is_store(use)) return Kind::constant_read;
  return load_or_store(buffer.is_shared(), is_store(use));
}

}  // namespace

// Flattened, since it runs at every access.
__attribute__((flatten)) void events::piece_used(const Buffer& buffer, Address address,
                                                 std::size_t width, Use use, Site site,
                                                 std::uint64_t position) {
  BlockTally& tally = the<BlockTally>();
  const Kind kind = kind_of(buffer, use);
  if (modifies(use) && !buffer.is_shared()) tally.stored_bytes[running->index] += width;
  if (kind == Kind::global_load) tally.loaded_bytes[running->index] += width;
  tally.requests[running->index / kWarpSize].add(running->lane(), address, position, site, kind,
                                                 static_cast<unsigned>(width));
}

void events::lanes_moved_on(const Warp& warp, unsigned running_lanes) {
  OpenRequests& requests = the<BlockTally>().requests[warp.index];
  if (requests.size() == 0) return;
  const std::uint64_t block = the<Grid>().block;
  requests.close(running_lanes,
                 [&](const Request& request) { the<Ledger>().count(request, block, warp.index); });
}

void events::warp_shuffled(const Warp& warp, Site site, unsigned lanes,
                           const std::array<Address, kWarpSize>& sources) {
  the<Ledger>().count_shuffle(site, {lanes, 0, false, sources}, the<Grid>().block, warp.index);
}

void events::block_ended() {
  const Grid& grid = the<Grid>();
  Launch& counts = *grid.counts;
  const unsigned threads = grid.block_size();
  BlockTally& tally = the<BlockTally>();
  note_busiest(tally.stored_bytes, threads, counts.most_bytes_by_thread,
               counts.most_bytes_by_block);
  note_busiest(tally.loaded_bytes, threads, counts.most_loaded_by_thread,
               counts.most_loaded_by_block);
}

}  // namespace steps_sim

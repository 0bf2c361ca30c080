// Barriers for tiles of several warps. Their threads wait as they do at a __syncthreads.
#include "threads/events.hpp"

namespace steps_sim {
namespace {

/// Whether every thread of the tile has come to its barrier, or has exited.
bool has_arrived(Grid& grid, unsigned first_warp, unsigned end_warp, unsigned size) {
  for (unsigned index = first_warp; index < end_warp; ++index) {
    const Warp& warp = grid.warps[index];
    for (const unsigned lane : Lanes{warp.live()}) {
      if (grid.thread_at(warp, lane).tile_size != size) return false;
    }
  }
  return true;
}

void check_source(const Thread& thread, const Thread& source) {
  if (source.tile_size != 0) return;
  report_once(Fault::shuffle, thread.waiting_at, thread,
              "every thread of a tile must take part; keep spare threads in, with a neutral value.",
              [&] {
                return text("needs a value from rank ", thread.call.operand,
                            " of its tile, which has exited or does not exist");
              });
}

void release_tile(Grid& grid, unsigned first_warp, unsigned end_warp) {
  Thread* const tile = &grid.thread_at(grid.warps[first_warp], 0);
  Thread* const end = tile + std::size_t{end_warp - first_warp} * kWarpSize;
  for (Thread* thread = tile; thread != end; ++thread) {
    if (thread->tile_size == 0 || thread->call.operand == detail::kNoRank) continue;
    check_source(*thread, tile[thread->call.operand]);
    thread->call.result = tile[thread->call.operand].call.value;
  }
  for (Thread* thread = tile; thread != end; ++thread)
    grid.at_tile_barriers -= std::exchange(thread->tile_size, 0) != 0;
  for (unsigned index = first_warp; index < end_warp; ++index)
    grid.warps[index].ready = std::exchange(grid.warps[index].at_barrier, 0);
  notify<events::warps_met>(first_warp, end_warp);
}

}  // namespace

bool release_tiles(unsigned warp_count) {
  Grid& grid = the<Grid>();
  const unsigned waiting = grid.at_tile_barriers;
  for (unsigned index = 0; index < warp_count; ++index) {
    const Warp& warp = grid.warps[index];
    if (warp.at_barrier == 0) continue;
    const unsigned size = grid.thread_at(warp, *Lanes{warp.at_barrier}).tile_size;
    if (size == 0) continue;
    const unsigned warps = size / kWarpSize, first = index / warps * warps;
    const unsigned end = std::min(first + warps, warp_count);
    if (has_arrived(grid, first, end, size)) release_tile(grid, first, end);
  }
  return grid.at_tile_barriers != waiting;
}

void forget_tile_barriers() {
  Grid& grid = the<Grid>();
  if (std::exchange(grid.at_tile_barriers, 0) == 0) return;
  for (Thread& thread : grid.threads) thread.tile_size = 0;
}

}  // namespace steps_sim

#include "threads/rehearsal.hpp"

#include <algorithm>

#include "threads/built_ins.hpp"

namespace steps_sim {
namespace {

// A launch that uses an array evenly has about three chances in ten million that this many blocks
// all miss one eighth of it. Most need about 20.
constexpr std::uint64_t kSample = 128, kMostDraws = 8 * kSample;
constexpr std::uint64_t kStepsForABlock = 1'000'000, kStepsForARehearsal = 32'000'000;
constexpr std::size_t kMostLaunches = 32, kBytesOfASmallBlock = 16 * 1024;
// An int still holds the stride of this many threads, even at 16 elements each.
constexpr unsigned kWideGridThreads = 1U << 26;

struct Sampling {
  std::uint64_t steps = 0;
  std::size_t launches = 0;
  std::set<const Phantom*> used_by_launch;
  std::uint64_t most_bytes_by_block = 0;
  bool is_widened = false;

  // For the running block.
  std::uint64_t used_bytes = 0;
  const Thread* first_storer = nullptr;
  Address first_store = 0;
  bool has_moved_on = false, has_come_back = false;
};

/// Notices a thread that stores far from its first store, and then at that first place again.
void follow_store(Sampling& sampling, const Phantom& array, Address address) {
  if (sampling.first_storer == nullptr) {
    sampling.first_storer = running;
    sampling.first_store = address;
  }
  if (running != sampling.first_storer || !holds(array, sampling.first_store, 1)) return;
  sampling.has_moved_on |= eighth_of(array, address) != eighth_of(array, sampling.first_store);
  sampling.has_come_back |= sampling.has_moved_on && address == sampling.first_store;
}

/// Whether so few blocks could cover an eighth of the arrays that kMostDraws might miss them all.
bool could_hide_an_eighth(const Sampling& sampling, std::uint64_t block_count) {
  std::uint64_t bytes = 0;
  for (const Phantom* array : sampling.used_by_launch) bytes += array->bytes;
  return sampling.most_bytes_by_block > bytes * (kMostDraws / kSample) / block_count;
}

void sample_blocks(marking::Rehearsal& rehearsal, std::uint64_t block_count,
                   bool (*run_block)(std::uint64_t)) {
  Sampling& sampling = the<Sampling>();
  Phantoms& phantoms = the<Phantoms>();
  sampling.used_by_launch.clear();
  sampling.most_bytes_by_block = 0;

  const auto run = [&](std::uint64_t number) {
    sampling.used_bytes = 0;
    sampling.has_moved_on = sampling.has_come_back = false;
    sampling.first_storer = nullptr;
    phantoms.in_last_blocks = number + 2 >= block_count;
    the<Grid>().steps_left = kStepsForABlock;
    const bool finished = run_block(number);
    phantoms.end_block(finished);
    sampling.most_bytes_by_block = std::max(sampling.most_bytes_by_block, sampling.used_bytes);
    rehearsal.wrapped_round |= !finished && sampling.has_come_back;
    sampling.steps += kStepsForABlock - std::min(kStepsForABlock, the<Grid>().steps_left);
    if (!finished || sampling.steps > kStepsForARehearsal) rehearsal.conclusive = false;
  };
  const auto has_seen_enough = [&] {
    const auto& used = sampling.used_by_launch;
    return !used.empty() && std::all_of(used.begin(), used.end(), [](const Phantom* array) {
      return array->by_kernels.eighths == 0xff;
    });
  };

  if (block_count <= kSample) {
    for (std::uint64_t number = 0; number < block_count && rehearsal.conclusive; ++number)
      run(number);
    return;
  }
  // A size or an index that is cut to 32 bits goes wrong in the second block, or the last but one.
  // Where blocks loop along one side of the grid, an array's end belongs to another corner.
  const std::uint64_t row = gridDim.x, layer = row * gridDim.y, end = block_count;
  for (const std::uint64_t number :
       std::set<std::uint64_t>{0, 1, end - layer + row - 1, end - row, end - 2, end - 1}) {
    if (rehearsal.conclusive) run(number);
  }
  for (std::uint64_t back = 3; back <= kSample && rehearsal.conclusive; ++back) {
    const auto& used = sampling.used_by_launch;
    if (std::none_of(used.begin(), used.end(),
                     [](const Phantom* array) { return array->stops_just_short_of(array->bytes); }))
      break;
    run(end - back);
  }
  // Blocks that a generous grid leaves idle do not count towards the sample.
  for (std::uint64_t draw = 0, busy = 0; busy < kSample && rehearsal.conclusive; ++draw) {
    if (has_seen_enough()) return;
    run(1 + (mix(mix(block_count, draw), 0) >> 8) % (block_count - 2));
    busy += sampling.used_bytes > 0;
    if (draw < kMostDraws) continue;
    rehearsal.conclusive &= !could_hide_an_eighth(sampling, block_count);
    return;
  }
}

}  // namespace

void reset_sampling() { the<Sampling>() = {}; }

bool is_past_recorded_launches() {
  return the<Phantoms>().rehearsal && the<Sampling>().launches >= marking::kMostRecordedLaunches;
}

void run_sample(marking::Rehearsal& rehearsal, std::uint64_t block_count,
                bool (*run_block)(std::uint64_t)) {
  Sampling& sampling = the<Sampling>();
  bool& conclusive = rehearsal.conclusive;
  if (++sampling.launches > kMostLaunches) conclusive = false;
  if (!conclusive) return;
  sampling.is_widened = false;
  sample_blocks(rehearsal, block_count, run_block);
  rehearsal.passes += block_count > 1 || sampling.most_bytes_by_block > kBytesOfASmallBlock;

  // Over more than 2^32 floats, a small grid's loops are too long to follow to where an index would
  // overflow. A grid-stride loop works under any grid, so it is given a wider one.
  const unsigned wide = kWideGridThreads / the<Grid>().block_size();
  const auto& used = sampling.used_by_launch;
  const auto is_vast = [](const Phantom* array) { return array->bytes / sizeof(float) >> 32 != 0; };
  if (conclusive || the<Reports>().count() > 0 || block_count != gridDim.x || gridDim.x >= wide ||
      std::none_of(used.begin(), used.end(), is_vast))
    return;
  gridDim.x = wide;
  conclusive = sampling.is_widened = true;
  sample_blocks(rehearsal, wide, run_block);
}

void use_phantom(Phantom& array, Address address, std::size_t bytes, bool stores, Site site) {
  if (!holds(array, address, bytes)) {
    const auto offset = static_cast<std::ptrdiff_t>(address - address_of(array.address));
    // Running off the end may be the fault of the wider grid.
    if (offset >= 0 && the<Sampling>().is_widened) cut_block_short();
    stop_thread(Fault::out_of_bounds, site,
                text(stores ? "wrote" : "read", " at offset ", offset, " of ",
                     with_article(array.bytes), "-byte buffer"),
                "look for an index that overflows: an int ends at 2^31, and a "
                "product of blockIdx and blockDim at 2^32, unless one is widened.");
  }
  count_step();
  Sampling& sampling = the<Sampling>();
  sampling.used_bytes += bytes;
  sampling.used_by_launch.insert(&array);
  if (stores) follow_store(sampling, array, address);
  if (!the<Phantoms>().touch(array, address, bytes, stores)) cut_block_short();
}

}  // namespace steps_sim

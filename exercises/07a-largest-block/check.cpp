#include <steps/harness/checker/checker.hpp>

#include "../../chapters/07-timing-and-occupancy/occupancy.cuh"

steps::BlockNeeds largest_block(const steps::SmLimits& sm, std::size_t registers_per_thread,
                                std::size_t min_warps);

namespace steps::checker {
namespace {

void try_sm(const std::string& name, const SmLimits& sm, std::size_t registers,
            std::size_t min_warps) {
  using std::to_string;
  constexpr std::size_t kMostShared = 48 * 1024;
  Case test(name + " (" + to_string(sm.warps) + " warps, " + to_string(sm.blocks) + " blocks, " +
            to_string(sm.shared_bytes) + " shared bytes), " + to_string(registers) +
            " registers per thread, min_warps = " + to_string(min_warps));
  BlockNeeds answer{};
  test.call([&] { answer = largest_block(sm, registers, min_warps); });
  const std::size_t threads = answer.threads, shared = answer.shared_bytes;
  const auto warps = [&](std::size_t size, std::size_t bytes) {
    return blocks_per_sm(sm, {size, registers, bytes}) * size / 32;
  };
  const auto require = [&](bool holds, const char* reason, const std::string& but) {
    test.require(holds, reason,
                 "The answer was " + to_string(threads) + " threads and " + to_string(shared) +
                     " bytes, but " + but + ".");
  };

  require(
      threads % 32 == 0 && threads <= 1024 && shared <= kMostShared && (threads > 0 || shared == 0),
      "not-allowed", "the task allows no such block");
  for (std::size_t larger = threads + 32; larger <= 1024; larger += 32) {
    require(warps(larger, 0) < min_warps, "block-too-small",
            "a block of " + to_string(larger) + " gives " + to_string(warps(larger, 0)) +
                " warps, which is enough");
  }
  if (threads == 0) return;
  require(warps(threads, shared) >= min_warps, "low-occupancy",
          "with those the SM holds only " + to_string(warps(threads, shared)) + " warps");
  require(shared == kMostShared || warps(threads, shared + 1) < min_warps, "tile-too-small",
          "with more bytes the SM still holds " + to_string(warps(threads, shared + 1)) + " warps");
}

}  // namespace

void check_exercise() {
  const SmLimits small{48, 8, 32'768, 49'152, 128, 0}, t4{32, 16, 65'536, 65'536, 256, 0},
      rtx_3060{48, 16, 65'536, 102'400, 128, 1024}, h200{64, 32, 65'536, 233'472, 128, 1024};
  for (const std::size_t registers : {16, 40, 72}) {
    for (const std::size_t min_warps : {48, 45, 33, 25, 8, 64}) {
      // These are that card's limits, but with more registers its own rule would differ.
      try_sm(registers <= 20 ? "a GTX 560 Ti" : "a made-up SM", small, registers, min_warps);
      try_sm("a T4", t4, registers, min_warps);
      try_sm("an RTX 3060", rtx_3060, registers, min_warps);
      try_sm("an H200", h200, registers, min_warps);
    }
  }
  for (int i = 0; i < 20; ++i) {
    const SmLimits sm{
        random_size(33, 80), random_size(4, 32), 65'536, 1024 * random_size(40, 160), 256, 512};
    const std::size_t registers = random_size(16, 32);
    try_sm("a made-up SM", sm, registers, sm.warps - random_size(0, 8));
  }
  try_sm("a made-up SM", {1, 32, 65'536, 65'536, 128, 0}, 16, 1);
  try_sm("a made-up SM with odd sizes", {64, 32, 65'536, 50'000, 100, 300}, 16, 64);
  // Two blocks would fit, but one is enough, and so may have all the shared memory.
  try_sm("a made-up SM", {64, 32, 65'536, 40'960, 128, 1024}, 16, 32);
}

}  // namespace steps::checker

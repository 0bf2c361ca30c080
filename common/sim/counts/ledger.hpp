// Adds up what launches did.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "counts/footprint.hpp"
#include "counts/requests.hpp"
#include "steps_sim/entry_points.hpp"

namespace steps_sim {

inline constexpr std::array kTrafficByKind = {&Launch::global_load, &Launch::global_store,
                                              &Launch::shared_load, &Launch::shared_store};

void accumulate(Traffic& total, const Traffic& more);
/// The mean lanes in these launches' loads and stores, or 0 if they made none.
double active_lanes(const std::vector<const Launch*>& launches);

struct KernelTotals {
  const detail::Kernel* kernel;
  std::vector<const Launch*> launches;
  std::map<std::pair<Site, Kind>, Traffic> by_site;  ///< Kept only if the table is wanted.
};

struct TraceRow {
  std::size_t launch;
  std::uint64_t block;
  unsigned warp, cost;
  Site site;
  Kind kind;
  std::optional<std::size_t> buffer;
  WarpAccess access;
  unsigned ideal = 0;
  const char* variable = "";  ///< Its name if it has one, or "*" if the lanes use several buffers.
};

class Ledger {
 public:
  /// What follows is counted to this launch.
  Launch& begin_launch(const detail::Kernel& kernel);
  void count(const Request& request, std::uint64_t block, unsigned warp);
  /// The access holds each lane's source lane in place of an address.
  void count_shuffle(Site site, const WarpAccess& sources, std::uint64_t block, unsigned warp);

  const std::deque<Launch>& launches() const { return launches_; }
  const std::vector<KernelTotals>& kernels() const { return kernels_; }
  const std::vector<TraceRow>& trace() const { return trace_; }
  /// Known only while marking.
  SourceLine most_wasteful_line(std::size_t first_launch, bool shared, bool store) const;

 private:
  struct RunningLaunch {
    std::size_t kernel = 0;
    std::uint64_t requests = 0, lanes = 0;
    Footprint loaded, stored;
    std::unordered_map<Address, std::uint64_t> atomics;
    std::map<Site, std::size_t> trace_rows;
  };

  void add_to_launch(const Request& request, const Traffic& traffic);
  bool wants_trace_row(Site site);

  std::deque<Launch> launches_;
  std::vector<KernelTotals> kernels_;
  RunningLaunch current_;
  std::vector<TraceRow> trace_;
  std::map<std::tuple<std::size_t, Kind, Site>, std::uint64_t> waste_;  ///< By launch first.
};

}  // namespace steps_sim

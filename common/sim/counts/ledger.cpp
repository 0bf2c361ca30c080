#include "counts/ledger.hpp"

#include <algorithm>

#include "core/settings.hpp"
#include "memory/buffers.hpp"

namespace steps_sim {
namespace {

// So that one busy line cannot crowd the others out of the trace.
constexpr std::size_t kTraceRowsPerSite = 256;

Cost cost_of(const Request& request) {
  if (request.kind <= Kind::global_store) return sectors(request.access);
  if (request.kind <= Kind::shared_store) return wavefronts(request.access);
  return request.kind == Kind::constant_read ? addresses(request.access) : turns(request.access);
}

}  // namespace

void accumulate(Traffic& total, const Traffic& more) {
  total.requests += more.requests;
  total.cost += more.cost;
  total.ideal += more.ideal;
}

double active_lanes(const std::vector<const Launch*>& launches) {
  double lanes = 0, requests = 0;
  for (const Launch* launch : launches) {
    for (const auto traffic : kTrafficByKind) {
      const auto more = static_cast<double>((launch->*traffic).requests);
      requests += more;
      lanes += more * launch->active_lanes;
    }
  }
  return requests > 0 ? lanes / requests : 0;
}

Launch& Ledger::begin_launch(const detail::Kernel& kernel) {
  current_ = RunningLaunch();
  while (current_.kernel < kernels_.size() && kernels_[current_.kernel].kernel != &kernel)
    ++current_.kernel;
  if (current_.kernel == kernels_.size()) kernels_.push_back({&kernel, {}, {}});
  Launch& launch = launches_.emplace_back();
  launch.kernel = kernel.name;
  launch.file = kernel.file;
  kernels_[current_.kernel].launches.push_back(&launch);
  return launch;
}

bool Ledger::wants_trace_row(Site site) {
  const Settings& settings = the<Settings>();
  return settings.trace != nullptr && trace_.size() < settings.trace_rows &&
         current_.trace_rows[site]++ < kTraceRowsPerSite;
}

void Ledger::add_to_launch(const Request& request, const Traffic& traffic) {
  Launch& launch = launches_.back();
  const WarpAccess& access = request.access;
  const std::uint64_t lanes = __builtin_popcount(access.lanes);
  if (is_load_or_store(request.kind)) {
    accumulate(launch.*kTrafficByKind[static_cast<std::size_t>(request.kind)], traffic);
    current_.lanes += lanes;
    launch.active_lanes =
        static_cast<double>(current_.lanes) / static_cast<double>(++current_.requests);
  }
  if (request.kind == Kind::global_load) {
    launch.bytes_loaded += lanes * access.width;
    launch.distinct_bytes_loaded += current_.loaded.add(access);
  } else if (request.kind == Kind::global_store) {
    launch.bytes_stored += lanes * access.width;
    launch.distinct_bytes_stored += current_.stored.add(access);
  } else if (request.kind == Kind::shared_atomic) {
    launch.shared_atomics += lanes;
    const Cost banks = wavefronts(access);
    accumulate(launch.shared_atomic, {1, banks.actual, banks.ideal});
  } else if (request.kind == Kind::constant_read) {
    accumulate(launch.constant_read, traffic);
  } else if (request.kind == Kind::global_atomic) {
    launch.global_atomics += lanes;
    for (const unsigned lane : Lanes{access.lanes}) {
      launch.busiest_address =
          std::max(launch.busiest_address, ++current_.atomics[access.addresses[lane]]);
    }
  }
}

void Ledger::count(const Request& request, std::uint64_t block, unsigned warp) {
  const Cost cost = cost_of(request);
  const Kind kind = request.kind;
  const Traffic traffic{1, cost.actual, cost.ideal};
  add_to_launch(request, traffic);
  if (the<Settings>().print_counts)
    accumulate(kernels_[current_.kernel].by_site[{request.site, kind}], traffic);
  if (the<Settings>().is_marking && cost.actual > cost.ideal)
    waste_[{launches_.size() - 1, kind, request.site}] += cost.actual - cost.ideal;
  const bool is_traced =
      is_load_or_store(kind) || (kind != Kind::constant_read && the<Settings>().trace_atomics);
  if (!is_traced || !wants_trace_row(request.site)) return;

  TraceRow row{launches_.size() - 1, block, warp, cost.actual,
               request.site,         kind,  {},   request.access};
  row.ideal = cost.ideal;
  for (const unsigned lane : Lanes{row.access.lanes}) {
    const Buffer& buffer = *the<Buffers>().owner(row.access.addresses[lane]);
    row.access.addresses[lane] -= buffer.base;
    if (!row.buffer && buffer.name != nullptr) row.variable = buffer.name;
    if (!row.buffer) row.buffer = buffer.id;
    if (row.buffer != buffer.id) row.variable = "*";
  }
  trace_.push_back(row);
}

void Ledger::count_shuffle(Site site, const WarpAccess& sources, std::uint64_t block,
                           unsigned warp) {
  ++launches_.back().shuffles;
  if (wants_trace_row(site))
    trace_.push_back({launches_.size() - 1, block, warp, 0, site, Kind::shuffle, {}, sources});
}

SourceLine Ledger::most_wasteful_line(std::size_t first_launch, bool shared, bool store) const {
  std::pair<std::uint64_t, Site> worst = {0, kNoSite};
  for (auto entry = waste_.lower_bound({first_launch, Kind{}, 0}); entry != waste_.end(); ++entry) {
    const auto [launch, kind, site] = entry->first;
    if (kind == load_or_store(shared, store)) worst = std::max(worst, {entry->second, site});
  }
  return the<Sites>().line(worst.second);
}

}  // namespace steps_sim

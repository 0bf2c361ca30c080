#include "counts/outputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/report.hpp"
#include "core/settings.hpp"
#include "counts/ledger.hpp"

namespace steps_sim {
namespace {

/// A launch's totals, in the order of the CSV file's later columns.
struct Total {
  const char* column;
  std::uint64_t Launch::* count;
};
constexpr std::array<Total, 9> kTotals = {
    {{"bytes_loaded", &Launch::bytes_loaded},
     {"distinct_bytes_loaded", &Launch::distinct_bytes_loaded},
     {"bytes_stored", &Launch::bytes_stored},
     {"distinct_bytes_stored", &Launch::distinct_bytes_stored},
     {"global_atomics", &Launch::global_atomics},
     {"shared_atomics", &Launch::shared_atomics},
     {"busiest_address", &Launch::busiest_address},
     {"barriers", &Launch::barriers},
     {"shuffles", &Launch::shuffles}}};

std::string two_decimals(double number) {
  const auto hundredths = static_cast<std::uint64_t>(std::llround(100 * number));
  return text(hundredths / 100, ".", hundredths / 10 % 10, hundredths % 10);  // In any locale.
}

std::string csv_field(const std::string& value) {
  if (value.find_first_of(",\"\n") == std::string::npos) return value;
  std::string quoted = "\"";
  for (const char c : value) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

void finish_file(std::FILE* file, const char* setting) {
  if (std::ferror(file) != 0 || std::fclose(file) != 0)
    give_up(text("the file that ", setting, " names could not be written"));
}

/// Such as " [T = float, N = 8]", which is how clang++ ends a signature. g++ writes
/// " [with T = float; int N = 8]".
std::string template_arguments(const std::string& signature) {
  const std::size_t open = signature.find(") [");
  if (open == std::string::npos) return "";
  if (signature.compare(open, 8, ") [with ") != 0) return signature.substr(open + 1);
  std::string list;
  for (std::size_t at = open; (at = signature.find(" = ", at)) != std::string::npos;) {
    const std::size_t name = signature.rfind(' ', at - 1) + 1;
    const std::string parameter = signature.substr(name, at - name);
    at = std::min(signature.find("; ", at), signature.size() - 1);
    if ((parameter + " ").find("_t ") != std::string::npos) continue;  // g++ explains aliases too.
    list += (list.empty() ? "" : ", ") + signature.substr(name, at - name);
  }
  return " [" + list + "]";
}

std::string name_of(const KernelTotals& totals) {
  return totals.kernel->name + template_arguments(totals.kernel->signature);
}

void print_lines(const KernelTotals& totals) {
  std::map<std::tuple<std::string, int, Kind>, Traffic> by_line;
  for (const auto& [key, traffic] : totals.by_site) {
    const SourceLine place = the<Sites>().line(key.first);
    accumulate(by_line[{place.file, place.line, key.second}], traffic);
  }
  std::fprintf(stderr, "\n%s: %zu %s\n", name_of(totals).c_str(), totals.launches.size(),
               totals.launches.size() == 1 ? "launch" : "launches");
  std::string file;
  for (const auto& [key, traffic] : by_line) {
    const auto& [path, line, kind] = key;
    if (std::exchange(file, path) != path) {
      std::fprintf(stderr, "  %s\n  %5s  %-12s %10s  %-17s %6s\n", short_path(path).c_str(), "line",
                   "access", "requests", "  per request", "ideal");
    }
    const std::string source = unindented_text({path, line});
    const auto each = [requests = traffic.requests](std::uint64_t total) {
      return static_cast<double>(total) / static_cast<double>(requests);
    };
    const KindWords& words = words_for(kind);
    std::fprintf(stderr, "  %5d  %-13s %9s  %6.2f %-10s %6.2f  %s\n", line,
                 text(words.space, " ", words.access).c_str(), text(traffic.requests).c_str(),
                 each(traffic.cost), words.cost, each(traffic.ideal), source.c_str());
  }
}

using Rows = std::vector<std::vector<std::string>>;

/// The first column goes to the left, and the others to the right.
void print_columns(const Rows& rows) {
  std::vector<int> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
  }
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      std::fprintf(stderr, "  %*s", i == 0 ? -widths[i] : widths[i], row[i].c_str());
    std::fputs("\n", stderr);
  }
}

void print_totals(const std::vector<KernelTotals>& kernels) {
  Rows traffic = {{"kernel", "launches", "bytes loaded", "distinct", "bytes stored", "distinct",
                   "sectors", "wavefronts"}};
  Rows cooperation = {{"kernel", "global atomics", "shared atomics", "busiest address", "barriers",
                       "shuffles", "active lanes"}};
  for (const KernelTotals& kernel : kernels) {
    Launch all;
    for (const Launch* launch : kernel.launches) {
      const std::uint64_t busiest = std::max(all.busiest_address, launch->busiest_address);
      for (const Total& total : kTotals) all.*total.count += launch->*total.count;
      for (const auto kind : kTrafficByKind) accumulate(all.*kind, launch->*kind);
      all.busiest_address = busiest;
    }
    traffic.push_back({name_of(kernel), text(kernel.launches.size()), text(all.bytes_loaded),
                       text(all.distinct_bytes_loaded), text(all.bytes_stored),
                       text(all.distinct_bytes_stored),
                       text(all.global_load.cost + all.global_store.cost),
                       text(all.shared_load.cost + all.shared_store.cost)});
    cooperation.push_back({name_of(kernel), text(all.global_atomics), text(all.shared_atomics),
                           text(all.busiest_address), text(all.barriers), text(all.shuffles),
                           two_decimals(active_lanes(kernel.launches))});
  }
  std::fputs("\nTotals of loads and stores\n", stderr);
  print_columns(traffic);
  std::fputs("\nTotals of cooperation\n", stderr);
  print_columns(cooperation);
  std::fputs(
      "\nFewer is better, except for active lanes. Global memory costs far more than shared "
      "memory,\n"
      "and the atomics at the busiest address must run one after another.\n",
      stderr);
}

void write_csv(std::FILE* file, const std::deque<Launch>& launches) {
  std::fputs(
      "kernel,global_load_requests,global_load_sectors,global_store_requests,global_store_sectors,"
      "shared_load_requests,shared_load_wavefronts,shared_store_requests,shared_store_wavefronts",
      file);
  for (const Total& total : kTotals) std::fprintf(file, ",%s", total.column);
  std::fputs(",active_lanes\n", file);
  for (const Launch& launch : launches) {
    std::string row = csv_field(launch.kernel);
    for (const auto traffic : kTrafficByKind)
      row += text(",", (launch.*traffic).requests, ",", (launch.*traffic).cost);
    for (const Total& total : kTotals) row += text(",", launch.*total.count);
    std::fprintf(file, "%s,%s\n", row.c_str(), two_decimals(launch.active_lanes).c_str());
  }
  finish_file(file, "STEPS_SIM_COUNTS_CSV");
}

void write_trace(std::FILE* file, const Ledger& ledger) {
  std::fputs("launch,kernel,block,warp,file,line,space,access,buffer,bytes,cost", file);
  for (unsigned lane = 0; lane < kWarpSize; ++lane) std::fprintf(file, ",lane%u", lane);
  std::fputs(",ideal,variable,site,instance", file);
  std::map<const Launch*, std::string> instances;
  for (const KernelTotals& totals : ledger.kernels()) {
    for (const Launch* launch : totals.launches) instances[launch] = csv_field(name_of(totals));
  }
  for (const TraceRow& row : ledger.trace()) {
    const SourceLine place = the<Sites>().line(row.site);
    std::string line = text(row.launch, ",", csv_field(ledger.launches()[row.launch].kernel), ",",
                            row.block, ",", row.warp, ",", csv_field(place.file), ",", place.line,
                            ",", words_for(row.kind).space, ",", words_for(row.kind).access, ",");
    line += row.buffer ? text(*row.buffer, ",", row.access.width, ",", row.cost) : ",,";
    for (unsigned lane = 0; lane < kWarpSize; ++lane)
      line += has_lane(row.access.lanes, lane) ? text(",", row.access.addresses[lane]) : ",";
    line += text(",", row.buffer ? text(row.ideal) : "", ",", csv_field(row.variable), ",",
                 row.site, ",", instances[&ledger.launches()[row.launch]]);
    std::fprintf(file, "\n%s", line.c_str());
  }
  std::fputs("\n", file);
  finish_file(file, "STEPS_SIM_TRACE");
}

}  // namespace

void write_counts() {
  const Ledger& ledger = the<Ledger>();
  std::vector<Site> sites;
  sites.reserve(ledger.trace().size());
  for (const TraceRow& row : ledger.trace()) sites.push_back(row.site);
  for (const KernelTotals& totals : ledger.kernels()) {
    for (const auto& entry : totals.by_site) sites.push_back(entry.first.first);
  }
  the<Sites>().prepare(sites);

  const Settings& settings = the<Settings>();
  if (settings.print_counts && ledger.kernels().empty()) {
    std::fputs("simulator: no kernel ran, so there are no counts\n", stderr);
  } else if (settings.print_counts) {
    if (the<Reports>().count() != 0)
      std::fputs("simulator: note: after an error, the counts below may be partial\n", stderr);
    for (const KernelTotals& totals : ledger.kernels()) print_lines(totals);
    print_totals(ledger.kernels());
  }
  if (settings.counts_csv != nullptr) write_csv(settings.counts_csv, ledger.launches());
  if (settings.trace != nullptr) write_trace(settings.trace, ledger);
}

}  // namespace steps_sim

#include "steps_sim/marking.hpp"

#include "api/calls.hpp"
#include "counts/ledger.hpp"
#include "threads/rehearsal.hpp"

namespace steps_sim::marking {

void begin() {
  const HostCall call;
  if (!is_checked()) give_up("a program that is built with --unchecked cannot be marked");
  the<Settings>().is_marking = true;
}

bool report_idle_lane() {
  const HostCall call;
  const std::optional<Report> report = std::exchange(the<Grid>().idle_lane_report, std::nullopt);
  if (report) report->print();
  return report.has_value();
}

std::string first_fault() {
  const HostCall call;
  return the<Reports>().first_kind();
}

std::string most_wasteful_line(std::size_t first, bool shared, bool store) {
  const HostCall call;
  const SourceLine place = the<Ledger>().most_wasteful_line(first, shared, store);
  if (place.line == 0) return "";
  return text(short_path(place.file), ":", place.line, ": ", unindented_text(place));
}

void claim_multiprocessors(int count) {
  const HostCall call;
  device_properties().multiProcessorCount = count;
}

void reverse_order(bool reversed) {
  const HostCall call;
  the<Grid>().reversed = reversed;
}

void fail_call(std::size_t number) {
  const HostCall call;
  the<Context>().calls_until_failure = number;
}

bool failure_is_pending() {
  const HostCall call;
  return the<Context>().calls_until_failure > 0;
}

void begin_rehearsal() {
  const HostCall call;
  the<Phantoms>().rehearsal.emplace();
  reset_sampling();
}

void give_contents(const void* phantom, Contents contents) {
  const HostCall call;
  the<Phantoms>().owner(address_of(phantom))->contents = std::move(contents);
}

Rehearsal end_rehearsal() {
  const HostCall call;
  return std::exchange(the<Phantoms>().rehearsal, std::nullopt).value_or(Rehearsal{});
}

}  // namespace steps_sim::marking

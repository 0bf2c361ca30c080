#include "steps_sim/inspect.hpp"

#include <algorithm>

#include "api/calls.hpp"
#include "counts/ledger.hpp"

namespace steps::sim {

using namespace steps_sim;

namespace {

const auto& counted_launches() {
  if (!is_checked()) give_up("this program asks for counts, and an unchecked run has none");
  return the<Ledger>().launches();
}

std::size_t in_timeline(std::size_t index) { return the<Timeline>().listed().at(index); }

std::size_t in_list(std::size_t index) {
  const std::vector<std::size_t>& listed = the<Timeline>().listed();
  return std::lower_bound(listed.begin(), listed.end(), index) - listed.begin();
}

}  // namespace

std::size_t launch_count() {
  const HostCall call;
  return counted_launches().size();
}

Launch launch(std::size_t index) {
  const HostCall call;
  Launch found = counted_launches().at(index);
  found.operation = in_list(found.operation);
  return found;
}

std::size_t operation_count() {
  const HostCall call;
  return the<Timeline>().listed().size();
}

Operation operation(std::size_t index) {
  const HostCall call;
  return the<Timeline>()[in_timeline(index)].operation;
}

bool ordered_before(std::size_t first, std::size_t second) {
  const HostCall call;
  const Timeline& timeline = the<Timeline>();
  return first < second && timeline.covers(timeline[in_timeline(second)].clock, in_timeline(first));
}

bool host_waited_for(std::size_t index) {
  const HostCall call;
  return includes(the<Timeline>().host(), the<Timeline>()[in_timeline(index)].clock);
}

std::vector<Allocation> live_allocations() {
  const HostCall call;
  std::vector<Allocation> allocations;
  for (const auto& [id, buffer] : the<Buffers>().live()) {
    if (!buffer->awaits_free()) continue;
    using Kind = Allocation::Kind;
    const Kind kind = buffer->space == Space::pinned    ? Kind::pinned
                      : buffer->space == Space::managed ? Kind::managed
                                                        : Kind::device;
    allocations.push_back({kind, pointer_to(buffer->base), buffer->bytes});
  }
  return allocations;
}

std::vector<std::size_t> writers(const void* address) {
  const HostCall call;
  const Buffer* buffer = the<Buffers>().owner(address_of(address));
  if (buffer == nullptr || buffer->freed || !buffer->holds(address_of(address), 1)) return {};
  std::vector<std::size_t> indices = buffer->writers;
  for (std::size_t& index : indices) index = in_list(index);
  return indices;
}

std::size_t error_count() {
  const HostCall call;
  return the<Reports>().count();
}

}  // namespace steps::sim

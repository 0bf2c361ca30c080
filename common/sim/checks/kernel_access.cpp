#include "checks/kernel_access.hpp"

#include <cstring>

#include "checks/bad_addresses.hpp"
#include "checks/races.hpp"
#include "checks/stream_order.hpp"
#include "checks/unwritten_reads.hpp"
#include "threads/rehearsal.hpp"

namespace steps_sim {
namespace {

constexpr unsigned kReadsPerTurn = 8192;

struct NotedStruct {
  Address address = 0;
  std::size_t bytes = 0, alignment = 0;
};

/// The references save each access the cost of the<>().
struct KernelChecks {
  Grid& grid = the<Grid>();
  Buffers& buffers = the<Buffers>();
  Sites& sites = the<Sites>();
  Races& races = the<Races>();
  const platform::Image& image = platform::image();
  std::vector<Buffer*> entered;
  std::array<NotedStruct, 8> structs;
  std::size_t struct_count = 0;
  bool expects_binding = false;

  Site site_of(Address code) { return sites.within(running->caller, code); }
};

bool is_kernel_argument(Address address) {
  const detail::KernelBody& body = the<Grid>().body;
  for (std::size_t at = 0; at + sizeof address <= body.bytes; at += sizeof address) {
    if (std::memcmp(static_cast<const char*>(body.closure) + at, &address, sizeof address) == 0)
      return true;
  }
  return false;
}

/// Static data that a kernel may use: constants, and the references that name device variables.
STEPS_SIM_HOT bool is_permitted_static(KernelChecks& checks, Address address, std::size_t bytes,
                                       Use use) {
  if (!checks.image.whole.contains(address)) return false;
  if (modifies(use)) return std::exchange(checks.expects_binding, false);
  if (bytes == sizeof(Address)) {
    Address target = 0;
    std::memcpy(&target, pointer_to(address), sizeof target);
    const Buffer* variable = checks.buffers.in_slot(target);
    if (variable != nullptr && variable->name != nullptr && variable->base == target) return true;
  }
  for (const platform::Range& range : checks.image.read_only) {
    if (range.contains(address)) return !is_kernel_argument(address);
  }
  return is_built_in_variable(address);
}

/// Readies a buffer for its first access in this block.
void enter(KernelChecks& checks, Buffer& buffer, Site site) {
  Grid& grid = checks.grid;
  if (buffer.entered_at < grid.start) {
    if (!buffer.address_known && is_kernel_argument(buffer.base)) {
      stop_thread(
          Fault::host_pointer, site,
          text("was given the host's address for the device variable '", buffer.name, "'"),
          "use the variable by name in the kernel, or get its address with cudaGetSymbolAddress.");
    }
    checks.entered.push_back(&buffer);
    buffer.set_accessible(true);
    buffer.history = buffer.atomic_history = nullptr;
    buffer.history = &history_for(buffer, grid.operation);
    buffer.used_by_other_streams =
        has_unfinished_users(buffer, the<Timeline>()[grid.operation].clock);
  }
  buffer.entered_at = grid.block_start;
  if (!buffer.is_shared()) return;
  buffer.written.reset(buffer.bytes);
  std::memset(pointer_to(buffer.base), 0, buffer.bytes);
}

/// The buffer that holds these bytes, or null for a phantom or permitted static data. Otherwise the
/// launch stops.
STEPS_SIM_HOT Buffer* locate(KernelChecks& checks, Address address, std::size_t bytes, Use use,
                             Address code, bool is_struct = false) {
  Buffer* buffer = checks.buffers.in_slot(address);
  if (buffer != nullptr) buffer->struct_bytes = is_struct ? bytes : 0;
  if (buffer == nullptr && checks.buffers.has_registered()) buffer = checks.buffers.owner(address);
  if (buffer == nullptr && is_permitted_static(checks, address, bytes, use)) return nullptr;
  if (buffer == nullptr || buffer->freed || !buffer->holds(address, bytes)) {
    if (Phantom* phantom = the<Phantoms>().owner(address)) {
      use_phantom(*phantom, address, bytes, modifies(use), checks.site_of(code));
      return nullptr;
    }
    stop_at_stray_address(address, bytes, past_tense(use), checks.site_of(code));
  }
  count_step();
  if (modifies(use) && checks.races.has_doubtful_stores()) checks.races.judge_stores();
  // In a loop that the rewriter did not mark, this is the only chance for others to run.
  if (!is_store(use) && ++running->reads > kReadsPerTurn && !unsettled) yield();
  if (buffer->entered_at < checks.grid.block_start) enter(checks, *buffer, checks.site_of(code));
  return buffer;
}

NotedStruct find_struct(const KernelChecks& checks, Address address, std::size_t bytes) {
  NotedStruct guess{0, 0, sizeof(int)};
  for (std::size_t age = 1; age <= checks.structs.size(); ++age) {
    const NotedStruct& noted = checks.structs[(checks.struct_count - age) % checks.structs.size()];
    if (noted.bytes != bytes) continue;
    if (noted.address == address) return noted;
    if (guess.bytes == 0) guess = noted;
  }
  return guess;
}

void check_other_streams(KernelChecks& checks, Buffer& buffer, Address address, std::size_t bytes,
                         Use use, Site site) {
  const auto conflict = find_conflict(buffer, address - buffer.base, bytes, use,
                                      the<Timeline>()[checks.grid.operation].clock);
  if (!conflict) return;
  the<UnwrittenReads>().excuse(buffer);
  if (!the<Reports>().is_new(Fault::unsynchronized, site)) return;
  Report report = checks.grid.report(Fault::unsynchronized, site, *running,
                                     text(past_tense(use), " ", buffer.describe(address, bytes)));
  checks.grid.add_launch_note(buffer.add_notes(explain_conflict(report, *conflict, false))).print();
}

/// Every check of one aligned piece, except that it has been written.
STEPS_SIM_HOT void check_piece(KernelChecks& checks, Buffer& buffer, Address address,
                               std::size_t width, Use use, Site site) {
  const std::size_t offset = address - buffer.base;
  if (buffer.used_by_other_streams) check_other_streams(checks, buffer, address, width, use, site);
  if (buffer.registered && offset % width != 0) {
    for (std::size_t i = 0; i < width; ++i) checks.races.access(buffer, offset + i, 1, use, site);
  } else {
    checks.races.access(buffer, offset, width, use, site);
    if (modifies(use)) buffer.written.set_piece(offset, width);
  }
  if (modifies(use) && !buffer.is_shared()) {
    if (buffer.space == Space::constant && !buffer.address_known)
      stop_at_constant(buffer, address, width, site);
    buffer.add_writer(checks.grid.operation);
  }
}

STEPS_SIM_HOT void use_piece(KernelChecks& checks, Buffer& buffer, Address address,
                             std::size_t width, Use use, Site site, std::uint64_t position) {
  check_piece(checks, buffer, address, width, use, site);
  events::piece_used(buffer, address, width, use, site, position);
}

inline void check_whole(Address address, std::size_t bytes, Use use, bool needs_value,
                        Address code) {
  KernelChecks& checks = the<KernelChecks>();
  Buffer* buffer = locate(checks, address, bytes, use, code);
  if (buffer == nullptr) return;
  const Site site = checks.site_of(code);
  if ((address & (bytes - 1)) != 0) stop_at_misaligned(*buffer, address, bytes, use, site);
  if (needs_value && !buffer->written.all(address - buffer->base, bytes)) {
    const bool may_be_padding = find_struct(checks, address, bytes).address == address &&
                                buffer->written.any(address - buffer->base, bytes);
    if (!may_be_padding) the<UnwrittenReads>().note(*buffer, address, bytes, use, site);
  }
  use_piece(checks, *buffer, address, bytes, use, site, running->position);
}

}  // namespace

void check_scalar(Address address, std::size_t bytes, Use use, Address code) {
  check_whole(address, bytes, use, !is_store(use), code);
}

void check_elements(Address address, int count, std::size_t element_bytes, Use use, Address code) {
  KernelChecks& checks = the<KernelChecks>();
  const std::size_t bytes = count * element_bytes;
  for (Address element = address; element < address + bytes; element += element_bytes) {
    const Buffer* buffer = locate(checks, element, element_bytes, use, code);
    if (buffer == nullptr || is_store(use) ||
        buffer->written.all(element - buffer->base, element_bytes))
      continue;
    the<UnwrittenReads>().note(*buffer, element, element_bytes, use, checks.site_of(code));
  }
  check_whole(address, bytes, use, false, code);
}

void check_atomic(Address address, std::size_t bytes, detail::AtomicOp op, Address code) {
  if (running_stack.contains(address)) {
    stop_thread(Fault::out_of_bounds, site_of(code), "used an atomic on its own local variable",
                "atomics work on global and shared memory only.");
  }
  check_whole(address, bytes,
              op == detail::AtomicOp::compare_and_swap ? Use::compare_and_swap : Use::atomic,
              op != detail::AtomicOp::exchange, code);
}

void check_block(Address address, std::size_t bytes, Use use, Address code) {
  KernelChecks& checks = the<KernelChecks>();
  // A copy that has no note of its own is probably of the last struct of its size.
  const NotedStruct noted = find_struct(checks, address, bytes);
  Buffer* buffer = locate(checks, address, bytes, use, code, noted.address == address);
  if (buffer == nullptr) return;
  const Site site = checks.site_of(code);
  const std::size_t alignment = std::min(noted.alignment, kWidestAccess);
  if (noted.address == address && address % alignment != 0)
    stop_at_misaligned(*buffer, address, alignment, use, site);
  // Padding and unused members may be unwritten.
  if (!is_store(use) && !buffer->written.any(address - buffer->base, bytes))
    the<UnwrittenReads>().note(*buffer, address, bytes, use, site);
  const std::size_t width = std::min(alignment, piece_width(address, bytes));
  for (std::size_t done = 0; done < bytes; done += width)
    use_piece(checks, *buffer, address + done, width, use, site, mix(running->position, ~done));
}

Buffer* check_request(Address address, std::size_t bytes, std::size_t width, Use use,
                      Address code) {
  KernelChecks& checks = the<KernelChecks>();
  Buffer* buffer = locate(checks, address, bytes, use, code, bytes == width);
  if (buffer == nullptr) return nullptr;
  const Site site = checks.site_of(code);
  if (address % width != 0) stop_at_misaligned(*buffer, address, width, use, site);
  if (!is_store(use) && !buffer->written.any(address - buffer->base, bytes))
    the<UnwrittenReads>().note(*buffer, address, bytes, use, site);
  // The widest piece that fits stands for the request, whose other bytes are in the same sector.
  while (width > bytes) width /= 2;
  use_piece(checks, *buffer, address, width, use, site, running->position);
  for (std::size_t done = width; done < bytes; ++done)
    check_piece(checks, *buffer, address + done, 1, use, site);
  return buffer;
}

void detail::note_struct(const volatile void* address, std::size_t bytes, std::size_t alignment) {
  if (mode != Mode::device) return;
  const ModeScope busy;
  KernelChecks& checks = the<KernelChecks>();
  checks.structs[checks.struct_count++ % checks.structs.size()] = {address_of(address), bytes,
                                                                   alignment};
}

void expect_variable_binding() { the<KernelChecks>().expects_binding = true; }

void handle_kernel_crash(Address address) {
  KernelChecks& checks = the<KernelChecks>();
  Buffer* buffer = checks.buffers.in_slot(address);
  const Site site = checks.sites.here();
  if (buffer != nullptr && !buffer->freed && !buffer->accessible && buffer->holds(address, 1))
    return enter(checks, *buffer, site);
  if (is_just_below_stack(address) && !has_bad_index()) stop_overflowing_thread(site);
  stop_at_stray_address(address, 1, "used", site);
}

void events::statement_ended() {
  const ModeScope busy;
  unsettled = false;
  the<Races>().judge_stores();
  if (auto report = take_bad_index()) abandon_launch(*report, cudaErrorIllegalAddress);
}

/// Prints the waiting verdicts that may explain why.
void events::launch_failing() {
  // A read of shared memory may be half of a race that was cut short.
  the<UnwrittenReads>().print(false);
  if (auto report = take_bad_index()) the<Grid>().add_launch_note(*report).print();
}

void events::launch_ended() {
  KernelChecks& checks = the<KernelChecks>();
  the<UnwrittenReads>().print(true);
  the<UnwrittenReads>().clear();
  checks.races.finish_launch();
  unsettled = false;
  std::size_t static_shared = 0;
  for (Buffer* buffer : checks.entered) {
    checks.buffers.end_use(
        *buffer, !buffer->writers.empty() && buffer->writers.back() == checks.grid.operation);
    buffer->struct_bytes = 0;
    if (buffer->space == Space::shared) static_shared += buffer->bytes;
  }
  checks.entered.clear();
  // Variables declared in device functions come to light only when they are used.
  Launch& counts = *checks.grid.counts;
  counts.shared_bytes =
      std::max(counts.shared_bytes, static_shared + checks.grid.config->dynamic_shared);
}

}  // namespace steps_sim

#include "checks/bad_addresses.hpp"

#include "checks/unwritten_reads.hpp"
#include "memory/context.hpp"
#include "threads/built_ins.hpp"
#include "threads/events.hpp"

namespace steps_sim {
namespace {

constexpr Address kNullPageBytes = Address{1} << 20;

struct BadIndex {
  std::optional<Report> report;
};

void explain_null_pointer(Report& report) {
  const Buffer* shared = the<Context>().dynamic_shared;
  if (!the<UnwrittenReads>().took_pointer_from(shared)) {
    the<Context>().explain_null_pointer(report);
    return;
  }
  the<UnwrittenReads>().excuse(*shared);
  report.hint(
      "the pointer was read from dynamic shared memory, which nothing has written. extern "
      "__shared__ declares an array, not a pointer: write `extern __shared__ int name[];`.");
}

}  // namespace

void stop_at_stray_address(Address address, std::size_t bytes, const char* verb, Site site) {
  const Grid& grid = the<Grid>();
  const Buffer* buffer = the<Buffers>().owner(address);
  if (buffer == nullptr && address + kNullPageBytes >= 2 * kNullPageBytes) {
    stop_thread(Fault::host_pointer, site, text(verb, " host memory, which a kernel cannot reach"),
                "give the kernel memory from cudaMalloc, and copy the data with "
                "cudaMemcpy; a pointer inside a struct needs the same.");
  }
  const Fault fault =
      buffer != nullptr && buffer->freed ? Fault::use_after_free : Fault::out_of_bounds;
  Report report = grid.report(
      fault, site, *running,
      text(verb, " ",
           buffer != nullptr ? buffer->describe(address, bytes) : "through a null pointer"));
  if (buffer == nullptr) {
    explain_null_pointer(report);
  } else if (buffer->freed) {
    report.notes[0].message += " that has been freed";
    report.hint(
        "keep the buffer, and any object that owns it, alive until its last launch has been "
        "issued.");
  } else if (buffer->space == Space::dynamic_shared) {
    report.hint(
        "the third value in <<< >>> gives the size of an extern __shared__ array, in bytes.");
  } else if (address < buffer->base || address - buffer->base > (Address{1} << 31)) {
    report.hint(
        "look for an index that goes below zero or overflows; threadIdx and blockIdx are "
        "unsigned.");
  } else if (buffer->name != nullptr) {
    report.hint("compare the array's size with the block's size and the largest index.");
  } else if (running->index == 0 && blockIdx.x + blockIdx.y + blockIdx.z == 0) {
    report.hint(
        "even the grid's first thread goes past the end; work out its index by hand, and compare "
        "it with the buffer's size, which is given in bytes.");
  } else {
    report.hint(
        "a grid that is rounded up has spare threads, which must do nothing; sizes "
        "for cudaMalloc are in bytes.");
  }
  if (buffer != nullptr) buffer->add_notes(report);
  if (buffer != nullptr && buffer->name != nullptr) the<BadIndex>().report.reset();
  abandon_launch(report, cudaErrorIllegalAddress);
}

void stop_at_misaligned(const Buffer& buffer, Address address, std::size_t alignment, Use use,
                        Site site) {
  Report report =
      the<Grid>().report(Fault::misaligned, site, *running,
                         text(past_tense(use), " ", alignment, " bytes at offset ",
                              address - buffer.base, ", which is not a multiple of ", alignment));
  abandon_launch(
      buffer.add_notes(report).hint("an access must start at a multiple of its own size; check the "
                                    "offset and the row length before casting a pointer."),
      cudaErrorMisalignedAddress);
}

void stop_at_constant(const Buffer& buffer, Address address, std::size_t bytes, Site site) {
  Report report = the<Grid>().report(
      Fault::out_of_bounds, site, *running,
      text("wrote ", buffer.describe(address, bytes), ", which is __constant__"));
  abandon_launch(buffer.add_notes(report).hint(
                     "only the host sets constant memory; declare it __device__ instead."),
                 cudaErrorIllegalAddress);
}

void note_bad_index(std::int64_t index, const char* array_type, Address code) {
  std::optional<Report>& report = the<BadIndex>().report;
  if (report) return;
  report = the<Grid>().report(Fault::out_of_bounds, site_of(code), *running,
                              text("used index ", index, " in an array of type ", array_type));
  report->hint("each index must stay below its own dimension, in local arrays too.");
  unsettled = true;
}

bool has_bad_index() { return the<BadIndex>().report.has_value(); }

std::optional<Report> take_bad_index() {
  return std::exchange(the<BadIndex>().report, std::nullopt);
}

}  // namespace steps_sim

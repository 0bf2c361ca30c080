#include "checks/unwritten_reads.hpp"

#include "checks/host_objects.hpp"
#include "threads/grid.hpp"

namespace steps_sim {

void UnwrittenReads::note(const Buffer& buffer, Address address, std::size_t bytes, Use use,
                          Site site) {
  if (bytes == sizeof(Address) && !buffer.is_shared() && holds_virtual_table(address)) {
    stop_thread(Fault::host_pointer, site,
                "used the virtual functions of an object that the host made",
                "such an object points to the host's code, even once it is copied; "
                "construct it in a kernel, or use a switch or a template instead.");
  }
  if (!buffer.written.any(address - buffer.base, bytes) && !buffer.is_untouched(address, bytes))
    return;
  for (Read& read : reads_) {
    if (read.site != site || read.buffer != &buffer) continue;
    ++read.repeats;
    return;
  }
  Report report = the<Grid>().report(
      Fault::uninitialized, site, *running,
      text(past_tense(use), " ", buffer.describe(address, bytes), ", which nothing has written"));
  the<Grid>().add_launch_note(buffer.add_notes(report));
  report.hint(buffer.is_shared() ? "shared memory starts with garbage in every block; write each "
                                   "element before any thread reads it."
                                 : "new memory holds garbage; fill it with cudaMemcpy or "
                                   "cudaMemset, whose sizes are in bytes.");
  reads_.push_back({&buffer, site, report, address == buffer.base && bytes == sizeof(Address)});
}

void UnwrittenReads::excuse(const Buffer& buffer) {
  for (Read& read : reads_) read.excused = read.excused || read.buffer == &buffer;
}

bool UnwrittenReads::took_pointer_from(const Buffer* buffer) const {
  return std::any_of(reads_.begin(), reads_.end(), [&](const Read& read) {
    return read.buffer == buffer && read.may_be_pointer;
  });
}

void UnwrittenReads::print(bool shared_too) {
  for (Read& read : reads_) {
    if ((!shared_too && read.buffer->is_shared()) || std::exchange(read.excused, true)) continue;
    read.report.print();
    the<Reports>().count_repeats(read.repeats);
  }
}

}  // namespace steps_sim

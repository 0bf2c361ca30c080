#include "checks/async_copies.hpp"

#include <cstring>

#include "checks/kernel_access.hpp"
#include "checks/races.hpp"

namespace steps_sim {
namespace {

bool is_shared_address(Address address) {
  const Buffer* buffer = the<Buffers>().in_slot(address);
  return buffer != nullptr && buffer->is_shared();
}

/// A stray address passes too, since the check of the access says more about it.
bool may_be_global(Address address) {
  const Buffer* buffer = the<Buffers>().in_slot(address);
  return buffer != nullptr ? !buffer->is_shared() && buffer->space != Space::constant
                           : !running_stack.contains(address);
}

}  // namespace

bool AsyncCopies::can_start(Address to, Address from) {
  return is_shared_address(to) && may_be_global(from);
}

void AsyncCopies::start(Address to, Address from, std::size_t bytes, std::size_t zero_fill,
                        Address code) {
  const Site site = site_of(code);
  if (!can_start(to, from)) {
    stop_thread(Fault::bad_copy, site,
                is_shared_address(to)
                    ? "started an asynchronous copy whose source is not global memory"
                    : "started an asynchronous copy whose target is not shared memory",
                "the first argument is the target, in __shared__ memory, and the "
                "second is the source, in global memory.");
  }
  Queue& queue = queues_[running->index];
  Copy copy{nullptr, nullptr, to, from, bytes, bytes - zero_fill, queue.commits, site, {}};
  if (copy.bytes_read > 0) {
    copy.source = check_request(from, copy.bytes_read, bytes, Use::read, code);
    std::memcpy(copy.value.data(), pointer_to(from), copy.bytes_read);
  }
  the<Races>().note_copy_site(site);
  copy.target = check_request(to, bytes, bytes, Use::write, code);
  std::memcpy(pointer_to(to), copy.value.data(), bytes);
  the<Races>().begin_copy(*copy.target, to - copy.target->base, bytes, site);
  queue.copies.push_back(copy);
  ++unfinished_;
}

// A GPU may read the source at any time until the wait.
void AsyncCopies::check_source(const Copy& copy, Address code) {
  if (std::memcmp(copy.value.data(), pointer_to(copy.from), copy.bytes_read) == 0) {
    const std::size_t width = piece_width(copy.from, copy.bytes_read);
    for (Address at = copy.from; at < copy.from + copy.bytes_read; at += width)
      the<Races>().access(*copy.source, at - copy.source->base, width, Use::read, copy.site);
  } else if (the<Reports>().is_new(Fault::race, copy.site)) {
    Report report = the<Grid>().report(
        Fault::race, copy.site, *running,
        text("started an asynchronous copy of ", copy.source->describe(copy.from, copy.bytes_read),
             ", which was changed before the copy's wait"));
    report.note(site_of(code), "it waits here", true);
    the<Grid>()
        .add_launch_note(copy.source->add_notes(report))
        .hint("leave a copy's source alone until its thread has waited for it.")
        .print();
  }
}

void AsyncCopies::wait(std::size_t newest_batches, Address code) {
  settle();
  Queue& queue = queues_[running->index];
  auto copy = queue.copies.begin();
  for (; copy != queue.copies.end() && copy->batch + newest_batches < queue.commits; ++copy) {
    if (copy->source != nullptr) check_source(*copy, code);
    the<Races>().end_copy(*copy->target, copy->to - copy->target->base, copy->bytes,
                          running->index);
    --unfinished_;
  }
  queue.copies.erase(queue.copies.begin(), copy);
}

void AsyncCopies::drop_all() {
  for (unsigned thread = 0; unfinished_ > 0; ++thread) {
    for (const Copy& copy : std::exchange(queues_[thread].copies, {})) {
      the<Races>().end_copy(*copy.target, copy.to - copy.target->base, copy.bytes, thread);
      --unfinished_;
    }
  }
}

void events::threads_ended() { the<AsyncCopies>().drop_all(); }

}  // namespace steps_sim

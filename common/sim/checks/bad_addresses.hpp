// Explains an address that the running thread may not use, and stops its launch.
#pragma once

#include <optional>

#include "memory/buffers.hpp"

namespace steps_sim {

/// No live buffer holds these bytes. `verb` says what the thread did with them.
[[noreturn]] void stop_at_stray_address(Address address, std::size_t bytes, const char* verb,
                                        Site site);
[[noreturn]] void stop_at_misaligned(const Buffer& buffer, Address address, std::size_t alignment,
                                     Use use, Site site);
[[noreturn]] void stop_at_constant(const Buffer& buffer, Address address, std::size_t bytes,
                                   Site site);

/// The compiler's own bounds check failed. The access that follows may say more, so this waits.
void note_bad_index(std::int64_t index, const char* array_type, Address code);
bool has_bad_index();
/// The report that was waiting, if any.
std::optional<Report> take_bad_index();

}  // namespace steps_sim

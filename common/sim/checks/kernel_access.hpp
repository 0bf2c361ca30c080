// Checks and counts each access that the running thread makes outside its own stack.
// `code` is always the return address of the hook that the program called.
#pragma once

#include "threads/events.hpp"

namespace steps_sim {

/// A load or store of 1, 2, 4 or 8 bytes.
void check_scalar(Address address, std::size_t bytes, Use use, Address code);
/// The same for `count` numbers that move together, which a report tells apart.
void check_elements(Address address, int count, std::size_t element_bytes, Use use, Address code);
/// A copy of a struct or of plain bytes, which the hardware makes in pieces.
void check_block(Address address, std::size_t bytes, Use use, Address code);
void check_atomic(Address address, std::size_t bytes, detail::AtomicOp op, Address code);
/// One request of `width` bytes, of which only the first `bytes` are used. Returns their buffer,
/// or null if they have none.
Buffer* check_request(Address address, std::size_t bytes, std::size_t width, Use use, Address code);

/// The thread is about to store a variable's address in the static reference that names it.
void expect_variable_binding();
/// The thread made an access, with no hook, that the system refused. Returns if it may try again.
void handle_kernel_crash(Address address);

}  // namespace steps_sim

// The functions that instrumented code calls. The compilers believe they are calling the thread
// and undefined-behaviour sanitizers, whose names these are; neither is linked in.
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "api/calls.hpp"
#include "checks/arithmetic.hpp"
#include "checks/bad_addresses.hpp"
#include "checks/host_access.hpp"
#include "checks/host_objects.hpp"
#include "checks/kernel_access.hpp"
#include "checks/leaks.hpp"
#include "threads/grid.hpp"

namespace steps_sim {
namespace {

// Hooks can run before any constructor, and from inside the simulator. Until they have tested
// `mode` they must call nothing that could be out of line.
template <bool IsScalar>
STEPS_SIM_HOT void on_access(const void* pointer, std::size_t bytes, Use use, const void* code) {
  const auto address = reinterpret_cast<Address>(pointer);
  if (mode == Mode::device) {
    if (address - running_stack.begin < running_stack.end - running_stack.begin || bytes == 0)
      return;
    mode = Mode::simulator;
    if (is_checked()) {
      (IsScalar ? check_scalar : check_block)(address, bytes, use, reinterpret_cast<Address>(code));
    } else if (use == Use::volatile_read || use == Use::volatile_write) {
      // Older textbooks rely on a warp's lanes making these in step, as a GPU's mostly do.
      join_warp_call({detail::WarpOp::converge, ~0U}, reinterpret_cast<Address>(code));
    }
    mode = Mode::device;
  } else if (mode == Mode::host &&
             address - watched_by_host.begin < watched_by_host.end - watched_by_host.begin &&
             bytes != 0) {
    mode = Mode::simulator;
    if (!check_host_access(address, bytes, use)) end_as_a_crash_would();
    mode = Mode::host;
  } else if (use == Use::volatile_write && mode == Mode::host) {
    note_host_signal();
  }
}

STEPS_SIM_HOT void* on_copy(void* to, const void* from, std::size_t bytes, const void* code) {
  on_access<false>(from, bytes, Use::read, code);
  on_access<false>(to, bytes, Use::write, code);
  return std::memmove(to, from, bytes);
}

void on_atomic(const volatile void* pointer, std::size_t bytes, bool updates) {
  if (mode != Mode::host) return;
  mode = Mode::simulator;
  if (updates) note_host_signal();
  if (watched_by_host.contains(address_of(pointer)) &&
      !check_host_atomic(address_of(pointer), bytes, updates))
    end_as_a_crash_would();
  mode = Mode::host;
}

// The layout in which both compilers describe a failed check.
struct TypeDescription {
  std::uint16_t kind, signed_and_width;
  char name[1];
};
struct BoundsDescription {
  const char* file;
  std::uint32_t line, column;
  const TypeDescription *array, *index;
};
struct CastDescription {
  const char* file;
  std::uint32_t line, column;
  const TypeDescription *from, *to;
};

}  // namespace

void detail::copy_struct(void* to, const void* from, std::size_t bytes) {
  on_copy(to, from, bytes, __builtin_return_address(0));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CALLER __builtin_return_address(0)
extern "C" {

void __tsan_init() { start_simulator(); }

void __tsan_func_entry(void* call) {
  if (mode != Mode::device) return;
  mode = Mode::simulator;
  running->caller = site_of(address_of(call));
  if (address_of(__builtin_frame_address(0)) < running_stack.begin + kStackReserve) {
    stop_overflowing_thread(site_of(address_of(CALLER)));
  }
  count_step();
  mode = Mode::device;
}

void __tsan_func_exit() {
  if (mode != Mode::device) return;
  mode = Mode::simulator;
  settle();
  running->caller = the<Sites>().caller_of(running->caller);
  mode = Mode::device;
}

#define ACCESS_HOOK(name, bytes, use, is_scalar)            \
  void __tsan_##name##bytes(void* address) {                \
    on_access<is_scalar>(address, bytes, Use::use, CALLER); \
  }
#define ACCESS_HOOKS(bytes)                                         \
  ACCESS_HOOK(read, bytes, read, bytes < 16)                        \
  ACCESS_HOOK(write, bytes, write, bytes < 16)                      \
  ACCESS_HOOK(volatile_read, bytes, volatile_read, bytes < 16)      \
  ACCESS_HOOK(volatile_write, bytes, volatile_write, bytes < 16)    \
  ACCESS_HOOK(unaligned_read, bytes, read, false)                   \
  ACCESS_HOOK(unaligned_write, bytes, write, false)                 \
  ACCESS_HOOK(unaligned_volatile_read, bytes, volatile_read, false) \
  ACCESS_HOOK(unaligned_volatile_write, bytes, volatile_write, false)
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

void __tsan_read_range(void* address, std::size_t bytes) {
  on_access<false>(address, bytes, Use::read, CALLER);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  on_access<false>(address, bytes, Use::write, CALLER);
}
void __tsan_vptr_read(void** address) {
  on_access<true>(static_cast<void*>(address), sizeof *address, Use::read, CALLER);
}
void __tsan_vptr_update(void** address, void* /*value*/) {
  const void* const word = static_cast<void*>(address);
  on_access<true>(word, sizeof *address, Use::write, CALLER);
  if (mode == Mode::host && watched_by_host.contains(address_of(word)))
    note_host_object(address_of(word));
}

#define MEMORY_HOOKS(prefix)                                             \
  void* prefix##memcpy(void* to, const void* from, std::size_t bytes) {  \
    return on_copy(to, from, bytes, CALLER);                             \
  }                                                                      \
  void* prefix##memmove(void* to, const void* from, std::size_t bytes) { \
    return on_copy(to, from, bytes, CALLER);                             \
  }                                                                      \
  void* prefix##memset(void* to, int value, std::size_t bytes) {         \
    on_access<false>(to, bytes, Use::write, CALLER);                     \
    return std::memset(to, value, bytes);                                \
  }
MEMORY_HOOKS(__tsan_)
MEMORY_HOOKS(steps_sim_)

int steps_sim_memcmp(const void* a, const void* b, std::size_t bytes) {
  on_access<false>(a, bytes, Use::read, CALLER);
  on_access<false>(b, bytes, Use::read, CALLER);
  return std::memcmp(a, b, bytes);
}

std::size_t steps_sim_fread(void* to, std::size_t size, std::size_t count, std::FILE* file) {
  on_access<false>(to, size * count, Use::write, CALLER);
  return std::fread(to, size, count, file);
}

std::size_t steps_sim_fwrite(const void* from, std::size_t size, std::size_t count,
                             std::FILE* file) {
  on_access<false>(from, size * count, Use::read, CALLER);
  return std::fwrite(from, size, count, file);
}

void steps_sim_free(void* pointer) {
  if (mode != Mode::host || check_host_free(pointer)) std::free(pointer);
}

void steps_sim_notify_one(std::condition_variable* waiters) {
  note_host_signal();
  waiters->notify_one();
}
void steps_sim_notify_all(std::condition_variable* waiters) {
  note_host_signal();
  waiters->notify_all();
}

void steps_sim_exit(int status) {
  if (status != 0) excuse_leaks();
  std::exit(status);
}
void steps_sim__exit(int status) {
  excuse_leaks();
  std::_Exit(finish_simulator() ? status : 1);
}
void steps_sim__Exit(int status) { steps_sim__exit(status); }
void steps_sim_quick_exit(int status) { steps_sim__exit(status); }

// Host code's own atomics.
#define ATOMIC_UPDATE(bits, T, name, builtin)                                   \
  T __tsan_atomic##bits##_##name(volatile T* address, T value, int /*order*/) { \
    on_atomic(address, sizeof(T), true);                                        \
    return builtin(address, value, __ATOMIC_SEQ_CST);                           \
  }
#define ATOMIC_COMPARE(bits, T, name)                                                          \
  int __tsan_atomic##bits##_compare_exchange_##name(volatile T* address, T* expected, T value, \
                                                    int, int) {                                \
    on_atomic(address, sizeof(T), true);                                                       \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,      \
                                       __ATOMIC_SEQ_CST);                                      \
  }
#define ATOMIC_HOOKS(bits, T)                                                                 \
  T __tsan_atomic##bits##_load(const volatile T* address, int) {                              \
    on_atomic(address, sizeof(T), false);                                                     \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                        \
  }                                                                                           \
  void __tsan_atomic##bits##_store(volatile T* address, T value, int) {                       \
    on_atomic(address, sizeof(T), true);                                                      \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                       \
  }                                                                                           \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* address, T expected, T value, int, \
                                               int) {                                         \
    on_atomic(address, sizeof(T), true);                                                      \
    return __sync_val_compare_and_swap(address, expected, value);                             \
  }                                                                                           \
  ATOMIC_COMPARE(bits, T, strong)                                                             \
  ATOMIC_COMPARE(bits, T, weak)                                                               \
  ATOMIC_UPDATE(bits, T, exchange, __atomic_exchange_n)                                       \
  ATOMIC_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                       \
  ATOMIC_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                       \
  ATOMIC_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                       \
  ATOMIC_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                         \
  ATOMIC_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)
ATOMIC_HOOKS(8, std::uint8_t)
ATOMIC_HOOKS(16, std::uint16_t)
ATOMIC_HOOKS(32, std::uint32_t)
ATOMIC_HOOKS(64, std::uint64_t)
void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

void __ubsan_handle_divrem_overflow(void* /*description*/, Address /*dividend*/,
                                    Address /*divisor*/) {
  if (mode != Mode::device) return;
  mode = Mode::simulator;
  stop_bad_division(site_of(address_of(CALLER)), "divided an integer by zero");
}

void __ubsan_handle_float_cast_overflow(const CastDescription* check, Address bits) {
  const unsigned width = check->from->signed_and_width;
  if (mode != Mode::device || (width != 32 && width != 64)) return;
  const double value = width == 32 ? with_bits_of<float>(static_cast<std::uint32_t>(bits))
                                   : with_bits_of<double>(bits);
  warn_of_cast(value, check->to->name, address_of(CALLER));
}

void __ubsan_handle_out_of_bounds(const BoundsDescription* check, Address index) {
  if (mode != Mode::device || !is_checked()) return;
  const ModeScope busy;
  const bool is_signed = (check->index->signed_and_width & 1) != 0;
  const int spare_bits =
      is_signed ? std::max(0, 64 - (1 << (check->index->signed_and_width >> 1))) : 0;
  note_bad_index(static_cast<std::int64_t>(index << spare_bits) >> spare_bits, check->array->name,
                 address_of(CALLER));
}

}  // extern "C"
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace steps_sim

// Small things that every part of the simulator's library uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "steps_sim/inspect.hpp"

/// For what runs at every access.
#define STEPS_SIM_HOT __attribute__((always_inline)) inline

/// True, unless a file of the program was built with --unchecked, whose definition then wins.
extern "C" bool steps_sim_is_checked;

// Not steps::sim, since every .cu file sees this namespace and may have its own `steps`.
namespace steps_sim {

using steps::sim::Launch;
using steps::sim::Operation;
using steps::sim::Traffic;

using Address = std::uintptr_t;
inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}
inline void* pointer_to(Address address) { return reinterpret_cast<void*>(address); }

/// An unchecked program gets results only, as on a GPU: nothing is watched or counted, and nothing
/// is reported but what stops a launch. Reports and notify() see to that, so other code tests this
/// only to save work, or where such a program has no records to consult.
STEPS_SIM_HOT bool is_checked() { return steps_sim_is_checked; }

inline constexpr unsigned kWarpSize = 32;

/// The lanes of a mask, for a range-based for.
struct Lanes {
  unsigned mask;
  Lanes begin() const { return *this; }
  static Lanes end() { return {0}; }
  unsigned operator*() const { return __builtin_ctz(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator!=(Lanes other) const { return mask != other.mask; }
};
inline bool has_lane(unsigned mask, unsigned lane) { return (mask >> lane & 1) != 0; }

template <class To, class From>
To with_bits_of(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash + value + 1) * 0x9e3779b97f4a7c15;
  return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
}

/// The program's one T. It is never destroyed, as the program's own destructors may call CUDA.
template <class T>
T& the() {
  static T& instance = *new T();
  return instance;
}

/// Whose code is running. The linker may give the simulator the program's instrumented copy of
/// an inline function, so hooks must do nothing while it is the simulator's.
enum class Mode : std::uint8_t { host, device, simulator };
inline thread_local Mode mode = Mode::host;

class ModeScope {
 public:
  explicit ModeScope(Mode inner = Mode::simulator) : outer_(std::exchange(mode, inner)) {}
  ModeScope(const ModeScope&) = delete;
  ModeScope& operator=(const ModeScope&) = delete;
  ~ModeScope() { mode = outer_; }

 private:
  Mode outer_;
};

/// Joins strings and integers.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string result;
  const auto append = [&result](const auto& part) {
    if constexpr (std::is_integral_v<std::decay_t<decltype(part)>>) {
      result += std::to_string(part);
    } else {
      result += part;
    }
  };
  (append(parts), ...);
  return result;
}

inline std::string counted(std::uint64_t count, std::string_view noun) {
  return text(count, " ", noun, count == 1 ? "" : "s");
}

/// "a 7", but "an 8", "an 11" and "an 80000": it goes by how the number is said.
inline std::string with_article(std::uint64_t number) {
  std::uint64_t leading = number;
  while (leading >= 1000) leading /= 1000;
  const bool vowel = leading == 11 || leading == 18 || text(leading)[0] == '8';
  return text(vowel ? "an " : "a ", number);
}

}  // namespace steps_sim

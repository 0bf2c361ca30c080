#include "checks/arithmetic.hpp"

#include <cstdio>

#include "threads/grid.hpp"

namespace steps_sim {
namespace {

template <class Describe>
void warn_once(Address code, const char* hint, Describe describe) {
  const ModeScope busy;
  const Site site = site_of(code);
  if (the<Reports>().is_new(Fault::warning, site))
    the<Grid>().report(Fault::warning, site, *running, describe()).hint(hint).print();
}

/// `value` is sign-extended if its type is signed.
std::uint64_t shifted(std::uint64_t value, unsigned count, unsigned bits, bool is_signed,
                      bool is_left) {
  const std::uint64_t sign = is_signed && !is_left && value >> 63 != 0 ? ~std::uint64_t{0} : 0;
  if (count >= bits) return sign;
  return is_left ? value << count : ((value ^ sign) >> count) ^ sign;
}

}  // namespace

std::uint64_t detail::wide_shift(std::uint64_t value, std::int64_t count, unsigned bits,
                                 bool is_signed, bool is_left) {
  const auto low_word = static_cast<unsigned>(count);
  const std::uint64_t on_cpu = shifted(value, low_word % bits, bits, is_signed, is_left),
                      on_gpu = shifted(value, low_word, bits, is_signed, is_left);
  if (mode != Mode::device) return on_cpu;
  if ((on_cpu ^ on_gpu) << (64 - bits) == 0) return on_gpu;
  warn_once(address_of(__builtin_return_address(0)),
            "C++ leaves this undefined. A GPU shifts every bit out, as the simulator did, but a "
            "CPU does not; treat this count separately, or shift a wider type.",
            [&] {
              return text("shifted a ", bits, "-bit value by ", count,
                          " places, but the count must be from 0 to ", bits - 1);
            });
  return on_gpu;
}

void warn_of_cast(double value, const char* type, Address code) {
  warn_once(code,
            "C++ leaves this undefined, and a GPU's result may differ from the simulator's; clamp "
            "the value with fminf and fmaxf before you convert it.",
            [&] {
              std::array<char, 32> digits{};
              std::snprintf(digits.data(), digits.size(), "%.10g", value);
              return text("converted ", digits.data(), " to ", type, ", which cannot hold it");
            });
}

}  // namespace steps_sim

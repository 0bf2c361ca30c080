// The arithmetic of half and bfloat16. Each result is worked out as a double, which has over twice
// their digits, so that rounding it again gives what rounding the exact result would.
#include <algorithm>
#include <cmath>

#include "core/basics.hpp"
#include "steps_sim/small_float_calls.hpp"

namespace steps_sim::detail {
namespace {

// A GPU's arithmetic gives this one NaN, whatever went in.
constexpr unsigned kNan = 0x7fff, kSign = 0x8000;

struct Encoding {
  int fraction_bits, least_exponent;
  unsigned infinity;
};

constexpr Encoding encoding_of(Format format) {
  return format == Format::half ? Encoding{10, -14, 0x7c00} : Encoding{7, -126, 0x7f80};
}

double round_whole(double value, Rounding rounding) {
  if (rounding == Rounding::rn) return std::rint(value);
  if (rounding == Rounding::rz) return std::trunc(value);
  return rounding == Rounding::rd ? std::floor(value) : std::ceil(value);
}

/// An inexact sum gets an odd last digit, so that a later rounding cannot take it for a tie.
double sum_rounded_to_odd(double a, double b) {
  const double sum = a + b, b_part = sum - a, lost = (a - (sum - b_part)) + (b - b_part);
  if (!std::isfinite(sum) || lost == 0 || with_bits_of<std::uint64_t>(sum) % 2 != 0) return sum;
  return std::nextafter(sum, lost * HUGE_VAL);
}

/// Ignores a NaN, and counts +0 as more than -0.
double larger(double a, double b) {
  return std::isnan(b) || a > b || (a == b && std::signbit(b)) ? a : b;
}

double evaluate(FloatOp op, double a, double b, double c) {
  // clang-format off
  switch (op) {
    case FloatOp::add: return a + b;
    case FloatOp::sub: return a - b;
    case FloatOp::mul: return a * b;
    case FloatOp::div: return a / b;
    case FloatOp::fma: return sum_rounded_to_odd(a * b, c);
    case FloatOp::neg: return -a;
    case FloatOp::abs: return std::fabs(a);
    case FloatOp::max: return larger(a, b);
    case FloatOp::min: return -larger(-a, -b);
    case FloatOp::max_nan: return std::isunordered(a, b) ? NAN : larger(a, b);
    case FloatOp::min_nan: return std::isunordered(a, b) ? NAN : -larger(-a, -b);
    case FloatOp::saturate: return a > 0 ? std::min(a, 1.0) : 0;
    case FloatOp::relu: return a <= 0 ? 0 : a;
    case FloatOp::increment: return a + 1;
    case FloatOp::decrement: return a - 1;
    case FloatOp::trunc: return std::trunc(a);
    case FloatOp::ceil: return std::ceil(a);
    case FloatOp::floor: return std::floor(a);
    case FloatOp::rint: return std::rint(a);
    case FloatOp::sqrt: return std::sqrt(a);
    case FloatOp::rsqrt: return 1 / std::sqrt(a);
    case FloatOp::rcp: return 1 / a;
    case FloatOp::exp: return std::exp(a);
    case FloatOp::exp2: return std::exp2(a);
    case FloatOp::exp10: return std::pow(10.0, a);
    case FloatOp::log: return std::log(a);
    case FloatOp::log2: return std::log2(a);
    case FloatOp::log10: return std::log10(a);
    case FloatOp::sin: return std::sin(a);
    case FloatOp::cos: return std::cos(a);
    case FloatOp::tanh: return std::tanh(a);
  }
  // clang-format on
  return NAN;
}

}  // namespace

float widen(Format format, unsigned bits) {
  if (format == Format::bfloat16) return with_bits_of<float>(bits << 16);
  const unsigned magnitude = bits & (kSign - 1), infinity = encoding_of(format).infinity;
  if (magnitude > infinity) return with_bits_of<float>(0x7fffffff);
  // In a float's places, the bits need only the difference between the two exponents' biases.
  const float value =
      magnitude == infinity ? HUGE_VALF : with_bits_of<float>(magnitude << 13) * 0x1p112F;
  return (bits & kSign) != 0 ? -value : value;
}

unsigned narrow(Format format, double value, Rounding rounding) {
  const auto [fraction_bits, least_exponent, infinity] = encoding_of(format);
  const unsigned sign = std::signbit(value) ? kSign : 0;
  if (std::isnan(value)) return kNan;
  if (std::isinf(value)) return sign | infinity;
  const int exponent = std::max(std::ilogb(value), least_exponent);
  const double units = round_whole(std::ldexp(value, fraction_bits - exponent), rounding);
  // A normal number's leading 1 carries into the exponent's field, which is 0 for a subnormal one.
  const unsigned magnitude =
      ((exponent - least_exponent) << fraction_bits) + static_cast<unsigned>(std::fabs(units));
  const bool stays_finite =
      rounding == Rounding::rz || rounding == (sign != 0 ? Rounding::ru : Rounding::rd);
  return sign | std::min(magnitude, stays_finite ? infinity - 1 : infinity);
}

unsigned narrow_double(Format format, double value) {
  if (!std::isnan(value) || mode != Mode::device) return narrow(format, value);
  // Only this conversion keeps a NaN's sign and leading digits.
  const auto [fraction_bits, least_exponent, infinity] = encoding_of(format);
  const auto bits = with_bits_of<std::uint64_t>(value);
  const auto digits = static_cast<unsigned>(bits << 12 >> (64 - fraction_bits));
  return (std::signbit(value) ? kSign : 0) | infinity | 1U << (fraction_bits - 1) | digits;
}

unsigned narrow_integer(Format format, __int128_t value, Rounding rounding) {
  const __int128_t low = value % (1LL << 32);  // A double holds each of the two parts exactly.
  return narrow(format,
                sum_rounded_to_odd(static_cast<double>(value - low), static_cast<double>(low)),
                rounding);
}

__int128_t round_to_integer(float value, Rounding rounding, int bytes, bool is_signed) {
  if (std::isnan(value)) return bytes == 8 ? __int128_t{1} << 63 : 0;
  const __int128_t end = __int128_t{1} << (8 * bytes - is_signed);
  const auto whole =
      static_cast<__int128_t>(std::clamp(round_whole(value, rounding), -0x1p64, 0x1p64));
  return std::clamp<__int128_t>(whole, is_signed ? -end : 0, end - 1);
}

unsigned operate(Format format, int count, FloatOp op, unsigned a, unsigned b, unsigned c) {
  // NVIDIA's host code for these takes the first of two zeros, whatever their signs.
  const bool ties_go_to_first = format == Format::bfloat16 && mode != Mode::device &&
                                (op == FloatOp::max_nan || op == FloatOp::min_nan);
  unsigned result = 0;
  for (int shift = 0; shift < 16 * count; shift += 16) {
    const float x = widen(format, a >> shift), y = widen(format, b >> shift);
    const double value =
        ties_go_to_first && x == y ? x : evaluate(op, x, y, widen(format, c >> shift));
    result |= narrow(format, value) << shift;
  }
  return result;
}

unsigned compare(Format format, int count, unsigned orders, unsigned a, unsigned b) {
  unsigned result = 0;
  for (int shift = 0; shift < 16 * count; shift += 16) {
    const float x = widen(format, a >> shift), y = widen(format, b >> shift);
    const Order order = x < y ? kLess : x > y ? kGreater : x == y ? kEqual : kUnordered;
    if ((orders & order) != 0) result |= 0xffffU << shift;
  }
  return result;
}

}  // namespace steps_sim::detail

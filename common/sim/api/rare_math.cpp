// The arithmetic of steps_sim/device_rare_math.hpp.
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstdint>

#include "core/basics.hpp"
#include "steps_sim/device_rare_math.hpp"

using steps_sim::with_bits_of;

namespace {

/// Its operands and its result pass through memory, so the compiler cannot move the arithmetic out
/// from between the two changes of direction.
template <class T, class Operation>
T rounded_toward(int direction, const Operation& operation) {
  const int before = std::fegetround();
  const Operation* volatile hidden = &operation;
  std::fesetround(direction);
  const volatile T result = static_cast<T>((*hidden)());
  std::fesetround(before);
  return result;
}

/// The x >= 0 at which `is_below` stops holding. Doubles of one sign are in the order of their
/// bits.
template <class Test>
double boundary(Test is_below) {
  std::uint64_t bits = 0;
  for (int bit = 62; bit >= 0; --bit) {
    const std::uint64_t larger = bits | std::uint64_t{1} << bit;
    if (is_below(with_bits_of<double>(larger))) bits = larger;
  }
  return with_bits_of<double>(bits);
}

/// The power series of the modified Bessel function of order 0 or 1. All its terms have one sign.
double bessel_series(int order, double x) {
  const double first = order == 0 ? 1 : x / 2;
  double sum = first;
  for (double term = first, k = 1; std::isfinite(sum) && std::fabs(term) > std::fabs(sum) * 1e-18;
       ++k) {
    term *= x * x / (4 * k * (k + order));
    sum += term;
  }
  return sum;
}

template <class Bytes, class T>
T dot_of_bytes(Bytes a, Bytes b, T sum) {
  return static_cast<T>(static_cast<unsigned>(sum) + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): these names are CUDA's.
#define STEPS_SIM_DEFINE(name, direction, T, parameters, value) \
  T name parameters {                                           \
    return rounded_toward<T>(direction, [=] { return value; }); \
  }
#define STEPS_SIM_THREE(name, ...)                        \
  STEPS_SIM_DEFINE(name##_rz, FE_TOWARDZERO, __VA_ARGS__) \
  STEPS_SIM_DEFINE(name##_ru, FE_UPWARD, __VA_ARGS__)     \
  STEPS_SIM_DEFINE(name##_rd, FE_DOWNWARD, __VA_ARGS__)
#define STEPS_SIM_NEAREST(name, ...) STEPS_SIM_DEFINE(name##_rn, FE_TONEAREST, __VA_ARGS__)
STEPS_SIM_DIRECTED(STEPS_SIM_THREE)
STEPS_SIM_DIRECTED_AND_NEAREST(STEPS_SIM_NEAREST)
#undef STEPS_SIM_NEAREST
#undef STEPS_SIM_THREE
#undef STEPS_SIM_DEFINE

double __uint2double_rn(unsigned x) { return x; }
double __hiloint2double(int high, int low) {
  return with_bits_of<double>(std::uint64_t{static_cast<unsigned>(high)} << 32 |
                              static_cast<unsigned>(low));
}
int __double2hiint(double x) { return static_cast<int>(with_bits_of<std::uint64_t>(x) >> 32); }
int __double2loint(double x) { return static_cast<int>(with_bits_of<std::uint64_t>(x)); }
unsigned __uhadd(unsigned a, unsigned b) {
  return static_cast<unsigned>((std::uint64_t{a} + b) / 2);
}
unsigned __urhadd(unsigned a, unsigned b) {
  return static_cast<unsigned>((std::uint64_t{a} + b + 1) / 2);
}
unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) << std::min(shift, 32U) >> 32);
}
unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> std::min(shift, 32U));
}
unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) != 0) offset -= step;
    if (offset == 0) return bit;
  }
  return ~0U;
}
int __dp4a(char4 a, char4 b, int sum) { return dot_of_bytes(a, b, sum); }
unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) { return dot_of_bytes(a, b, sum); }
int __dp4a(int a, int b, int sum) {
  return __dp4a(with_bits_of<char4>(a), with_bits_of<char4>(b), sum);
}
unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return __dp4a(with_bits_of<uchar4>(a), with_bits_of<uchar4>(b), sum);
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

double steps_sim_length(double a, double b, double c, double d) {
  return std::hypot(std::hypot(a, b), std::hypot(c, d));
}
double steps_sim_rcbrt(double x) { return 1 / std::cbrt(x); }
double steps_sim_normcdf(double x) { return std::erfc(-x * M_SQRT1_2) / 2; }
double steps_sim_normcdfinv(double x) { return 0 - M_SQRT2 * steps_sim_erfcinv(2 * x); }
double steps_sim_cyl_bessel_i0(double x) { return bessel_series(0, x); }
double steps_sim_cyl_bessel_i1(double x) { return bessel_series(1, x); }

// Each inverse searches the function that loses no digits in that range.
double steps_sim_erfinv(double x) {
  const double size = std::fabs(x);
  if (size == 0) return x;
  if (!(size <= 0.5)) return std::copysign(steps_sim_erfcinv(1 - size), x);
  return std::copysign(boundary([&](double y) { return std::erf(y) <= size; }), x);
}

double steps_sim_erfcinv(double x) {
  if (!(x > 0)) return x == 0 ? INFINITY : NAN;
  if (x >= 0.5) return steps_sim_erfinv(1 - x);
  return boundary([&](double y) { return std::erfc(y) >= x; });
}

double steps_sim_erfcx(double x) {
  if (!(x > 10)) return std::exp(x * x) * std::erfc(x);
  double fraction = x;  // Laplace's continued fraction, where erfc would underflow.
  for (int k = 20; k > 0; --k) fraction = x + k / (2 * fraction);
  return M_2_SQRTPI / 2 / fraction;
}

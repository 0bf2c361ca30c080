// Division by a number that is fixed for a whole launch, but unknown to the compiler.
#pragma once

#include <cuda_runtime.h>

namespace steps {

/// A GPU has no instruction for dividing integers, so `n / d` takes about twenty. The host works
/// out 2^31 / d + 1, and then the kernel need only multiply by that and drop 31 bits. The result is
/// exact so long as `n * d` is below 2^31.
class Divisor {
 public:
  struct Result {
    unsigned quotient, remainder;
  };

  explicit Divisor(unsigned value) : value_(value), reciprocal_((1U << 31) / value + 1) {}

  __host__ __device__ unsigned value() const { return value_; }

  __device__ Result divide(unsigned n) const {
    const unsigned quotient = __umulhi(2 * n, reciprocal_);  // __umulhi drops 32 bits.
    return {quotient, n - quotient * value_};
  }

 private:
  unsigned value_, reciprocal_;
};

}  // namespace steps

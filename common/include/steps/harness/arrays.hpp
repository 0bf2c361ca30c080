/// \file
/// What the problems whose input is one long array have in common.
#pragma once

#include <cstddef>
#include <steps/device_buffer.hpp>
#include <steps/harness/awkward_data.hpp>
#include <steps/harness/variants.hpp>
#include <string>
#include <vector>

namespace steps {

/// One input.
struct ArrayCase {
  std::size_t n;
  Data data = Data::random;
  std::size_t offset = 0;  ///< Elements between the start of its allocation and its own.
};

/// The sweep's lengths, and those around a `tile`, at changing offsets and on every kind of data.
inline std::vector<ArrayCase> array_cases(const Sweep& sweep, std::size_t tile) {
  std::vector<ArrayCase> cases;
  for (const std::size_t n : sweep.lengths()) cases.push_back({n, Data::random, cases.size() % 16});
  if (!sweep.awkward()) return cases;
  for (const std::size_t n : {tile - 1, tile, tile + 1, 2 * tile + 1}) cases.push_back({n});
  for (const Data data : kAllData) cases.push_back({1031, data, 1});
  return cases;
}

/// The case's input, after `offset` elements that must not be used.
template <typename T>
DeviceBuffer<T> array_input(const ArrayCase& array, std::size_t seed) {
  return buffer_of<T>(array.offset + array.n, [=](std::size_t i) {
    return i < array.offset ? T{99} : awkward_value<T>(array.data, seed, i - array.offset);
  });
}

/// `on_gpu` if the run is timed, or less if the card is small, and otherwise `on_simulator`.
template <typename Problem>
std::size_t usual_length(const Bench& bench, std::size_t on_gpu, std::size_t on_simulator) {
  if (!bench.timed()) return on_simulator;
  while (!fits_easily(Problem::workload({on_gpu}).bytes_moved)) on_gpu /= 2;
  return on_gpu;
}

/// On a GPU, times the chapter's last variant and its peers on lengths from 2^16 to `longest`, on
/// one element more, and from an unaligned pointer.
template <typename Problem>
void run_lengths(Bench& bench, Variants<Problem> variants, std::size_t longest) {
  if (!bench.timed()) return;
  variants = last_and_peers(variants);
  for (std::size_t n = 1 << 16; n <= longest; n *= 4) {
    run_variants<Problem>(bench, "lengths", variants, {n});
  }
  run_variants<Problem>(bench, "lengths", variants, {longest + 1});
  run_variants<Problem>(bench, "unaligned", variants, {longest, Data::random, 1});
}

/// Such as "Summing 1000 floats, random".
inline std::string array_title(const std::string& verb, const ArrayCase& array,
                               const std::string& elements) {
  return verb + " " + std::to_string(array.n) + " " + elements + ", " + name_of(array.data) +
         (array.offset > 0 ? ", unaligned" : "");
}

}  // namespace steps

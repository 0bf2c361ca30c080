/// \file
/// Checks, sweeps and measures a table of variants, for any problem.
///
/// A problem is a class in `steps/problems`, and `add.hpp` is the one to copy. It has:
///
///     Variant                    a Variant<SIGNATURE>, with the signature that its launchers share
///     Size                       whatever says how large one case is
///     static sweep_sizes(sweep)  the sizes for --sweep and --huge
///     static workload(size)      the title, bytes and operations of that size
///     Problem(size, seed)        makes the inputs, and room for the outputs
///     poison()                   spoils the outputs
///     launch(variant, stream)    calls the variant's launcher, and does nothing else
///     verify(variant)            throws WrongAnswer unless the outputs are right
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdio>
#include <functional>
#include <optional>
#include <stdexcept>
#include <steps/check.hpp>
#include <steps/harness/bench.hpp>
#include <steps/harness/compare.hpp>
#include <steps/harness/results.hpp>
#include <string>
#include <vector>

namespace steps {

/// The contract of a variant that takes every size. A problem may have a contract of its own, with
/// the same two functions.
struct AnySize {
  /// Where this is false, the launcher must throw std::invalid_argument.
  template <typename Size>
  bool accepts(const Size& /*size*/) const {
    return true;
  }

  /// What a sweep tries in place of a size that was refused, if anything.
  template <typename Size>
  std::optional<Size> substitute(const Size& /*size*/) const {
    return std::nullopt;
  }
};

/// One way to solve a problem, which is one row of a chapter's table. It may launch any number of
/// kernels, but must only queue work in the stream that it is given, so that it can be timed.
template <typename Signature, typename Contract = AnySize>
struct Variant {
  std::string name;
  std::function<Signature> launch;
  Contract contract = {};
  Row notes = {};        ///< More cells for its row.
  bool is_peer = false;  ///< It is a library's, and the other rows are set against it.
};

template <typename Problem>
using Variants = std::vector<typename Problem::Variant>;

/// A row for a library's solution.
template <typename Problem, typename Launch>
typename Problem::Variant peer(const std::string& name, Launch launch) {
  return {name, launch, {}, {}, true};
}

/// A chapter's last variant, and the peers that follow it.
template <typename Variant>
std::vector<Variant> last_and_peers(std::vector<Variant> variants) {
  while (variants.size() > 1 && !variants[1].is_peer) variants.erase(variants.begin());
  return variants;
}

namespace detail {

struct Checked {
  std::optional<std::string> refusal;  ///< Why the variant refused the size, if it did.
  Row traffic;                         ///< Of all its launches, where the backend can tell.
};

/// Throws unless the variant gives the right answer, or refuses a size as its contract says.
template <typename Problem>
Checked check_variant(Problem& problem, const typename Problem::Variant& variant,
                      const typename Problem::Size& size) {
  const bool must_accept = variant.contract.accepts(size);
  problem.poison();
  Checked checked;
  try {
    checked.traffic = backend::traffic_of([&] { problem.launch(variant, nullptr); },
                                          Problem::workload(size).counts);
  } catch (const std::invalid_argument& refusal) {
    if (must_accept) throw;
    return {refusal.what(), {}};
  }
  if (!must_accept) throw WrongAnswer(variant.name + " took a size that it should refuse");
  STEPS_CHECK(cudaGetLastError());
  STEPS_CHECK(cudaDeviceSynchronize());
  problem.verify(variant);
  return checked;
}

/// Returns the number of cases.
template <typename Problem>
std::size_t check_sweep(const Sweep& sweep, const Variants<Problem>& variants) {
  const auto make_problem = [&](const typename Problem::Size& size) {
    require_memory({Problem::workload(size).bytes_moved});
    return Problem(size, sweep.seed());
  };
  const auto sizes = Problem::sweep_sizes(sweep);
  for (const auto& size : sizes) {
    Problem problem = make_problem(size);
    for (const auto& variant : variants) {
      if (!check_variant(problem, variant, size).refusal) continue;
      if (const auto other_size = variant.contract.substitute(size)) {
        Problem other = make_problem(*other_size);
        check_variant(other, variant, *other_size);
      }
    }
  }
  return sizes.size() * variants.size();
}

}  // namespace detail

/// Checks every variant on the problem's awkward sizes, if the command line asked for them.
template <typename Problem>
void sweep_variants(const Bench& bench, const Variants<Problem>& variants) {
  Sweep::print_passed(detail::check_sweep<Problem>(bench.sweep(), variants));
}

/// Checks every variant on one size, measures it, and prints the table, which the CSV calls `name`.
template <typename Problem>
void run_variants(Bench& bench, const std::string& name, const Variants<Problem>& variants,
                  const typename Problem::Size& size) {
  const Workload work = Problem::workload(size);
  require_memory({work.bytes_moved});
  const double copy = bench.time_copy(work);  // First, since it needs as much memory again.
  Problem problem(size, bench.sweep().seed());

  std::vector<Result> results;
  std::optional<std::string> refusal;
  for (const auto& variant : variants) {
    const detail::Checked checked = detail::check_variant(problem, variant, size);
    double microseconds = 0;
    if (checked.refusal) {
      refusal = checked.refusal;
    } else if (copy > 0) {
      microseconds =
          backend::microseconds([&](cudaStream_t stream) { problem.launch(variant, stream); });
    }
    const Row outcome = {{"result", checked.refusal ? "refused" : "correct"}};
    results.push_back({variant.name, microseconds,
                       variant.notes + outcome + work.notes + checked.traffic, variant.is_peer});
  }
  bench.publish(name, work, tabulate(work, results, copy));
  if (refusal) std::printf("Refused: %s\n", refusal->c_str());
}

}  // namespace steps

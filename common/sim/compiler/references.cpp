// Holds each function's calls and variables to nvcc's rules of what may run where. They are read
// from the assembly, so the compiler has already resolved every overload and template.
#include <tuple>

#include "compiler/features.hpp"
#include "compiler/library.hpp"
#include "compiler/program.hpp"
#include "compiler/validity.hpp"

namespace steps_simcc {
namespace {

using Reference = Assembly::Reference;

std::string in_words(std::string_view function) {
  const Name name(function);
  if (has_prefix(name.last, "~")) return "the destructor of " + name.last.substr(1);
  if (contains(function, {"C1", "C2"}) && contains(name.qualified, name.last + "::" + name.last))
    return "the constructor of " + name.last;
  return name.qualified + (has_prefix(name.last, "operator") ? "" : "()");
}

class ReferenceChecker {
 public:
  ReferenceChecker(Program program, bool tests_architecture)
      : program_(std::move(program)), tests_architecture_(tests_architecture) {}

  Findings check(const Assembly& assembly) {
    for (const auto& [symbol, function] : assembly.functions) {
      if (!program_.is_own(function.place)) continue;
      const Space space = program_.space_of(symbol);
      // As with nvcc, an inline or static function is checked only if device code reaches it.
      if ((space == Space::device || space == Space::both) &&
          (function.mark == "kernel" || assembly.exported.count(symbol) != 0))
        check_device_code(symbol, space, nullptr);
      if ((space == Space::host || space == Space::both) && !tests_architecture_)
        check_host_code(symbol, space);
      if (contains(symbol, {"__cxx_global_var_init", "__static_initialization"}))
        check_initializers(function.references);
    }
    for (const auto& entry : messages_) findings_.messages += entry.second;
    return findings_;
  }

 private:
  /// Checks a function and all that it reaches. An implicit member has no lines of its own, so its
  /// mistakes are shown at `entry`, the call that reached it.
  void check_device_code(std::string_view symbol, Space space, const Reference* entry) {
    const Assembly::Function* function = program_.definition(symbol);
    if (function == nullptr || (space == Space::both && tests_architecture_) ||
        !checked_.emplace(symbol, space).second)
      return;
    Assembly::Place latest = function->place;
    for (Reference reference : function->references) {
      // A variable's address may get no line, or that of a wrapper that it is passed to.
      if (program_.is_own(reference.place) && reference.place.line != 0) {
        latest = reference.place;
      } else if (!reference.is_call) {
        reference.place = program_.next_mention(reference.symbol, latest);
      }
      const Reference& shown = entry != nullptr ? *entry : reference;
      if (!program_.is_own(shown.place)) continue;
      if (has_prefix(reference.symbol,
                     {"__cxa_allocate_exception", "_ZN9steps_sim6detail8mark_try"})) {
        refuse(shown,
               "device code cannot use exceptions; use assert, or store an error code for the host "
               "to read");
      } else if (reference.symbol == "__ubsan_handle_vla_bound_not_positive") {
        refuse(shown,
               "in device code an array's length must be a constant that the compiler knows, "
               "which arguments and warpSize are not; use the largest length that you need");
      } else if (reference.is_call || program_.definition(reference.symbol) != nullptr) {
        check_device_call(reference, shown, space);
      } else if (program_.is_host_variable(reference)) {
        const Name name(reference.symbol);
        refuse(shown, name.qualified + " is in the host's memory, so device code cannot use it; " +
                          (has_prefix(name.qualified, {"std::", "stdout", "stderr"})
                               ? library_cure(name)
                               : "pass it to the kernel as an argument, or declare it "
                                 "__constant__ or __device__"));
      }
    }
  }

  void check_device_call(const Reference& call, const Reference& shown, Space caller) {
    const Space callee = program_.space_of(call.symbol);
    if (callee == Space::device || callee == Space::both) {
      // A group's reduce and scans call the operation that the program gave them.
      const bool calls_back =
          has_prefix(call.symbol, {"_ZN18cooperative_groups", "_ZNK18cooperative_groups"});
      check_device_code(call.symbol, callee, calls_back ? &shown : nullptr);
    } else if (callee == Space::as_caller) {
      const bool is_lambda = has_prefix(call.symbol, "_ZZ");
      check_device_code(call.symbol, caller, is_lambda ? nullptr : &shown);
    } else if (callee == Space::kernel && call.is_call && caller == Space::device) {
      refuse_plain_call(call);
    } else if (callee == Space::host && !program_.is_relaxed(call.symbol)) {
      // Within the library, the function to name is the one that the program called.
      const bool is_nested = !program_.is_own(call.symbol) && !program_.is_own(shown.symbol);
      // nvcc only warns of such a call in a __host__ __device__ function, and then drops it.
      report(shown, caller == Space::device,
             explain_host_function(is_nested ? shown.symbol : call.symbol));
    }
  }

  std::string explain_host_function(std::string_view symbol) const {
    const Name name(symbol);
    const bool is_own = program_.is_own(symbol);
    if (has_prefix(name.qualified, "cooperative_groups::") && name.last == "sync")
      return kNoGridSync;
    if (is_own && name.last == "operator()" && contains(name.full, {"lambda", "$_"})) {
      return "device code cannot call a lambda that was written for the host; write it as "
             "[=] __device__ (...) { ... }";
    }
    return "device code cannot call " + in_words(symbol) + ", which is a host function; " +
           (is_own ? "write __device__ before it, or __host__ __device__ if the host calls it too"
                   : library_cure(name));
  }

  void check_host_code(std::string_view symbol, Space space) {
    // nvcc lets a template's instance call a __device__ function, and the program fails there.
    const bool is_template = Name(symbol).is_template;
    if (space == Space::both && (is_template || has_prefix(symbol, "_ZZ"))) return;
    int launches = 0;  // Those that have been configured, and still await their kernels.
    for (const Reference& reference : program_.definition(symbol)->references) {
      if (space == Space::host) check_host_variable(reference);
      if (!reference.is_call) continue;
      launches += has_prefix(reference.symbol, "_ZN9steps_sim6detail12LaunchConfigC");
      const Space callee = program_.space_of(reference.symbol);
      if (callee == Space::kernel) {
        if (launches-- <= 0) refuse_plain_call(reference);
      } else if (launches > 0 && program_.is_launched_but_no_kernel(reference.symbol)) {
        refuse(reference, in_words(reference.symbol) +
                              " is launched, but it is not a kernel; declare it __global__");
      } else if (callee == Space::device && !program_.is_relaxed(reference.symbol)) {
        report(reference, !is_template, explain_device_function(reference.symbol, space));
      }
    }
  }

  void check_host_variable(const Reference& reference) {
    if (is_built_in_variable(reference.symbol)) {
      refuse(reference, std::string(reference.symbol) +
                            " exists only in device code; use it in a __global__ or __device__ "
                            "function");
    } else if (has_prefix(reference.symbol, "_ZN9steps_sim6detail14place_variable")) {
      refuse(reference,
             "a host function cannot declare a variable on the device; put a __shared__ one in "
             "the kernel, and a __constant__ or __device__ one outside any function");
    }
  }

  std::string explain_device_function(std::string_view symbol, Space caller) const {
    const std::string problem = " cannot call " + in_words(symbol) + ", which is only __device__; ";
    if (caller == Space::both)
      return "a __host__ __device__ function" + problem + "remove this function's __host__";
    return "host code" + problem +
           (program_.is_own(symbol) ? "write __host__ __device__ before it if both sides need it"
                                    : "call it in a __global__ or __device__ function");
  }

  /// Refuses the calls that give a device variable its value before main() starts.
  void check_initializers(const std::vector<Reference>& references) {
    const auto is_initial = [](const Reference& use) {
      return contains(use.symbol, "steps_sim_initial_");
    };
    Reference previous;
    for (const Reference& reference : references) {
      if (has_prefix(reference.symbol, {"__tsan", "__ubsan"})) continue;
      if (is_initial(previous) && constructs_with_stores(reference)) {
        refuse(reference,
               "a variable on the device cannot have a constructor that does anything; make the "
               "constructor constexpr, or leave the default one empty");
      } else if (is_initial(reference) && previous.is_call &&
                 !contains(previous.symbol, {"C1", "C2"}) &&
                 (reference.place.line == previous.place.line || reference.place.line == 0) &&
                 program_.space_of(previous.symbol) != Space::unchecked) {
        refuse(previous,
               "a variable on the device must start as a constant; work its value out on the "
               "host, and copy it there with cudaMemcpyToSymbol");
      }
      previous = reference;
    }
  }

  bool constructs_with_stores(const Reference& call) const {
    const Assembly::Function* function = program_.definition(call.symbol);
    return is_constructor(call.symbol) && function != nullptr && !function->mark.empty() &&
           !program_.line_has(function->place, "constexpr") &&
           std::any_of(function->references.begin(), function->references.end(),
                       [](const Reference& use) { return has_prefix(use.symbol, "__tsan_write"); });
  }

  void refuse_plain_call(const Reference& call) {
    refuse(call, in_words(call.symbol) + " is a kernel, so the host must launch it, as in " +
                     Name(call.symbol).last + "<<<blocks, threads>>>(arguments)");
  }

  void refuse(const Reference& at, const std::string& message) { report(at, true, message); }

  /// One message for a line is enough, since a second is often a consequence of the first.
  void report(const Reference& at, bool is_error, const std::string& message) {
    if (!program_.is_own(at.place) || at.place.line == 0) return;
    findings_.has_error = findings_.has_error || is_error;
    messages_.emplace(std::tuple(!is_error, at.place.file, at.place.line),
                      program_.file_name(at.place) + ":" + std::to_string(at.place.line) +
                          (is_error ? ": error: " : ": warning: ") + message + "\n");
  }

  Program program_;
  bool tests_architecture_;
  std::set<std::pair<std::string_view, Space>> checked_;
  std::map<std::tuple<bool, int, int>, std::string> messages_;
  Findings findings_;
};

}  // namespace

Findings check_references(const Source& source, const Assembly& assembly,
                          const std::string& headers, bool tests_architecture) {
  return ReferenceChecker(Program(source, assembly, headers), tests_architecture).check(assembly);
}

}  // namespace steps_simcc

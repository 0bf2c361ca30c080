// Turns preprocessed CUDA into C++ that calls the simulator, keeping every token on its line.
#pragma once

#include <string>
#include <string_view>

namespace steps_simcc {

/// Marks make counts exact, and show where each function may run. They are placed without knowing
/// types, so they can be left out of a program that does not compile with them.
enum class Marks { none, loops, loops_and_structs, all };

struct Rewritten {
  std::string text;
  std::string errors;  ///< Lines that read "FILE:LINE: error: ...".
};

/// What a file is built for. An unchecked file is optimised, unless its results depend on which
/// lanes of a warp run in step. To tell that takes the hooks and the marks of a checked one.
enum class Purpose { checked, in_step, optimised };

Purpose unchecked_purpose(std::string_view preprocessed);

Rewritten rewrite(std::string_view preprocessed, Marks marks = Marks::all,
                  Purpose purpose = Purpose::checked);

/// A line that explains a failed compiler's first complaint, if that is of a part of CUDA that is
/// missing or misused; else nothing.
std::string explain_unsupported(std::string_view compiler_output);

/// The header that a failed compiler did not find, if it is one of CUDA's; else nothing.
std::string missing_toolkit_header(std::string_view compiler_output);

/// A compiler's messages about `rewritten`, without the lambdas and columns that rewriting brought.
std::string fit_messages(const std::string& output, std::string_view preprocessed,
                         std::string_view rewritten);

/// "FILE:LINE" of a directive in the program's own files that tests `__CUDA_ARCH__`, or nothing.
std::string find_architecture_test(std::string_view preprocessed);

/// Given a file preprocessed with `__CUDA_ARCH__` and without, gives the first with the second's
/// bodies for host functions, and both bodies for `__host__ __device__` ones.
std::string merge_host_bodies(std::string_view for_device, std::string_view for_host);

}  // namespace steps_simcc

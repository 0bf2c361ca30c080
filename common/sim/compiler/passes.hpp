// The rewriter's passes, in the order in which they run.
#pragma once

#include <vector>

#include "compiler/syntax.hpp"

namespace steps_simcc {

/// Under -std=c++14 or earlier, hides what C++17 added to std, and drops what it removed.
void allow_older_standard(Source& source);

/// Refuses the declarations that nvcc refuses, where their words alone show it.
void check_declarations(Source& source, const std::vector<DeviceFunction>& functions);

/// Marks each function's body with where it may run.
void mark_spaces(Source& source, const std::vector<DeviceFunction>& functions);

/// Makes each subscript be evaluated once, and each shift give a GPU's result.
void mark_operators(Source& source, const DeviceFunction& function);

/// Turns `__shared__`, `__device__`, `__constant__` and `__managed__` variables into references to
/// storage that the simulator watches.
void rewrite_variables(Source& source, const std::vector<DeviceFunction>& functions);

/// Makes each kernel's function hand its body to the simulator, and removes CUDA's qualifiers.
void rewrite_kernels(Source& source, const std::vector<DeviceFunction>& functions);

/// Sends printf and assert to the simulator, and refuses what device code cannot do here.
void rewrite_device_calls(Source& source, const DeviceFunction& function);

/// Part of the pass above, for a token that may be malloc, free, new, delete or clock.
void redirect_heap_and_clock(Source& source, Index at);

/// Marks each loop and its iterations.
void mark_loops(Source& source, const DeviceFunction& function);

/// For optimised code: has long loops give other threads a turn.
void mark_turns(Source& source, const DeviceFunction& function);

/// Fills each local variable that is declared without a value with bytes that are plainly wrong.
void poison_locals(Source& source, const DeviceFunction& function);

/// Wraps the expressions that may copy a struct to or from memory.
void mark_struct_copies(Source& source, const std::vector<DeviceFunction>& functions);

/// Wraps the host's calls to the runtime whose status is unused, and the arguments of copies and
/// sets.
void mark_runtime_calls(Source& source, const std::vector<DeviceFunction>& functions);

/// Turns `kernel<<<config>>>(arguments)` into `(LaunchConfig(config), kernel(arguments))`.
void rewrite_launches(Source& source, const std::vector<DeviceFunction>& functions);

}  // namespace steps_simcc

// What to say of a name or a header that the compiler could not find.
#pragma once

#include <string>
#include <string_view>

namespace steps_simcc {

inline constexpr const char* kNoGridSync =
    "the CPU simulator does not support grid.sync(), because its blocks run one after another; end "
    "the kernel here, and launch a second one";

/// The part of CUDA that holds this name or header, if it is one that the simulator lacks.
std::string_view lacking_feature(std::string_view name);

/// One sentence that names the cause, or nothing if the name does not look like CUDA's.
std::string explain_name(std::string_view name);

}  // namespace steps_simcc

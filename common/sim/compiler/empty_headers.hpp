// Programs often include a library of CUDA's and use nothing from it. An empty header lets them
// build. It is made only once an #include has failed, so __has_include still finds nothing.
#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <utility>
#include <vector>

#include "compiler/rewriter.hpp"
#include "compiler/text.hpp"

namespace steps_simcc {

class EmptyHeaders {
 public:
  explicit EmptyHeaders(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Makes the header that the preprocessor missed, if it is CUDA's. Returns whether it did.
  bool stand_in(std::string_view preprocessor_output) {
    const std::string name = missing_toolkit_header(preprocessor_output);
    if (name.empty() || !made_.insert(name).second) return false;
    if (refusal_.empty()) refusal_ = explain_unsupported(preprocessor_output);
    std::error_code ignored;  // The next attempt then fails as this one did.
    std::filesystem::create_directories((folder_ / name).parent_path(), ignored);
    return std::ofstream(folder_ / name).is_open();
  }

  std::vector<std::string> flags() const {
    if (made_.empty()) return {};
    return {"-idirafter", folder_.string()};
  }

  /// An error that names no part of CUDA may yet come of a header's being empty.
  std::string explain(std::string_view compiler_output) const {
    const std::string message = explain_unsupported(compiler_output);
    return contains(message, "does not support") || refusal_.empty() ? message : refusal_;
  }

 private:
  std::filesystem::path folder_;
  std::set<std::string> made_;
  std::string refusal_;
};

}  // namespace steps_simcc

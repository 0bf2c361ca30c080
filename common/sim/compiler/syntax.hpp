// What tokens alone tell of functions and declarations. Nothing here edits the source.
#pragma once

#include <set>
#include <vector>

#include "compiler/source.hpp"

namespace steps_simcc {

/// The definition of a function or lambda that can run on the device.
struct DeviceFunction {
  Index qualifier = kNowhere;               ///< Its `__global__` or `__device__`.
  Index open = kNowhere, close = kNowhere;  ///< The braces of its body.
  bool is_kernel = false;
  bool also_host = false;
  bool is_constexpr = false;

  bool contains(Index at) const { return open < at && at < close; }
};

/// In source order. A lambda within another device function counts as part of it.
std::vector<DeviceFunction> find_device_functions(const Source& source);

/// The one whose body holds this token, or null.
const DeviceFunction* function_around(const std::vector<DeviceFunction>& functions, Index at);

struct Declaration {
  Index first = kNowhere, semicolon = kNowhere;
  std::vector<Index> names;
  bool has_initializer = false;
  std::set<std::string_view> words;  ///< Those outside brackets and initializers.

  bool has(std::string_view word) const { return words.count(word) != 0; }
};

/// Whether the `__device__` or the like at `qualifier` belongs to a variable.
bool declares_variable(const Source& source, Index qualifier);

/// Whether this is one of the four qualifiers that can put a variable on the device.
bool is_memory_qualifier(const Source& source, Index at);

/// The declaration of variables that a qualifier belongs to.
Declaration parse_declaration(const Source& source, Index qualifier);

/// The name of the function that a qualifier belongs to, or its `operator`.
Index function_name(const Source& source, Index qualifier);

/// The `{` of the body that follows a function's qualifier, or kNowhere for a mere declaration.
Index find_body(const Source& source, Index at);

/// Whether `word` comes before `at` in its declaration, outside any brackets.
bool declaration_has(const Source& source, Index at, std::string_view word);

/// The `{` that encloses `at`, or kNowhere.
Index brace_around(const Source& source, Index at);

/// Whether this token stands directly within a class.
bool is_member(const Source& source, Index at);

/// The same text for any two tokens of one namespace.
std::string namespace_around(const Source& source, Index at);

/// The first token of the declaration that holds `at`.
Index declaration_start(const Source& source, Index at);

/// The first such token in [first, last), outside any brackets; else kNowhere.
Index find_between(const Source& source, Index first, Index last, std::string_view text);

}  // namespace steps_simcc

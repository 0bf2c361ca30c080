// Refuses the declarations that nvcc refuses, where their words alone show it.
#include "compiler/passes.hpp"

namespace steps_simcc {
namespace {

void check_kernel(Source& source, Index qualifier) {
  const Index name = function_name(source, qualifier);
  const auto has = [&](std::string_view word) { return declaration_has(source, name, word); };
  if (has("__device__") || has("__host__"))
    source.error(qualifier,
                 "a kernel cannot also be __host__ or __device__; write only __global__");
  if (is_member(source, qualifier) && !has("friend"))
    source.error(qualifier, "a kernel cannot be a member of a class; define it outside the class");
  if (source.is_any(name - 1, {"int", "unsigned", "long", "short", "char", "bool", "float",
                               "double", "size_t", "*"})) {
    source.error(qualifier,
                 "a kernel cannot return a value; make it void, and have it store its result "
                 "through a pointer to device memory");
  }
}

void check_variable(Source& source, Index qualifier, bool in_device_code) {
  const std::vector<Index> names = parse_declaration(source, qualifier).names;
  if (names.empty()) return;
  // The braces of an unnamed struct may stand between the qualifier and the name.
  const auto has = [&](std::string_view word) {
    return declaration_has(source, names[0], word) || declaration_has(source, qualifier + 1, word);
  };
  const std::string variable = "a " + std::string(source[qualifier]) + " variable ";
  if (is_member(source, qualifier)) {
    if (has("static"))
      source.error(qualifier, variable + "cannot be a member of a class; declare it outside");
  } else if (in_device_code && !has("__shared__") && !has("static") && !has("extern")) {
    source.error(qualifier, variable + "cannot be local; declare it outside any function");
  }
}

/// A lambda that the host makes for the device.
void check_captures(Source& source, Index close) {
  for (Index at = source.partner(close); at != kNowhere && at < close; ++at) {
    if (source[at] != "&" || !source.is_any(at - 1, {"[", ","})) continue;
    return source.error(at,
                        "a __device__ lambda cannot capture by reference, since the variables "
                        "are the host's; capture copies with [=]");
  }
}

/// The simulator's atomics are templates, so the compiler sees no clash with these.
void check_own_atomic(Source& source, Index name) {
  const Index type = name + 2, close = source.partner(name + 1);
  const bool exists =
      source[type] == "int"
          ? source.is_any(name, {"atomicAdd", "atomicSub", "atomicExch", "atomicMin", "atomicMax"})
          : source[name] == "atomicAdd" && source.is_any(type, {"float", "double"});
  if (!exists || source[type + 1] != "*" || source[close - 2] != source[type] || close > type + 6 ||
      brace_around(source, name) != kNowhere || declaration_has(source, name, "template"))
    return;
  source.error(name, "CUDA already has " + std::string(source[name]) + " for " +
                         std::string(source[type]) + "; delete this definition");
}

}  // namespace

void check_declarations(Source& source, const std::vector<DeviceFunction>& functions) {
  for (Index at = 0; at < source.size(); ++at) {
    if (source.token(at).kind != Token::Kind::word) continue;
    if (source[at] == "__global__") {
      check_kernel(source, at);
    } else if (is_memory_qualifier(source, at) && declares_variable(source, at)) {
      check_variable(source, at, function_around(functions, at) != nullptr);
    }
  }
  for (const DeviceFunction& function : functions) {
    const Index before =
        function.qualifier - (source[function.qualifier - 1] == "__host__" ? 2 : 1);
    if (source[before] == "]" && source[source.partner(before) + 1] != "[")
      check_captures(source, before);
    check_own_atomic(source, function_name(source, function.qualifier));
  }
}

}  // namespace steps_simcc

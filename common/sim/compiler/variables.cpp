// Rewrites variables that live on the device. The compiler works out each one's type:
//
//   __shared__ float a[8];       typedef float steps_sim_1[8];   static auto& a = ...;
//   __device__ int b = 7;        int steps_sim_2 = 7;            auto& b = ...;
#include <algorithm>
#include <set>

#include "compiler/passes.hpp"

namespace steps_simcc {
namespace {

std::string alias(Index name) { return "steps_sim_" + std::to_string(name); }

std::string placement(const Source& source, Index name, const std::string& type,
                      const std::string& space, const std::string& bytes_and_initial) {
  const std::string text(source[name]);
  return "& " + text + " __attribute__((unused)) = *static_cast<" + type + "*>(" + kDetail +
         "place_variable(" + kDetail + "Space::" + space + ", \"" + text + "\", " +
         source.place(name) + ", " + bytes_and_initial + "));";
}

/// An expression for a variable's size, which also tells check_storage of the variable.
std::string declared(Index name, const std::string& bytes_and_type) {
  return kDetail + "declared<" + std::to_string(name) + ", " + bytes_and_type + ">()";
}

void rewrite_shared(Source& source, const Declaration& declaration, const DeviceFunction* function,
                    int& earlier_in_function) {
  for (Index at = declaration.first; at < declaration.semicolon; at = source.skip(at)) {
    if (source[at] == "=" || (source[at] == "{" && at > declaration.names[0])) {
      return source.error(at,
                          "a __shared__ variable cannot have an initializer; have one thread "
                          "store to it, and then call __syncthreads()");
    }
    if (source[at] == "__shared__") source.replace(at, "typedef");
    if (source.is_any(at, {"extern", "static"})) source.erase(at, at + 1);
    source.erase(at, source.skip_attribute(at));  // The storage is aligned for anything.
  }
  std::string references;
  for (const Index name : declaration.names) {
    const std::string type = alias(name), bytes = "sizeof(" + type + ")";
    source.replace(name, type);
    if (declaration.has("extern")) {
      references += " static " + type +
                    placement(source, name, type, "dynamic_shared",
                              declared(name, "0, " + type) + ", nullptr");
      continue;
    }
    references += " static_assert(__builtin_constant_p(" + bytes +
                  "), \"the length of a __shared__ array must be a constant: write 32 for "
                  "warpSize, and use extern __shared__ for a length that the launch chooses\");";
    references += " static_assert(" + bytes +
                  " <= 48 * 1024, \"too much static shared memory: a block can have 48 KB\");";
    references += " static " + type +
                  placement(source, name, type, "shared", declared(name, bytes) + ", nullptr");
    if (function != nullptr && function->is_kernel) {
      references += " (void)&" + kDetail + "counted_shared<steps_sim_tag, " +
                    std::to_string(earlier_in_function++) + ", " + bytes + ">;";
    }
  }
  source.insert_after(declaration.semicolon, references);
}

/// What decides whether other files see a file's device variables.
struct Linkage {
  bool is_whole_program = false;  ///< Without -rdc, nvcc gives each file its own.
  std::map<std::string_view, Index> declared_extern;
};

/// References to `int[]` and to `int[4]` conflict, although the arrays would not.
void complete_earlier_array(Source& source, Index earlier, Index name) {
  if (source[earlier + 1] != "[" || source[earlier + 2] != "]") return;
  for (Index at = earlier + 1; at < name; ++at) {
    if (source[at] == source[name])
      return source.insert_after(earlier + 1, source.spelled(name + 2, source.partner(name + 1)));
  }
  source.replace(earlier, "(&" + alias(earlier) + ")");
}

void rewrite_global(Source& source, const Declaration& declaration, Index qualifier,
                    Linkage& linkage) {
  // Single constants stay where they are, since constant expressions may use them.
  const bool is_single = !declaration.has("*") && source[declaration.names[0] + 1] != "[";
  if (declaration.has("constexpr") || (declaration.has("const") && is_single)) return;
  if (declaration.has("template"))
    return source.error(declaration.first,
                        "the CPU simulator does not support variable templates on the device");
  const char* space = declaration.has("__managed__")    ? "managed"
                      : declaration.has("__constant__") ? "constant"
                                                        : "device";
  const auto is_shared_with_files = [&](Index name) {
    return linkage.declared_extern.count(source[name]) != 0;
  };
  const bool becomes_static =
      !declaration.has("static") && !declaration.has("inline") && !declaration.has("extern") &&
      (linkage.is_whole_program || (declaration.has("const") && !declaration.has("*"))) &&
      std::none_of(declaration.names.begin(), declaration.names.end(), is_shared_with_files);
  if (declaration.has("extern") && declaration.has_initializer) {  // It is a definition.
    Index at = declaration.first;
    while (source[at] != "extern") ++at;
    source.erase(at, at + (source.token(at + 1).kind == Token::Kind::literal ? 2 : 1));
  }
  if (becomes_static) source.insert_before(qualifier, "static ");
  const std::string storage = declaration.has("static") || becomes_static ? " static "
                              : declaration.has("inline")                 ? " inline "
                                                                          : " ";
  std::string references;
  for (const Index name : declaration.names) {
    if (declaration.has("extern") && !declaration.has_initializer) {
      const std::string reference = "&" + std::string(source[name]);
      source.replace(name, source[name + 1] == "[" ? "(" + reference + ")" : reference);
      linkage.declared_extern[source[name]] = name;
      continue;
    }
    if (is_shared_with_files(name))
      complete_earlier_array(source, linkage.declared_extern[source[name]], name);
    const std::string initial = "steps_sim_initial_" + std::string(source[name]),
                      type = "decltype(" + initial + ")";
    source.replace(name, initial);
    references +=
        storage + type +
        placement(source, name, type, space, declared(name, "sizeof " + initial) + ", &" + initial);
  }
  source.insert_after(declaration.semicolon, references);
}

/// Each of these variables becomes a reference, which decltype must not show.
void keep_declared_types(Source& source, const Declaration& declaration, Index scope_end) {
  for (Index at = declaration.semicolon; at < scope_end; ++at) {
    if (source[at] != "decltype" || source[at + 3] != ")" || source.token(at).in_system_header)
      continue;
    for (const Index name : declaration.names) {
      if (source[at + 2] != source[name]) continue;
      source.insert_before(at, "::std::remove_reference_t<");
      source.insert_after(at + 3, ">");
    }
  }
}

}  // namespace

void rewrite_variables(Source& source, const std::vector<DeviceFunction>& functions) {
  std::set<std::string> dynamic_arrays;  // Declared outside functions, where repeats are allowed.
  std::map<const DeviceFunction*, int> shared_counts;
  Linkage linkage;
  for (Index at = 0; at < source.size(); ++at) {
    if (source[at] == "steps_sim_whole_program") linkage.is_whole_program = true;
    if (!is_memory_qualifier(source, at) && source[at] != "static") continue;
    const DeviceFunction* function = function_around(functions, at);
    // A static local of device code is a __device__ variable.
    if (source[at] == "static" && (function == nullptr || function->also_host)) continue;
    if (!declares_variable(source, at)) continue;
    if (source[at] != "static" && is_member(source, at)) {
      source.erase(at, at + 1);  // nvcc ignores the qualifier of a member.
      continue;
    }
    const Declaration declaration = parse_declaration(source, at);
    if (declaration.semicolon < at) {
      source.error(at, "this " + std::string(source[at]) +
                           " declaration needs a name and a final semicolon");
      return;
    }
    keep_declared_types(source, declaration, function != nullptr ? function->close : source.size());
    if (!declaration.has("__shared__")) {
      rewrite_global(source, declaration, at, linkage);
    } else if (function == nullptr && declaration.has("extern") &&
               !dynamic_arrays.insert(source.spelled(declaration.first, declaration.semicolon))
                    .second) {
      source.erase(declaration.first, declaration.semicolon + 1);
    } else {
      rewrite_shared(source, declaration, function, shared_counts[function]);
    }
    at = declaration.semicolon;
  }
}

}  // namespace steps_simcc

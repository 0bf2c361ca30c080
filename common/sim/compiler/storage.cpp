// Checks device variables against one another. Their sizes and types are in the names of the
// instances of `declared<Id, Bytes, Type>()`, where Id is the token of the variable's name.
#include <algorithm>

#include "compiler/syntax.hpp"
#include "compiler/validity.hpp"

namespace steps_simcc {
namespace {

struct Variable {
  Index name = kNowhere;
  std::size_t bytes = 0;
  std::string type;
};

std::vector<Variable> variables_of(const Assembly::Function& function) {
  std::vector<Variable> variables;
  for (const Assembly::Reference& reference : function.references) {
    if (!has_prefix(reference.symbol, "_ZN9steps_sim6detail8declaredI")) continue;
    const std::string text = Name(reference.symbol).full;
    if (text.empty()) continue;
    const std::size_t id = text.find('<') + 1, bytes = text.find(", ", id) + 2,
                      type = text.find(", ", bytes) + 2;
    variables.push_back({std::stol(text.substr(id)), std::stoul(text.substr(bytes)),
                         text.substr(type, text.rfind('>') - type)});
  }
  return variables;
}

/// nvcc drops a `__shared__` variable that is never used. Setting it up takes two references.
bool is_used(const Assembly::Function& function, std::string_view name) {
  const auto uses = [&](const Assembly::Reference& reference) {
    return has_prefix(reference.symbol, "_ZZ") && Name(reference.symbol).last == name;
  };
  return std::count_if(function.references.begin(), function.references.end(), uses) > 2;
}

/// Refuses the variable that takes the total past the limit.
void check_total(Source& source, const std::vector<Variable>& variables, std::size_t kilobytes,
                 const std::string& memory, const std::string& cure) {
  std::size_t total = 0;
  for (const Variable& variable : variables) {
    total += variable.bytes;
    if (total <= kilobytes * 1024) continue;
    return source.error(variable.name, std::string(source[variable.name]) + " brings " + memory +
                                           " to " + std::to_string(total) +
                                           " bytes, but the limit is " + std::to_string(kilobytes) +
                                           " KB; " + cure);
  }
}

}  // namespace

void check_storage(Source& source, const Assembly& assembly) {
  std::map<Index, Variable> constants;
  std::multimap<Index, std::string> dynamic_types;
  for (const auto& entry : assembly.functions) {
    std::vector<Variable> shared;
    for (const Variable& variable : variables_of(entry.second)) {
      if (variable.bytes == 0) {
        dynamic_types.emplace(variable.name, variable.type);
      } else if (declaration_has(source, variable.name, "__constant__")) {
        constants[variable.name] = variable;
      } else if (is_used(entry.second, source[variable.name])) {
        shared.push_back(variable);
      }
    }
    check_total(source, shared, 48, "this function's __shared__ memory", "use smaller arrays");
  }

  std::vector<Variable> in_order;
  in_order.reserve(constants.size());
  for (const auto& entry : constants) in_order.push_back(entry.second);
  check_total(source, in_order, 64, "this file's __constant__ memory",
              "make a large table __device__ instead");

  // An extern declaration belongs to its namespace, not to its function.
  std::map<std::string, std::string> first_types;
  for (const auto& [at, type] : dynamic_types) {
    const std::string name(source[at]);
    if (first_types.emplace(namespace_around(source, at) + name, type).first->second == type)
      continue;
    source.error(at, "extern __shared__ " + name +
                         " is declared with two types, but it is one array for all kernels and "
                         "all instances of a template; declare it as unsigned char, and use "
                         "reinterpret_cast to get the pointer that you need");
  }
}

}  // namespace steps_simcc

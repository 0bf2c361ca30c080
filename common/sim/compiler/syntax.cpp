#include "compiler/syntax.hpp"

#include <algorithm>
#include <utility>

namespace steps_simcc {
namespace {

/// Steps over one token, or a whole attribute, decltype or list of template arguments.
Index skip_specifier(const Source& source, Index at) {
  if (source.skip_attribute(at) != at) return source.skip_attribute(at);
  if (source.is_any(at, {"decltype", "__typeof__"})) return source.skip(at + 1);
  return source[at] == "<" ? std::max(at, source.angle_partner(at)) + 1 : at + 1;
}

bool opens_pointer_declarator(const Source& source, Index at) {
  return source[at] == "(" && source.is_any(at + 1, {"*", "&"});
}

}  // namespace

Index find_between(const Source& source, Index first, Index last, std::string_view text) {
  for (Index at = first; at < last; at = source.skip(at)) {
    if (source[at] == text) return at;
  }
  return kNowhere;
}

Index find_body(const Source& source, Index at) {
  bool in_initializers = false;
  for (; at < source.size() && !source.is_any(at, {";", "}", ")"}); at = source.skip(at)) {
    if (source[at] == ":" && source.is_any(at - 1, {")", "noexcept"})) in_initializers = true;
    const bool initializes_member = in_initializers && !source.is_any(at - 1, {")", "}", "..."});
    if (source[at] == "{" && !initializes_member) return source.partner(at) > at ? at : kNowhere;
  }
  return kNowhere;
}

bool declaration_has(const Source& source, Index at, std::string_view word) {
  return find_between(source, declaration_start(source, at), at, word) != kNowhere;
}

Index declaration_start(const Source& source, Index at) {
  while (at > 0 && !source.is_any(at - 1, {";", "{", "}", "(", ":"})) {
    const Index opener = source.partner(at - 1);
    at = opener != kNowhere && opener < at ? opener : at - 1;
  }
  return at;
}

const DeviceFunction* function_around(const std::vector<DeviceFunction>& functions, Index at) {
  const auto found = std::partition_point(functions.begin(), functions.end(),
                                          [at](const DeviceFunction& f) { return f.close <= at; });
  return found != functions.end() && found->contains(at) ? &*found : nullptr;
}

std::vector<DeviceFunction> find_device_functions(const Source& source) {
  std::vector<DeviceFunction> functions;
  for (Index at = 0; at < source.size(); ++at) {
    if (!source.is_any(at, {"__global__", "__device__"}) || declares_variable(source, at)) continue;
    const Index open = find_body(source, at);
    if (open == kNowhere) continue;
    const Index start = declaration_start(source, at);
    const auto has = [&](std::string_view word) {
      return find_between(source, start, open, word) != kNowhere;
    };
    functions.push_back(
        {at, open, source.partner(open), has("__global__"), has("__host__"), has("constexpr")});
    at = functions.back().close;
  }
  return functions;
}

Index brace_around(const Source& source, Index at) {
  for (--at; at >= 0 && source[at] != "{"; --at) {
    if (source[at] == "}") at = std::min(at, source.partner(at));
  }
  return std::max(at, kNowhere);
}

bool is_member(const Source& source, Index at) {
  for (at = brace_around(source, at) - 1; at >= 0 && !source.is_any(at, {";", "{", "}", ")"});
       --at) {
    if (source.is_any(at, {"struct", "class", "union"})) return true;
  }
  return false;
}

std::string namespace_around(const Source& source, Index at) {
  std::string names;
  while ((at = brace_around(source, at)) != kNowhere) {
    if (declaration_has(source, at, "namespace")) names.append(source[at - 1]).append("::");
  }
  return names;
}

Declaration parse_declaration(const Source& source, Index qualifier) {
  Declaration declaration;
  declaration.first = declaration_start(source, qualifier);
  Index name = kNowhere;
  bool name_is_final = false, in_initializer = false;
  for (Index at = declaration.first; at < source.size() && source[at] != "}";) {
    if (source.is_any(at, {",", ";"})) {
      if (name == kNowhere) break;
      declaration.names.push_back(std::exchange(name, kNowhere));
      name_is_final = in_initializer = false;
      if (source[at] == ";") {
        declaration.semicolon = at;
        break;
      }
    } else if (source[at] == "=") {
      in_initializer = declaration.has_initializer = true;
    } else if (source.skip_attribute(at) != at) {
      // An attribute names nothing.
    } else if (source.partner(at) > at &&
               (in_initializer || name_is_final || !opens_pointer_declarator(source, at))) {
      name_is_final = name_is_final || source[at] != "{";
      at = source.skip(at);
      continue;
    } else if (!in_initializer) {
      declaration.words.insert(source[at]);
      if (source[at] == ")") name_is_final = true;
      if (!name_is_final && source.is_name(at) &&
          !source.is_any(at, {"union", "struct", "__shared__"}))
        name = at;
    }
    at = skip_specifier(source, at);
  }
  return declaration;
}

bool declares_variable(const Source& source, Index qualifier) {
  if (source[qualifier] == "__global__") return false;
  if (source[qualifier] != "__device__" && source[qualifier] != "static") return true;
  for (Index at = qualifier; at < source.size(); at = skip_specifier(source, at)) {
    if (source.skip_attribute(at) != at) continue;
    if (source[at] == "operator") return false;
    if (source[at] == "(")
      return opens_pointer_declarator(source, at) ||
             source.token(at + 1).kind == Token::Kind::literal;
    if (source.is_any(at, {"{", "->"}))
      return !source.is_any(qualifier - 1, {")", "]", "__host__"});  // Or a lambda.
    if (source.is_any(at, {";", "=", "[", ","})) return true;
  }
  return false;
}

bool is_memory_qualifier(const Source& source, Index at) {
  return source.is_any(at, {"__shared__", "__device__", "__constant__", "__managed__"});
}

Index function_name(const Source& source, Index qualifier) {
  Index name = qualifier;
  for (Index at = qualifier; at < source.size() && !source.is_any(at, {"(", "{", ";"});
       at = skip_specifier(source, at)) {
    if (source[at] == "operator") return at;
    if (source.is_name(at) && source.skip_attribute(at) == at) name = at;
  }
  return name;
}

}  // namespace steps_simcc

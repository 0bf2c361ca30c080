#include "compiler/program.hpp"

#include <algorithm>
#include <filesystem>

#include "compiler/library.hpp"

namespace steps_simcc {
namespace {

std::string normal_path(const std::string& path) {
  return path.empty() ? path : std::filesystem::absolute(path).lexically_normal().string();
}

/// Whether the compiler could have written this function itself.
bool may_be_implicit(std::string_view symbol, const Name& name) {
  return is_constructor(symbol) || contains(symbol, {"D0Ev", "D1Ev", "D2Ev"}) ||
         name.last == "operator=" || name.last == "operator==" || name.last == "operator<=>";
}

Space space_of_built_in(const Name& name, std::string_view file) {
  if (contains(file, "steps_sim/runtime_api") && has_prefix(name.qualified, "cuda"))
    return Space::host;
  return contains(file, "steps_sim/device_") &&
                 has_prefix(name.qualified, {"__", "atomic", "cooperative_groups::"})
             ? Space::device
             : Space::unchecked;
}

}  // namespace

bool is_constructor(std::string_view symbol) {
  return has_prefix(symbol, "_Z") && contains(symbol, {"C1E", "C2E", "CI1", "CI2"});
}

bool is_built_in_variable(std::string_view symbol) {
  return symbol == "threadIdx" || symbol == "blockIdx" || symbol == "blockDim" ||
         symbol == "gridDim" || symbol == "warpSize";
}

Program::Program(const Source& source, const Assembly& assembly, const std::string& headers)
    : source_(source), assembly_(assembly), functions_(find_device_functions(source)) {
  learn_files(headers);
  learn_names();
}

void Program::learn_files(const std::string& headers) {
  // g++ flags what a system header's macro expands to, so one unflagged token settles a file.
  std::map<std::string_view, bool> has_own_token;
  for (Index at = 0; at < source_.size(); ++at) {
    const Token& token = source_.token(at);
    if (token.file.data() != source_.token(at - 1).file.data())
      has_own_token[token.file] |= !token.in_system_header;
  }
  std::map<std::string, File> by_path;
  for (const auto& [quoted, own] : has_own_token) {
    const std::string path = normal_path(unquoted(quoted));
    const Author author = own ? Author::program : Author::library;
    by_path[path] = {has_prefix(path, headers + "/") ? Author::simulator : author, quoted};
  }
  for (const auto& [number, path] : assembly_.files) files_[number] = by_path[normal_path(path)];
}

void Program::learn_names() {
  bool relaxes_constexpr = false;
  std::vector<Index> constexprs;
  for (Index at = 0; at < source_.size(); ++at) {
    if (source_[at] == "steps_sim_relaxed_constexpr") relaxes_constexpr = true;
    if (source_[at] == "constexpr" && source_[at - 1] != "if") constexprs.push_back(at);
    if (source_.is_run(at, "<", 3)) launched_.insert(source_[at - 1]);
    if (source_[at] == "__global__") kernels_.insert(source_[function_name(source_, at)]);
    if (!is_memory_qualifier(source_, at)) continue;
    if (declares_variable(source_, at)) {
      for (const Index name : parse_declaration(source_, at).names)
        device_variables_.insert(source_[name]);
    } else if (find_body(source_, at) == kNowhere) {
      declared_for_device_.insert(source_[function_name(source_, at)]);
    }
  }
  if (relaxes_constexpr) relaxed_ = std::move(constexprs);
}

Program::File Program::file(Assembly::Place place) const {
  const auto found = files_.find(place.file);
  return found == files_.end() ? File{} : found->second;
}

const Assembly::Function* Program::definition(std::string_view symbol) const {
  const auto found = assembly_.functions.find(symbol);
  return found == assembly_.functions.end() ? nullptr : &found->second;
}

bool Program::is_own(std::string_view function) const {
  if (const Assembly::Function* found = definition(function)) return is_own(found->place);
  return has_prefix(function, "_Z") &&
         !has_prefix(Name(function).qualified,
                     {"std::", "cuda", "operator new", "operator delete"});
}

Space Program::space_of(std::string_view symbol) {
  const auto [entry, is_new] = spaces_.emplace(symbol, Space::unchecked);
  if (is_new) entry->second = find_space(symbol);
  return entry->second;
}

Space Program::find_space(std::string_view symbol) const {
  const Assembly::Function* function = definition(symbol);
  const std::string_view mark = function != nullptr ? function->mark : "";
  const auto launches = [](const Assembly::Reference& reference) {
    return has_prefix(reference.symbol, "_ZN9steps_sim6detail12enter_kernel");
  };
  if (function != nullptr &&
      std::any_of(function->references.begin(), function->references.end(), launches))
    return Space::kernel;
  if (mark == "device" || mark == "kernel") return Space::device;
  if (mark == "both") return Space::both;

  const Name name(symbol);
  if (function != nullptr && file(function->place).author == Author::simulator)
    return space_of_built_in(name, file(function->place).quoted);
  // The compiler's helpers and thunks, and the simulator's library.
  if (name.last.empty() || has_prefix(symbol, {"_ZT", "_GLOBAL", "_Unwind"}) ||
      has_prefix(name.qualified, "steps_sim") || has_prefix(name.last, "__"))
    return Space::unchecked;
  if (!is_own(symbol) && library_runs_on_device(name)) return Space::unchecked;
  if (function == nullptr && kernels_.count(name.last) != 0) return Space::unchecked;

  // A definition need not repeat the __device__ of its declaration, and may hold lambdas.
  for (const Token& word : tokenize(has_prefix(symbol, "_ZZ") ? name.qualified : name.last).code) {
    if (declared_for_device_.count(word.text) != 0) return Space::as_caller;
  }
  if (function == nullptr || mark == "host") return Space::host;
  const bool is_local = has_prefix(symbol, "_ZZ") && is_within_device_function(function->place);
  return is_local || may_be_implicit(symbol, name) ? Space::as_caller : Space::host;
}

bool Program::is_within_device_function(Assembly::Place place) const {
  return std::any_of(functions_.begin(), functions_.end(), [&](const DeviceFunction& function) {
    const Token& first = source_.token(function.qualifier);
    return first.line <= place.line && place.line <= source_.token(function.close).line &&
           first.file == file(place).quoted;
  });
}

Assembly::Place Program::next_mention(std::string_view symbol, Assembly::Place from) const {
  const Name name(symbol);
  const std::string_view quoted = file(from).quoted;
  for (const DeviceFunction& function : functions_) {
    if (source_.token(function.close).line < from.line) continue;
    for (Index at = function.open; at < function.close; ++at) {
      const Token& token = source_.token(at);
      if (token.line >= from.line && token.text == name.last && token.file == quoted)
        return {from.file, token.line};
    }
  }
  return from;
}

bool Program::line_has(Assembly::Place place, std::string_view word) const {
  for (Index at = 0; at < source_.size(); ++at) {
    const Token& token = source_.token(at);
    if (token.line == place.line && token.text == word && token.file == file(place).quoted)
      return true;
  }
  return false;
}

bool Program::is_relaxed(std::string_view symbol) const {
  const Assembly::Function* function = definition(symbol);
  if (function == nullptr) return false;
  const Name name(symbol);
  return std::any_of(relaxed_.begin(), relaxed_.end(), [&](Index at) {
    const Token& keyword = source_.token(at);
    if (keyword.line > function->place.line || keyword.file != file(function->place).quoted)
      return false;
    const Index open = find_body(source_, at);
    return open != kNowhere && function->place.line <= source_.token(open).line &&
           contains(name.last, source_[function_name(source_, at)]);
  });
}

bool Program::is_launched_but_no_kernel(std::string_view symbol) const {
  const Name name(symbol);
  return launched_.count(name.last) != 0 && kernels_.count(name.last) == 0;
}

bool Program::is_host_variable(const Assembly::Reference& use) const {
  // Static locals, the compiler's own data, and the simulator's.
  if (has_prefix(use.symbol, {"_ZZ", "_ZG", "_ZT", "__", "_GLOBAL"}) ||
      contains(use.symbol, {".", "steps_sim"}) || is_built_in_variable(use.symbol))
    return false;
  const Name name(use.symbol);
  if (name.last.empty() || name.is_function || device_variables_.count(name.last) != 0)
    return false;
  if (assembly_.constants.count(use.symbol) != 0) return is_host_table(name.last, use.place.line);
  if (assembly_.variables.count(use.symbol) != 0) return true;
  // It is another file's, and may be a C function or a class's constant.
  for (Index at = 0; at < source_.size(); ++at) {
    if (source_[at] == name.last && source_.is_any(at + 1, {";", ",", "["}) &&
        declaration_has(source_, at, "extern"))
      return true;
  }
  return false;
}

/// nvcc lets device code use a constant's value, but not its memory. An array's element is only a
/// value if the array is constexpr and the compiler can work the element out.
bool Program::is_host_table(std::string_view name, int line) const {
  bool is_const = false, is_constexpr = false, is_read_at_run_time = false;
  for (Index at = 0; at < source_.size(); ++at) {
    if (source_[at] != name || source_.token(at).in_system_header) continue;
    const DeviceFunction* function = function_around(functions_, at);
    if (function == nullptr && source_[at + 1] == "[" && source_[at - 1] != "=") {
      is_const = is_const || declaration_has(source_, at, "const");
      is_constexpr = is_constexpr || declaration_has(source_, at, "constexpr");
    } else if (function != nullptr && !function->is_constexpr && source_.token(at).line == line) {
      const bool may_be_fixed = source_.token(at + 2).kind == Token::Kind::literal ||
                                declaration_has(source_, at, "const");
      is_read_at_run_time = is_read_at_run_time || source_[at + 3] != "]" || !may_be_fixed;
    }
  }
  return is_constexpr ? is_read_at_run_time : is_const;
}

}  // namespace steps_simcc

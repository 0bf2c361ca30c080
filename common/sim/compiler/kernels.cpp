// Rewrites kernels and launches.
//
// As with nvcc, a kernel's function runs once, on the host, and passes its arguments on. So the
// compiler itself deals with overloads, templates, default arguments and conversions.
#include <algorithm>
#include <set>

#include "compiler/passes.hpp"
#include "compiler/text.hpp"

namespace steps_simcc {
namespace {

std::string argument_check(const std::string& name) {
  return " && (!::std::is_reference_v<decltype(" + name + ")> ||" + kDetail +
         "refuse_reference(__builtin_addressof(" + name + ")))";
}

/// A statement that tells cudaLaunchKernel the kernel's parameters, which a void* has lost.
std::string parameter_note(const Source& source, const DeviceFunction& kernel) {
  Index open = function_name(source, kernel.qualifier) + 1;
  if (source[open] == "<") open = source.skip_group(open);
  if (source[open] != "(") return "";
  std::string parameters;
  bool in_default = false;
  for (Index at = open + 1; at < source.partner(open); at = source.skip_group(at)) {
    in_default = source[at] == "=" || (in_default && source[at] != ",");
    if (!in_default) parameters += " " + source.spelled(at, source.skip_group(at));
  }
  return kDetail + "note_parameters(" + kDetail + "unpacker(static_cast<void (*)(" + parameters +
         ")>(nullptr)));";
}

bool launches_by_address(const Source& source) {
  for (Index at = 0; at < source.size(); ++at) {
    if (source.is_any(at, {"cudaLaunchKernel", "cudaLaunchKernelExC"}) &&
        !contains(source.token(at).file, "/steps_sim/"))
      return true;
  }
  return false;
}

void rewrite_kernel(Source& source, const DeviceFunction& kernel, bool notes_parameters) {
  std::string bounds;
  const Index start = declaration_start(source, kernel.qualifier);
  if (const Index at = find_between(source, start, kernel.open, "__launch_bounds__");
      at != kNowhere) {
    bounds = ", " + source.spelled(at + 2, source.partner(at + 1));
  }
  // A reference parameter goes on pointing where it did, which may be a mistake to report. One
  // that hides in a template argument cannot be captured as such, so it is checked at once.
  std::string captures = "=", checks;
  std::set<std::string_view> type_parameters;
  for (Index at = start; at < kernel.open; ++at) {
    if (at < kernel.qualifier && source.is_name(at) && source.is_any(at - 1, {"class", "typename"}))
      type_parameters.insert(source[at]);
    if (at < kernel.qualifier || !source.is_name(at) || source[at] == "const" ||
        !source.is_any(at + 1, {",", ")"}))
      continue;
    const std::string name(source[at]);
    if (source[at - 1] == "&") captures += ", &" + name;
    if (type_parameters.count(source[at - 1]) != 0) checks += argument_check(name);
  }
  const std::string record = kDetail + "kernel_record<steps_sim_tag>";
  source.insert_after(
      kernel.open,
      (notes_parameters ? parameter_note(source, kernel) : "") +
          " struct steps_sim_tag; static constexpr const char* steps_sim_name = __func__; if (" +
          kDetail + "enter_kernel(" + record + ", steps_sim_name, __PRETTY_FUNCTION__, " +
          source.place(kernel.qualifier) + bounds + ")" + checks + ")" + kDetail + "launch(" +
          record + ", [" + captures + "]() mutable -> void {");
  source.insert_after(kernel.close, "); }");
  for (Index at = kernel.open; at < kernel.close; ++at) {
    if (source.is_any(at, {"__func__", "__FUNCTION__"})) source.replace(at, "steps_sim_name");
  }
}

/// The first token of the expression that ends at `last` and names a kernel, or kNowhere.
Index callee_start(const Source& source, Index last) {
  for (Index at = last;;) {
    if (source[at] == ">") at = source.angle_partner(at) - 1;
    if (source.is_any(at, {")", "]"}) && source.partner(at) != kNowhere) {
      at = source.partner(at);
      if (!source.is_name(at - 1) && !source.is_any(at - 1, {"]", ">"})) return at;
      --at;
      continue;
    }
    if (!source.is_name(at)) return kNowhere;
    if (source[at - 1] == "template") --at;
    if (!source.is_any(at - 1, {"::", ".", "->"})) return at;
    if (source[at - 1] == "::" && !source.is_name(at - 2) && source[at - 2] != ">") return at - 1;
    at -= 2;
  }
}

/// The `>>>` that ends a launch's configuration, or kNowhere.
Index config_end(const Source& source, Index at) {
  for (; at < source.size() && !source.is_any(at, {";", ")", "}", "]"}); at = source.skip(at)) {
    if (source.is_run(at, ">", 3) && !source.is_run(at, ">", 4)) return at;
    if (source.is_run(at, "<", 3)) break;
  }
  return kNowhere;
}

void rewrite_launch(Source& source, Index open) {
  const Index callee = callee_start(source, open - 1);
  const Index close = config_end(source, open + 3);
  const std::string form = "; a launch reads kernel<<<blocks, threads>>>(arguments)";
  if (callee == kNowhere) return source.error(open, "no kernel is named before <<<" + form);
  if (close == kNowhere) return source.error(open, "this <<< has no matching >>>" + form);
  if (find_between(source, open, close, ",") == kNowhere)
    return source.error(open, "<<< >>> needs both a grid size and a block size" + form);
  if (source[close + 3] != "(" || source.partner(close + 3) == kNowhere)
    return source.error(open, "the arguments, in parentheses, must follow >>>" + form);
  const std::string config = source.spelled(open + 3, close);
  source.erase(open, close + 3);
  source.insert_before(callee, "(" + kDetail + "LaunchConfig(" + config + "), ");
  source.insert_after(source.partner(close + 3), ")");
}

}  // namespace

void rewrite_kernels(Source& source, const std::vector<DeviceFunction>& functions) {
  const bool notes_parameters = launches_by_address(source);
  for (const DeviceFunction& function : functions) {
    if (function.is_kernel) rewrite_kernel(source, function, notes_parameters);
  }
  for (Index at = 0; at < source.size(); ++at) {
    if (source.is_any(at,
                      {"__global__", "__device__", "__host__", "__constant__", "__managed__"})) {
      source.replace(at, std::string(source[at].size(), ' '));
    } else if (source[at] == "__launch_bounds__") {
      source.erase(at, source.skip_attribute(at));
    } else if (source[at] == "__noinline__" && !source.is_any(at - 1, {"(", ",", "::"})) {
      source.erase(at, at + 1);  // Elsewhere it is the compiler's own attribute.
    }
  }
}

void rewrite_launches(Source& source, const std::vector<DeviceFunction>& functions) {
  for (Index at = 0; at < source.size(); ++at) {
    if (!source.is_run(at, "<", 3) || source[at - 1] == "operator") continue;
    if (function_around(functions, at) != nullptr) {
      source.error(
          at, "the CPU simulator does not support dynamic parallelism (a launch from device code)");
    } else {
      rewrite_launch(source, at);
    }
    at += 2;
  }
}

}  // namespace steps_simcc

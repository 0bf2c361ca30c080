// nvcc compiles a file twice: for the device with `__CUDA_ARCH__`, and for the host without. The
// simulator preprocesses a file that tests it twice, and gives each function the right body.
#include <fstream>
#include <set>
#include <tuple>

#include "compiler/rewriter.hpp"
#include "compiler/syntax.hpp"
#include "compiler/text.hpp"

namespace steps_simcc {
namespace {

/// A `{` by its file, its line, and how many came before it on that line.
using Brace = std::tuple<std::string_view, int, int>;

std::map<Brace, Index> find_braces(const Source& source) {
  std::map<Brace, Index> braces;
  for (Index at = 0; at < source.size(); ++at) {
    const Token& token = source.token(at);
    if (token.text != "{" || token.in_system_header || source.partner(at) == kNowhere) continue;
    for (int earlier = 0; !braces.emplace(Brace{token.file, token.line, earlier}, at).second;)
      ++earlier;
  }
  return braces;
}

std::string line_marker(const Token& token) {
  return "\n# " + std::to_string(token.line) + " " + std::string(token.file) + "\n";
}

/// The text of the block that opens here, which keeps its line numbers wherever it is put.
std::string block(const Source& source, Index open) {
  return line_marker(source.token(open)) +
         std::string(source[open].begin(), source[source.partner(open)].end());
}

}  // namespace

std::string find_architecture_test(std::string_view preprocessed) {
  std::set<std::string_view> files;
  for (const Token& token : tokenize(preprocessed).code) {
    if (!token.in_system_header) files.insert(token.file);
  }
  for (const std::string_view quoted : files) {
    std::ifstream file(unquoted(quoted));
    int number = 1;
    bool continues_directive = false;
    for (std::string line; std::getline(file, line); ++number) {
      const std::size_t first = line.find_first_not_of(" \t\r");
      const bool is_blank = first == std::string::npos;
      const bool in_directive = !is_blank && (continues_directive || line[first] == '#');
      if (in_directive && contains(line, "__CUDA_ARCH__"))
        return unquoted(quoted) + ":" + std::to_string(number);
      continues_directive = in_directive && line[line.find_last_not_of(" \t\r")] == '\\';
    }
  }
  return "";
}

std::string merge_host_bodies(std::string_view for_device, std::string_view for_host) {
  const Source device(for_device), host(for_host);
  const std::map<Brace, Index> host_braces = find_braces(host);
  std::map<Index, Index> twins;
  for (const auto& [brace, at] : find_braces(device)) {
    if (const auto found = host_braces.find(brace); found != host_braces.end())
      twins[at] = found->second;
  }
  std::map<Index, DeviceFunction> functions;
  for (const DeviceFunction& function : find_device_functions(device))
    functions[function.open] = function;

  std::string merged;
  auto copied = for_device.begin();
  Index done = kNowhere;
  for (const auto& [open, twin] : twins) {
    const Index close = device.partner(open);
    const auto next = functions.lower_bound(open);
    const bool holds_device_code = next != functions.end() && next->first < close;
    const bool is_device_body = holds_device_code && next->first == open;
    const bool is_host_body =
        !holds_device_code && device.is_any(open - 1, {")", "const", "noexcept", "override"});
    if (open < done || (!is_device_body && !is_host_body)) continue;
    done = close;
    if ((is_device_body && !next->second.also_host) ||
        device.spelled(open, close) == host.spelled(twin, host.partner(twin)))
      continue;
    merged.append(copied, device[open].begin()).append("{");
    if (is_device_body)
      merged += " if (" + kDetail + "on_device())" + block(device, open) + " else";
    merged += block(host, twin) + line_marker(device.token(close));
    copied = device[close].begin();
  }
  return merged.append(copied, for_device.end());
}

}  // namespace steps_simcc

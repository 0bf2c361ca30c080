// Sends device code's malloc, free, new, delete and clock to the simulator.
#include "compiler/passes.hpp"
#include "compiler/text.hpp"
#include "platform/platform.hpp"

namespace steps_simcc {
namespace {

/// Whether this calls the C library's clock, malloc or free, and not something of the program's.
bool calls_c_library(const Source& source, Index at) {
  if (!source.is_any(at, {"clock", "malloc", "free"}) || source[at + 1] != "(" ||
      source.is_name(at - 1) ||
      (source[at - 1] == "::" && source.is_name(at - 2) && source[at - 2] != "std"))
    return false;
  for (Index other = 0; other < source.size(); ++other) {
    if (source[other] == source[at] && !source.token(other).in_system_header &&
        source.is_any(other - 1 - (source[other - 1] == "*"),
                      {"void", "int", "long", "auto", "clock_t"}) &&
        is_member(source, other))
      return false;
  }
  return true;
}

/// A virtual destructor calls operator delete with no token to show it, so the assembler sends the
/// whole file's calls to functions that tell the device from the host.
void redirect_new_and_delete(Source& source, Index use) {
  if (contains(source.spelled(0, 1), "steps_sim_new")) return;
  for (Index at = 0; at < source.size(); ++at) {
    if (source[at] == "operator" && source.is_any(at + 1, {"new", "delete"}) &&
        source.is_any(at - 1, {"void", "*"}) && !source.token(at).in_system_header &&
        !is_member(source, at))
      return source.error(use,
                          "the CPU simulator does not support new and delete in device code beside "
                          "a global operator new or delete");
  }
  const std::string prefix = steps_sim::platform::kSymbolPrefix;
  std::string aliases;
  for (const std::string symbol : {"_Znwm", "_Znam", "_ZdlPv", "_ZdlPvm", "_ZdaPv", "_ZdaPvm"}) {
    aliases += " __asm__(\".set " + prefix + symbol + ", " + prefix +
               (symbol[2] == 'n' ? "steps_sim_new" : "steps_sim_delete") + "\");";
  }
  source.insert_before(0, aliases);
}

}  // namespace

void redirect_heap_and_clock(Source& source, Index at) {
  if (calls_c_library(source, at)) {
    if (source[at - 1] == "::" && source[at - 2] == "std") source.erase(at - 2, at - 1);
    source.replace(at, "steps_sim_device_" + std::string(source[at]));
  } else if ((source[at] == "new" && source[at + 1] != "(") ||
             (source[at] == "delete" && source[at - 1] != "=")) {
    redirect_new_and_delete(source, at);
  }
}

}  // namespace steps_simcc

// Names the CUDA feature behind a compiler's "not declared", "no such file" or "redefinition".
#include <algorithm>
#include <vector>

#include "compiler/features.hpp"
#include "compiler/rewriter.hpp"
#include "compiler/text.hpp"

namespace steps_simcc {
namespace {

/// The compiler's first error. Its `start` is "FILE:LINE: error: ", for a message of ours.
struct FirstError {
  explicit FirstError(std::string_view output) {
    const std::size_t at = std::min(output.find(": error: "), output.find(": fatal error: "));
    if (at == std::string_view::npos) return;
    std::string_view place = output.substr(0, at);
    place.remove_prefix(place.rfind('\n') + 1);
    start = std::string(place.substr(0, place.rfind(':'))) + ": error: ";
    const std::size_t text = output.find("error: ", at) + sizeof "error:";
    with_notes = output.substr(text, output.find(": error: ", text) - text);
    headline =
        with_notes.substr(0, std::min(with_notes.find('\n'), with_notes.find("did you mean")));
    rest = output.substr(text + headline.size());
  }

  std::string start;
  std::string_view headline, with_notes, rest;
};

/// What stands between each pair of quotes, whether they are plain or curly.
std::vector<std::string> quoted_in(std::string_view message) {
  std::string text(message);
  for (const std::string_view curly : {"\u2018", "\u2019"}) {
    for (std::size_t at = 0; (at = text.find(curly, at)) != std::string::npos;)
      text.replace(at, curly.size(), "'");
  }
  std::vector<std::string> quoted;
  for (std::size_t open = text.find('\''), close = 0;
       open != std::string::npos && (close = text.find('\'', open + 1)) != std::string::npos;
       open = text.find('\'', close + 1))
    quoted.push_back(text.substr(open + 1, close - open - 1));
  return quoted;
}

/// g++ says "NAME: No such file or directory", and clang++ "'NAME' file not found".
std::string missing_header(const FirstError& error) {
  if (!contains(error.headline, {"No such file", "file not found"})) return "";
  const std::string_view name = error.headline.substr(has_prefix(error.headline, "'") ? 1 : 0);
  return std::string(name.substr(0, name.find_first_of(":'")));
}

/// For a name that one of CUDA's structs or namespaces lacks. The compilers order the two
/// differently.
std::string explain_member(const FirstError& error, const std::vector<std::string>& quoted) {
  const bool owner_is_first = contains(error.headline, "has no member");
  const std::string& member = owner_is_first ? quoted.back() : quoted.front();
  std::string owner = owner_is_first ? quoted[quoted.size() - 2] : quoted.back();
  owner.erase(0, owner.rfind(' ') + 1);
  if (!has_prefix(owner, {"cuda", "cooperative_groups", "nvcuda", "nvtx"}) && owner != "cg")
    return "";
  if (owner == "cudaPointerAttributes" && (member == "memoryType" || member == "isManaged"))
    return "CUDA no longer has '" + member + "'; use the member called type";
  if (!lacking_feature(member).empty()) return explain_name(member);
  if (owner == "cuda" || has_prefix(owner, "cuda::")) return explain_name(owner + "::" + member);
  return "the CPU simulator's " + owner + " has no '" + member +
         "'; if it is spelt rightly, it is a part of CUDA that the simulator lacks";
}

std::string explain_unknown_name(const FirstError& error) {
  const std::vector<std::string> quoted = quoted_in(error.headline);
  if (quoted.empty()) return "";
  if (quoted.size() > 1 &&
      (contains(error.headline, {"no member", "not a member", "in namespace"})))
    return explain_member(error, quoted);
  if (!contains(error.headline,
                {"not declared", "not been declared", "undeclared", "does not name", "unknown type",
                 "no template named", "not a namespace", "no arguments to", "incomplete type"}))
    return "";
  // g++ may quote a whole declaration, as in 'cudaGraphicsResource resource'.
  std::string name = quoted.front();
  if (has_prefix(name, "struct ")) name.erase(0, sizeof "struct");
  return explain_name(name.substr(0, name.find_first_of(" :")));
}

/// For an error that comes of misusing one of CUDA's own names.
std::string explain_built_in(const FirstError& error) {
  if (contains(error.headline, "constant") &&
      contains(error.with_notes, {"'warpSize'", "\u2018warpSize\u2019"}))
    return "warpSize is not a constant that the compiler knows; write 32";
  if (contains(error.headline, "redefinition") && contains(error.with_notes, "/steps_sim/"))
    return "CUDA already defines this; delete this definition, or give it another name";
  return "";
}

}  // namespace

std::string missing_toolkit_header(std::string_view compiler_output) {
  std::string header = missing_header(FirstError(compiler_output));
  return lacking_feature(header).empty() || contains(header, "..") || has_prefix(header, "/")
             ? ""
             : header;
}

std::string explain_unsupported(std::string_view compiler_output) {
  // Where the assembly is not read, as with --unchecked, the linker is the first to miss it.
  if (contains(compiler_output, "ndefined") && contains(compiler_output, "grid_group::sync()"))
    return std::string("error: ") + kNoGridSync + "\n";
  FirstError error(compiler_output);
  // g++ may first complain of the declaration that holds the name.
  if (contains(error.headline, "declared void")) error = FirstError(error.rest);
  for (const std::string& message : {explain_name(missing_header(error)), explain_built_in(error),
                                     explain_unknown_name(error)}) {
    if (!message.empty()) return error.start + message + "\n";
  }
  return "";
}

}  // namespace steps_simcc

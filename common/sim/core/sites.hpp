// A site is a place in the program together with the calls that led there, as one small number.
#pragma once

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "core/basics.hpp"
#include "platform/platform.hpp"

namespace steps_sim {

using Site = std::uint32_t;
inline constexpr Site kNoSite = 0;
using platform::source_text;
using platform::SourceLine;

class Sites {
 public:
  /// The site at return address `code` in the function that was called at `caller`.
  Site within(Site caller, Address code) {
    Recent& recent = recent_[(code + std::size_t{caller} * 97) % recent_.size()];
    if (recent.code != code || recent.caller != caller)
      recent = {code, caller, find_or_add(caller, code)};
    return recent.site;
  }
  Site caller_of(Site site) const { return nodes_[site].first; }
  /// The site of the running code, found by unwinding its stack.
  Site here();
  /// Return addresses, outermost first.
  std::vector<Address> path(Site site) const;

  /// Looks up many sites' lines at once, which is much faster than one at a time.
  void prepare(const std::vector<Site>& sites);
  /// The lines in the program's own files, innermost first.
  std::vector<SourceLine> lines(Site site);
  /// The first of those. Its number is 0 if there is none.
  SourceLine line(Site site);

 private:
  struct Recent {
    Address code;
    Site caller, site;
  };
  Site find_or_add(Site caller, Address code);

  std::array<Recent, 4096> recent_{};
  std::vector<std::pair<Site, Address>> nodes_{{kNoSite, 0}};
  std::map<std::pair<Site, Address>, Site> ids_;
  std::map<Address, std::vector<SourceLine>> lines_;
};

std::string unindented_text(const SourceLine& place);

/// The path relative to the working directory, if it lies within that.
std::string short_path(const std::string& path);

/// Where the simulator's own sources were, as its compiler saw them.
std::string_view source_folder();

}  // namespace steps_sim

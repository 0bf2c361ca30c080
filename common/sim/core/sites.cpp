#include "core/sites.hpp"

#include <algorithm>

namespace steps_sim {
namespace {

bool is_library_file(const std::string& path) {
  if (path.find(source_folder()) != std::string::npos) return true;
  for (const char* part :
       {"/include/steps_sim/", "/include/c++/", "/usr/include/", "/lib/gcc/", "/lib/clang/"}) {
    if (path.find(part) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

Site Sites::find_or_add(Site caller, Address code) {
  const ModeScope busy;
  const auto [entry, added] = ids_.try_emplace({caller, code}, static_cast<Site>(nodes_.size()));
  if (added) nodes_.push_back(entry->first);
  return entry->second;
}

Site Sites::here() {
  const std::vector<Address> addresses = platform::return_addresses();
  Site site = kNoSite;
  for (auto code = addresses.rbegin(); code != addresses.rend(); ++code) site = within(site, *code);
  return site;
}

std::vector<Address> Sites::path(Site site) const {
  std::vector<Address> addresses;
  for (; site != kNoSite; site = caller_of(site)) addresses.push_back(nodes_[site].second);
  std::reverse(addresses.begin(), addresses.end());
  return addresses;
}

void Sites::prepare(const std::vector<Site>& sites) {
  std::vector<Address> unknown;
  for (const Site site : sites) {
    for (const Address code : path(site)) {
      if (lines_.try_emplace(code).second) unknown.push_back(code);
    }
  }
  const auto found = platform::source_lines(unknown);
  for (std::size_t i = 0; i < unknown.size(); ++i) lines_[unknown[i]] = found[i];
}

std::vector<SourceLine> Sites::lines(Site site) {
  prepare({site});
  std::vector<SourceLine> result;
  for (; site != kNoSite; site = caller_of(site)) {
    for (const SourceLine& line : lines_[nodes_[site].second]) {
      if (!is_library_file(line.file)) result.push_back(line);
    }
  }
  return result;
}

SourceLine Sites::line(Site site) {
  const std::vector<SourceLine> all = lines(site);
  return all.empty() ? SourceLine{} : all[0];
}

std::string unindented_text(const SourceLine& place) {
  std::string source = source_text(place);
  return source.erase(0, source.find_first_not_of(" \t"));
}

std::string short_path(const std::string& path) {
  const std::string folder = platform::working_folder() + "/";
  return folder != "/" && path.rfind(folder, 0) == 0 ? path.substr(folder.size()) : path;
}

}  // namespace steps_sim

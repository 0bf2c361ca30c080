#include "core/report.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "core/progress.hpp"

namespace steps_sim {
namespace {

constexpr std::size_t kMostReports = 20;
constexpr std::size_t kMostCallers = 4;
constexpr std::array kFaultNames = {
    "out-of-bounds",  "misaligned",     "uninitialized",  "race",     "barrier",         "shuffle",
    "host-pointer",   "device-pointer", "use-after-free", "bad-copy", "bad-launch",      "bad-free",
    "unsynchronized", "endless",        "stack-overflow", "assert",   "division-by-zero"};
static_assert(kFaultNames.size() == static_cast<std::size_t>(Fault::warning));

std::vector<SourceLine> lines_of(const Report::Note& note) {
  const std::vector<SourceLine> lines = the<Sites>().lines(note.site);
  return lines.empty() ? std::vector{note.place} : lines;
}

void print_line(const SourceLine& place, const std::string& message) {
  const std::string where =
      place.line == 0 ? "(unknown line)" : text(short_path(place.file), ":", place.line);
  std::fprintf(stderr, "%s: %s\n", where.c_str(), message.c_str());
}

bool is_cuda_file(const std::string& path) {
  return path.size() > 3 && path.substr(path.size() - 3) == ".cu";
}

void print_note(const Report::Note& note, const std::string& label) {
  const std::vector<SourceLine> lines = lines_of(note);
  print_line(lines[0], label + note.message);
  const std::string source = note.shows_source ? source_text(lines[0]) : "";
  if (!source.empty()) std::fprintf(stderr, "%5d | %s\n", lines[0].line, source.c_str());
  // An access gets its callers. Any other note gets only the call that led into a header.
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (!note.shows_source && is_cuda_file(lines[i - 1].file)) break;
    const bool repeats = lines[i].line == lines[i - 1].line && lines[i].file == lines[i - 1].file;
    const bool wanted = note.shows_source ? i <= kMostCallers : is_cuda_file(lines[i].file);
    if (wanted && !repeats) print_line(lines[i], "note: called from here");
  }
}

}  // namespace

Report& Report::note(Site site, std::string message, bool shows_source) {
  notes.push_back({site, {}, std::move(message), shows_source});
  return *this;
}

Report& Report::note(SourceLine place, std::string message) {
  notes.push_back({kNoSite, std::move(place), std::move(message)});
  return *this;
}

Report& Report::hint(std::string advice) {
  hint_text = std::move(advice);
  return *this;
}

void Report::print() const {
  if (fault != Fault::warning) the<Reports>().print_held();
  the<Reports>().print(*this);
}

bool Reports::is_new(Fault fault, Site site) {
  if (!is_checked()) return false;
  const bool added = seen_sites_.insert({fault, site}).second;
  if (!added && fault != Fault::warning) ++count_;
  return added;
}

void Reports::print(const Report& report) {
  if (!is_checked() && !report.stops_launch) return;
  const bool is_error = report.fault != Fault::warning;
  if (is_error) ++count_;
  std::size_t& printed = is_error ? printed_ : warnings_;
  if (printed == kMostReports) return;
  std::vector<Site> sites;
  sites.reserve(report.notes.size());
  for (const Report::Note& note : report.notes) sites.push_back(note.site);
  the<Sites>().prepare(sites);
  const SourceLine place = lines_of(report.notes[0])[0];
  if (!seen_lines_.insert({report.fault, place.file, place.line}).second) return;
  const char* const kind = is_error ? kFaultNames.at(static_cast<std::size_t>(report.fault)) : "";
  if (printed++ == 0 && is_error) first_kind_ = kind;
  the<Progress>().erase();
  std::fflush(stdout);
  print_note(report.notes[0], is_error ? text("error: [", kind, "] ") : "warning: ");
  for (std::size_t i = 1; i < report.notes.size(); ++i) print_note(report.notes[i], "note: ");
  std::fprintf(stderr, "hint: %s\n", report.hint_text.c_str());
  // One note may be about code that was built without line numbers, and that needs no cure.
  const auto has_line = [](const Report::Note& note) {
    return !the<Sites>().lines(note.site).empty();
  };
  if (std::none_of(report.notes.begin(), report.notes.end(), has_line))
    std::fputs(
        "simulator: finding lines needs addr2line (atos on macOS) and an unstripped program\n",
        stderr);
}

void Reports::hold(const Report& report) {
  const auto same_site = [&](const Report& held) {
    return held.notes[0].site == report.notes[0].site;
  };
  if (std::none_of(held_.begin(), held_.end(), same_site)) held_.push_back(report);
}

void Reports::print_held() {
  for (const Report& report : std::exchange(held_, {})) print(report);
}

void Reports::print_summary() const {
  if (count_ == 0) return;
  const std::string more =
      count_ > printed_ ? text(", and ", counted(count_ - printed_, "repeat"), " not shown") : "";
  std::fprintf(stderr, "simulator: %s%s\n", counted(printed_, "error").c_str(), more.c_str());
}

void give_up(const std::string& why) {
  the<Progress>().erase();
  std::fflush(nullptr);
  mode = Mode::simulator;
  if (const SourceLine place = the<Sites>().line(the<Sites>().here()); place.line == 0) {
    std::fprintf(stderr, "simulator: error: %s\n", why.c_str());
  } else {
    print_line(place, "error: " + why);
  }
  std::_Exit(1);
}

void give_up_for_memory() {
  std::fflush(nullptr);
  if (!is_checked()) {
    std::fputs("simulator: error: out of memory\n", stderr);
    std::_Exit(1);
  }
  std::fputs(
      "simulator: error: out of memory. Checking needs about 40 bytes for each element that "
      "kernels touch, and a stack of STEPS_SIM_STACK_KB for each thread of a block. Use a smaller "
      "problem, raise the limit (ulimit -v, or the container's), or get results only with "
      "--unchecked.\n",
      stderr);
  std::_Exit(1);
}

}  // namespace steps_sim

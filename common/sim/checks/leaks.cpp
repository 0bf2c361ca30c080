#include "checks/leaks.hpp"

#include "core/settings.hpp"
#include "memory/buffers.hpp"

namespace steps_sim {

void excuse_leaks() { the<Settings>().report_leaks = false; }

void report_leaks() {
  const Settings& settings = the<Settings>();
  if (!is_checked() || !settings.report_leaks || settings.is_marking || the<Reports>().count() != 0)
    return;
  struct Leak {
    Site site;
    std::size_t buffers = 0;
  };
  std::vector<Leak> leaks;  // Oldest first.
  std::size_t buffers = 0, bytes = 0;
  for (const auto& entry : the<Buffers>().live()) {
    const Buffer& buffer = *entry.second;
    if (!buffer.awaits_free()) continue;
    auto leak = std::find_if(leaks.begin(), leaks.end(),
                             [&](const Leak& other) { return other.site == buffer.allocated_at; });
    if (leak == leaks.end()) leak = leaks.insert(leak, {buffer.allocated_at});
    ++leak->buffers;
    ++buffers;
    bytes += buffer.bytes;
  }
  // A sketch that keeps a few results to its end, and frees nothing, has forgotten nothing.
  constexpr std::size_t kSketchBytes = 1024;
  const bool is_sketch =
      !the<Buffers>().has_freed() && buffers == leaks.size() && bytes <= kSketchBytes;
  if (leaks.empty() || is_sketch) return;

  // The place that leaked most comes first.
  const auto worst = std::max_element(leaks.begin(), leaks.end(), [](const Leak& a, const Leak& b) {
    return a.buffers < b.buffers;
  });
  std::rotate(leaks.begin(), worst, worst + 1);
  const auto were = [](std::size_t count) { return count == 1 ? " was" : " were"; };
  const auto share = [&](const Leak& leak) {
    return text(leak.buffers, " of them", were(leak.buffers), " allocated here");
  };
  const std::string total = text(counted(buffers, "buffer"), " (", counted(bytes, "byte"), ")");
  Report report(Fault::warning, leaks[0].site,
                leaks.size() == 1 ? text(total, " allocated here", were(buffers), " never freed")
                                  : text(total, " were never freed; ", share(leaks[0])));
  constexpr std::size_t kMostLines = 3;
  for (std::size_t i = 1; i < std::min(leaks.size(), kMostLines); ++i)
    report.note(leaks[i].site, share(leaks[i]));
  report.hint("give each buffer back with cudaFree, or with cudaFreeHost if it is pinned.").print();
}

}  // namespace steps_sim

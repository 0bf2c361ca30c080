// Everything that the simulator needs from the operating system (Linux or macOS).
#pragma once

#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace steps_sim::platform {

// Processes.
struct Outcome {
  bool succeeded = false;
  std::string output;  ///< Both stdout and stderr.
};
Outcome run(const std::vector<std::string>& command);
/// The running program's own file, however it was started.
std::string program_path();
/// Empty if it is unknown.
std::string working_folder();
std::string make_temporary_folder();
bool stderr_is_terminal();

// Memory. Addresses and sizes are multiples of the page size, or are rounded up to it.
inline constexpr std::size_t kLargestPage = std::size_t{64} * 1024;
/// Maps zeroed pages at exactly `address`, or anywhere if that is 0. Returns 0 on failure.
std::uintptr_t map_pages(std::uintptr_t address, std::size_t bytes);
/// Asks for large pages, which are quicker to fill, if this is a large range of any alignment.
void prefer_large_pages(std::uintptr_t address, std::size_t bytes);
void unmap_pages(std::uintptr_t address, std::size_t bytes);
void set_accessible(std::uintptr_t address, std::size_t bytes, bool accessible);
/// How much memory the machine has.
std::size_t memory_bytes();

struct Range {
  std::uintptr_t begin = 0, end = 0;
  bool contains(std::uintptr_t address) const { return address - begin < end - begin; }
};
/// Where the program's own file is loaded, or the shared library that holds the simulator.
struct Image {
  Range whole;
  std::vector<Range> read_only;
  std::uintptr_t slide = 0;  ///< What loading added to the file's addresses.
  std::string library;       ///< Its path, if it is one.
};
const Image& image();

// Code addresses.
struct SourceLine {
  std::string file;
  int line = 0;
};
/// The text of a line without its line end; empty if the file cannot be read.
std::string source_text(const SourceLine& place);
/// The return addresses on this stack that lie in the program's file, innermost first.
std::vector<std::uintptr_t> return_addresses();
/// For each return address, its line and then those it was inlined into. Empty where unknown.
std::vector<std::vector<SourceLine>> source_lines(const std::vector<std::uintptr_t>& addresses);
/// Lets source_lines() work in a program just linked, once its objects have been deleted.
Outcome keep_debug_information(const std::string& program);

// Assembly.
#if defined(__ELF__) && (defined(__x86_64__) || defined(__aarch64__))
inline constexpr bool kHasReadableAssembly = true;
#else
inline constexpr bool kHasReadableAssembly = false;
#endif
#ifdef __APPLE__
inline constexpr const char* kSymbolPrefix = "_";
#else
inline constexpr const char* kSymbolPrefix = "";
#endif

// Fibers.
#if defined(__x86_64__) && defined(__ELF__)
#define STEPS_SIM_SWITCHES_IN_ASSEMBLY
#endif
struct Context {
  void* stack_pointer = nullptr;
#ifndef STEPS_SIM_SWITCHES_IN_ASSEMBLY
  std::jmp_buf registers;
#endif
};
/// Saves the running context in `from`, and calls `entry`, which must not return, on `stack`.
void start_fiber(Context& from, Range stack, void (*entry)());
void switch_fiber(Context& from, Context& to);

// Crashes.
enum class Crash : std::uint8_t { bad_address, arithmetic };
/// The handler runs on a spare stack. It returns true to try the instruction again, or false to
/// let the program die of the signal.
void on_crash(bool (*handler)(Crash crash, std::uintptr_t address));

}  // namespace steps_sim::platform

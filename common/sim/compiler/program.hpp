// Puts a file's source and its assembly together, to say where each of its symbols belongs.
#pragma once

#include "compiler/assembly.hpp"
#include "compiler/syntax.hpp"

namespace steps_simcc {

/// Where a function may run.
enum class Space {
  host,
  device,
  both,
  kernel,     ///< The function that the host calls to launch one.
  as_caller,  ///< An implicit member, or a lambda written in device code.
  unchecked   ///< The simulator's, the compiler's, or one that the library has for both sides.
};

class Program {
 public:
  /// `headers` is the folder of the simulator's own headers.
  Program(const Source& source, const Assembly& assembly, const std::string& headers);

  /// Null if the function is defined in another file.
  const Assembly::Function* definition(std::string_view symbol) const;
  Space space_of(std::string_view symbol);
  /// Whether this is a use of a variable that exists only in the host's memory.
  bool is_host_variable(const Assembly::Reference& use) const;
  /// The first line of device code, from this one on, that has a variable's name.
  Assembly::Place next_mention(std::string_view symbol, Assembly::Place from) const;
  bool line_has(Assembly::Place place, std::string_view word) const;
  /// Whether --expt-relaxed-constexpr lets either side call this function.
  bool is_relaxed(std::string_view symbol) const;
  /// Whether a name stands before `<<<`, although no kernel has it.
  bool is_launched_but_no_kernel(std::string_view symbol) const;

  /// Whether the program's author wrote this, as opposed to a library's or the simulator's.
  bool is_own(Assembly::Place place) const { return file(place).author == Author::program; }
  bool is_own(std::string_view function) const;
  std::string file_name(Assembly::Place place) const { return unquoted(file(place).quoted); }

 private:
  enum class Author { program, library, simulator };
  struct File {
    Author author = Author::simulator;
    std::string_view quoted;  ///< As its tokens spell it.
  };

  void learn_files(const std::string& headers);
  void learn_names();
  File file(Assembly::Place place) const;
  Space find_space(std::string_view symbol) const;
  bool is_within_device_function(Assembly::Place place) const;
  bool is_host_table(std::string_view name, int line) const;

  const Source& source_;
  const Assembly& assembly_;
  std::vector<DeviceFunction> functions_;
  std::vector<Index> relaxed_;  ///< Each `constexpr`, under --expt-relaxed-constexpr.
  std::map<int, File> files_;
  std::map<std::string_view, Space> spaces_;
  // Names without their scopes, so a namesake can excuse a mistake, but never makes one.
  std::set<std::string_view> kernels_, launched_, device_variables_, declared_for_device_;
};

bool is_constructor(std::string_view symbol);
bool is_built_in_variable(std::string_view symbol);

}  // namespace steps_simcc

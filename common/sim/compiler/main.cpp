// steps_simcc: builds .cu files for the simulator with an ordinary C++ compiler.
//
//   steps_simcc COMPILER [OPTIONS] -c FILE.cu -o OBJECT      as CMake's compiler launcher
//   steps_simcc COMPILER [OPTIONS] FILE.cu... -o PROGRAM     to compile and link
//
// Each file is preprocessed, rewritten, and compiled with a hook before every memory access. Its
// assembly shows whether nvcc would have refused it. With --unchecked it is optimised instead.
// The simulator's headers and library are found beside this program, so the three can be moved.
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "compiler/empty_headers.hpp"
#include "compiler/flags.hpp"
#include "compiler/linkage.hpp"
#include "compiler/rewriter.hpp"
#include "compiler/validity.hpp"
#include "platform/platform.hpp"

namespace steps_simcc {
namespace {

namespace fs = std::filesystem;
namespace platform = steps_sim::platform;

bool is_one_of(const std::string& text, std::initializer_list<const char*> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/// A compiler's command line, sorted by the step that needs each part.
struct Command {
  Arguments common, preprocess, link, cuda_files;
  std::string output = "a.out";
  std::string headers, library;  ///< The simulator's own.
  bool links = true, checked = true;
};

Command parse(const fs::path& home, const Arguments& arguments) {
  Command command;
  command.headers = fs::canonical(home / "include").string();
  command.library = (home / "libsteps_sim.a").string();
  command.common = {arguments[0]};
  // With -isystem, NVIDIA's headers would win where CPATH names them, as on many clusters.
  command.preprocess = {"-I", command.headers};
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const bool has_value = i + 1 < arguments.size();
    const std::string extension = fs::path(argument).extension().string();
    if (argument == "-c") {
      command.links = false;
    } else if (argument == "--unchecked") {
      command.checked = false;
      // With __restrict__, the optimiser would take a barrier to leave memory as it was.
      command.preprocess =
          command.preprocess + Arguments{"-DSTEPS_SIM_UNCHECKED", "-D__restrict__="};
    } else if (argument == "-o" && has_value) {
      command.output = arguments[++i];
    } else if (argument == "-x" && has_value) {
      ++i;
      if (arguments[i] == "cu" && i + 1 < arguments.size())
        command.cuda_files.push_back(arguments[++i]);  // Whatever its name ends in.
    } else if (argument == "-Xlinker" && has_value) {
      command.link = command.link + Arguments{argument, arguments[++i]};
    } else if (is_one_of(argument,
                         {"-I", "-D", "-U", "-isystem", "-iquote", "-include", "-MT", "-MF"}) &&
               has_value) {
      command.preprocess = command.preprocess + Arguments{argument, arguments[++i]};
    } else if (has_prefix(argument, {"-I", "-D", "-U", "-M"})) {
      command.preprocess.push_back(argument);
    } else if (extension == ".cu") {
      command.cuda_files.push_back(argument);
    } else if (has_prefix(argument, {"-l", "-L", "-Wl,"}) ||
               is_one_of(extension, {".a", ".o", ".cpp", ".cc"})) {
      command.link.push_back(argument);
    } else if (!has_prefix(argument, {"-O", "-flto", "-fsanitize"})) {
      command.common.push_back(argument);
    }
  }
  return command;
}

class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  std::string file(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_ = platform::make_temporary_folder();
};

void print(const std::string& messages) { std::fputs(messages.c_str(), stderr); }

std::string read_file(const std::string& path) {
  std::stringstream stream;
  stream << std::ifstream(path, std::ios::binary).rdbuf();
  return stream.str();
}

/// Takes one .cu file to an object file.
class Compilation {
 public:
  Compilation(const Command& command, std::string file, std::string object,
              const TemporaryFolder& folder)
      : command_(command),
        file_(std::move(file)),
        object_(std::move(object)),
        scratch_(folder.file("rewritten.ii")),
        assembly_(folder.file("rewritten.s")),
        empty_headers_(folder.file("headers")) {}

  bool run() {
    platform::Outcome preprocessing;
    do {
      preprocessing = preprocess("-D__CUDA_ARCH__=900");
    } while (!preprocessing.succeeded && empty_headers_.stand_in(preprocessing.output));
    print(explain_unsupported(preprocessing.output) + preprocessing.output);
    if (!preprocessing.succeeded) return false;
    const std::string for_device = read_file(scratch_);
    clang_ = contains(for_device.substr(0, 4096), "\"<command line>\"");
    if (!command_.checked) purpose_ = unchecked_purpose(for_device);

    const std::string test = find_architecture_test(for_device);
    tests_architecture_ = !test.empty();
    if (tests_architecture_ && preprocess("-U__CUDA_ARCH__").succeeded) {
      const std::string merged = merge_host_bodies(for_device, read_file(scratch_));
      const platform::Outcome outcome = attempt(merged, Marks::all);
      if (outcome.succeeded) return finish(merged, outcome);
    }
    if (!compile_with_most_marks(for_device)) return false;
    if (tests_architecture_) {
      print(test +
            ": warning: the simulator could not tell this file's host code from its "
            "device code, so __CUDA_ARCH__ is 900 in both\n");
    }
    return true;
  }

 private:
  platform::Outcome preprocess(const std::string& architecture) const {
    return platform::run(command_.common + command_.preprocess + empty_headers_.flags() +
                         Arguments{"-E", "-D__CUDACC__", architecture, "-DSTEPS_SIM_REWRITING",
                                   "-include", command_.headers + "/cuda_runtime.h", "-x", "c++",
                                   file_, "-o", scratch_});
  }

  bool compile_with_most_marks(const std::string& text) {
    platform::Outcome outcome = attempt(text, Marks::all);
    if (outcome.succeeded) return finish(text, outcome);
    // Without marks, the compiler's messages are about the program's own words.
    outcome = attempt(text, Marks::none);
    if (!outcome.succeeded) {
      print(empty_headers_.explain(outcome.output) + fitted(text, outcome));
      return false;
    }
    const char* unfollowed = "expressions";
    outcome = attempt(text, Marks::loops_and_structs);
    if (!outcome.succeeded) outcome = attempt(text, Marks::loops);
    if (!outcome.succeeded) {
      outcome = attempt(text, Marks::none);
      unfollowed = "loops";
    }
    if (!finish(text, outcome)) return false;
    if (!command_.checked) return true;
    print(file_ + ": note: the simulator could not follow this file's " + unfollowed +
          ", so its counts may be approximate\n");
    return true;
  }

  platform::Outcome attempt(const std::string& text, Marks marks) {
    const Rewritten rewritten = rewrite(text, marks, purpose_);
    if (!rewritten.errors.empty()) return {false, rewritten.errors};
    std::ofstream(scratch_, std::ios::binary) << rewritten.text;
    can_check_ = platform::kHasReadableAssembly && command_.checked && marks != Marks::none;
    platform::Outcome outcome =
        platform::run(command_.common + compile_flags(purpose_, clang_) +
                      (can_check_ ? Arguments{"-S", "-fno-verbose-asm", scratch_, "-o", assembly_}
                                  : Arguments{"-c", scratch_, "-o", object_}));
    // Optimised, a function that ends without its return runs on into whatever follows it.
    if (purpose_ != Purpose::optimised || !contains(outcome.output, "return-type]")) return outcome;
    purpose_ = Purpose::in_step;
    return attempt(text, marks);
  }

  /// The messages of the last attempt.
  std::string fitted(const std::string& text, const platform::Outcome& compiled) const {
    return compiled.output.empty() ? "" : fit_messages(compiled.output, text, read_file(scratch_));
  }

  /// Checks and assembles what the last attempt compiled.
  bool finish(const std::string& text, const platform::Outcome& compiled) const {
    if (!can_check_) {
      print(fitted(text, compiled));
      return compiled.succeeded;
    }
    Source source(text);
    const std::string listing = read_file(assembly_);
    const Assembly assembly = read_assembly(listing);
    check_storage(source, assembly);
    const Findings findings =
        check_references(source, assembly, command_.headers, tests_architecture_);
    print(source.errors() + findings.messages + fitted(text, compiled));
    if (findings.has_error || !source.errors().empty()) return false;
    std::ofstream(assembly_, std::ios::binary) << with_own_device_code(listing, assembly);
    // The assembly has its debug information already.
    const platform::Outcome assembled = platform::run(
        command_.common + (clang_ ? Arguments{"-Qunused-arguments", "-gdwarf-4"} : Arguments{}) +
        Arguments{"-g0", "-c", assembly_, "-o", object_});
    print(assembled.output);
    return assembled.succeeded;
  }

  const Command& command_;
  std::string file_, object_, scratch_, assembly_;
  Purpose purpose_ = Purpose::checked;
  EmptyHeaders empty_headers_;
  bool clang_ = false, tests_architecture_ = false, can_check_ = false;
};

bool build(const fs::path& home, const Arguments& arguments) {
  const Command command = parse(home, arguments);
  const TemporaryFolder folder;
  Arguments objects;
  for (const std::string& file : command.cuda_files) {
    objects.push_back(command.links ? folder.file(std::to_string(objects.size()) + ".o")
                                    : command.output);
    if (!Compilation(command, file, objects.back(), folder).run()) return false;
  }
  if (!command.links && !objects.empty()) return true;
  Arguments for_host = arguments;
  for_host.erase(std::remove(for_host.begin(), for_host.end(), "--unchecked"), for_host.end());
  // The objects go first, so that their instrumented copies of inline host functions are kept too.
  const platform::Outcome outcome = platform::run(
      !command.links ? for_host
                     : command.common + command.preprocess + Arguments{"-o", command.output} +
                           objects + command.link + Arguments{command.library, "-pthread"});
  print(explain_unsupported(outcome.output) + outcome.output);
  if (outcome.succeeded && command.links)
    print(platform::keep_debug_information(command.output).output);
  return outcome.succeeded;
}

}  // namespace
}  // namespace steps_simcc

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: steps_simcc COMPILER [OPTIONS] [-c] FILE.cu -o OUTPUT\n", stderr);
    return 2;
  }
  try {
    const auto home = std::filesystem::canonical(steps_sim::platform::program_path()).parent_path();
    return steps_simcc::build(home, {argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "steps_simcc: error: %s\n", error.what());
    return 1;
  }
}

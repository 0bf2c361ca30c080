#include "api/calls.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

#include "checks/host_access.hpp"
#include "checks/kernel_access.hpp"
#include "checks/leaks.hpp"
#include "core/progress.hpp"
#include "counts/outputs.hpp"
#include "threads/grid.hpp"

namespace steps_sim {
namespace {

thread_local cudaError_t last_error = cudaSuccess;

struct ErrorWording {
  cudaError_t error;
  const char *name, *description;
};

ErrorWording wording_of(cudaError_t error) {
#define STEPS_SIM_ROW(name, number, description) {name, #name, description},
  static constexpr ErrorWording kWordings[] = {STEPS_SIM_ERRORS(STEPS_SIM_ROW)};
#undef STEPS_SIM_ROW
  for (const ErrorWording& wording : kWordings) {
    if (wording.error == error) return wording;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

bool handle_crash(platform::Crash crash, Address address) {
  const ModeScope busy;
  if (running != nullptr) {
    if (crash == platform::Crash::arithmetic) {  // If checked, a hook would have caught a zero.
      stop_bad_division(the<Sites>().here(),
                        is_checked()
                            ? "divided the most negative integer by -1, which overflows"
                            : "divided an integer by zero, or the most negative one by -1");
    }
    if (!is_checked()) stop_crashed_thread(address);
    handle_kernel_crash(address);
    return true;
  }
  const HostCrash cause =
      crash == platform::Crash::bad_address ? explain_host_crash(address) : HostCrash::unexplained;
  if (cause == HostCrash::only_a_guard) return true;
  if (cause == HostCrash::reported) end_as_a_crash_would();
  excuse_leaks();
  finish_simulator();
  if (const SourceLine place = the<Sites>().line(the<Sites>().here()); place.line != 0)
    std::fprintf(stderr, "%s:%d: note: host code crashed here\n", short_path(place.file).c_str(),
                 place.line);
  return false;
}

}  // namespace

cudaError_t remember(cudaError_t error) {
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error = error;
  return error;
}

cudaError_t exchange_last_error(cudaError_t error) { return std::exchange(last_error, error); }

void detail::ignore_status(const char* function, cudaError_t status) {
  if (status == cudaSuccess) return;
  const HostCall call;
  Reports& reports = the<Reports>();
  if (reports.count() != 0) return;  // An error has said why, or has made this beside the point.
  const Site site = the<Sites>().here();
  Report report(Fault::warning, site,
                text(function, " failed with ", cudaGetErrorName(status), " (",
                     cudaGetErrorString(status), "), and the program ignored that"));
  if (status != cudaErrorNotReady)  // The program may yet ask cudaGetLastError.
    return reports.hold(
        report.hint("a call that fails does nothing; check the status of every call."));
  if (reports.is_new(Fault::warning, site))
    report.hint("wait with cudaEventSynchronize before asking for the time.").print();
}

Operation operation_in(cudaStream_t handle, Operation::Kind kind) {
  Operation operation;
  operation.kind = kind;
  operation.stream = handle == cudaStreamLegacy ? nullptr : handle;
  return operation;
}

void start_simulator() {
  static bool started = false;
  if (started) return;
  started = true;
  const ModeScope busy;
  the<Settings>();
  the<Progress>();
  if (!is_checked())
    std::fputs(
        "simulator: note: this run is unchecked, so it gives results only: nothing is checked or "
        "counted\n",
        stderr);
  platform::on_crash(handle_crash);
  // An exception cannot pass through a hook.
  std::set_new_handler([] {
    if (mode == Mode::simulator) give_up_for_memory();
    throw std::bad_alloc();
  });
  // Registered before the program's constructors run, so it comes after all its destructors.
  std::atexit([] {
    if (!finish_simulator()) std::_Exit(1);
  });
}

void detail::start_unchecked() { start_simulator(); }

bool finish_simulator() {
  const ModeScope busy;
  static bool finished = false;
  if (!std::exchange(finished, true)) {
    const bool output_was_waiting = the<Context>().print_output();
    std::fflush(nullptr);
    if (output_was_waiting)
      std::fputs(
          "simulator: note: the program never waited for its kernel's printf; a GPU may lose that "
          "output\n",
          stderr);
    the<Reports>().print_held();
    report_leaks();
    write_counts();
    the<Reports>().print_summary();
  }
  return the<Reports>().count() == 0;
}

void end_as_a_crash_would() {
  finish_simulator();
  std::_Exit(1);
}

}  // namespace steps_sim

using namespace steps_sim;

cudaError_t cudaPeekAtLastError() {
  const HostCall call;
  the<Reports>().drop_held();  // A failed launch or call is now the program's own business.
  return last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  last_error = cudaSuccess;
  return error;
}

const char* cudaGetErrorName(cudaError_t error) { return wording_of(error).name; }

const char* cudaGetErrorString(cudaError_t error) { return wording_of(error).description; }

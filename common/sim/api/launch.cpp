// Launching kernels, and asking about them.
#include "api/calls.hpp"
#include "counts/ledger.hpp"
#include "threads/grid.hpp"
#include "threads/rehearsal.hpp"

namespace steps_sim {
namespace {

using detail::Kernel;
using detail::LaunchConfig;

thread_local LaunchConfig* pending_config = nullptr;
thread_local Kernel** wanted_record = nullptr;

// Registers are not modelled. This many never limits occupancy.
constexpr int kRegistersPerThread = 32;

std::size_t dynamic_shared_limit(const Kernel& kernel) {
  if (kernel.max_dynamic_shared >= 0) return kernel.max_dynamic_shared;
  return kDefaultSharedLimit - std::min(kernel.static_shared, kDefaultSharedLimit);
}

/// Why the device refuses this launch; empty if it does not.
std::string objection(const Kernel& kernel, const LaunchConfig& config) {
  const cudaDeviceProp& device = device_properties();
  const std::array<unsigned, 3> grid = {config.grid.x, config.grid.y, config.grid.z},
                                block = {config.block.x, config.block.y, config.block.z};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string name(1, "xyz"[axis]);
    if (grid[axis] == 0 || grid[axis] > static_cast<unsigned>(device.maxGridSize[axis]))
      return text("gridDim.", name, " is ", grid[axis], ", but must be from 1 to ",
                  device.maxGridSize[axis]);
    if (block[axis] == 0 || block[axis] > static_cast<unsigned>(device.maxThreadsDim[axis]))
      return text("blockDim.", name, " is ", block[axis], ", but must be from 1 to ",
                  device.maxThreadsDim[axis]);
  }
  const unsigned threads = block[0] * block[1] * block[2];
  if (threads > static_cast<unsigned>(kernel.max_threads))
    return text(
        "a block has ", threads, " threads, but ",
        kernel.max_threads < kMaxBlockThreads ? "__launch_bounds__ allows " : "the most is ",
        kernel.max_threads);
  if (kernel.static_shared > kDefaultSharedLimit)
    return text("it has ", kernel.static_shared, " bytes of static shared memory, but the most is ",
                kDefaultSharedLimit);
  if (config.dynamic_shared > dynamic_shared_limit(kernel))
    return text("it asks for ", config.dynamic_shared,
                " bytes of dynamic shared memory, but may have ", dynamic_shared_limit(kernel),
                " (cudaFuncSetAttribute can raise that)");
  return "";
}

cudaError_t refuse_launch(const Kernel& kernel, const LaunchConfig& config, const std::string& why,
                          cudaError_t error) {
  Report report(Fault::bad_launch, config.site, text(kernel.name, "() did not run: ", why));
  the<Reports>().hold(
      report.hint("a failed launch is silent; call cudaGetLastError() after every launch."));
  the<Context>().has_refused_work = true;
  return error;
}

cudaError_t run_launch(Kernel& kernel, const detail::KernelBody& body, const LaunchConfig& config) {
  Context& context = the<Context>();
  Stream* stream = context.find_stream(config.stream);
  if (stream == nullptr)
    return refuse_launch(kernel, config, "its stream was destroyed, or never created",
                         cudaErrorInvalidResourceHandle);
  if (const std::string why = objection(kernel, config); !why.empty())
    return refuse_launch(kernel, config, why, cudaErrorInvalidValue);
  if (is_past_recorded_launches()) return cudaSuccess;

  Operation operation = operation_in(config.stream, Operation::Kind::kernel);
  operation.launch = the<Ledger>().launches().size();
  Launch uncounted;
  Launch& launch = is_checked() ? the<Ledger>().begin_launch(kernel) : uncounted;
  launch.grid = {config.grid.x, config.grid.y, config.grid.z};
  launch.block = {config.block.x, config.block.y, config.block.z};
  launch.shared_bytes = kernel.static_shared + config.dynamic_shared;
  launch.operation = the<Timeline>().issue(*stream, operation, kernel.name, config.site);
  if (context.kernel_error != cudaSuccess) return cudaSuccess;

  if (context.dynamic_shared != nullptr) context.dynamic_shared->bytes = config.dynamic_shared;
  Grid& grid = the<Grid>();
  grid.kernel = &kernel;
  grid.config = &config;
  grid.body = body;
  grid.counts = &launch;
  grid.operation = launch.operation;
  context.kernel_error = run_grid();

  // Only now is the shared memory of the device functions that it calls known.
  kernel.static_shared = launch.shared_bytes - config.dynamic_shared;
  if (const std::string why = objection(kernel, config); !why.empty()) {
    Report(Fault::bad_launch, config.site, text("a GPU would not run ", kernel.name, "(): ", why))
        .hint("the __shared__ variables of the functions that a kernel calls count too.")
        .print();
  }
  return cudaSuccess;
}

/// Calls the kernel's function, which gives its record and returns before using any argument.
template <class Body>
cudaError_t with_kernel(const void* function, Body body) {
  return api_call([&] {
    if (function == nullptr) return cudaErrorInvalidDeviceFunction;
    Kernel* kernel = nullptr;
    wanted_record = &kernel;
    reinterpret_cast<void (*)()>(const_cast<void*>(function))();
    wanted_record = nullptr;
    return kernel != nullptr ? body(*kernel) : cudaErrorInvalidDeviceFunction;
  });
}

int resident_blocks(const Kernel& kernel, int threads, std::size_t dynamic_shared) {
  const cudaDeviceProp& device = device_properties();
  if (threads > kernel.max_threads || dynamic_shared > dynamic_shared_limit(kernel)) return 0;
  constexpr std::size_t kSharedUnit = 128;
  const std::size_t shared =
      (kernel.static_shared + dynamic_shared + device.reservedSharedMemPerBlock + kSharedUnit - 1) /
      kSharedUnit * kSharedUnit;
  const int warps = (threads + device.warpSize - 1) / device.warpSize;
  return std::min({device.maxBlocksPerMultiProcessor,
                   device.maxThreadsPerMultiProcessor / device.warpSize / warps,
                   static_cast<int>(device.sharedMemPerMultiprocessor / shared)});
}

}  // namespace

LaunchConfig::LaunchConfig(dim3 blocks, dim3 threads, std::size_t shared, cudaStream_t queue)
    : grid(blocks), block(threads), dynamic_shared(shared), stream(queue), outer(pending_config) {
  const HostCall call;
  site = is_past_recorded_launches() ? kNoSite : the<Sites>().here();
  pending_config = this;
}

LaunchConfig::~LaunchConfig() {
  const HostCall call;
  pending_config = outer;
  if (used || std::uncaught_exceptions() != 0) return;
  Report(Fault::bad_launch, site, "<<< >>> was used on a function that is not a kernel")
      .hint("mark the function's definition __global__.")
      .print();
}

bool detail::enter_kernel(Kernel& kernel, const char* name, const char* signature, const char* file,
                          int line, int max_threads, int /*min_blocks*/, int /*max_cluster*/) {
  const HostCall call;
  kernel = {name,
            signature,
            file,
            line,
            std::min(max_threads, kMaxBlockThreads),
            kernel.static_shared,
            kernel.max_dynamic_shared};
  if (wanted_record != nullptr) {
    *wanted_record = &kernel;
    return false;
  }
  if (pending_config != nullptr && !std::exchange(pending_config->used, true)) return true;
  // Blame the caller, not the kernel's first line.
  Site site = the<Sites>().here();
  while (site != kNoSite &&
         the<Sites>().path(site).back() != address_of(__builtin_return_address(0)))
    site = the<Sites>().caller_of(site);
  Report(Fault::bad_launch, the<Sites>().caller_of(site),
         text(name, "() is a kernel, but was called like a function"))
      .hint(text("launch it as ", name, "<<<blocks, threads>>>(...)."))
      .print();
  remember(cudaErrorMissingConfiguration);
  return false;
}

bool detail::refuse_reference(const volatile void* argument) {
  const HostCall call;
  if (the<Buffers>().owner(address_of(argument)) != nullptr)
    give_up("the CPU simulator does not support a reference as a kernel's template argument");
  Report(Fault::host_pointer, pending_config->site,
         "this launch passes a reference to host memory, which a kernel cannot reach")
      .hint("pass the argument by value.")
      .print();
  the<Context>().kernel_error = cudaErrorIllegalAddress;
  return false;
}

void detail::launch_kernel(Kernel& kernel, const KernelBody& body) {
  api_call([&] { return run_launch(kernel, body, *pending_config); });
}

}  // namespace steps_sim

using namespace steps_sim;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return with_kernel(kernel, [&](const Kernel& found) {
    const int version = 10 * device_properties().major + device_properties().minor;
    return answer(attributes, cudaFuncAttributes{found.static_shared, 0, 0, found.max_threads,
                                                 kRegistersPerThread, version, version,
                                                 static_cast<int>(dynamic_shared_limit(found))});
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return with_kernel(kernel, [&](Kernel& found) {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
      return value >= -1 && value <= 100 ? cudaSuccess : cudaErrorInvalidValue;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize || value < 0 ||
        found.static_shared + value > kOptInSharedLimit)
      return cudaErrorInvalidValue;
    found.max_dynamic_shared = value;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, std::size_t dynamic_shared) {
  return with_kernel(kernel, [&](const Kernel& found) {
    return threads > 0 ? answer(blocks, resident_blocks(found, threads, dynamic_shared))
                       : cudaErrorInvalidValue;
  });
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* threads, const void* kernel,
                                               std::size_t dynamic_shared, int thread_limit) {
  return with_kernel(kernel, [&](const Kernel& found) {
    if (grid == nullptr || threads == nullptr) return cudaErrorInvalidValue;
    const int warp = device_properties().warpSize;
    int best_blocks = *threads = 0;
    for (int size = thread_limit > 0 ? std::min(thread_limit, found.max_threads)
                                     : found.max_threads;
         size > 0; size = (size - 1) / warp * warp) {
      const int blocks = resident_blocks(found, size, dynamic_shared);
      if (blocks * size <= best_blocks * *threads) continue;
      best_blocks = blocks;
      *threads = size;
    }
    return answer(grid, best_blocks * device_properties().multiProcessorCount);
  });
}

// Allocating and freeing, and the storage of device variables.
#include <cstdio>

#include "api/calls.hpp"
#include "checks/kernel_access.hpp"
#include "checks/stream_order.hpp"
#include "memory/phantoms.hpp"
#include "threads/grid.hpp"

namespace steps_sim {
namespace {

/// Empty if the request is beyond a real GPU too.
std::string cure_for_refusal(Space space, std::size_t bytes) {
  constexpr std::size_t kMostOnAGpu = std::size_t{1} << 38;
  if (bytes >= kMostOnAGpu) return "";
  const std::size_t limit = the<Settings>().memory_bytes;
  const std::size_t needed = the<Buffers>().total_for(space) + bytes;
  if (needed <= limit) return "this system has no room for another buffer, though a GPU may have.";
  if (!is_checked()) return text("an unchecked program can have ", limit >> 20, " MB in all here.");
  std::size_t enough = limit;
  while (enough < needed) enough *= 2;
  return text("the simulator's limit of ", limit >> 20,
              " MB in all refused this buffer, which a GPU may have room for; ",
              enough >> 20 <= kMostMemoryMb
                  ? text("run the program with STEPS_SIM_MEMORY_MB=", enough >> 20, " set")
                  : "use a smaller size here",
              the<Settings>().is_marking
                  ? "."
                  : ", or use --unchecked, which can have all of the machine's memory.");
}

cudaError_t allocate(void** pointer, Space space, std::size_t bytes, bool pooled = false) {
  if (answer(pointer, nullptr) != cudaSuccess) return cudaErrorInvalidValue;
  if (bytes == 0) return cudaSuccess;
  if (the<Phantoms>().rehearsal) {
    *pointer = the<Phantoms>().allocate(bytes);
    return *pointer != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
  }
  Buffer* buffer = the<Buffers>().allocate(space, bytes);
  if (buffer == nullptr) {
    const std::string cure = cure_for_refusal(space, bytes);
    static bool explained = false;
    if (!cure.empty() && !std::exchange(explained, true))
      std::fprintf(stderr, "simulator: note: cannot allocate %zu bytes: %s\n", bytes, cure.c_str());
    the<Context>().failed_allocation = {the<Sites>().here(), bytes, cure};
    return cudaErrorMemoryAllocation;
  }
  buffer->allocated_at = the<Sites>().here();
  buffer->pooled = pooled;
  the<Buffers>().end_use(*buffer);
  return answer(pointer, pointer_to(buffer->base));
}

/// The buffer that `function` may free, or null after a report.
Buffer* buffer_to_free(const char* function, void* pointer, bool pinned) {
  Buffer* buffer = the<Buffers>().owner(address_of(pointer));
  const auto refuse = [&](const std::string& what, const char* hint) -> Buffer* {
    Report report(Fault::bad_free, the<Sites>().here(), text(function, " was given ", what));
    (buffer != nullptr ? buffer->add_notes(report) : report).hint(hint).print();
    return nullptr;
  };
  if (buffer == nullptr || buffer->registered)
    return refuse("a pointer that CUDA did not allocate",
                  "memory from malloc or new goes back to free or delete; pass the pointer itself, "
                  "not its address.");
  if (buffer->freed)
    return refuse("a buffer that has already been freed",
                  "each buffer needs exactly one owner; look for a copied pointer, or a copied "
                  "object that owns one.");
  if (buffer->name != nullptr)
    return refuse("a device variable",
                  "a variable lives as long as the program, and is never freed.");
  if (address_of(pointer) != buffer->base)
    return refuse(
        text("a pointer ", static_cast<std::ptrdiff_t>(address_of(pointer) - buffer->base),
             " bytes from the start of a buffer"),
        "free the very pointer that the allocation returned.");
  if ((buffer->space == Space::pinned) != pinned)
    return refuse(pinned ? "device memory" : "pinned host memory",
                  "cudaMalloc pairs with cudaFree, and cudaMallocHost with cudaFreeHost.");
  return buffer;
}

bool needs_no_freeing(const void* pointer) {
  return pointer == nullptr || the<Phantoms>().owner(address_of(pointer)) != nullptr;
}

/// Frees a buffer at a time when only the work in `finished` is sure to be over.
cudaError_t free_after(const Clock& finished, Buffer& buffer, bool on_host) {
  const Site site = the<Sites>().here();
  // Memory that was never used may be freed before its allocation has finished.
  std::vector<Transfer>& transfers = buffer.transfers;
  if (!transfers.empty() && the<Timeline>()[transfers.front().operation].is_allocation)
    transfers.erase(transfers.begin());
  if (const auto conflict = find_conflict(buffer, 0, buffer.bytes, Use::write, finished)) {
    Report report(Fault::unsynchronized, site,
                  on_host ? "cudaFree freed a buffer" : "cudaFreeAsync freed a buffer");
    buffer.add_notes(explain_conflict(report, *conflict, on_host));
    if (on_host)
      report.hint(
          "cudaFree does not wait when the memory came from cudaMallocAsync; use cudaFreeAsync in "
          "the stream, or wait for the stream first.");
    report.print();
  }
  the<Buffers>().free(buffer, site);
  return cudaSuccess;
}

/// Freeing waits for the whole device, unless the memory goes back to the pool.
cudaError_t wait_and_free(Buffer* buffer) {
  if (buffer == nullptr) return cudaErrorInvalidValue;
  if (buffer->pooled) return free_after(the<Context>().host_clock(), *buffer, true);
  const cudaError_t error = the<Context>().wait_for(the<Timeline>().all_work());
  if (error == cudaSuccess) the<Buffers>().free(*buffer, the<Sites>().here());
  return error;
}

}  // namespace

Buffer* find_symbol(const void* symbol) {
  Buffer* buffer = the<Buffers>().in_slot(address_of(symbol));
  return buffer != nullptr && buffer->name != nullptr && !buffer->is_shared() &&
                 buffer->base == address_of(symbol)
             ? buffer
             : nullptr;
}

void* detail::place_variable(Space space, const char* name, const char* file, int line,
                             std::size_t bytes, const volatile void* initial) {
  const bool on_device = mode == Mode::device;
  const ModeScope busy;
  if (on_device) expect_variable_binding();
  // All extern __shared__ arrays are the same memory, whose size each launch sets.
  Buffer*& dynamic_shared = the<Context>().dynamic_shared;
  if (space == Space::dynamic_shared && dynamic_shared != nullptr)
    return pointer_to(dynamic_shared->base);
  Buffer* buffer = the<Buffers>().allocate(
      space, space == Space::dynamic_shared ? kOptInSharedLimit : bytes, true);
  if (buffer == nullptr)
    give_up(text("no room for the variable '", name, "'; STEPS_SIM_MEMORY_MB raises the limit"));
  buffer->name = name;
  buffer->declared_at = {file, line};
  if (space == Space::dynamic_shared) {
    dynamic_shared = buffer;
    buffer->bytes = on_device ? the<Grid>().config->dynamic_shared : 0;
  }
  buffer->address_known = space == Space::managed || buffer->is_shared();
  buffer->initial = const_cast<const void*>(initial);
  the<Buffers>().restore_initial_value(*buffer);
  return pointer_to(buffer->base);
}

}  // namespace steps_sim

using namespace steps_sim;

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return api_call([&] { return allocate(pointer, Space::device, bytes); });
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t stream) {
  return with_stream(stream, [&](Stream& queue) {
    const cudaError_t error = allocate(pointer, Space::device, bytes, true);
    Buffer* buffer = error == cudaSuccess ? the<Buffers>().owner(address_of(*pointer)) : nullptr;
    if (buffer == nullptr) return error;
    // Other streams must wait for the allocation, as they would for a write to all of it.
    const std::size_t operation = the<Timeline>().issue_allocation(queue, the<Sites>().here());
    buffer->transfers.push_back({operation, {0, bytes, bytes, 1}, true});
    return cudaSuccess;
  });
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  return api_call([&] {
    const std::size_t unit = device_properties().textureAlignment;
    if (answer(pitch, (width + unit - 1) / unit * unit) != cudaSuccess)
      return cudaErrorInvalidValue;
    std::size_t bytes = 0;
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes))
      return cudaErrorMemoryAllocation;
    return allocate(pointer, Space::device, bytes);
  });
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned flags) {
  return api_call([&] {
    return flags == cudaMemAttachGlobal || flags == cudaMemAttachHost
               ? allocate(pointer, Space::managed, bytes)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes, unsigned flags) {
  return cudaHostAlloc(pointer, bytes, flags);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
  return api_call([&] {
    return flags < 2 * cudaHostAllocWriteCombined ? allocate(pointer, Space::pinned, bytes)
                                                  : cudaErrorInvalidValue;
  });
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned flags) {
  return api_call([&] {
    Buffers& buffers = the<Buffers>();
    if (pointer == nullptr || bytes == 0 || flags > 0xf || buffers.in_slots(address_of(pointer)) ||
        buffers.in_slot(address_of(pointer)) != nullptr)
      return cudaErrorInvalidValue;
    if (buffers.overlaps_registered(address_of(pointer), bytes))
      return cudaErrorHostMemoryAlreadyRegistered;
    buffers.register_host(address_of(pointer), bytes).allocated_at = the<Sites>().here();
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  const Releasing releasing;
  return api_call([&] {
    Buffer* buffer = the<Buffers>().owner(address_of(pointer));
    if (pointer != nullptr && buffer == nullptr) return cudaErrorHostMemoryNotRegistered;
    return buffer != nullptr && buffer->registered && buffer->base == address_of(pointer)
               ? wait_and_free(buffer)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  return api_call([&] {
    const Buffer* buffer = the<Buffers>().owner(address_of(host));
    return flags == 0 && buffer != nullptr && buffer->host_can_use() && !buffer->freed
               ? answer(device, host)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaFree(void* pointer) {
  const Releasing releasing;
  return api_call([&] {
    return needs_no_freeing(pointer) ? cudaSuccess
                                     : wait_and_free(buffer_to_free("cudaFree", pointer, false));
  });
}

cudaError_t cudaFreeHost(void* pointer) {
  const Releasing releasing;
  return api_call([&] {
    return needs_no_freeing(pointer) ? cudaSuccess
                                     : wait_and_free(buffer_to_free("cudaFreeHost", pointer, true));
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  const Releasing releasing;
  return with_stream(stream, [&](Stream& queue) {
    if (needs_no_freeing(pointer)) return cudaSuccess;
    Buffer* buffer = buffer_to_free("cudaFreeAsync", pointer, false);
    if (buffer == nullptr) return cudaErrorInvalidValue;
    if (buffer->space == Space::managed) return cudaErrorNotSupported;
    the<Timeline>().issue(queue, operation_in(stream, Operation::Kind::free), "cudaFreeAsync",
                          the<Sites>().here());
    return free_after(queue.clock, *buffer, false);
  });
}

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  return api_call([&] {
    answer(free_bytes, the<Settings>().memory_bytes - the<Buffers>().total_for(Space::device));
    answer(total_bytes, the<Settings>().memory_bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api_call([&] {
    const Buffer* buffer = the<Buffers>().owner(address_of(pointer));
    void* same = const_cast<void*>(pointer);
    if (buffer == nullptr || buffer->freed || !buffer->holds(address_of(pointer), 1))
      return answer(attributes,
                    cudaPointerAttributes{cudaMemoryTypeUnregistered, -2, nullptr, same});
    const cudaMemoryType type = buffer->space == Space::pinned    ? cudaMemoryTypeHost
                                : buffer->space == Space::managed ? cudaMemoryTypeManaged
                                                                  : cudaMemoryTypeDevice;
    return answer(attributes,
                  cudaPointerAttributes{type, 0, same, buffer->host_can_use() ? same : nullptr});
  });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return api_call([&] {
    Buffer* buffer = find_symbol(symbol);
    if (buffer == nullptr) return cudaErrorInvalidSymbol;
    buffer->address_known = true;
    return answer(address, pointer_to(buffer->base));
  });
}

cudaError_t cudaGetSymbolSize(std::size_t* bytes, const void* symbol) {
  return api_call([&] {
    return find_symbol(symbol) != nullptr ? answer(bytes, find_symbol(symbol)->bytes)
                                          : cudaErrorInvalidSymbol;
  });
}

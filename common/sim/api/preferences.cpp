// Limits, and hints that change no result. They are checked, and kept for the program to read back.
#include <array>
#include <cstring>

#include "api/calls.hpp"

namespace steps_sim {
namespace {

constexpr int kLeastPriority = 0, kGreatestPriority = -5;

struct StreamHints {
  cudaAccessPolicyWindow window{};
  cudaSynchronizationPolicy policy = cudaSyncPolicyAuto;
  int priority = kLeastPriority;
};

struct Preferences {
  unsigned flags = 0;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::array<std::size_t, 7> limits = {1024, 1 << 20, 8 << 20, 0, 2048, 64, 0};  ///< By cudaLimit.
  std::array<int, 3> pool_reuse = {1, 1, 1};
  std::uint64_t release_threshold = 0;
  std::map<cudaStream_t, StreamHints> streams;
};

cudaMemPool_t default_pool() { return static_cast<cudaMemPool_t>(pointer_to(0x800)); }

template <class Body>
cudaError_t with_limit(cudaLimit limit, Body body) {
  return api_call([&] {
    if (limit < cudaLimitStackSize || limit > cudaLimitPersistingL2CacheSize)
      return cudaErrorInvalidValue;
    // Compute capability 9.0 has no waiting in device code.
    return limit == cudaLimitDevRuntimeSyncDepth ? cudaErrorUnsupportedLimit
                                                 : body(the<Preferences>().limits[limit]);
  });
}

template <class Body>
cudaError_t with_hints(cudaStream_t stream, Body body) {
  return with_stream(stream, [&](Stream&) {
    return body(the<Preferences>().streams[stream == cudaStreamLegacy ? nullptr : stream]);
  });
}

/// Gives `body` the place and the size of the attribute's value.
template <class Body>
cudaError_t with_pool_attribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void* value,
                                Body body) {
  return api_call([&] {
    if (pool != default_pool() || value == nullptr || attribute < 1 ||
        attribute > cudaMemPoolAttrReleaseThreshold)
      return cudaErrorInvalidValue;
    if (attribute == cudaMemPoolAttrReleaseThreshold) {
      body(&the<Preferences>().release_threshold, sizeof(std::uint64_t));
    } else {
      body(&the<Preferences>().pool_reuse[attribute - 1], sizeof(int));
    }
    return cudaSuccess;
  });
}

/// The live managed buffer that holds these bytes, or null.
const Buffer* managed_buffer(const void* pointer, std::size_t bytes) {
  const Buffer* buffer = the<Buffers>().owner(address_of(pointer));
  return buffer != nullptr && buffer->space == Space::managed && !buffer->freed &&
                 buffer->holds(address_of(pointer), bytes)
             ? buffer
             : nullptr;
}

cudaError_t valid_if(bool condition) { return condition ? cudaSuccess : cudaErrorInvalidValue; }

}  // namespace

std::size_t device_limit(cudaLimit limit) { return the<Preferences>().limits[limit]; }

void forget_preferences() { the<Preferences>() = {}; }

}  // namespace steps_sim

using namespace steps_sim;

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  const unsigned schedule = flags & cudaDeviceScheduleMask;  // At most one may be chosen.
  return api_call([&] {
    return flags <= cudaDeviceMask && (schedule & (schedule - 1)) == 0
               ? answer(&the<Preferences>().flags, flags)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api_query([&] { return answer(flags, the<Preferences>().flags | cudaDeviceMapHost); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
  return with_limit(limit, [&](std::size_t& kept) { return answer(&kept, value); });
}

cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit limit) {
  return with_limit(limit, [&](std::size_t kept) { return answer(value, kept); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api_call([&] {
    return static_cast<unsigned>(preference) <= cudaFuncCachePreferEqual
               ? answer(&the<Preferences>().cache, preference)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return api_call([&] { return answer(preference, the<Preferences>().cache); });
}

// Today's banks are four bytes wide, whatever is asked for.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks) {
  return api_call(
      [&] { return valid_if(static_cast<unsigned>(banks) <= cudaSharedMemBankSizeEightByte); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return api_call([&] { return answer(banks, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return api_call([] { return cudaSuccess; });
}

// A priority promises no order, so it changes nothing here.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  const HostCall call;
  const cudaError_t error = cudaStreamCreateWithFlags(stream, flags);
  if (error == cudaSuccess)
    the<Preferences>().streams[*stream].priority =
        std::clamp(priority, kGreatestPriority, kLeastPriority);
  return error;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return api_call([&] {
    answer(least, kLeastPriority);
    answer(greatest, kGreatestPriority);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return with_hints(stream,
                    [&](const StreamHints& hints) { return answer(priority, hints.priority); });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
  return with_hints(stream, [&](StreamHints& hints) {
    if (value == nullptr) return cudaErrorInvalidValue;
    if (attribute == cudaStreamAttributeAccessPolicyWindow)
      return answer(&hints.window, value->accessPolicyWindow);
    if (attribute == cudaStreamAttributeSynchronizationPolicy)
      return answer(&hints.policy, value->syncPolicy);
    return attribute == cudaStreamAttributePriority
               ? answer(&hints.priority,
                        std::clamp(value->priority, kGreatestPriority, kLeastPriority))
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value) {
  return with_hints(stream, [&](const StreamHints& hints) {
    if (value == nullptr) return cudaErrorInvalidValue;
    if (attribute == cudaStreamAttributeAccessPolicyWindow)
      return answer(&value->accessPolicyWindow, hints.window);
    if (attribute == cudaStreamAttributeSynchronizationPolicy)
      return answer(&value->syncPolicy, hints.policy);
    return attribute == cudaStreamAttributePriority ? answer(&value->priority, hints.priority)
                                                    : cudaErrorInvalidValue;
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return with_hints(from, [&](const StreamHints& source) {
    return with_hints(to, [&](StreamHints& target) { return answer(&target, source); });
  });
}

// The device has concurrentManagedAccess, so attaching restricts nothing.
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, const void* pointer, std::size_t bytes,
                                     unsigned flags) {
  return with_stream(stream, [&](Stream& found) {
    const Buffer* buffer = managed_buffer(pointer, bytes);
    const bool has_own_stream = &found != &the<Timeline>().default_stream();
    return valid_if(buffer != nullptr && (bytes == 0 || bytes == buffer->bytes) &&
                    (flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
                     (flags == cudaMemAttachSingle && has_own_stream)));
  });
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return api_call([&] {
    if (managed_buffer(pointer, bytes) == nullptr || bytes == 0 ||
        advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
      return cudaErrorInvalidValue;
    const bool needs_place =
        advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    return valid_if(!needs_place || location.type != cudaMemLocationTypeDevice || location.id == 0);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t bytes, cudaMemoryAdvise advice,
                          int device) {
  return cudaMemAdvise(
      pointer, bytes, advice,
      {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device});
}

// Managed memory never has to move here, so a valid request needs no work.
cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, int device,
                                 cudaStream_t stream) {
  return api_call([&] {
    if (device != 0 && device != cudaCpuDeviceId) return cudaErrorInvalidDevice;
    if (the<Context>().find_stream(stream) == nullptr) return cudaErrorInvalidResourceHandle;
    return valid_if(managed_buffer(pointer, bytes) != nullptr && bytes != 0);
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, cudaMemLocation to,
                                 unsigned flags, cudaStream_t stream) {
  if (flags != 0) return remember(cudaErrorInvalidValue);
  if (to.type == cudaMemLocationTypeDevice && to.id != 0) return remember(cudaErrorInvalidDevice);
  return cudaMemPrefetchAsync(pointer, bytes, 0, stream);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return api_call(
      [&] { return device == 0 ? answer(pool, default_pool()) : cudaErrorInvalidDevice; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return cudaDeviceGetDefaultMemPool(pool, device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return with_pool_attribute(pool, attribute, value, [&](void* kept, std::size_t bytes) {
    std::memcpy(kept, value, bytes);
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return with_pool_attribute(pool, attribute, value, [&](const void* kept, std::size_t bytes) {
    std::memcpy(value, kept, bytes);
  });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, std::size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return pool == default_pool() ? cudaMallocAsync(pointer, bytes, stream)
                                : remember(cudaErrorInvalidValue);
}

// The pool keeps nothing that has been freed.
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, std::size_t /*bytes_to_keep*/) {
  return api_call([&] { return valid_if(pool == default_pool()); });
}

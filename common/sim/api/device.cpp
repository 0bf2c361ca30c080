// The device and its properties.
#include <cstdio>
#include <cstring>

#include "api/calls.hpp"
#include "core/settings.hpp"

using namespace steps_sim;

constexpr const char* kBusId = "0000:00:00.0";

cudaDeviceProp& steps_sim::device_properties() {
  static cudaDeviceProp properties = [] {
    cudaDeviceProp p{};
    std::strncpy(p.name, "CPU simulator", sizeof p.name - 1);
    p.totalGlobalMem = the<Settings>().memory_bytes;
#define STEPS_SIM_FILL(name, number, value, field) p.field = value;
    STEPS_SIM_PROPERTIES(STEPS_SIM_FILL)
#undef STEPS_SIM_FILL
    return p;
  }();
  return properties;
}

cudaError_t cudaGetDeviceCount(int* count) {
  return api_query([&] { return answer(count, 1); });
}

cudaError_t cudaGetDevice(int* device) {
  return api_query([&] { return answer(device, 0); });
}

cudaError_t cudaSetDevice(int device) {
  return api_query([&] { return device == 0 ? cudaSuccess : cudaErrorInvalidDevice; });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return wanted != nullptr ? cudaGetDevice(device) : remember(cudaErrorInvalidValue);
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
  if (count < 0 || count > 1 || (count == 1 && devices == nullptr))
    return remember(cudaErrorInvalidValue);
  return cudaSetDevice(count == 0 ? 0 : devices[0]);
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return device == 0 && flags == cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(device_flags)
                                                             : cudaSetDevice(device);
}

cudaError_t cudaDeviceGetPCIBusId(char* id, int room, int device) {
  if (id == nullptr || room <= 0) return remember(cudaErrorInvalidValue);
  if (device == 0) std::snprintf(id, room, "%s", kBusId);
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* id) {
  if (id == nullptr) return remember(cudaErrorInvalidValue);
  return std::strcmp(id, kBusId) == 0 ? cudaGetDevice(device) : remember(cudaErrorInvalidDevice);
}

// A device is not its own peer.
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return api_query(
      [&] { return device == 0 && peer == 0 ? answer(can, 0) : cudaErrorInvalidDevice; });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return remember(peer == 0 ? cudaErrorPeerAccessUnsupported : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return remember(peer == 0 ? cudaErrorPeerAccessNotEnabled : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetP2PAttribute(int* /*value*/, cudaDeviceP2PAttr /*attribute*/, int /*from*/,
                                      int /*to*/) {
  return remember(cudaErrorInvalidDevice);
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaRuntimeGetVersion(int* version) {
  return api_query([&] { return answer(version, CUDART_VERSION); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api_query([&] {
    return device == 0 ? answer(properties, device_properties()) : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_query([&] {
    if (device != 0) return cudaErrorInvalidDevice;
    if (attribute == cudaDevAttrMultiProcessorCount)  // See marking::claim_multiprocessors().
      return answer(value, device_properties().multiProcessorCount);
#define STEPS_SIM_CASE(name, number, value, field) {number, value},
    static constexpr int kAnswers[][2] = {STEPS_SIM_ATTRIBUTES(STEPS_SIM_CASE)};
#undef STEPS_SIM_CASE
    for (const auto& [number, known] : kAnswers) {
      if (number == attribute) return answer(value, known);
    }
    return cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return api_call([] { return the<Context>().wait_for(the<Timeline>().all_work()); });
}

cudaError_t cudaDeviceReset() {
  return api_query([] {
    Context& context = the<Context>();
    // After a kernel's fault, a process cannot have the device again.
    if (context.wait_for(the<Timeline>().all_work()) != cudaSuccess)
      context.kernel_error = context.sticky_error = cudaErrorDevicesUnavailable;
    ++context.resets;
    forget_preferences();
    context.streams.clear();
    const Site site = the<Sites>().here();
    const std::map<std::size_t, Buffer*> live = the<Buffers>().live();
    for (const auto& entry : live) {
      the<Buffers>().restore_initial_value(*entry.second);
      if (entry.second->name == nullptr) the<Buffers>().free(*entry.second, site);
    }
    return cudaSuccess;
  });
}

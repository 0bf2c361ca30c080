// expect: clean
// Default limits, texture sizes, and the codes for bad hints and for peers that do not exist.
#include "show.cuh"

void show_limits() {
  for (const cudaLimit limit :
       {cudaLimitStackSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
        cudaLimitDevRuntimePendingLaunchCount, cudaLimitMaxL2FetchGranularity}) {
    size_t value = 0;
    SHOW_STATUS(cudaDeviceGetLimit(&value, limit));
    std::printf("limit %d = %zu\n", limit, value);
  }
  unsigned flags = 0;
  int least = 1, greatest = 1;
  SHOW_STATUS(cudaGetDeviceFlags(&flags));
  SHOW_HEX(flags);
  SHOW_STATUS(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  SHOW_STATUS(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  SHOW_INT(least);
  SHOW_INT(greatest);
}

void show_texture_sizes() {
  for (int which = cudaDevAttrMaxTexture1DWidth; which <= 77; ++which) {
    // The attributes in these gaps are not about textures.
    if ((which >= 31 && which <= 41) || which == 44 || which == 50 || which == 75 || which == 76) {
      continue;
    }
    int value = -1;
    cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(which), 0);
    std::printf("attribute %d = %d\n", which, value);
  }
}

void show_peers() {
  int absent = 0, value = -1;
  cudaGetDeviceCount(&absent);
  SHOW_STATUS(cudaDeviceCanAccessPeer(&value, 0, 0));
  SHOW_INT(value);
  SHOW_STATUS(cudaDeviceCanAccessPeer(&value, 0, absent));
  SHOW_STATUS(cudaDeviceEnablePeerAccess(0, 0));
  SHOW_STATUS(cudaDeviceEnablePeerAccess(absent, 0));
  SHOW_STATUS(cudaDeviceDisablePeerAccess(0));
  SHOW_STATUS(cudaDeviceDisablePeerAccess(absent));
  SHOW_STATUS(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
  SHOW_STATUS(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, absent));
  SHOW_STATUS(cudaDeviceGetByPCIBusId(&value, "7777:77:17.0"));
  SHOW_STATUS(cudaSetValidDevices(&absent, 1));
  SHOW_STATUS(cudaInitDevice(absent, 0, 0));
}

void show_memory_hints() {
  const cudaMemLocation here{cudaMemLocationTypeDevice, 0}, absent{cudaMemLocationTypeDevice, 99};
  char *managed = nullptr, *plain = nullptr;
  cudaMallocManaged(&managed, 4096);
  cudaMalloc(&plain, 4096);
  SHOW_STATUS(cudaMemAdvise(managed, 4096, cudaMemAdviseSetReadMostly, absent));
  SHOW_STATUS(cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, absent));
  SHOW_STATUS(cudaMemAdvise(managed, 4096, cudaMemAdviseSetAccessedBy, absent));
  SHOW_STATUS(cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, here));
  SHOW_STATUS(cudaMemAdvise(plain, 4096, cudaMemAdviseSetReadMostly, here));
  SHOW_STATUS(cudaMemPrefetchAsync(managed, 4096, absent, 0));
  SHOW_STATUS(cudaMemPrefetchAsync(managed, 4096, here, 1));
  SHOW_STATUS(cudaMemPrefetchAsync(managed, 0, here, 0));
  SHOW_STATUS(cudaMemPrefetchAsync(plain, 4096, here, 0));
  SHOW_STATUS(cudaStreamAttachMemAsync(nullptr, managed, 0, cudaMemAttachSingle));
  SHOW_STATUS(cudaStreamAttachMemAsync(nullptr, managed, 16, cudaMemAttachGlobal));
  SHOW_STATUS(cudaStreamAttachMemAsync(nullptr, plain, 0, cudaMemAttachGlobal));

  cudaMemPool_t pool = nullptr;
  int reuse = -1;
  SHOW_STATUS(cudaDeviceGetDefaultMemPool(&pool, 99));
  SHOW_STATUS(cudaDeviceGetDefaultMemPool(&pool, 0));
  SHOW_STATUS(cudaMemPoolGetAttribute(pool, cudaMemPoolReuseAllowOpportunistic, &reuse));
  SHOW_INT(reuse);
}

int main() {
  show_limits();
  show_texture_sizes();
  show_peers();
  show_memory_hints();
}

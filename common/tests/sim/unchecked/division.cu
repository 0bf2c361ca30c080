// expect: division-by-zero
// mentions: divided an integer by zero
__global__ void share_out(int* total, int parts) {
  *total /= parts;  // <- here
}

int main() {
  int* total;
  cudaMallocManaged(&total, sizeof(int));
  *total = 6;
  share_out<<<1, 1>>>(total, 0);
  cudaDeviceSynchronize();
}

#include "native/device/cuda.hpp"

#include "native/device/gpus.hpp"

namespace warpsheet::device {

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  const std::string message = std::string("The GPU failed while ") + doing + ": " + cudaGetErrorString(status) + ".";
  if (status == cudaErrorMemoryAllocation || status == cudaErrorDevicesUnavailable ||
      status == cudaErrorNoKernelImageForDevice) {
    cudaGetLastError();  // These do not stick.
    throw Unavailable(message);
  }
  throw std::runtime_error(message);
}

Context::Context(int device) : device_(device) {
  const Gpus& gpus = findGpus();
  if (gpus.found.empty()) throw Unavailable(gpus.absence);
  if (device >= static_cast<int>(gpus.found.size()))
    throw Unavailable("There is no GPU " + std::to_string(device) + ".");
  bytesLeft_ = gpus.found[device].memoryBytes;
  enter();
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "starting");
}

Context::~Context() { cudaStreamDestroy(stream_); }

void Context::enter() const { check(cudaSetDevice(device_), "starting"); }

void Context::wait() const { check(cudaStreamSynchronize(stream_), "calculating"); }

void* Context::allocate(size_t bytes) {
  void* memory = nullptr;
  check(bytes <= bytesLeft_ ? cudaMalloc(&memory, bytes) : cudaErrorMemoryAllocation, "reserving memory");
  bytesLeft_ -= bytes;
  return memory;
}

// Work in the stream may still be using the memory.
void Context::release(void* memory, size_t bytes) noexcept {
  cudaStreamSynchronize(stream_);
  cudaFree(memory);
  bytesLeft_ += bytes;
}

}  // namespace warpsheet::device

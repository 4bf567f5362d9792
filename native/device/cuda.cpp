#include "native/device/cuda.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>

#include "native/device/faults.hpp"
#include "native/device/gpus.hpp"
#include "native/device/host.hpp"

namespace warpsheet::device {
namespace {

// For each GPU on which this process has a CUDA context, how many Context objects are using it.
struct Ledger {
  std::mutex mutex;
  std::map<int, int> users;
};

// Never destroyed, since a Context may outlive the statics.
Ledger& ledger() {
  static Ledger& ledger = *new Ledger;
  return ledger;
}

// An empty file that is there for as long as the CUDA context is. electron/devices/own-processes.ts says why.
std::string notePath(int device) {
  const char* folder = std::getenv("WARPSHEET_CONTEXT_NOTES");
  if (folder == nullptr) return "";
  return std::string(folder) + "/" + std::to_string(processId()) + "." + findGpus().found[device].uuid;
}

}  // namespace

// electron/api/refusal.ts knows a failure of the GPU by the first words of this message.
void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return trapWhenDue();
  const std::string message = std::string("The GPU failed while ") + doing + ": " + cudaGetErrorString(status) + ".";
  if (status == cudaErrorMemoryAllocation || status == cudaErrorDevicesUnavailable ||
      status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion) {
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
  const std::scoped_lock lock(ledger().mutex);
  const auto [entry, isFirst] = ledger().users.try_emplace(device, 0);
  if (isFirst) std::ofstream(notePath(device)).close();
  enter();
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "starting");
  ++entry->second;
}

Context::~Context() {
  cudaStreamDestroy(stream_);
  const std::scoped_lock lock(ledger().mutex);
  --ledger().users[device_];
}

void Context::enter() const { check(cudaSetDevice(device_), "starting"); }

void Context::wait() const { check(cudaStreamSynchronize(stream_), "calculating"); }

void* Context::allocate(size_t bytes) {
  void* memory = nullptr;
  const bool hasRoom = bytes <= bytesLeft_ && !isAllocationDoomed();
  check(hasRoom ? cudaMalloc(&memory, bytes) : cudaErrorMemoryAllocation, "reserving memory");
  bytesLeft_ -= bytes;
  return memory;
}

// Work in the stream may still be using the memory.
void Context::release(void* memory, size_t bytes) noexcept {
  cudaStreamSynchronize(stream_);
  cudaFree(memory);
  bytesLeft_ += bytes;
}

bool releaseGpu(int device) {
  const std::scoped_lock lock(ledger().mutex);
  const auto entry = ledger().users.find(device);
  if (entry == ledger().users.end()) return true;
  if (entry->second > 0) return false;
  // If there is no context to enter, there is none to destroy.
  if (cudaSetDevice(device) == cudaSuccess) check(cudaDeviceReset(), "releasing its memory");
  cudaGetLastError();
  ledger().users.erase(entry);
  std::remove(notePath(device).c_str());
  return true;
}

}  // namespace warpsheet::device

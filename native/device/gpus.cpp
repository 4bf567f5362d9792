#include "native/device/gpus.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "native/device/cuda.hpp"
#include "native/device/host.hpp"
#include "native/device/nvml.hpp"

namespace warpsheet::device {
namespace {

constexpr size_t kConstrainedMemory = size_t{8} << 30;
constexpr size_t kConstrainedSharedMemory = size_t{64} << 10;
// From NVIDIA's table of minor version compatibility.
constexpr int kOldestDriver = CUDART_VERSION >= 13000 ? 580 : 525;

std::string versionText(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string explainOldDriver(int driverCuda) {
  const std::string version = nvidiaDriverVersion();
  return "The NVIDIA driver" + (version.empty() ? "" : ", version " + version + ",") + " runs CUDA " +
         versionText(driverCuda) + ", and version " + std::to_string(kOldestDriver) + " or later is needed, for CUDA " +
         versionText(CUDART_VERSION) + ".";
}

std::string explainAbsence(cudaError_t status, int driverCuda) {
  if (driverCuda == 0) return "No NVIDIA driver is installed.";
  if (status == cudaErrorInsufficientDriver) return explainOldDriver(driverCuda);
  if (status == cudaSuccess || status == cudaErrorNoDevice) return "No NVIDIA GPU was found.";
  return std::string("CUDA could not start: ") + cudaGetErrorString(status) + ".";
}

std::string uuidText(const cudaUUID_t& uuid) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "GPU";
  for (int i = 0; i < 16; ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    const auto byte = static_cast<unsigned char>(uuid.bytes[i]);
    text += {digits[byte / 16], digits[byte % 16]};
  }
  return text;
}

Gpu describe(int device, bool constrained) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "describing a GPU");
  int watchdog = 0;
  check(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, device), "describing a GPU");
  Gpu gpu{properties.name,  properties.totalGlobalMem, properties.sharedMemPerBlockOptin,
          properties.major, properties.minor,          properties.multiProcessorCount,
          watchdog != 0,    uuidText(properties.uuid)};
  if (constrained) {
    gpu.memoryBytes = std::min(gpu.memoryBytes, kConstrainedMemory);
    gpu.sharedMemoryBytes = std::min(gpu.sharedMemoryBytes, kConstrainedSharedMemory);
  }
  return gpu;
}

Gpus discover() {
  Gpus gpus;
  const char* profile = std::getenv("WARPSHEET_PROFILE");
  gpus.constrained = profile != nullptr && std::string_view(profile) == "constrained";
  // The driver reads this once, at the first CUDA call.
  if (gpus.constrained) setEnvironment("CUDA_FORCE_PTX_JIT", "1");

  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (cudaDriverGetVersion(&gpus.driverCuda) != cudaSuccess) gpus.driverCuda = 0;
  if (status != cudaSuccess || count == 0) {
    gpus.absence = explainAbsence(status, gpus.driverCuda);
    return gpus;
  }
  for (int device = 0; device < count; ++device) gpus.found.push_back(describe(device, gpus.constrained));
  return gpus;
}

}  // namespace

const Gpus& findGpus() {
  static const Gpus gpus = discover();
  return gpus;
}

size_t freeMemory(int device) {
  const Context context(device);
  size_t free = 0;
  size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measuring free memory");
  return free;
}

void occupyMemory(int device, size_t bytes) {
  static Context& context = *new Context(device);
  context.allocate(bytes);
}

}  // namespace warpsheet::device

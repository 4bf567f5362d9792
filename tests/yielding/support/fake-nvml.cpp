// Stands in for libnvidia-ml.so.1, with the records laid out as NVIDIA documents them. "GPU-full" answers everything,
// and "GPU-wsl" as little as WSL2 does.
#include <cstdint>
#include <string_view>

namespace {

enum Status { kSuccess = 0, kNotSupported = 3, kNotFound = 6, kInsufficientSize = 7 };

struct Gpu {
  bool isFull;
};
const Gpu kFull{true}, kWsl{false};

struct Process {
  unsigned pid;
  unsigned long long usedGpuMemory;
  unsigned gpuInstanceId, computeInstanceId;
};

struct Sample {
  unsigned pid;
  unsigned long long timeStamp;
  unsigned smUtil, memUtil, encUtil, decUtil;
};

struct Memory {
  unsigned version;
  unsigned long long total, reserved, free, used;
};

Status give(const Gpu* gpu, unsigned* answer, unsigned value) {
  *answer = value;
  return gpu->isFull ? kSuccess : kNotSupported;
}

}  // namespace

extern "C" {

Status nvmlInit_v2() { return kSuccess; }

Status nvmlDeviceGetHandleByUUID(const char* uuid, const Gpu** gpu) {
  const std::string_view name = uuid;
  *gpu = name == "GPU-full" ? &kFull : name == "GPU-wsl" ? &kWsl : nullptr;
  return *gpu != nullptr ? kSuccess : kNotFound;
}

Status nvmlDeviceGetComputeRunningProcesses_v3(const Gpu* gpu, unsigned* count, Process* processes) {
  if (!gpu->isFull) return kNotSupported;
  *count = 2;
  processes[0] = {11, 5ULL << 30, 0, 0};
  processes[1] = {12, ~0ULL, 0, 0};
  return kSuccess;
}

Status nvmlDeviceGetGraphicsRunningProcesses_v3(const Gpu* gpu, unsigned* count, Process* processes) {
  if (!gpu->isFull) return kNotSupported;
  const unsigned room = *count;
  *count = 300;
  if (room < *count) return kInsufficientSize;
  for (unsigned i = 0; i < *count; ++i) processes[i] = {1000 + i, i, 0, 0};
  return kSuccess;
}

Status nvmlDeviceGetProcessUtilization(const Gpu* gpu, Sample* samples, unsigned* count, unsigned long long since) {
  constexpr unsigned long long stamp = (1ULL << 60) + 1;
  if (!gpu->isFull) return kNotSupported;
  if (since >= stamp) return kNotFound;
  *count = 1;
  samples[0] = {11, stamp, 42, 1, 2, 3};
  return kSuccess;
}

Status nvmlDeviceGetUtilizationRates(const Gpu* gpu, unsigned* rates) {
  rates[1] = 9;
  return give(gpu, rates, 97);
}

Status nvmlDeviceGetMemoryInfo_v2(const Gpu* /*gpu*/, Memory* memory) {
  if (memory->version != 0x02000028) return kNotSupported;
  *memory = {memory->version, 24ULL << 30, 1ULL << 30, 18ULL << 30, 5ULL << 30};
  return kSuccess;
}

Status nvmlDeviceGetPowerUsage(const Gpu* gpu, unsigned* milliwatts) { return give(gpu, milliwatts, 215'500); }

Status nvmlDeviceGetClockInfo(const Gpu* gpu, int clock, unsigned* megahertz) {
  return give(gpu, megahertz, clock == 1 ? 1755 : 1);
}

// An older driver might lack a function altogether, as this one does for the temperature.
}

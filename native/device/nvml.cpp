// NVML comes with the driver and not with the toolkit, so it is opened at run time and its records are declared here.
#include "native/device/nvml.hpp"

#include <array>

#include "native/device/host.hpp"

namespace warpsheet::device {
namespace {

constexpr int kSuccess = 0;
constexpr int kNotFound = 6;
constexpr int kInsufficientSize = 7;
constexpr int kFunctionNotFound = 13;

constexpr int kMultiprocessorClock = 1;
constexpr int kDieSensor = 0;
constexpr uint64_t kUnknownBytes = ~uint64_t{0};

using Handle = void*;

struct ProcessRecord {
  uint32_t pid;
  uint64_t bytes;
  uint32_t gpuInstance, computeInstance;
};

struct LoadRecord {
  uint32_t pid;
  uint64_t stamp;
  uint32_t multiprocessors, memory, encoder, decoder;
};

struct RatesRecord {
  uint32_t multiprocessors, memory;
};

struct MemoryRecord {
  uint32_t version = sizeof(MemoryRecord) | 2U << 24U;
  uint64_t total = 0, reserved = 0, free = 0, used = 0;
};

template <class... Arguments>
int invoke(const char* name, Arguments... arguments) {
  std::string failure;
  void* function = librarySymbol("libnvidia-ml.so.1", name, failure);
  return function != nullptr ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) : kFunctionNotFound;
}

// Starting takes long, so the library is started once and never stopped.
int startStatus() {
  static const int status = invoke("nvmlInit_v2");
  return status;
}

template <class... Arguments>
int call(const char* name, Arguments... arguments) {
  return startStatus() == kSuccess ? invoke(name, arguments...) : startStatus();
}

// For the functions whose last argument takes the answer.
template <class Answer, class... Arguments>
std::optional<Answer> ask(const char* name, Arguments... arguments) {
  Answer answer{};
  if (call(name, arguments..., &answer) != kSuccess) return std::nullopt;
  return answer;
}

// A list may grow between two calls, so only the count that comes with a success is trusted.
template <class Record, class Fill>
std::optional<std::vector<Record>> list(Fill fill) {
  for (uint32_t room = 128; room <= 65536; room *= 8) {
    std::vector<Record> records(room);
    uint32_t count = room;
    const int status = fill(records.data(), &count);
    if (status == kInsufficientSize) continue;
    if (status != kSuccess && status != kNotFound) break;
    records.resize(status == kSuccess ? count : 0);
    return records;
  }
  return std::nullopt;
}

std::optional<std::vector<GpuContext>> contexts(const char* name, Handle gpu) {
  const auto records = list<ProcessRecord>([&](auto* into, uint32_t* count) { return call(name, gpu, count, into); });
  if (!records) return std::nullopt;
  std::vector<GpuContext> found;
  for (const ProcessRecord& record : *records) {
    found.push_back({record.pid, record.bytes == kUnknownBytes ? std::nullopt : std::optional(record.bytes)});
  }
  return found;
}

std::optional<std::vector<ProcessLoad>> loads(Handle gpu, uint64_t since) {
  const auto records = list<LoadRecord>(
      [&](auto* into, uint32_t* count) { return call("nvmlDeviceGetProcessUtilization", gpu, into, count, since); });
  if (!records) return std::nullopt;
  std::vector<ProcessLoad> found;
  for (const LoadRecord& record : *records) {
    if (record.stamp > since) found.push_back({record.pid, record.multiprocessors, record.stamp});
  }
  return found;
}

}  // namespace

GpuSample sampleGpu(const std::string& uuid, uint64_t since) {
  GpuSample sample;
  const auto gpu = ask<Handle>("nvmlDeviceGetHandleByUUID", uuid.c_str());
  if (!gpu) return sample;
  sample.compute = contexts("nvmlDeviceGetComputeRunningProcesses_v3", *gpu);
  sample.graphics = contexts("nvmlDeviceGetGraphicsRunningProcesses_v3", *gpu);
  sample.loads = loads(*gpu, since);
  if (const auto rates = ask<RatesRecord>("nvmlDeviceGetUtilizationRates", *gpu)) sample.load = rates->multiprocessors;
  if (const auto memory = ask<MemoryRecord>("nvmlDeviceGetMemoryInfo_v2", *gpu)) {
    sample.freeBytes = memory->free;
    sample.totalBytes = memory->total;
    sample.usedBytes = memory->used;
  }
  sample.milliwatts = ask<uint32_t>("nvmlDeviceGetPowerUsage", *gpu);
  sample.megahertz = ask<uint32_t>("nvmlDeviceGetClockInfo", *gpu, kMultiprocessorClock);
  sample.celsius = ask<uint32_t>("nvmlDeviceGetTemperature", *gpu, kDieSensor);
  return sample;
}

std::string nvidiaDriverVersion() {
  std::array<char, 96> version{};
  const int status = call("nvmlSystemGetDriverVersion", version.data(), static_cast<uint32_t>(version.size()));
  return status == kSuccess ? version.data() : "";
}

}  // namespace warpsheet::device

// What the driver's management library knows of a GPU. Asking it creates no CUDA context.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warpsheet::device {

struct GpuContext {
  uint32_t pid;
  std::optional<uint64_t> bytes;
};

struct ProcessLoad {
  uint32_t pid;
  uint32_t percent;
  uint64_t stamp;
};

// Whatever the driver does not give is absent, and never zero.
struct GpuSample {
  std::optional<std::vector<GpuContext>> compute;
  std::optional<std::vector<GpuContext>> graphics;
  std::optional<std::vector<ProcessLoad>> loads;  // Empty when there is nothing new.
  std::optional<uint32_t> load;
  std::optional<uint64_t> freeBytes;
  std::optional<uint64_t> totalBytes;
  std::optional<uint64_t> usedBytes;  // Without what the driver keeps for itself.
  std::optional<uint32_t> milliwatts;
  std::optional<uint32_t> megahertz;
  std::optional<uint32_t> celsius;
};

// Takes the loads that are stamped later than `since`. It can take milliseconds, and any thread may call it.
GpuSample sampleGpu(const std::string& uuid, uint64_t since);

// Empty if the library cannot be asked.
std::string nvidiaDriverVersion();

}  // namespace warpsheet::device

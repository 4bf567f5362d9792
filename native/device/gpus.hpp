// The GPUs of this machine. Nothing here needs the CUDA headers, so it also serves a build without them.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace warpsheet::device {

struct Gpu {
  std::string name;
  size_t memoryBytes;
  size_t sharedMemoryBytes;
  int major;
  int minor;
  int multiprocessors;
  bool watchdog;
  std::string uuid;  // As NVML writes it. Unlike the number of a GPU, it is the same in every process.
};

struct Gpus {
  std::vector<Gpu> found;
  int driverCuda = 0;   // 13000 for CUDA 13.0; zero with no driver.
  std::string absence;  // A sentence on why none was found.
  bool constrained = false;
};

// Under WARPSHEET_PROFILE=constrained every GPU shows the limits of a small one, and runs compute_75 PTX.
const Gpus& findGpus();

// Free memory on the device, as its driver counts it.
size_t freeMemory(int device);

// Destroys this process's CUDA context, which holds hundreds of megabytes by itself. Does nothing, and returns false,
// while any engine is using the GPU. The next one to use it makes a new context.
bool releaseGpu(int device);

// Takes memory that nothing uses, until the process ends. The competitor of the benchmarks needs it.
void occupyMemory(int device, size_t bytes);

// The GPU cannot take this work, but is sound: its memory is full, or another program has it to itself. Every other
// CUDA failure poisons the process.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace warpsheet::device

#include "native/sheet/processors.hpp"

#include "native/device/gpus.hpp"

namespace warpsheet::sheet {
namespace {

// The host merges this many updates in the time of one round trip to the GPU.
constexpr size_t kFewestFlooded = 1024;

}  // namespace

Processors::Processors(BackendChoice choice, int device, int threads)
    : choice_(choice), device_(device), cpu_(threads) {
  startGpuIf(choice == BackendChoice::Cuda);
}

// A small workbook never holds a CUDA context.
bool Processors::startGpuIf(bool worthIt) {
  if (!gpu_ && worthIt && choice_ != BackendChoice::Cpu) {
    gpu_ = openCudaBackend(device_);
    gpu_->setTexts(texts_);
    if (choice_ == BackendChoice::Auto) placement_.emplace(cpu_.threads(), *gpu_, probe_);
  }
  return gpu_ != nullptr;
}

Lane Processors::place(const Strip& strip, double workOfRun, Lane behind, bool gpuBusy) {
  if (!startGpuIf(Placement::worthStartingGpu(workOfRun)) || !gpu_->supports(strip)) return kCpuLane;
  if (placement_ && placement_->isTrifling(strip)) return kCpuLane;
  const Lane lane = gpu_->laneFor(strip, behind);
  return !placement_ || placement_->prefersGpu(strip, lane, gpuBusy) ? lane : kCpuLane;
}

bool Processors::placesOnGpu(const Web& web) {
  if (!startGpuIf(Placement::worthStartingGpu(web))) return false;
  const int32_t levels = gpu_->levelsOf(web);
  return levels > 0 && (!placement_ || placement_->prefersGpu(web, levels));
}

// The GPU spares the host only the updates that lose, so which is quicker depends on the flood.
std::vector<uint32_t> Processors::merge(const UpdateBatch& batch) {
  if (!gpu_ || batch.updates.size() < kFewestFlooded) return mergeOn(Memory::Host, batch);
  const Instant started = Clock::now();
  auto stored = mergeOn(!placement_ || floods_.next() == 1 ? Memory::Device : Memory::Host, batch);
  floods_.record(secondsSince(started) / static_cast<double>(batch.updates.size()));
  return stored;
}

std::vector<uint32_t> Processors::mergeOn(Memory memory, const UpdateBatch& batch) {
  try {
    if (memory == Memory::Device) return mergeSurvivors(batch, gpu_->merge(batch));
  } catch (const device::Unavailable&) {
    // Nothing has been merged yet, and the document has the updates: they cannot be refused.
  }
  std::vector<uint32_t> stored = mergeOnHost(batch);
  if (gpu_) gpu_->replicate(batch, stored);
  return stored;
}

void Processors::giveUpGpu(const std::exception& cause) {
  if (choice_ == BackendChoice::Cuda) throw;
  if (gpu_) {
    gpu_->downloadAll();
    gpu_->finish();
  }
  gpu_.reset();
  choice_ = BackendChoice::Cpu;
  gpuLoss_ = cause.what();
}

void Processors::setTexts(Texts texts) {
  texts_ = texts;
  cpu_.setTexts(texts);
  if (gpu_) gpu_->setTexts(texts);
}

}  // namespace warpsheet::sheet

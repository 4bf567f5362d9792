#include "native/sheet/cuda/worker.hpp"

#include <atomic>
#include <stdexcept>
#include <thread>

namespace warpsheet::sheet {
namespace {

// Asking the driver costs more than most commands do.
constexpr std::chrono::microseconds kCheckInterval{200};
constexpr int kSpinsPerLookAtTheClock = 256;

uint64_t nanosecondsIn(std::chrono::nanoseconds duration) { return duration.count(); }

}  // namespace

Worker::Worker() { ring() = {}; }

// Whatever memory it writes to is freed with cudaFree, which also waits for it.
Worker::~Worker() {
  if (isResident() && processed() == ring().sent) {
    std::atomic_ref(ring().slots[ring().sent % kRingSlots].header) = headerOf(ring().sent, CommandKind::Shutdown);
  }
  cudaStreamSynchronize(stream_.get());
}

uint64_t Worker::processed() const { return std::atomic_ref(ring().processed).load(std::memory_order_acquire); }

bool Worker::isResident() const {
  return std::atomic_ref(ring().retiredLease).load(std::memory_order_acquire) != leases_;
}

WorkerCounts Worker::counts() const { return {ring().sent, processed(), leases_, deaths_, isResident()}; }

void Worker::post(CommandKind kind, uint32_t batchBytes, MergeTarget target, const Update& update) {
  const uint64_t number = ring().sent;
  if (number >= kRingSlots) awaitProcessed(number - kRingSlots + 1);
  Command& slot = ring().slots[number % kRingSlots];
  slot.target = target;
  slot.update = update;
  std::atomic_ref(slot.header).store(headerOf(number, kind, batchBytes), std::memory_order_release);
  ring().sent = number + 1;
  toldToLeave_ = kind == CommandKind::Shutdown;
  if (!toldToLeave_ && !isResident()) launch();
}

void Worker::shutDown() {
  if (toldToLeave_) return;
  drain();
  if (isResident()) post(CommandKind::Shutdown);
}

void Worker::launch() {
  Lease lease{++leases_, nanosecondsIn(kIdle), nanosecondsIn(kLife)};
  const Mishap mishap = std::exchange(mishap_, Mishap::None);
  if (mishap == Mishap::EarlyRetirement || mishap == Mishap::Death) lease.lifeNanoseconds /= 1000;
  // It leaves with no word that the host will recognise.
  if (mishap == Mishap::Death) lease.number = 0;
  if (mishap == Mishap::Stall) {
    const auto sleep = [](void* /*unused*/) { std::this_thread::sleep_for(kPatience * 1.25); };
    device::check(cudaLaunchHostFunc(stream_.get(), sleep, nullptr), "starting its worker");
  }
  launchWorker(&ring(), lease, stream_.get());
}

// A kernel may retire just as a command is posted. The command stays in the ring, and is found by the next.
void Worker::awaitProcessed(uint64_t count) {
  uint64_t seen = processed();
  if (seen >= count) return;
  Instant lastProgress = Clock::now();
  Instant lastCheck = lastProgress;
  for (int spin = 1; processed() < count; ++spin) {
    if (!isResident() && processed() < count) launch();
    if (spin % kSpinsPerLookAtTheClock != 0) continue;
    const Instant now = Clock::now();
    if (processed() != seen) lastProgress = now;
    seen = processed();
    if (now - std::max(lastCheck, lastProgress) < kCheckInterval) continue;
    checkHealth(lastProgress);
    lastCheck = now;
  }
}

void Worker::checkHealth(Instant lastProgress) {
  const cudaError_t status = cudaStreamQuery(stream_.get());
  if (status != cudaErrorNotReady) device::check(status, "running its worker");
  if (status == cudaSuccess && isResident()) {
    ++deaths_;
    launch();
  } else if (Clock::now() - lastProgress > kPatience) {
    throw std::runtime_error("The GPU's worker has stalled.");
  }
}

}  // namespace warpsheet::sheet

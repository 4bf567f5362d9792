#include "native/sheet/rig.hpp"

#include <thread>

#include "native/sheet/cuda/device_registers.hpp"

namespace warpsheet::sheet {
namespace {

class CudaRig final : public Rig {
 public:
  CudaRig(int device, int32_t cells) : context_(device), target_{&store_.at(0, 0), cells} { clear(); }

  uint64_t play(std::span<const RigCommand> commands, std::span<const Update> updates) override {
    check(updates);
    uint64_t fullest = 0;
    for (const auto [action, count] : commands) {
      if (static_cast<size_t>(count) > updates.size() ||
          (action == RigAction::SyncBatch && static_cast<size_t>(count) > WorkingSet::kMostUpdates)) {
        throw std::invalid_argument("A command takes too many updates.");
      }
      perform(action, updates.first(count));
      updates = updates.subspan(count);
      const WorkerCounts counts = worker_.counts();
      fullest = std::max(fullest, counts.sent - counts.processed);
    }
    worker_.drain();
    return fullest;
  }

  void timeRoundTrips(std::span<double> seconds) override {
    context_.enter();
    for (double& elapsed : seconds) {
      const Instant started = Clock::now();
      worker_.noOp();
      worker_.drain();
      elapsed = secondsSince(started);
    }
  }

  MergeSeconds merge(std::span<const Update> updates, bool aggregates) override {
    const Instant started = Clock::now();
    check(updates);
    Merge merge = registers_.stage({&target_, 1}, updates);
    merge.aggregates = aggregates;
    context_.wait();
    const Instant staged = Clock::now();
    launchMerge(merge, context_.stream());
    context_.wait();
    return {secondsSince(staged), secondsSince(started)};
  }

  void read(std::span<Value> values, std::span<Stamp> stamps) override {
    if (std::ssize(values) != target_.end || std::ssize(stamps) != target_.end) {
      throw std::invalid_argument("There must be room for every cell.");
    }
    std::ranges::copy(device::receive(context_, bound_.values, values.size()), values.begin());
    std::ranges::copy(device::receive(context_, bound_.stamps, stamps.size()), stamps.begin());
  }

  void clear() override {
    context_.enter();
    registers_.forget();
    bound_ = registers_.bind({&target_, 1})[0];
    target_.column->staleOnDevice.add(kAllRows);
    mirrors_.upload(*target_.column, {0, target_.end});
    mirrors_.wait();
  }

  [[nodiscard]] WorkerCounts workerCounts() const override { return worker_.counts(); }

 private:
  void check(std::span<const Update> updates) {
    context_.enter();
    const ColumnName only{0, 0};
    if (UpdateBatch(store_, {&only, 1}, updates).targets[0].end > target_.end) {
      throw std::invalid_argument("An update is past the last cell.");
    }
  }

  void perform(RigAction action, std::span<const Update> updates) {
    switch (action) {
      case RigAction::EditCells:
        for (const Update& update : updates) worker_.editCell(bound_, update);
        return;
      case RigAction::SyncBatch:
        workingSet_.addUpdates({&bound_, 1}, updates);
        return workingSet_.run(std::nullopt);
      case RigAction::NoOp:
        return worker_.noOp();
      case RigAction::Shutdown:
        return worker_.shutDown();
      case RigAction::Pause:
        return std::this_thread::sleep_for(Worker::kIdle);
      case RigAction::RetireEarly:
        return worker_.arrange(Worker::Mishap::EarlyRetirement);
      case RigAction::Die:
        return worker_.arrange(Worker::Mishap::Death);
      case RigAction::Stall:
        return worker_.arrange(Worker::Mishap::Stall);
    }
    throw std::invalid_argument("A command is unknown.");
  }

  Store store_;
  device::Context context_;
  UpdateBatch::Target target_;
  Mirrors mirrors_{context_};
  Worker worker_;
  WorkingSet workingSet_{worker_};
  DeviceRegisters registers_{context_, mirrors_, worker_};
  MergeTarget bound_{};
};

}  // namespace

std::unique_ptr<Rig> openRig(int device, int32_t cells) { return std::make_unique<CudaRig>(device, cells); }

}  // namespace warpsheet::sheet

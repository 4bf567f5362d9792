#include "native/sheet/dispatcher.hpp"

#include "native/device/gpus.hpp"

namespace warpsheet::sheet {
namespace {

// Strips this tall add up towards starting the GPU. Shorter ones would each cost it more than they cost the CPU.
constexpr int32_t kTallRows = 32768;

std::array<int32_t, 3> placeOf(const StripSpec& strip) { return {strip.sheet, strip.column, strip.rows.first}; }

}  // namespace

void Dispatcher::reset() {
  const scheduler::WaitCounts counts = graph_ ? graph_->counts : scheduler::WaitCounts{};
  graph_.emplace(scheduler::TaskGraph::Options{kLanes, kStripsInFlight, reduces_}, [this](auto id) { reclaim(id); });
  graph_->counts = counts;
  tasks_ = std::vector<std::optional<Task>>(size_t{kLanes} * kStripsInFlight);
  live_.clear();
  onCpu_.clear();
  onGpu_.clear();
  heldStages_.clear();
  downloading_ = false;
}

void Dispatcher::setReduction(bool reduces) {
  reduces_ = reduces;
  reset();
}

// The GPU must let go of the strips before those are destroyed.
void Dispatcher::abandon() {
  if (DeviceBackend* gpu = processors_.gpu()) gpu->finish();
  reset();
}

size_t Dispatcher::run(std::span<const StripSpec> specs, std::span<Outcome> outcomes) {
  outcomes_ = outcomes;
  tallWork_ = 0;
  for (size_t first = 0;;) {
    try {
      runFrom(specs, first);
    } catch (const device::Unavailable& cause) {
      abandon();
      processors_.giveUpGpu(cause);
      continue;
    } catch (const std::invalid_argument&) {
      abandon();
      throw;
    }
    if (firstShort_ == specs.size() || outcomes[firstShort_].shortfall != Shortfall::NeedsCpu) return firstShort_;
    first = firstShort_;
    serialStrips_.insert(placeOf(specs[first]));
  }
}

void Dispatcher::runFrom(std::span<const StripSpec> specs, size_t first) {
  firstShort_ = specs.size();
  for (size_t number = first; number < firstShort_; ++number) submit(specs[number], number);
  settleCpu();
  settleGpu();
  releaseStages();
}

void Dispatcher::releaseStages() {
  for (const scheduler::TaskId stage : heldStages_) graph_->release(stage);
  heldStages_.clear();
}

void Dispatcher::submit(const StripSpec& spec, size_t number) {
  if (live_.size() >= kStripsInFlight) {
    settleCpu();
    settleGpu();
    releaseStages();
  }
  Strip strip(store_, spec);
  if (spec.rows.size() >= kTallRows) tallWork_ += spec.rows.size() * strip.usualWork;
  const Lane behind = findEdges(strip);
  strip.outcome.lane =
      serialStrips_.contains(placeOf(spec))
          ? kCpuLane
          : processors_.place(strip, std::max(tallWork_, spec.rows.size() * strip.usualWork), behind, !onGpu_.empty());
  newestOn_[strip.outcome.lane] = number;

  const scheduler::TaskId id = graph_->submit(strip.outcome.lane, edges_);
  Task& task = tasks_[id.slot].emplace(Task{std::move(strip), number, id});
  live_.push_back(&task);
  if (spec.sheet == kScratchSheet) {
    heldStages_.push_back(id);
  } else {
    graph_->release(id);
    releaseStages();
  }
  task.strip.outcome.lane == kCpuLane ? queueOnCpu(task) : startOnGpu(task);
}

// Returns the lane of a producer that is the newest on it, where following costs no event; or else the CPU's.
Lane Dispatcher::findEdges(const Strip& strip) {
  edges_.clear();
  Lane behind = kCpuLane;
  for (Task* earlier : live_) {
    const Strip& other = earlier->strip;
    const bool reads = strip.reads(other.spec);
    if (!reads && !other.reads(strip.spec) && !other.writes(strip.spec)) continue;
    const bool retains = reads && other.spec.sheet == kScratchSheet;
    edges_.push_back({earlier->id, true, retains});
    earlier->retained = earlier->retained || retains;
    if (other.outcome.lane != kCpuLane && newestOn_[other.outcome.lane] == earlier->number) behind = other.outcome.lane;
  }
  return behind;
}

// A GPU task is queued at once, and its stream does the waiting.
void Dispatcher::startOnGpu(Task& task) {
  for (const scheduler::Edge edge : graph_->edgesOf(task.id)) {
    if (edge.waits && !graph_->isComplete(edge.producer)) task.strip.waitsFor.set(graph_->ringOf(edge.producer));
  }
  if (task.strip.waitsFor[kCpuLane]) settleCpu();
  processors_.gpu()->start(task.strip);
  onGpu_.push_back(&task);
}

// A CPU task is put off until something needs it, so that it runs beside the GPU and beside others of its kind.
void Dispatcher::queueOnCpu(Task& task) {
  task.strip.forEachInput([&](Column& column, Rows rows) {
    if (!column.staleOnHost.touches(rows)) return;
    processors_.gpu()->download(column, rows);
    downloading_ = true;
  });
  // The strips after it are placed by where their inputs will be.
  task.strip.output->noteWrite(task.strip.spec.rows, Memory::Host);
  onCpu_.push_back(&task);
}

void Dispatcher::settleCpu() {
  if (downloading_) settleGpu();
  while (!onCpu_.empty()) {
    const auto waiting =
        std::stable_partition(onCpu_.begin(), onCpu_.end(), [&](Task* task) { return graph_->isReady(task->id); });
    if (waiting == onCpu_.begin()) {
      settleGpu();
      continue;
    }
    for (Task* task : std::span(onCpu_.begin(), waiting)) {
      if (task->number < firstShort_) processors_.cpu().start(task->strip);
    }
    processors_.cpu().finish();
    for (Task* task : std::span(onCpu_.begin(), waiting)) complete(*task);
    onCpu_.erase(onCpu_.begin(), waiting);
  }
}

void Dispatcher::settleGpu() {
  if (onGpu_.empty() && !downloading_) return;
  processors_.gpu()->finish();
  for (Task* task : onGpu_) complete(*task);
  onGpu_.clear();
  downloading_ = false;
}

void Dispatcher::complete(Task& task) {
  outcomes_[task.number] = task.strip.outcome;
  if (task.strip.outcome.shortfall != Shortfall::None) firstShort_ = std::min(firstShort_, task.number);
  graph_->complete(task.id);
}

void Dispatcher::reclaim(scheduler::TaskId id) {
  std::optional<Task>& task = tasks_[id.slot];
  // After a shortfall, its reader may run again without it.
  if (task->retained && firstShort_ == outcomes_.size()) store_.clear(*task->strip.output);
  std::erase(live_, &*task);
  task.reset();
}

}  // namespace warpsheet::sheet

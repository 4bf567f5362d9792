// Runs strips as a task graph over the CPU's threads, the GPU's streams and its resident worker.
#pragma once

#include <set>

#include "native/scheduler/task_graph.hpp"
#include "native/sheet/processors.hpp"

namespace warpsheet::sheet {

// A strip waits for the earlier ones whose cells it reads or overwrites. It also retains the stages that it reads,
// whose scratch columns are cleared when they are reclaimed.
class Dispatcher {
 public:
  Dispatcher(Store& store, Processors& processors) : store_(store), processors_(processors) { reset(); }

  // Has the effect of running the strips in order, up to and including the first that leaves cells to the reference.
  // Returns its number, or the count of strips. Some after it may have run too, on wrong inputs, and must run again.
  size_t run(std::span<const StripSpec> specs, std::span<Outcome> outcomes);

  void setReduction(bool reduces);
  [[nodiscard]] scheduler::WaitCounts waitCounts() const { return graph_->counts; }

 private:
  struct Task {
    Strip strip;
    size_t number;
    scheduler::TaskId id;
    bool retained = false;
  };

  void reset();
  void abandon();
  void runFrom(std::span<const StripSpec> specs, size_t first);
  void submit(const StripSpec& spec, size_t number);
  void releaseStages();
  Lane findEdges(const Strip& strip);
  void startOnGpu(Task& task);
  void queueOnCpu(Task& task);
  void settleCpu();
  void settleGpu();
  void complete(Task& task);
  void reclaim(scheduler::TaskId id);

  Store& store_;
  Processors& processors_;
  bool reduces_ = true;
  std::optional<scheduler::TaskGraph> graph_;
  std::vector<std::optional<Task>> tasks_;  // By slot.
  std::vector<Task*> live_;
  std::vector<Task*> onCpu_;  // Those not yet complete, in order.
  std::vector<Task*> onGpu_;
  std::vector<scheduler::TaskId> heldStages_;  // Until their reader has been submitted.
  std::vector<scheduler::Edge> edges_;
  std::array<size_t, kLanes> newestOn_{};  // The number of a strip.
  bool downloading_ = false;

  std::span<Outcome> outcomes_;
  size_t firstShort_ = 0;
  double tallWork_ = 0;
  // Sheet, column and first row of the strips whose loops proved too long for a GPU thread.
  std::set<std::array<int32_t, 3>> serialStrips_;
};

}  // namespace warpsheet::sheet

// Orders tasks as they are submitted, and keeps each alive for as long as others need it. It runs nothing itself, and
// belongs to one thread. electron/scheduler simulates the same reduction offline.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace warpsheet::scheduler {

// A slot, and which of its occupants is meant.
struct TaskId {
  uint32_t slot;
  uint32_t generation;
};

struct Edge {
  TaskId producer;
  bool waits;    // The consumer may not start until the producer is complete.
  bool retains;  // The producer is not reclaimed until the consumer is complete.
};

struct WaitCounts {
  uint64_t kept = 0;
  uint64_t dropped = 0;
  uint64_t demoted = 0;  // To RETAIN alone.
};

class TaskGraph {
 public:
  // How many tasks back a redundant edge is found: the bits of a bitmap.
  static constexpr uint64_t kWindow = 64;

  struct Options {
    uint32_t rings = 1;  // Queues, each with slots of its own.
    uint32_t slotsPerRing = 1;
    bool reduces = true;
    uint64_t firstSequence = 0;
  };

  // `onReclaim` is called once for each task, when it is complete and has no pins left.
  TaskGraph(Options options, std::function<void(TaskId)> onReclaim);

  [[nodiscard]] bool hasRoom(uint32_t ring) const { return !free_.at(ring).empty(); }
  // The caller holds one pin on the new task, until `release`. A producer that has been reclaimed gives no edge.
  TaskId submit(uint32_t ring, std::span<const Edge> edges);
  void release(TaskId id);
  void complete(TaskId id);

  [[nodiscard]] bool isLive(TaskId id) const;
  [[nodiscard]] bool isReady(TaskId id) const { return at(id).unmetWaits == 0; }
  [[nodiscard]] bool isComplete(TaskId id) const { return !isLive(id) || at(id).complete; }
  [[nodiscard]] uint32_t ringOf(TaskId id) const { return id.slot / options_.slotsPerRing; }
  [[nodiscard]] uint32_t pinsOf(TaskId id) const { return at(id).pins; }
  // One for each producer, after reduction. A dropped edge has neither flag.
  [[nodiscard]] std::span<const Edge> edgesOf(TaskId id) const { return at(id).edges; }

  WaitCounts counts;

 private:
  struct Task {
    uint32_t generation = 0;
    uint32_t pins = 0;
    uint32_t unmetWaits = 0;
    bool held = false;
    bool complete = true;
    uint64_t sequence = 0;
    // Bit i marks a WAIT ancestor submitted i + 1 tasks earlier. It is frozen at submission.
    uint64_t ancestors = 0;
    std::vector<Edge> edges;
    std::vector<uint32_t> waiters;
  };

  [[nodiscard]] const Task& at(TaskId id) const;
  Task& at(TaskId id);
  void addEdge(Task& task, Edge edge);
  void reduce(Task& task);
  void wire(uint32_t slot);
  void unpin(TaskId id);
  void reclaimIfUnused(TaskId id);

  Options options_;
  std::function<void(TaskId)> onReclaim_;
  uint64_t nextSequence_;
  std::vector<Task> tasks_;
  std::vector<std::vector<uint32_t>> free_;  // By ring.
};

}  // namespace warpsheet::scheduler

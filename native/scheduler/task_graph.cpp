#include "native/scheduler/task_graph.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace warpsheet::scheduler {
namespace {

void require(bool condition, const char* fault) {
  if (!condition) throw std::logic_error(fault);
}

}  // namespace

TaskGraph::TaskGraph(Options options, std::function<void(TaskId)> onReclaim)
    : options_(options),
      onReclaim_(std::move(onReclaim)),
      nextSequence_(options.firstSequence),
      tasks_(size_t{options.rings} * options.slotsPerRing),
      free_(options.rings) {
  for (auto slot = static_cast<uint32_t>(tasks_.size()); slot-- > 0;)
    free_[slot / options.slotsPerRing].push_back(slot);
}

bool TaskGraph::isLive(TaskId id) const {
  if (id.slot >= tasks_.size()) return false;
  const Task& task = tasks_[id.slot];
  return task.generation == id.generation && (!task.complete || task.pins > 0);
}

const TaskGraph::Task& TaskGraph::at(TaskId id) const {
  require(isLive(id), "The task has been reclaimed.");
  return tasks_[id.slot];
}

TaskGraph::Task& TaskGraph::at(TaskId id) {
  require(isLive(id), "The task has been reclaimed.");
  return tasks_[id.slot];
}

TaskId TaskGraph::submit(uint32_t ring, std::span<const Edge> edges) {
  require(hasRoom(ring), "The ring is full.");
  const uint32_t slot = free_[ring].back();
  free_[ring].pop_back();

  // The slot is not live yet, so no edge can name it.
  Task& task = tasks_[slot];
  task.edges.clear();
  for (const Edge edge : edges) addEdge(task, edge);
  ++task.generation;
  task.pins = 1;
  task.held = true;
  task.complete = false;
  task.sequence = nextSequence_++;
  task.ancestors = 0;
  if (options_.reduces) reduce(task);
  wire(slot);
  return {slot, task.generation};
}

// Each producer has one edge and takes one pin, however often it is named. The generation is checked first, or a
// replaced producer would lend its flags to the slot's new task.
void TaskGraph::addEdge(Task& task, Edge edge) {
  if (!isLive(edge.producer)) return;
  const auto same = std::find_if(task.edges.begin(), task.edges.end(),
                                 [&](Edge known) { return known.producer.slot == edge.producer.slot; });
  if (same == task.edges.end()) {
    ++at(edge.producer).pins;
    task.edges.push_back(edge);
  } else {
    *same = {edge.producer, same->waits || edge.waits, same->retains || edge.retains};
  }
}

void TaskGraph::reduce(Task& task) {
  // Unsigned, so it holds when the sequence wraps.
  const auto distanceOf = [&](Edge edge) { return task.sequence - at(edge.producer).sequence; };
  const auto bitOf = [&](Edge edge) {
    return edge.waits && distanceOf(edge) <= kWindow ? uint64_t{1} << (distanceOf(edge) - 1) : 0;
  };

  uint64_t direct = 0;
  uint64_t via = 0;
  for (const Edge edge : task.edges) {
    direct |= bitOf(edge);
    // A shift by the whole width is undefined, and would leave nothing.
    if (edge.waits && distanceOf(edge) < kWindow) via |= at(edge.producer).ancestors << distanceOf(edge);
  }
  require((via & 1) == 0, "The newest task cannot be the ancestor of another.");
  task.ancestors = direct | via;

  for (Edge& edge : task.edges) {
    if ((via & bitOf(edge)) == 0) continue;
    edge.waits = false;
    ++(edge.retains ? counts.demoted : counts.dropped);
  }
}

void TaskGraph::wire(uint32_t slot) {
  Task& task = tasks_[slot];
  for (const Edge edge : task.edges) {
    Task& producer = at(edge.producer);
    if (edge.waits) ++counts.kept;
    if (edge.waits && !producer.complete) {
      ++task.unmetWaits;
      producer.waiters.push_back(slot);
    }
    if (!edge.retains) unpin(edge.producer);
  }
}

void TaskGraph::release(TaskId id) {
  require(std::exchange(at(id).held, false), "The task has been released already.");
  unpin(id);
}

void TaskGraph::complete(TaskId id) {
  Task& task = at(id);
  require(!task.complete && task.unmetWaits == 0, "The task is not ready, or is complete already.");
  task.complete = true;
  for (const uint32_t waiter : task.waiters) --tasks_[waiter].unmetWaits;
  task.waiters.clear();
  for (const Edge edge : task.edges) {
    if (edge.retains) unpin(edge.producer);
  }
  reclaimIfUnused(id);
}

void TaskGraph::unpin(TaskId id) {
  require(at(id).pins-- > 0, "A pin was released twice.");
  reclaimIfUnused(id);
}

void TaskGraph::reclaimIfUnused(TaskId id) {
  if (isLive(id)) return;
  free_[ringOf(id)].push_back(id.slot);
  onReclaim_(id);
}

}  // namespace warpsheet::scheduler

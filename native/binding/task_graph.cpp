#include "native/scheduler/task_graph.hpp"

#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"

namespace warpsheet::binding {
namespace {

using scheduler::Edge;
using scheduler::TaskId;

constexpr int32_t kMaxRings = 16;
constexpr int32_t kMaxSlotsPerRing = 4096;
constexpr uint32_t kSlots = kMaxRings * kMaxSlotsPerRing;

TaskId taskOf(const Napi::Value& value) {
  const uint64_t id = wholeNumberOf(value, 0x1p53, "A task is named by a number of 53 bits.");
  return {static_cast<uint32_t>(id % kSlots), static_cast<uint32_t>(id / kSlots)};
}

Napi::Value toValue(Napi::Env env, TaskId id) {
  return Napi::Number::New(env, static_cast<double>(id.generation) * kSlots + id.slot);
}

scheduler::TaskGraph::Options optionsOf(const Napi::CallbackInfo& info) {
  bool isExact = false;
  const uint64_t first = info[3].IsBigInt() ? info[3].As<Napi::BigInt>().Uint64Value(&isExact) : 0;
  require(info.Env(), isExact, "The first sequence number must be a bigint of 64 bits.");
  return {static_cast<uint32_t>(integerIn(info[0], 1, kMaxRings, "ring count")),
          static_cast<uint32_t>(integerIn(info[1], 1, kMaxSlotsPerRing, "slot count")), info[2].As<Napi::Boolean>(),
          first};
}

class TaskGraph : public Napi::ObjectWrap<TaskGraph> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "TaskGraph",
                       {
                           InstanceMethod("submit", &TaskGraph::submit),
                           InstanceMethod("release", &TaskGraph::release),
                           InstanceMethod("complete", &TaskGraph::complete),
                           InstanceMethod("inspect", &TaskGraph::inspect),
                           InstanceMethod("takeReclaimed", &TaskGraph::takeReclaimed),
                       });
  }

  explicit TaskGraph(const Napi::CallbackInfo& info)
      : ObjectWrap(info), graph_(optionsOf(info), [this](TaskId id) { reclaimed_.push_back(id); }) {}

 private:
  Napi::Value submit(const Napi::CallbackInfo& info) {
    std::vector<Edge> edges;
    const Napi::Array given = arrayOf(info[1], "edges");
    for (uint32_t i = 0; i < given.Length(); ++i) {
      const Napi::Object edge = objectOf(given.Get(i), "edge");
      edges.push_back({taskOf(edge.Get("producer")), edge.Get("waits").As<Napi::Boolean>(),
                       edge.Get("retains").As<Napi::Boolean>()});
    }
    return toValue(info.Env(), graph_.submit(integerIn(info[0], 0, kMaxRings - 1, "ring"), edges));
  }

  void release(const Napi::CallbackInfo& info) { graph_.release(taskOf(info[0])); }

  void complete(const Napi::CallbackInfo& info) { graph_.complete(taskOf(info[0])); }

  Napi::Value inspect(const Napi::CallbackInfo& info) {
    const TaskId id = taskOf(info[0]);
    Napi::Array edges = Napi::Array::New(info.Env());
    for (const Edge edge : graph_.edgesOf(id)) {
      Napi::Object object = Napi::Object::New(info.Env());
      object.Set("producer", toValue(info.Env(), edge.producer));
      object.Set("waits", edge.waits);
      object.Set("retains", edge.retains);
      edges.Set(edges.Length(), object);
    }
    Napi::Object task = Napi::Object::New(info.Env());
    task.Set("ready", graph_.isReady(id));
    task.Set("pins", graph_.pinsOf(id));
    task.Set("edges", edges);
    return task;
  }

  Napi::Value takeReclaimed(const Napi::CallbackInfo& info) {
    Napi::Array ids = Napi::Array::New(info.Env());
    for (const TaskId id : reclaimed_) ids.Set(ids.Length(), toValue(info.Env(), id));
    reclaimed_.clear();
    return ids;
  }

  scheduler::TaskGraph graph_;
  std::vector<TaskId> reclaimed_;
};

}  // namespace

void exportTaskGraph(Napi::Env env, Napi::Object exports) { exports.Set("TaskGraph", TaskGraph::define(env)); }

}  // namespace warpsheet::binding

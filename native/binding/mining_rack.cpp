#include <bit>
#include <cmath>

#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"
#include "native/binding/promise.hpp"
#include "native/mining/rack.hpp"

namespace warpsheet::binding {
namespace {

constexpr int32_t kMaxNodes = 1 << 20;
constexpr size_t kMaxEdges = 1 << 24;

// Betas beyond these are as good as zero and infinite.
float betaOf(const Napi::Value& value) {
  const double beta = value.IsNumber() ? value.As<Napi::Number>().DoubleValue() : 0;
  require(value.Env(), beta > 0, "A beta must be above zero.");
  return static_cast<float>(std::clamp(beta, 0x1p-60, 0x1p60));
}

mining::Order orderOf(const Napi::Value& value) {
  const Napi::Object object = objectOf(value, "order");
  const auto count = [&](const char* name) {
    return static_cast<uint32_t>(wholeNumberOf(object.Get(name), 0x1p32, "An order's counts must fit in 32 bits."));
  };
  mining::Order order{};
  bool whole = object.Get("seed").IsBigInt();
  if (whole) order.seed = object.Get("seed").As<Napi::BigInt>().Uint64Value(&whole);
  require(value.Env(), whole, "The seed must be a bigint of 64 bits.");
  order.sweeps = count("sweeps");
  order.sweepsPerBeta = count("sweepsPerBeta");
  order.swept = count("swept");
  order.firstWord = count("firstWord");
  require(value.Env(), order.swept < order.sweeps && order.sweepsPerBeta > 0, "The order has no sweeps to make.");
  const uint32_t reads = integerIn(object.Get("reads"), 1, mining::kSlotReads, "number of reads");
  order.words = std::bit_ceil((reads - 1) / mining::kLanes + 1);
  order.scatter = true;

  const bool linear = oneOf<bool>(object.Get("schedule"), {"geometric", "linear"}, "schedule");
  const auto level = [&](const char* name) {
    return linear ? betaOf(object.Get(name)) : std::log2(betaOf(object.Get(name)));
  };
  const uint32_t lastRung = (order.sweeps - 1) / order.sweepsPerBeta;
  const float first = level(lastRung == 0 ? "cold" : "hot");
  order.ladder = {first, (level("cold") - first) / static_cast<float>(std::max(lastRung, 1U)), linear};
  return order;
}

class MiningRack : public Napi::ObjectWrap<MiningRack> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "MiningRack",
                       {
                           InstanceMethod("bytes", &MiningRack::bytes),
                           InstanceMethod("loadModel", &MiningRack::loadModel),
                           InstanceMethod("loadProbe", &MiningRack::loadProbe),
                           InstanceMethod("clear", &MiningRack::clear),
                           InstanceMethod("readSpins", &MiningRack::readSpins),
                           InstanceMethod("writeSpins", &MiningRack::writeSpins),
                           InstanceMethod("readProgress", &MiningRack::readProgress),
                           InstanceMethod("readEnergies", &MiningRack::readEnergies),
                           InstanceMethod("advance", &MiningRack::advance),
                           InstanceMethod("interrupt", &MiningRack::interrupt),
                           InstanceMethod("close", &MiningRack::close),
                       });
  }

  explicit MiningRack(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const Napi::Object object = objectOf(info[1], "options");
    const mining::RackOptions options{
        oneOf<ising::Method>(object.Get("method"), {"sa", "gibbs", "msa"}, "method"),
        oneOf<ising::Precision>(object.Get("precision"), {"binary", "int8", "int32"}, "precision"),
        integerIn(object.Get("bound"), 0, ising::kLargestBound, "bound"), object.Get("unit").As<Napi::Boolean>(),
        static_cast<uint32_t>(integerIn(object.Get("slots"), 1, ising::kMaxProblems, "number of slots"))};
    require(Env(), !options.unit || options.precision == ising::Precision::Binary, "Unit couplings are binary.");
    const bool onGpu = oneOf<bool>(object.Get("backend"), {"cpu", "cuda"}, "back end");
    const int32_t device = integerIn(object.Get("device"), 0, 1023, "device");

    const Napi::Object shape = objectOf(info[0], "graph");
    const ising::Graph graph{static_cast<uint32_t>(integerIn(shape.Get("nodes"), 1, kMaxNodes, "number of nodes")),
                             wordsOf(shape.Get("heads"), "heads"), wordsOf(shape.Get("tails"), "tails")};
    require(Env(), graph.heads.size() == graph.tails.size() && graph.heads.size() <= kMaxEdges,
            "The graph has too many edges, or edges with one end.");
    rack_ = withGpuErrors(Env(), [&] {
      return std::make_shared<mining::Rack>(
          onGpu ? mining::openCudaBackend(device) : mining::openCpuBackend(options.slots), graph, options);
    });
  }

 private:
  mining::Rack& rack() {
    if (!rack_) throw Napi::Error::New(Env(), "The rack is closed.");
    if (rack_.use_count() > 1) throw Napi::Error::New(Env(), "The rack is advancing.");
    return *rack_;
  }

  uint32_t slotOf(const Napi::Value& value) { return integerIn(value, 0, rack().slots() - 1, "slot"); }

  Napi::Value bytes(const Napi::CallbackInfo& /*info*/) { return Napi::Number::New(Env(), rack().bytes()); }

  void loadModel(const Napi::CallbackInfo& info) {
    const mining::Order order = orderOf(info[1]);
    rack().loadModel(slotOf(info[0]), order, integersOf(info[2], "fields"), integersOf(info[3], "couplings"));
  }

  void loadProbe(const Napi::CallbackInfo& info) {
    const mining::Order order = orderOf(info[1]);
    withGpuErrors(Env(), [&] {
      rack().loadProbe(slotOf(info[0]), order, wordsOf(info[2], "nonces"), integersOf(info[3], "couplings"));
    });
  }

  void clear(const Napi::CallbackInfo& info) { rack().clear(slotOf(info[0])); }
  void readSpins(const Napi::CallbackInfo& info) { rack().readSpins(slotOf(info[0]), wordsOf(info[1], "words")); }
  void writeSpins(const Napi::CallbackInfo& info) { rack().writeSpins(slotOf(info[0]), wordsOf(info[1], "words")); }

  void readProgress(const Napi::CallbackInfo& info) {
    const std::span<uint32_t> swept = wordsOf(info[0], "counts");
    require(Env(), swept.size() == rack().slots(), "There is a count for each slot.");
    for (uint32_t slot = 0; slot < swept.size(); ++slot) swept[slot] = rack_->slot(slot).order.swept;
  }

  void readEnergies(const Napi::CallbackInfo& info) {
    const mining::Slot& slot = rack().slot(slotOf(info[0]));
    const std::span<int32_t> energies = integersOf(info[1], "energies");
    require(Env(), energies.size() == mining::kSlotReads, "There is an energy for each read.");
    const auto edges = static_cast<int32_t>(rack_->edges());
    std::ranges::transform(slot.satisfied, energies.begin(), [&](int32_t satisfied) { return edges - satisfied; });
  }

  // The work holds the rack until it is done, which marks it as advancing and outlasts a close.
  Napi::Value advance(const Napi::CallbackInfo& info) {
    const std::chrono::microseconds slice(integerIn(info[0], 0, 1000000, "microseconds"));
    rack();
    const auto held = std::make_shared<std::shared_ptr<mining::Rack>>(rack_);
    return inBackground(
        Env(), [held, slice, turn = ++turn_] { (*held)->advance(turn, slice); },
        [held](Napi::Env env) {
          held->reset();
          return env.Undefined();
        });
  }

  void interrupt(const Napi::CallbackInfo& /*info*/) {
    if (rack_.use_count() > 1) rack_->interrupt(turn_);
  }

  void close(const Napi::CallbackInfo& /*info*/) { rack_.reset(); }

  std::shared_ptr<mining::Rack> rack_;
  uint32_t turn_ = 0;
};

}  // namespace

void exportMiningRack(Napi::Env env, Napi::Object exports) { exports.Set("MiningRack", MiningRack::define(env)); }

}  // namespace warpsheet::binding

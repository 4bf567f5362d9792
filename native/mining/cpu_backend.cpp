// The rules pass vectors by value, but are always inlined, so no calling convention is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

#include <algorithm>
#include <atomic>
#include <vector>

#include "native/device/thread_pool.hpp"
#include "native/mining/backend.hpp"

namespace warpsheet::mining {
namespace {

using Words = uint32_t __attribute__((vector_size(4 * kSlotWords)));
using Clock = std::chrono::steady_clock;

void drawCouplings(const RackView& rack, uint32_t index) {
  const Slot& slot = rack.slots[index];
  Quad<uint32_t>* negatives = rack.negativesOf(index);
  Block blocks[kLanes];
  for (uint32_t edge = 0, word = rack.ensemble.spinCount; edge < rack.edgeCount; ++edge, ++word) {
    uint32_t lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (edge == 0 || word % kBlockWords == 0) blocks[lane] = chachaBlock(slot.nonces[lane], word / kBlockWords);
      lanes |= static_cast<uint32_t>(slot.order.drawsNegative(blocks[lane].at[word % kBlockWords])) << lane;
    }
    for (const uint32_t end : rack.edgeEnds[edge].at) negatives[end / 4].at[end % 4] = lanes;
  }
}

void scatter(const ising::Group& group, uint32_t spinCount, const ising::Step& step) {
  for (uint32_t entry = 0; entry < spinCount * kSlotWords; ++entry)
    group.spins[entry] = ising::randomWord(step, group.firstWord + entry % kSlotWords, entry / kSlotWords);
}

template <class Rule, class Terms>
void sweepAllWords(const ising::Ensemble& ensemble, const ising::Group& group, const Terms terms,
                   const ising::Step& step) {
  const Rule rule(group);
  const ising::Dice dice = ensemble.dice(group, step);
  auto* spins = reinterpret_cast<Words*>(group.spins);
  for (uint32_t spin = 0, end = ensemble.spinCount; spin < end; ++spin)
    spins[spin] ^= rule.flips(terms, spins, spin, dice);
}

template <class Rule>
void sweepWordByWord(const ising::Ensemble& ensemble, ising::Group group, uint32_t words, const ising::Step& step) {
  for (; words > 0; --words, ++group.spins, ++group.firstWord) {
    const Rule rule(group);
    const ising::Dice dice = ensemble.dice(group, step);
    for (uint32_t spin = 0, end = ensemble.spinCount; spin < end; ++spin)
      group.spins[spin * kSlotWords] ^= rule.flips(group.problem, group.spins, spin, dice, kSlotWords);
  }
}

WS_EVERY_VECTOR_WIDTH
void sweepOnce(const RackView& rack, uint32_t index, const Order& order) {
  const ising::Group group = rack.groupOf(index, order);
  const ising::Step step = order.stepAt(order.swept);
  if (order.probe) return sweepAllWords<ProbeRule<Words>>(rack.ensemble, group, rack.probeTermsOf(index), step);
  ising::withRule<Words>(rack.ensemble, [&]<class Rule>(ising::Chosen<Rule>) {
    if constexpr (std::is_same_v<typename Rule::Word, uint32_t>) {
      sweepWordByWord<Rule>(rack.ensemble, group, order.words, step);
    } else {
      sweepAllWords<Rule>(rack.ensemble, group, group.problem, step);
    }
  });
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : pool_(threads) {}

  void* allocate(size_t bytes) override { return memory_.emplace_back(bytes / sizeof(Quad<uint32_t>) + 1).data(); }
  Slot* allocateSlots(size_t count) override { return static_cast<Slot*>(allocate(count * sizeof(Slot))); }
  void write(void* target, const void* source, size_t bytes) override { std::memcpy(target, source, bytes); }
  void read(void* target, const void* source, size_t bytes) override { std::memcpy(target, source, bytes); }
  void interrupt(uint32_t turn) override { interrupted_ = turn; }

  void advance(const RackView& rack, uint32_t turn, std::chrono::microseconds slice) override {
    const Clock::time_point end = Clock::now() + slice;
    pool_.forEach(rack.ensemble.groupCount, [&](int32_t index) {
      Slot& slot = rack.slots[index];
      Order& order = slot.order;
      if (order.swept == order.sweeps) return;
      const ising::Group group = rack.groupOf(index, order);
      if (order.draw) drawCouplings(rack, index);
      if (order.scatter) scatter(group, rack.ensemble.spinCount, order.scatterStep());
      do {
        sweepOnce(rack, index, order);
        order.resumeAt(order.swept + 1);
      } while (order.swept < order.sweeps && interrupted_ != turn && Clock::now() < end);

      if (!order.probe || order.swept < order.sweeps) return;
      std::ranges::fill(slot.satisfied, 0);
      countSatisfied(rack.probeTermsOf(index), reinterpret_cast<const Words*>(group.spins), rack.ensemble.spinCount, 0,
                     1, [&](uint32_t read, uint32_t count) { slot.satisfied[read] += count; });
    });
  }

 private:
  device::ThreadPool pool_;
  std::vector<std::vector<Quad<uint32_t>>> memory_;
  std::atomic<uint32_t> interrupted_ = 0;
};

}  // namespace

std::unique_ptr<Backend> openCpuBackend(int threads) { return std::make_unique<CpuBackend>(threads); }

}  // namespace warpsheet::mining

#include <atomic>
#include <cstdlib>

#include "native/covering/backend.hpp"
#include "native/covering/balls.hpp"
#include "native/covering/cpu/loops.hpp"
#include "native/device/host.hpp"
#include "native/device/thread_pool.hpp"

namespace warpsheet::covering {
namespace cpu {
namespace {

template <class Visit>
void walkPieces(const BallTables& ball, Point centre, Range pieces, Visit visit) {
  thread_local std::vector<int64_t> offsets;
  resolve(ball, centre, offsets);
  const Block* block = &ball.blockOf(pieces.begin);
  for (; block < ball.blocks + ball.blockCount && block->firstPiece < pieces.end; ++block) {
    const uint64_t begin = (std::max(pieces.begin, block->firstPiece) - block->firstPiece) * kPiecePoints;
    const uint64_t end = std::min(block->points(), (pieces.end - block->firstPiece) * kPiecePoints);
    walk(*block, begin, end, centre, offsets.data(), visit);
  }
}

// Calls `visit` with each word that has units in the range, and with those units.
template <class Visit>
void forEachWord(const BallPass& pass, Range units, Visit visit) {
  const uint64_t pieces = pass.ball.pieces;
  for (uint64_t word = units.begin / pieces; word * pieces < units.end; ++word) {
    visit(word, Range{std::max(units.begin, word * pieces), std::min(units.end, (word + 1) * pieces)});
  }
}

WS_EVERY_VECTOR_WIDTH Tally peakOf(const Chunks& chunks, uint64_t chunk) {
  uint32_t narrow = 0;
  uint64_t wide = 0;
  chunks.scan<1>(chunk, 0, [&](uint64_t /*point*/, auto value) {
    if constexpr (sizeof value == sizeof narrow) {
      narrow = std::max(narrow, value);
    } else {
      wide = std::max(wide, value);
    }
  });
  return std::max<uint64_t>(narrow, wide);
}

}  // namespace

void run(const BallPass& pass, Range units) {
  forEachWord(pass, units, [&](uint64_t word, Range own) {
    const uint64_t firstUnit = word * pass.ball.pieces;
    const auto each = [&](auto visit) {
      walkPieces(pass.ball, pass.words[word], {own.begin - firstUnit, own.end - firstUnit}, visit);
    };
    uint32_t* plane = pass.plane;
    const Selection selection = pass.selection;
    const uint32_t amount = pass.amountOf(word);
    Tally selected = 0;
    switch (pass.action) {
      case BallAction::Gather:
        each([=, &selected](Point point) { selected += selection(plane[point]); });
        break;
      case BallAction::Add:
        each([=, &selected](Point point) { selected += selection((plane[point] += amount) - amount); });
        break;
      case BallAction::Remove:
        each([=, &selected](Point point) { selected += selection(plane[point] -= amount); });
        break;
    }
    pass.report(word, selected);
  });
}

void run(const PeakPass& pass, Range chunks) {
  Tally highest = 0;
  for (uint64_t chunk = chunks.begin; chunk < chunks.end; ++chunk) {
    highest = std::max(highest, pass.chunks.peaks[chunk] = peakOf(pass.chunks, chunk));
  }
  const std::atomic_ref shared(*pass.highest);
  for (Tally seen = shared; seen < highest && !shared.compare_exchange_weak(seen, highest);) {
  }
}

void run(const HistogramPass& pass, Range chunks) {
  std::vector<Tally> bins(pass.binCount);
  for (uint64_t chunk = chunks.begin; chunk < chunks.end; ++chunk) {
    if (!pass.chunks.reaches(chunk, pass.lowest)) continue;
    pass.chunks.scan<1>(chunk, 0, [&](uint64_t /*point*/, uint64_t value) {
      if (value >= pass.lowest) ++bins[pass.binOf(value)];
    });
  }
  for (uint32_t bin = 0; bin < pass.binCount; ++bin) {
    if (bins[bin] > 0) addTo(pass.bins[bin], bins[bin]);
  }
}

void run(const ExtractPass& pass, Range chunks) {
  for (uint64_t chunk = chunks.begin; chunk < chunks.end; ++chunk) {
    if (!pass.chunks.reaches(chunk, pass.threshold.value)) continue;
    pass.chunks.scan<1>(chunk, 0, [&](uint64_t point, uint64_t value) { pass.offer(point, value); });
  }
}

}  // namespace cpu

namespace {

constexpr uint64_t kSliceWorkPerThread = 1 << 23;
// Less than this is done before another thread has woken.
constexpr uint64_t kLeastSharedWork = 1 << 18;

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : pool_(threads) {}

  void* allocate(size_t bytes, Placement /*placement*/) override {
    void* memory = device::allocateLarge(bytes);
    if (memory == nullptr) throw Refusal("The host has no room for another " + std::to_string(bytes) + " bytes.");
    return memory_.emplace_back(memory, &std::free).get();
  }

  void clear(void* memory, size_t bytes) override { std::fill_n(static_cast<char*>(memory), bytes, 0); }
  void write(void* to, const void* from, size_t bytes) override {
    std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
  }
  void read(void* to, const void* from, size_t bytes) override { write(to, from, bytes); }
  void wait() override {}
  [[nodiscard]] uint64_t sliceWork(Placement /*placement*/) const override {
    return kSliceWorkPerThread * pool_.size();
  }

  void run(const Sweep& sweep, Range units) override {
    // Balls overlap, so threads may share the points of one that changes, but not the words.
    const auto* balls = std::get_if<BallPass>(&sweep.pass);
    if (balls == nullptr || balls->action == BallAction::Gather) return share(sweep, units);
    cpu::forEachWord(*balls, units, [&](uint64_t /*word*/, Range own) { share(sweep, own); });
  }

 private:
  void share(const Sweep& sweep, Range units) {
    const uint64_t count = units.end - units.begin;
    const auto shares =
        std::min<uint64_t>({count, count * sweep.weight / kLeastSharedWork + 1, static_cast<uint64_t>(pool_.size())});
    pool_.forEach(static_cast<int32_t>(shares), [&](int32_t index) {
      const Range own{units.begin + count * index / shares, units.begin + count * (index + 1) / shares};
      std::visit([&](const auto& pass) { cpu::run(pass, own); }, sweep.pass);
    });
  }

  device::ThreadPool pool_;
  std::vector<std::unique_ptr<void, decltype(&std::free)>> memory_;
};

}  // namespace

std::unique_ptr<Backend> openCpuBackend(int threads) { return std::make_unique<CpuBackend>(threads); }

}  // namespace warpsheet::covering

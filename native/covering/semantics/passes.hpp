// Everything that a back end runs. A pass is a number of units that may be done in any order and in any slices.
// One that can be called with a unit needs nothing more of a back end than a loop.
#pragma once

#include <variant>

#include "native/covering/semantics/ball.hpp"
#include "native/covering/semantics/transforms.hpp"

namespace warpsheet::covering {

// The type that CUDA's atomics take. Sums wrap, so a negative amount subtracts.
using Tally = unsigned long long;

struct Range {
  uint64_t begin;
  uint64_t end;
};

// Returns the total before.
WS_SHARED Tally addTo(Tally& total, Tally amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&total, amount);
#else
  return __atomic_fetch_add(&total, amount, __ATOMIC_RELAXED);
#endif
}

struct ClearPass {
  uint32_t* plane;

  WS_SHARED void operator()(uint64_t point) const { plane[point] = 0; }
};

struct ComplementPass {
  uint32_t* plane;
  Modulus modulus;
  uint32_t whole;

  WS_SHARED void operator()(uint64_t point) const { plane[point] = modulus.subtract(whole, plane[point]); }
};

struct ReadPass {
  FieldView field;
  const uint64_t* points;
  Tally* values;

  WS_SHARED void operator()(uint64_t index) const { values[index] = field.at(points[index]); }
};

// No count reaches this bit, so a recount can borrow it to mark the words.
constexpr uint32_t kMark = 1U << 31;

struct MarkPass {
  uint32_t* counts;
  const uint64_t* words;

  WS_SHARED void operator()(uint64_t index) const { counts[words[index]] |= kMark; }
};

// Takes the marks off, and tallies the points whose count differs from the recount.
struct AuditPass {
  uint32_t* counts;
  FieldView recount;
  Tally* differing;

  WS_SHARED void operator()(uint64_t point) const {
    const uint32_t marked = counts[point];
    if (marked >= kMark) counts[point] = marked - kMark;
    if (marked % kMark != recount.at(point)) addTo(*differing, 1);
  }
};

// Each point holds the sum of the tags of the words that cover it. Where there is only one, that names it.
struct OwnerPass {
  const uint32_t* counts;
  const uint32_t* owners;
  Tally* owned;

  WS_SHARED void operator()(uint64_t point) const {
    if (counts[point] == 1) addTo(owned[owners[point]], 1);
  }
};

enum class BallAction : uint32_t { Gather, Add, Remove };

// A unit is a piece of the ball of a word. A gather tallies the selected points of each ball. A change tallies them all
// in the first place, as they are without the word: up for an addition, and down for a removal.
struct BallPass {
  BallAction action;
  uint32_t* plane;
  Selection selection;
  BallTables ball;
  const uint64_t* words;
  // What each word adds or removes. Null means 1.
  const uint32_t* amounts;
  Tally* tallies;

  WS_SHARED uint32_t amountOf(uint64_t word) const { return amounts == nullptr ? 1 : amounts[word]; }
  WS_SHARED void report(uint64_t word, Tally selected) const {
    if (selected == 0) return;
    addTo(tallies[action == BallAction::Gather ? word : 0], action == BallAction::Remove ? -selected : selected);
  }
};

// Queries take a field in chunks. They skip each whose peak is too low, which near the top of a map is nearly all.
constexpr uint32_t kChunkPoints = 1024;

struct Chunks {
  FieldView field;
  uint64_t points;
  // Null if they are not known.
  Tally* peaks;

  WS_SHARED bool reaches(uint64_t chunk, uint64_t value) const { return peaks == nullptr || peaks[chunk] >= value; }

  // Visits the points of a chunk that fall to one of `kLanes` lanes.
  template <uint32_t kLanes, class Visit>
  WS_SHARED void scan(uint64_t chunk, uint32_t lane, Visit visit) const {
    const uint64_t first = chunk * kChunkPoints + lane;
    if (field.second == nullptr && (chunk + 1) * kChunkPoints <= points) {
      for (uint32_t step = 0; step < kChunkPoints; step += kLanes) visit(first + step, field.first[first + step]);
      return;
    }
    for (uint64_t point = first; point < first - lane + kChunkPoints && point < points; point += kLanes) {
      visit(point, field.at(point));
    }
  }
};

struct PeakPass {
  Chunks chunks;
  Tally* highest;
};

constexpr uint32_t kMaxBins = 1024;

// Values below `lowest` are left out, and the last bin takes all that are too high for the others.
struct HistogramPass {
  Chunks chunks;
  uint64_t lowest;
  uint32_t widthBits;
  uint32_t binCount;
  Tally* bins;

  WS_SHARED uint32_t binOf(uint64_t value) const {
    const uint64_t bin = (value - lowest) >> widthBits;
    return bin < binCount ? bin : binCount - 1;
  }
};

// The points above a value, and those at it whose rank is below a cut.
struct Threshold {
  uint64_t value;
  uint64_t rankCut;
  // With none, a point's rank is its index. Otherwise it is a hash of 40 bits.
  uint32_t salt;

  WS_SHARED uint64_t rankOf(uint64_t point) const {
    if (salt == 0) return point;
    // The finaliser of SplitMix64.
    uint64_t bits = point + salt * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    return (bits ^ bits >> 27) * 0x94d049bb133111eb >> 24;
  }
};

// Counts what passes a threshold, and lists as many as there is room for in no order: each a point and its value.
struct ExtractPass {
  Chunks chunks;
  Threshold threshold;
  uint32_t capacity;
  Tally* found;
  Tally* pairs;

  WS_SHARED void offer(uint64_t point, uint64_t value) const {
    if (value < threshold.value || (value == threshold.value && threshold.rankOf(point) >= threshold.rankCut)) return;
    const Tally place = addTo(*found, 1);
    if (place >= capacity) return;
    pairs[2 * place] = point;
    pairs[2 * place + 1] = value;
  }
};

using Pass = std::variant<ClearPass, ComplementPass, ReadPass, MarkPass, AuditPass, OwnerPass, WindowPass, TilePass,
                          BallPass, PeakPass, HistogramPass, ExtractPass>;

}  // namespace warpsheet::covering

// Checks a code against every point of its space. It shares nothing with the engine whose results it judges.
//
// The first axes of a point name its slab, and the others its place in the slab. A thread takes one slab at a time,
// small enough for its cache, so that memory does not grow with the space.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace warpsheet::verifier {

enum class Metric { kHamming, kLee, kTorus, kGrid };

constexpr int32_t kMaxAxisSize = 1 << 16;
constexpr int32_t kMaxDilatedRadius = 16;
constexpr size_t kMaxExamples = 10;

struct Space {
  Metric metric;
  std::vector<int32_t> axes;  // The first is the most significant in a point's index.
  int32_t radius;
};

struct SlabRange {
  int64_t first;
  int64_t end;
};

// How many words a point may have within the radius.
struct Allowed {
  uint32_t least;
  uint32_t most;
};

struct Tally {
  int64_t bare = 0;
  int64_t once = 0;
  int64_t faults = 0;  // Points with a count that is not allowed.
  uint32_t largest = 0;
  std::vector<int64_t> examples;  // The first faults.
};

class Verifier {
 public:
  // The words are indices, in rising order. Throws std::invalid_argument if they are not.
  static std::unique_ptr<Verifier> of(const Space& space, std::span<const double> words);
  virtual ~Verifier() = default;

  [[nodiscard]] virtual int64_t slabs() const = 0;
  // Counts the words near each point, by walking the part of each word's ball that lies in the slab.
  [[nodiscard]] virtual Tally count(SlabRange range, Allowed allowed, int32_t threads) const = 0;
  // Says only whether every point has a word near it, in a time that does not grow with the overlap of the balls. It
  // grows the words by one step at a time in 64 slabs at once, a bit for each. For radii up to kMaxDilatedRadius.
  [[nodiscard]] virtual bool covers(SlabRange range, int32_t threads) const = 0;
};

}  // namespace warpsheet::verifier

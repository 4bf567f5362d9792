// A set of words, how often they cover each point, and the latest map of what a change would do.
//
// A word's gain is what adding it would take off the shortfall of a covering. For a packing it is the size of a ball
// less the excess that it would add. A word's loss is the gain that it would have once it was removed.
#pragma once

#include <array>
#include <unordered_map>
#include <unordered_set>

#include "native/covering/agenda.hpp"
#include "native/covering/transform.hpp"

namespace warpsheet::covering {

enum class Goal { Covering, Packing };
enum class Measure { Gain, Loss };
enum class Field { Counts, Map };

// In ascending order. Neither may divide the size of an axis.
using Primes = std::array<uint32_t, 2>;
constexpr Primes kPrimes{2147483629, 2147483647};

// A count is at most the number of words, so it cannot wrap or reach the mark.
constexpr uint64_t kMaxWords = kMark - 1;
constexpr uint32_t kMaxExtracted = 1 << 18;
constexpr uint32_t kMaxOwners = 2 * kMaxExtracted;

struct Footprint {
  uint64_t counts;
  uint64_t map;
  // Tables and buffers, which stay on the device.
  uint64_t working;
};

Footprint footprintOf(const Space& space);

struct FieldOptions {
  Goal goal;
  uint32_t multiplicity;
  Placement counts;
  Placement map;
  Primes primes;
};

// Each operation only begins its work. `advance` does it, and `answer` then has the result. One that is given up for
// another is dropped, unless it changes the counts.
class Fields {
 public:
  using Points = std::vector<Point>;

  Fields(std::unique_ptr<Backend> backend, Space space, const FieldOptions& options);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const std::unordered_set<Point>& words() const { return words_; }

  // These change nothing if a word is repeated, or is already as they would leave it.
  void add(Points words);
  void remove(Points words);
  // The total shortfall of a covering, or the total excess of a packing.
  void violation();
  void gather(Measure measure, Points points);
  // The losses of words of a single covering, from one pass over the space. The first call allocates another plane.
  void ownedLosses(Points words);
  // At how many points the counts differ from those of these words. It spoils the map.
  void drift(Points words);

  void map(Measure measure);
  void maximum();
  void histogram(Field field, uint64_t lowest, uint32_t widthBits, uint32_t binCount);
  // How many points pass; then, if they are within the capacity, those points in order of rank; then their values.
  void extract(const Threshold& threshold, uint32_t capacity);
  void read(Field field, Points points);

  bool advance() { return agenda_.advance(); }
  [[nodiscard]] const std::vector<Tally>& answer() const { return answer_; }

 private:
  enum class MapState { Absent, Made, Summarised };

  void begin();
  void change(BallAction action, Points words);
  void updateOwners();
  void transform(Selection selection);
  void summarise();
  void clear(Tally* tallies, size_t count);
  void collect(const Tally* tallies, size_t count);
  void walkBalls(BallPass pass, size_t words);
  // Sends the points to `batch_` in turn, and calls `plan` with the range of each batch.
  void inBatches(Points points, const std::function<void(size_t first, size_t count)>& plan);
  [[nodiscard]] Selection selectionOf(Measure measure) const;
  [[nodiscard]] Chunks chunksOf(Field field) const;

  std::unique_ptr<Backend> backend_;
  Space space_;
  FieldOptions options_;
  Agenda agenda_;
  BallTables ball_;
  uint32_t* counts_;
  TransformPlanes planes_;
  std::vector<Sweep> transform_;
  Tally* peaks_;
  MapState mapState_ = MapState::Absent;

  Point* batch_;
  Tally* tallies_;
  // Kept apart from the tallies, which each operation reuses.
  Tally* changed_;
  Tally* highest_;
  std::vector<Tally> answer_;
  std::unordered_set<Point> words_;

  uint32_t* owners_ = nullptr;
  uint32_t* batchTags_ = nullptr;
  std::unordered_map<Point, uint32_t> tags_;
  std::vector<uint32_t> vacantTags_;
};

}  // namespace warpsheet::covering

#include "native/covering/fields.hpp"

#include <stdexcept>
#include <utility>

#include "native/covering/balls.hpp"

namespace warpsheet::covering {
namespace {

constexpr size_t kBatchWords = 1 << 16;
constexpr size_t kTallies = kMaxOwners + 1;
// A visit to a point of a ball costs about this many sequential ones.
constexpr uint64_t kScatteredWork = 16;

void require(bool holds, const char* complaint) {
  if (!holds) throw std::invalid_argument(complaint);
}

uint64_t chunkCount(const Space& space) { return (space.points + kChunkPoints - 1) / kChunkPoints; }
uint32_t residuePlanes(const Space& space, const Primes& primes) { return space.ballSize < primes[0] ? 1 : 2; }
uint32_t scratchPlanes(const Space& space) { return suitsDiagonal(space) ? 0 : scratchLayers(space); }

BallTables copyBall(const Space& space, Backend& backend) {
  const Balls balls(space);
  BallTables ball = balls.tables();
  ball.axes = backend.copyOf<AxisLayout>({ball.axes, ball.axisCount});
  ball.shifts = backend.copyOf<Shift>({ball.shifts, ball.shiftCount});
  ball.blocks = backend.copyOf<Block>({ball.blocks, ball.blockCount});
  return ball;
}

}  // namespace

Footprint footprintOf(const Space& space) {
  const uint64_t plane = space.points * sizeof(uint32_t);
  const uint64_t shifts = Balls::shiftCount(space);
  const uint64_t buffers = kBatchWords * (sizeof(Point) + sizeof(uint32_t)) + kTallies * sizeof(Tally);
  return {plane, plane * (residuePlanes(space, kPrimes) + scratchPlanes(space)) + chunkCount(space) * sizeof(Tally),
          buffers + shifts * sizeof(Shift) + std::max(shifts, kResolvedOffsets) * sizeof(int64_t) +
              (suitsDiagonal(space) ? diagonalTableBytes(space) : 0)};
}

Fields::Fields(std::unique_ptr<Backend> backend, Space space, const FieldOptions& options)
    : backend_(std::move(backend)),
      space_(std::move(space)),
      options_(options),
      agenda_(*backend_, std::min(backend_->sliceWork(options.counts), backend_->sliceWork(options.map))),
      ball_(copyBall(space_, *backend_)),
      counts_(backend_->array<uint32_t>(space_.points, options.counts)),
      planes_{counts_, {}, {}},
      peaks_(backend_->array<Tally>(chunkCount(space_), options.map)),
      batch_(backend_->array<Point>(kBatchWords)),
      tallies_(backend_->array<Tally>(kTallies)),
      changed_(backend_->array<Tally>(1)),
      highest_(backend_->array<Tally>(1)) {
  const auto newPlane = [&] { return backend_->array<uint32_t>(space_.points, options.map); };
  for (uint32_t index = 0; index < residuePlanes(space_, options.primes); ++index) {
    planes_.map.push_back({newPlane(), {options.primes.at(index)}});
  }
  std::generate_n(std::back_inserter(planes_.scratch), scratchPlanes(space_), newPlane);
  transform_ = (suitsDiagonal(space_) ? planDiagonal : planLayers)(space_, planes_, *backend_);

  agenda_.add({ClearPass{counts_}, space_.points, 2});
  clear(changed_, 1);
  agenda_.commit();
}

void Fields::add(Points words) {
  require(words_.size() + words.size() <= kMaxWords, "There are too many words.");
  require(std::ranges::none_of(words, [&](Point word) { return words_.contains(word); }), "A word is held already.");
  change(BallAction::Add, std::move(words));
}

void Fields::remove(Points words) {
  require(std::ranges::all_of(words, [&](Point word) { return words_.contains(word); }), "A word is not held.");
  change(BallAction::Remove, std::move(words));
}

void Fields::change(BallAction action, Points words) {
  std::ranges::sort(words);
  require(std::ranges::adjacent_find(words) == words.end(), "A word is repeated.");
  begin();
  for (const Point word : words) {
    if (action == BallAction::Add) {
      words_.insert(word);
    } else {
      words_.erase(word);
    }
  }
  inBatches(std::move(words), [&](size_t /*first*/, size_t count) {
    walkBalls({action, counts_, selectionOf(Measure::Gain), ball_, batch_, nullptr, changed_}, count);
  });
  agenda_.commit();
}

void Fields::violation() {
  begin();
  collect(changed_, 1);
  if (options_.goal == Goal::Covering) {
    agenda_.add([this] { answer_[0] = space_.points * options_.multiplicity - answer_[0]; });
  }
}

void Fields::gather(Measure measure, Points points) {
  begin();
  inBatches(std::move(points), [&](size_t /*first*/, size_t count) {
    clear(tallies_, count);
    walkBalls({BallAction::Gather, counts_, selectionOf(measure), ball_, batch_, nullptr, tallies_}, count);
    collect(tallies_, count);
  });
  if (options_.goal == Goal::Packing) {
    agenda_.add([this] {
      for (Tally& blocked : answer_) blocked = space_.ballSize - blocked;
    });
  }
}

void Fields::ownedLosses(Points words) {
  require(options_.goal == Goal::Covering && options_.multiplicity == 1, "Only a single covering has owners.");
  require(words_.size() <= kMaxOwners, "There are too many words to tell their points apart.");
  require(std::ranges::all_of(words, [&](Point word) { return words_.contains(word); }), "A word is not held.");
  begin();
  updateOwners();
  const size_t tagCount = tags_.size() + vacantTags_.size();
  clear(tallies_, tagCount);
  agenda_.add({OwnerPass{counts_, owners_, tallies_}, space_.points, 4});
  collect(tallies_, tagCount);
  agenda_.add([this, words = std::move(words)] {
    const auto owned = std::exchange(answer_, {});
    for (const Point word : words) answer_.push_back(owned[tags_.at(word)]);
  });
}

// The owners catch up only when they are asked, so they cost nothing while another way to the losses is faster.
void Fields::updateOwners() {
  if (owners_ == nullptr) {
    batchTags_ = backend_->array<uint32_t>(kBatchWords);
    owners_ = backend_->array<uint32_t>(space_.points, options_.counts);
    agenda_.add({ClearPass{owners_}, space_.points, 2});
  }
  const auto retag = [&](BallAction action, const Points& words) {
    inBatches(words, [&](size_t first, size_t count) {
      std::vector<uint32_t> tags;
      for (const Point word : std::span(words).subspan(first, count)) tags.push_back(tags_.at(word));
      agenda_.add([this, tags] { backend_->write(batchTags_, tags.data(), tags.size() * sizeof(uint32_t)); });
      walkBalls({action, owners_, {0, 0}, ball_, batch_, batchTags_, nullptr}, count);
    });
  };

  Points gone;
  for (const auto& [word, tag] : tags_) {
    if (!words_.contains(word)) gone.push_back(word);
  }
  retag(BallAction::Remove, gone);
  for (const Point word : gone) vacantTags_.push_back(tags_.extract(word).mapped());

  Points arrived;
  for (const Point word : words_) {
    if (tags_.contains(word)) continue;
    if (vacantTags_.empty()) vacantTags_.push_back(tags_.size());
    tags_[word] = vacantTags_.back();
    vacantTags_.pop_back();
    arrived.push_back(word);
  }
  retag(BallAction::Add, arrived);
  agenda_.commit();
}

void Fields::drift(Points words) {
  begin();
  inBatches(std::move(words), [&](size_t /*first*/, size_t count) {
    agenda_.add({MarkPass{counts_, batch_}, count, kScatteredWork});
  });
  transform({kMark, kMark});
  clear(tallies_, 1);
  agenda_.add({AuditPass{counts_, chunksOf(Field::Map).field, tallies_}, space_.points, 4});
  agenda_.commit();
  collect(tallies_, 1);
}

void Fields::map(Measure measure) {
  begin();
  transform(selectionOf(measure));
  if (options_.goal == Goal::Packing) {
    for (const auto& [residues, modulus] : planes_.map) {
      agenda_.add({ComplementPass{residues, modulus, modulus.factor(space_.ballSize).value}, space_.points, 2});
    }
  }
  agenda_.add([this] { mapState_ = MapState::Made; });
}

void Fields::transform(Selection selection) {
  mapState_ = MapState::Absent;
  for (Sweep sweep : transform_) {
    if (auto* tiles = std::get_if<TilePass>(&sweep.pass)) tiles->selection = selection;
    if (auto* windows = std::get_if<WindowPass>(&sweep.pass)) windows->selection = selection;
    agenda_.add(sweep);
  }
}

void Fields::maximum() {
  begin();
  summarise();
  collect(highest_, 1);
}

void Fields::histogram(Field field, uint64_t lowest, uint32_t widthBits, uint32_t binCount) {
  begin();
  if (field == Field::Map) summarise();
  clear(tallies_, binCount);
  agenda_.add(
      {HistogramPass{chunksOf(field), lowest, widthBits, binCount, tallies_}, chunkCount(space_), 2 * kChunkPoints});
  collect(tallies_, binCount);
}

void Fields::extract(const Threshold& threshold, uint32_t capacity) {
  begin();
  summarise();
  clear(tallies_, 1);
  agenda_.add({ExtractPass{chunksOf(Field::Map), threshold, capacity, tallies_, tallies_ + 1}, chunkCount(space_),
               2 * kChunkPoints});
  collect(tallies_, 1);
  agenda_.add([this, threshold, capacity] {
    if (answer_[0] > capacity) return;
    std::vector<std::array<Tally, 2>> pairs(answer_[0]);
    backend_->read(pairs.data(), tallies_ + 1, pairs.size() * sizeof pairs[0]);
    std::vector<std::array<Tally, 3>> ranked;
    ranked.reserve(pairs.size());
    for (const auto& [point, value] : pairs) ranked.push_back({threshold.rankOf(point), point, value});
    std::ranges::sort(ranked);
    for (const auto& [rank, point, value] : ranked) answer_.push_back(point);
    for (const auto& [rank, point, value] : ranked) answer_.push_back(value);
  });
}

void Fields::read(Field field, Points points) {
  require(field == Field::Counts || mapState_ != MapState::Absent, "There is no map.");
  begin();
  inBatches(std::move(points), [&](size_t /*first*/, size_t count) {
    agenda_.add({ReadPass{chunksOf(field).field, batch_, tallies_}, count, kScatteredWork});
    collect(tallies_, count);
  });
}

void Fields::begin() {
  agenda_.dropUncommitted();
  answer_.clear();
}

void Fields::summarise() {
  require(mapState_ != MapState::Absent, "There is no map.");
  if (mapState_ == MapState::Summarised) return;
  clear(highest_, 1);
  agenda_.add({PeakPass{chunksOf(Field::Map), highest_}, chunkCount(space_), 2 * kChunkPoints});
  agenda_.add([this] { mapState_ = MapState::Summarised; });
}

void Fields::clear(Tally* tallies, size_t count) {
  agenda_.add([this, tallies, count] { backend_->clear(tallies, count * sizeof(Tally)); });
}

void Fields::collect(const Tally* tallies, size_t count) {
  agenda_.add([this, tallies, count] {
    answer_.resize(answer_.size() + count);
    backend_->read(answer_.data() + answer_.size() - count, tallies, count * sizeof(Tally));
  });
}

void Fields::walkBalls(BallPass pass, size_t words) {
  agenda_.add({pass, words * ball_.pieces, kScatteredWork * std::min<uint64_t>(kPiecePoints, space_.ballSize)});
}

void Fields::inBatches(Points points, const std::function<void(size_t first, size_t count)>& plan) {
  const auto kept = std::make_shared<const Points>(std::move(points));
  for (size_t first = 0; first < kept->size(); first += kBatchWords) {
    const size_t count = std::min(kBatchWords, kept->size() - first);
    agenda_.add([this, kept, first, count] { backend_->write(batch_, kept->data() + first, count * sizeof(Point)); });
    plan(first, count);
  }
}

// A covering selects the points that want another word, and a packing those that have no room for one.
Selection Fields::selectionOf(Measure measure) const {
  const uint32_t level = options_.multiplicity + (measure == Measure::Loss ? 1 : 0);
  return options_.goal == Goal::Covering ? Selection{0, level} : Selection{level, kMark - level};
}

Chunks Fields::chunksOf(Field field) const {
  if (field == Field::Counts) return {{counts_}, space_.points, nullptr};
  const ResiduePlane& first = planes_.map.front();
  if (planes_.map.size() == 1) return {{first.residues}, space_.points, peaks_};
  const auto& [second, modulus] = planes_.map.back();
  const uint32_t prime = first.modulus.prime;
  return {{first.residues, second, prime, modulus, modulus.inverse(prime)}, space_.points, peaks_};
}

}  // namespace warpsheet::covering

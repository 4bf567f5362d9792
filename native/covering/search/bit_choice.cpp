// Few orbits are chosen here, so nothing is kept up to date: losses come from the chosen rows, and the gains of all
// orbits at once from the sum of the rows of the uncovered points.
#include <limits>
#include <tuple>
#include <utility>

#include "native/covering/search/bit_sums.hpp"
#include "native/covering/search/weighting.hpp"

namespace warpsheet::covering {
namespace {

// So many of the orbits that were removed last are not added again.
constexpr size_t kTabu = 2;
constexpr uint32_t kHeaviest = 1 << 14;
// A first cover has about this many words near each point, at most.
constexpr double kHighestDensity = 12;

using Bits = std::vector<uint64_t>;

template <class Visit>
void forEachBit(uint64_t word, size_t index, Visit visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<uint32_t>(64 * index + std::countr_zero(word)));
}

void setBit(Bits& bits, uint32_t bit) { bits[bit / 64] |= uint64_t{1} << bit % 64; }

class BitChoice final : public Choice {
 public:
  BitChoice(Reduced& reduced, size_t sample, Effort& effort)
      : reduced_(reduced),
        effort_(effort),
        sample_(sample),
        rows_(reduced, effort),
        words_(rows_.words()),
        sums_(words_),
        weights_(64 * words_, 1),
        once_(words_),
        twice_(words_),
        marks_(words_),
        scratch_(BitSums::kBatch + 1, Bits(words_)) {
    for (uint32_t orbit = 0; orbit < reduced.orbits(); ++orbit) {
      if (classes_.empty() || classes_.back().nodes != reduced.nodesIn(orbit)) {
        classes_.push_back({reduced.nodesIn(orbit), rows_.bitOf(orbit) / 64, 0, Bits(words_)});
      }
      setBit(classes_.back().members, rows_.bitOf(orbit));
      classes_.back().endWord = rows_.bitOf(orbit) / 64 + 1;
    }
    all_.resize(words_);
    for (const SizeClass& sizeClass : classes_)
      std::ranges::transform(all_, sizeClass.members, all_.begin(), std::bit_or());
    effort.spend(8 * uint64_t{reduced.orbits()});
  }

  [[nodiscard]] std::span<const uint32_t> chosen() const override { return chosen_; }

  bool covers() override { return once_ == all_; }

  void add(uint32_t orbit) override {
    const uint64_t* row = rows_.row(orbit, scratch_[0].data());
    chosen_.push_back(orbit);
    overlay(chosenRows_.emplace_back(row, row + words_));
    effort_.spend(50 + words_);
  }

  void remove(uint32_t orbit) override {
    const auto place = std::ranges::find(chosen_, orbit) - chosen_.begin();
    chosen_.erase(chosen_.begin() + place);
    chosenRows_.erase(chosenRows_.begin() + place);
    removed_.push_back(orbit);
    if (removed_.size() > kTabu) removed_.erase(removed_.begin());
    std::ranges::fill(once_, 0);
    std::ranges::fill(twice_, 0);
    for (const Bits& row : chosenRows_) overlay(row);
    effort_.spend(50 + chosen_.size() * (5 + words_ / 4));
  }

  bool fill() override {
    while (!covers()) add(mostGain());
    return true;
  }

  // The earliest chosen wins a tie.
  uint32_t leastLoss(uint32_t spared) override {
    uint32_t best = spared;
    double least = std::numeric_limits<double>::infinity();
    for (size_t place = 0; place < chosen_.size(); ++place) {
      if (chosen_[place] == spared) continue;
      const double nodes = reduced_.nodesIn(chosen_[place]);
      const double loss = lossOf(chosenRows_[place], least * nodes) / nodes;
      if (loss < least) std::tie(least, best) = std::pair(loss, chosen_[place]);
    }
    return best;
  }

  uint32_t mostGain() override {
    listUncovered();
    const uint32_t point = effort_.pick(uncovered_);
    sumGains();
    const uint64_t* row = rows_.row(rows_.orbitAt(point), scratch_[0].data());
    Bits candidates(row, row + words_);
    for (const uint32_t orbit : removed_)
      candidates[rows_.bitOf(orbit) / 64] &= ~(uint64_t{1} << rows_.bitOf(orbit) % 64);
    const uint32_t best = bestAmong(candidates.data());
    return best != kNoOrbit ? best : bestAmong(row);
  }

  void raiseWeights() override {
    listUncovered();
    bool tooHeavy = false;
    for (const uint32_t bit : uncovered_) tooHeavy |= ++weights_[bit] >= kHeaviest;
    if (!tooHeavy) return;
    for (uint16_t& weight : weights_) weight -= weight / 2;
    effort_.spend(4 * words_);
  }

 private:
  // The orbits of one size, which are consecutive.
  struct SizeClass {
    uint32_t nodes;
    uint32_t firstWord;
    uint32_t endWord;
    Bits members;
  };

  WS_EVERY_VECTOR_WIDTH void overlay(const Bits& row) {
    for (size_t word = 0, words = words_; word < words; ++word) {
      twice_[word] |= once_[word] & row[word];
      once_[word] |= row[word];
    }
  }

  // Stops once it is past the limit.
  double lossOf(const Bits& row, double limit) {
    const auto enough = static_cast<uint64_t>(std::min(limit, 0x1p62));
    uint64_t loss = 0;
    size_t points = 0;
    size_t word = 0;
    for (; word < words_ && loss <= enough; ++word) {
      forEachBit(row[word] & ~twice_[word], word, [&](uint32_t bit) { loss += weights_[bit], ++points; });
    }
    effort_.spend(10 + word + 6 * points);
    return static_cast<double>(loss);
  }

  void listUncovered() {
    uncovered_.clear();
    for (size_t word = 0; word < words_; ++word) {
      forEachBit(all_[word] & ~once_[word], word, [&](uint32_t bit) { uncovered_.push_back(bit); });
    }
    effort_.spend(10 + words_ + 3 * uncovered_.size());
  }

  void sumGains() {
    const size_t sampled = std::min(uncovered_.size(), sample_);
    for (size_t place = 0; place < sampled && sampled < uncovered_.size(); ++place) {
      std::swap(uncovered_[place], uncovered_[place + effort_.below(uncovered_.size() - place)]);
    }
    const auto points = std::span(uncovered_).first(sampled);
    uint32_t levels = 0;
    for (const uint32_t bit : points) levels |= weights_[bit];

    sums_.clear();
    forEachBit(levels, 0, [&](uint32_t level) {
      const uint64_t* batch[BitSums::kBatch];
      size_t filled = 0;
      const auto flush = [&] {
        std::fill(batch + std::exchange(filled, 0), batch + BitSums::kBatch, scratch_.back().data());
        sums_.add(batch, static_cast<int>(level));
        effort_.spend(80 + 3 * words_);
      };
      for (const uint32_t bit : points) {
        if ((weights_[bit] >> level & 1) == 0) continue;
        batch[filled] = rows_.row(rows_.orbitAt(bit), scratch_[filled].data());
        if (++filled == BitSums::kBatch) flush();
      }
      if (filled != 0) flush();
    });
  }

  uint32_t bestAmong(const uint64_t* candidates) {
    uint32_t best = kNoOrbit;
    double most = -1;
    for (const auto& [nodes, firstWord, endWord, members] : classes_) {
      const auto marks = std::span(marks_).first(endWord - firstWord);
      for (size_t word = firstWord; word < endWord; ++word) marks[word - firstWord] = members[word] & candidates[word];
      const double gain = static_cast<double>(sums_.keepHighest(marks, firstWord)) / nodes;
      effort_.spend((10 + marks.size() / 3) * sums_.planes());
      if (gain <= most) continue;
      const uint32_t bit = anyMark(marks);
      if (bit != kNoOrbit) std::tie(most, best) = std::pair(gain, rows_.orbitAt(64 * firstWord + bit));
    }
    return best;
  }

  // The first at or after a random bit.
  uint32_t anyMark(std::span<const uint64_t> marks) {
    const int turn = static_cast<int>(effort_.below(64));
    for (size_t seen = 0, word = effort_.below(marks.size()); seen < marks.size(); ++seen, ++word) {
      if (word == marks.size()) word = 0;
      if (marks[word] != 0) return 64 * word + (std::countr_zero(std::rotr(marks[word], turn)) + turn) % 64;
    }
    return kNoOrbit;
  }

  Reduced& reduced_;
  Effort& effort_;
  size_t sample_;
  BitRows rows_;
  size_t words_;
  BitSums sums_;
  std::vector<SizeClass> classes_;
  std::vector<uint16_t> weights_;  // For each bit.
  std::vector<uint32_t> chosen_;
  std::vector<Bits> chosenRows_;
  std::vector<uint32_t> removed_;  // The last few.
  Bits all_;
  Bits once_;  // The points that are covered at least so often.
  Bits twice_;
  Bits marks_;
  std::vector<Bits> scratch_;  // The last stays zero.
  std::vector<uint32_t> uncovered_;
};

}  // namespace

std::unique_ptr<Choice> chooseByBits(Reduced& reduced, size_t sample, Effort& effort) {
  return std::make_unique<BitChoice>(reduced, sample, effort);
}

double bytesOfBits(const Reduced& reduced) {
  const double orbits = reduced.orbits();
  const double mostChosen = kHighestDensity * orbits / reduced.degree();
  return BitRows::bytesFor(reduced) + orbits * (16 + mostChosen / 8);
}

}  // namespace warpsheet::covering

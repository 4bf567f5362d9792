// One local search under one group.
#pragma once

#include <algorithm>
#include <optional>

#include "native/covering/search/translations.hpp"

namespace warpsheet::covering {

struct Trial {
  // These must be affine if there are translations.
  std::vector<Isometry> generators;
  std::optional<Translations> translations;
  // Whether the group only makes a start, from which a search with no group goes on.
  bool dissolves;

  // The search starts from the orbits that meet these words.
  std::vector<Point> start;
  // How long it goes on without an improvement, as a multiple of a first look. Only that look may exceed `mostWork`.
  // With none, it makes a cover as fast as it can.
  uint32_t patience;
  uint64_t mostWork;
  // It ends at a code of this size.
  uint64_t target;
  // A code of more words than this is counted, but not listed.
  uint64_t longestList;
  uint64_t bytes;
};

struct Finding {
  // Zero if there is no code under this group, or if the trial needs more bytes than it may take.
  uint64_t size = 0;
  std::vector<Point> words;
  // The words in the largest orbit.
  uint64_t order = 0;
  // Generators of the translations, as they were tuned and closed.
  std::vector<Vector> translations;
  uint64_t moves = 0;
};

// Says when a search of so many orbits has gone on for long enough.
class Patience {
 public:
  Patience(const Trial& trial, uint64_t orbits, const Effort& effort);

  // After an improvement.
  void renew() { deadline_ = std::min(latest_, effort_.spent() + span_); }
  [[nodiscard]] bool isOver() const { return effort_.isPast(deadline_); }

 private:
  const Effort& effort_;
  uint64_t span_;
  uint64_t latest_;
  uint64_t deadline_ = 0;
};

Finding attempt(const Problem& problem, const Trial& trial, Effort& effort);

}  // namespace warpsheet::covering

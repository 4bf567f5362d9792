#pragma once

#include <map>
#include <vector>

#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

constexpr Rows kAllRows{0, kMaxRows};

Rows overlap(Rows a, Rows b);

// A set of rows, kept as disjoint runs.
class RowSet {
 public:
  RowSet() = default;
  explicit RowSet(Rows rows) { add(rows); }

  void add(Rows rows);
  void remove(Rows rows);
  [[nodiscard]] bool empty() const { return ends_.empty(); }
  [[nodiscard]] bool touches(Rows rows) const;
  // The runs inside `rows`, in order.
  [[nodiscard]] std::vector<Rows> within(Rows rows) const;
  // Exact for a few runs. After those, it takes all the rest of `rows` to be in the set.
  [[nodiscard]] int32_t estimateWithin(Rows rows) const;

 private:
  using Runs = std::map<int32_t, int32_t>;

  [[nodiscard]] Runs::const_iterator firstEndingAfter(int32_t row) const;

  Runs ends_;  // By first row.
};

}  // namespace warpsheet::sheet

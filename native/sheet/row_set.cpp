#include "native/sheet/row_set.hpp"

#include <algorithm>

namespace warpsheet::sheet {

Rows overlap(Rows a, Rows b) { return {std::max(a.first, b.first), std::min(a.end, b.end)}; }

RowSet::Runs::const_iterator RowSet::firstEndingAfter(int32_t row) const {
  const auto next = ends_.upper_bound(row);
  return next != ends_.begin() && std::prev(next)->second > row ? std::prev(next) : next;
}

void RowSet::add(Rows rows) {
  if (rows.empty()) return;
  auto run = firstEndingAfter(rows.first - 1);
  if (run != ends_.end() && run->first <= rows.first && rows.end <= run->second) return;
  for (; run != ends_.end() && run->first <= rows.end; run = ends_.erase(run)) {
    rows = {std::min(rows.first, run->first), std::max(rows.end, run->second)};
  }
  ends_.emplace_hint(run, rows.first, rows.end);
}

void RowSet::remove(Rows rows) {
  if (rows.empty()) return;
  // Erasing nothing gives an iterator through which a run can be changed.
  const auto found = firstEndingAfter(rows.first);
  for (auto run = ends_.erase(found, found); run != ends_.end() && run->first < rows.end;) {
    const auto [first, end] = *run;
    if (first < rows.first) {
      (run++)->second = rows.first;
    } else {
      run = ends_.erase(run);
    }
    if (rows.end < end) ends_.emplace_hint(run, rows.end, end);
  }
}

bool RowSet::touches(Rows rows) const {
  const auto run = firstEndingAfter(rows.first);
  return !rows.empty() && run != ends_.end() && run->first < rows.end;
}

std::vector<Rows> RowSet::within(Rows rows) const {
  std::vector<Rows> runs;
  if (rows.empty()) return runs;
  for (auto run = firstEndingAfter(rows.first); run != ends_.end() && run->first < rows.end; ++run) {
    runs.push_back(overlap({run->first, run->second}, rows));
  }
  return runs;
}

int32_t RowSet::estimateWithin(Rows rows) const {
  constexpr int kMostRunsCounted = 16;
  int32_t count = 0;
  auto run = firstEndingAfter(rows.first);
  for (int counted = 0; !rows.empty() && run != ends_.end() && run->first < rows.end; ++run, ++counted) {
    if (counted == kMostRunsCounted) return count + rows.end - run->first;
    count += overlap({run->first, run->second}, rows).size();
  }
  return count;
}

}  // namespace warpsheet::sheet

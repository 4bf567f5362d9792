#pragma once

#include <array>
#include <memory>
#include <vector>

#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

// Calls `visit` with the part of `rows` in each page.
template <class Visit>
void forEachPage(Rows rows, Visit visit) {
  while (!rows.empty()) {
    const int32_t end = std::min(rows.end, (rows.first / kBlockRows + 1) * kBlockRows);
    visit(Rows{rows.first, end});
    rows.first = end;
  }
}

// One column's values in host memory. Pages that were never written take no room, under a two-level table so that
// one cell far down the sheet stays cheap.
class Pages {
 public:
  // The value of `row`, followed by the rest of its page; null if the page is absent.
  [[nodiscard]] Value* find(int32_t row) const {
    const size_t page = static_cast<uint32_t>(row) / kBlockRows;
    if (page / kShelfPages >= shelves_.size()) return nullptr;
    const Shelf& shelf = shelves_[page / kShelfPages];
    if (page % kShelfPages >= shelf.size() || !shelf[page % kShelfPages]) return nullptr;
    return shelf[page % kShelfPages]->data() + static_cast<uint32_t>(row) % kBlockRows;
  }

  Value operator[](int32_t row) const {
    const Value* value = find(row);
    return value != nullptr ? *value : kBlank;
  }

  Value& at(int32_t row) {
    if (find(row) == nullptr) allocate({row, row + 1});
    return *find(row);
  }

  // For rows that are about to be written, which threads may then do through `find`.
  void allocate(Rows rows);
  void read(Rows rows, Value* values) const;
  void write(Rows rows, const Value* values);
  void fill(Rows rows, Value value);
  // Keeps the pages for reuse until `trim`: a structural edit refills a column at once, and new memory is slow to
  // touch.
  void clear();
  void trim() { spare_ = Shelf(); }

 private:
  static constexpr size_t kShelfPages = 256;
  using Page = std::array<Value, kBlockRows>;
  using Shelf = std::vector<std::unique_ptr<Page>>;

  std::unique_ptr<Page>& slot(int32_t row);

  std::vector<Shelf> shelves_;
  Shelf spare_;
};

}  // namespace warpsheet::sheet

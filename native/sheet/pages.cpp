#include "native/sheet/pages.hpp"

#include <algorithm>

namespace warpsheet::sheet {

std::unique_ptr<Pages::Page>& Pages::slot(int32_t row) {
  const size_t page = row / kBlockRows;
  if (page / kShelfPages >= shelves_.size()) shelves_.resize(page / kShelfPages + 1);
  Shelf& shelf = shelves_[page / kShelfPages];
  if (page % kShelfPages >= shelf.size()) shelf.resize(page % kShelfPages + 1);
  return shelf[page % kShelfPages];
}

void Pages::allocate(Rows rows) {
  forEachPage(rows, [&](Rows part) {
    std::unique_ptr<Page>& page = slot(part.first);
    if (page) return;
    const bool reused = !spare_.empty();
    page = reused ? std::move(spare_.back()) : std::make_unique_for_overwrite<Page>();
    if (reused) spare_.pop_back();
    if (!reused || part.size() < kBlockRows) page->fill(kBlank);
  });
}

void Pages::clear() {
  for (Shelf& shelf : shelves_) {
    for (std::unique_ptr<Page>& page : shelf) {
      if (page) spare_.push_back(std::move(page));
    }
  }
  // They are taken from the back, and so each comes back in its old place.
  std::reverse(spare_.begin(), spare_.end());
  shelves_.clear();
}

void Pages::read(Rows rows, Value* values) const {
  forEachPage(rows, [&](Rows part) {
    const Value* page = find(part.first);
    values = page != nullptr ? std::copy_n(page, part.size(), values) : std::fill_n(values, part.size(), kBlank);
  });
}

void Pages::write(Rows rows, const Value* values) {
  forEachPage(rows, [&](Rows part) {
    allocate(part);
    std::copy_n(values + (part.first - rows.first), part.size(), find(part.first));
  });
}

void Pages::fill(Rows rows, Value value) {
  forEachPage(rows, [&](Rows part) {
    if (value != kBlank) allocate(part);
    Value* page = find(part.first);
    if (page == nullptr) return;
    if (value == kBlank && part.size() == kBlockRows) {
      slot(part.first).reset();
    } else {
      std::fill_n(page, part.size(), value);
    }
  });
}

}  // namespace warpsheet::sheet

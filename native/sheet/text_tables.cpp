#include "native/sheet/text_tables.hpp"

#include <algorithm>
#include <utility>

#include "native/sheet/semantics/operators.hpp"

namespace warpsheet::sheet {
namespace {

constexpr size_t kFewestSlots = 64;
// 200 MB, at most half full.
constexpr size_t kMostSlots = size_t{1} << 23;

}  // namespace

Texts TextTables::view() const {
  return {ranks_.data(), slots_.data(), static_cast<uint32_t>(ranks_.size()), static_cast<uint32_t>(slots_.size())};
}

bool TextTables::insert(const Concatenation& concatenation) {
  Concatenation& slot = slots_[findConcatenation(view(), concatenation.left, concatenation.right)];
  if (slot.result != kNeedsReference || concatenation.result == kNeedsReference) return false;
  slot = concatenation;
  return true;
}

size_t TextTables::learn(std::span<const Concatenation> concatenations) {
  const size_t before = used_;
  for (const Concatenation& concatenation : concatenations) {
    if (2 * used_ >= slots_.size()) {
      if (slots_.size() == kMostSlots) break;
      const Concatenation empty{kBlank, kBlank, kNeedsReference};
      const auto old = std::exchange(slots_, std::vector(std::max(2 * slots_.size(), kFewestSlots), empty));
      for (const Concatenation& kept : old) insert(kept);
    }
    used_ += insert(concatenation) ? 1 : 0;
  }
  return used_ - before;
}

}  // namespace warpsheet::sheet

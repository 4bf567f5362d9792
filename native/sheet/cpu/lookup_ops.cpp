// A lookup in a large table waits on memory. Taking a whole page of keys through each step lets the misses overlap.
#include "native/sheet/cpu/lookup_ops.hpp"

#include <algorithm>

#include "native/sheet/cpu/vector_ops.hpp"
#include "native/sheet/semantics/lookup.hpp"

namespace warpsheet::sheet {
namespace {

// Other keys are failures, blanks or possible patterns.
bool isPlainKey(Value key) {
  return isNumber(key) || kindOf(key) == Kind::PlainText || kindOf(key) == Kind::NumericText;
}

void matchInIndex(const KeyIndex& index, Rows rows, const Value* keys, Value* out, int32_t lanes) {
  std::array<uint64_t, kBlockRows> hashes;  // NOLINT(*-member-init): written before it is read
  for (int32_t lane = 0; lane < lanes; ++lane) {
    hashes[lane] = hashOf(keys[lane]);
    __builtin_prefetch(index.buckets + bucketOf(hashes[lane], index.bucketBits));
  }
  for (int32_t lane = 0; lane < lanes; ++lane) {
    const int32_t first = index.buckets[bucketOf(hashes[lane], index.bucketBits)];
    __builtin_prefetch(index.hashes + first);
    __builtin_prefetch(index.rows + first);
  }
  // The index is of exactly these rows, so a key's first entry is its first match.
  for (int32_t lane = 0; lane < lanes; ++lane) {
    const int32_t* bucket = index.buckets + bucketOf(hashes[lane], index.bucketBits);
    const uint64_t* end = index.hashes + bucket[1];
    const uint64_t* found = std::lower_bound(index.hashes + bucket[0], end, hashes[lane]);
    out[lane] =
        found != end && *found == hashes[lane] ? positionOf(index.rows[found - index.hashes] - rows.first) : kBlank;
  }
}

// From the last row up, so that the first match is written last.
void matchInShortColumn(HostColumn column, Rows rows, const Value* keys, Value* out, int32_t lanes) {
  std::array<Value, kBlockRows> wanted;  // NOLINT(*-member-init): written before it is read
  std::transform(keys, keys + lanes, wanted.begin(), keyOf);
  std::fill_n(out, lanes, kBlank);
  for (int32_t row = rows.end - 1; row >= rows.first; --row) {
    replaceWhereEqual(wanted.data(), keyOf(column[row]), positionOf(row - rows.first), out, lanes);
  }
}

bool matchLanes(const HostFrame& frame, const Range& range, const Value* keys, Value* out, int32_t lanes) {
  if (range.aid != kNoAid) {
    matchInIndex(frame.indexes[range.aid], range.rowsAt(0), keys, out, lanes);
  } else {
    matchInShortColumn(frame.columns[range.firstColumn], range.rowsAt(0), keys, out, lanes);
  }
  bool unsettled = false;
  for (int32_t lane = 0; lane < lanes; ++lane) {
    if (isPlainKey(keys[lane])) continue;
    out[lane] = kUnsettled;
    unsettled = true;
  }
  return unsettled;
}

bool lookupLanes(HostColumn column, Rows rows, const Value* positions, Value* out, int32_t lanes) {
  bool unsettled = false;
  for (int32_t lane = 0; lane < lanes; ++lane) {
    const double position = numberOf(positions[lane]);
    const bool inside = position >= 1 && position <= rows.size();
    out[lane] = inside ? column[rows.first + static_cast<int32_t>(position) - 1] : kUnsettled;
    unsettled = unsettled || !inside;
  }
  return unsettled;
}

}  // namespace

bool applyLookup(const HostFrame& frame, Instruction instruction, const Value* const* operands, Value* out,
                 int32_t lanes) {
  const Range& range = frame.ranges[instruction.a];
  if (range.width == 1 && range.from.step == 0 && range.to.step == 0) {
    if (instruction.op == Op::Lookup) {
      return lookupLanes(frame.columns[range.firstColumn], range.rowsAt(0), operands[0], out, lanes);
    }
    const auto search = static_cast<Search>(instruction.b);
    if ((search == Search::First || search == Search::Pattern) &&
        (range.aid != kNoAid || range.rowsAt(0).size() <= kLongestUnindexed)) {
      return matchLanes(frame, range, operands[0], out, lanes);
    }
  }
  std::fill_n(out, lanes, kUnsettled);
  return true;
}

}  // namespace warpsheet::sheet

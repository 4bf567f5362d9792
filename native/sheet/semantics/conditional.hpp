// SUMIF, SUMIFS, COUNTIF and COUNTIFS.
#pragma once

#include "native/sheet/semantics/fold.hpp"
#include "native/sheet/semantics/lookup.hpp"

namespace warpsheet::sheet {

constexpr int kMaxCriteria = 8;

// How a criterion's operand was written, added to its Relation on the stack.
enum class Written : uint8_t {
  Parsed = 0,   // The compiler has already read it.
  Bare = 8,     // A value of the sheet's, which may itself spell a comparison.
  Joined = 16,  // The value in ">=" & value.
};

struct Criterion {
  Relation relation;
  Value operand;  // Deferred when only the reference can read it.
};

WS_SHARED Criterion readCriterion(Value code, Value operand) {
  // A program that is not the compiler's may have any value here.
  const double number = numberOf(code);
  const auto bits = static_cast<uint8_t>(number >= 0 && number <= UINT8_MAX ? number : 0);
  const auto relation = static_cast<Relation>(bits & 7);
  const auto written = static_cast<Written>(bits & ~7);
  const Kind kind = kindOf(operand);
  if (written == Written::Parsed || kind == Kind::Deferred || kind == Kind::PlainText) return {relation, operand};
  if (kind == Kind::Error) return {Relation::Equal, operand};
  if (isText(operand)) return {relation, kNeedsReference};
  if (written == Written::Bare) return {relation, kind == Kind::Blank ? kZero : operand};
  return {relation, kind == Kind::Number ? throughText(numberOf(operand)) : operand};
}

// True, false or deferred.
WS_SHARED Value meets(Value cell, Criterion criterion, Texts texts) {
  const bool same = keyOf(cell) == keyOf(criterion.operand);
  if (criterion.relation == Relation::NotEqual) return fromBoolean(!same);
  if (criterion.relation == Relation::Equal) {
    return isNumber(criterion.operand) && kindOf(cell) == Kind::NumericText ? kNeedsReference : fromBoolean(same);
  }
  if (sortType(cell) < 0 || sortType(cell) != sortType(criterion.operand)) return kFalse;
  return holds(criterion.relation, orderAlike(cell, criterion.operand, texts));
}

template <class Column>
class Conditional {
 public:
  // `ranges` has one range for each criterion and then the one to sum, if any. All have the same shape.
  WS_SHARED Conditional(const Frame<Column>& frame, const Range* ranges, int count, bool summing, int32_t row)
      : frame_(frame), ranges_(ranges), count_(count), summing_(summing), row_(row) {}

  WS_SHARED Value evaluate(const Value* stack) {
    for (int i = 0; i < count_; ++i, stack += 2) {
      criteria_[i] = readCriterion(stack[0], stack[1]);
      if (isDeferred(criteria_[i].operand)) return criteria_[i].operand;
    }
    // The shortest list of candidates wins.
    int best = -1;
    Rows postings{0, kMaxRows + 1};
    for (int i = 0; i < count_; ++i) {
      if (ranges_[i].aid == kNoAid || criteria_[i].relation != Relation::Equal || criteria_[i].operand == kBlank)
        continue;
      const KeyIndex& index = frame_.indexes[ranges_[i].aid];
      if (isNumber(criteria_[i].operand) && *index.hasNumericText != 0) return kNeedsReference;
      const Rows found = findPostings(index, criteria_[i].operand, ranges_[i].rowsAt(row_));
      if (found.size() < postings.size()) {
        best = i;
        postings = found;
      }
    }
    if (best >= 0 && count_ == 1 && !summing_) return fromNumber(postings.size());
    return best >= 0 && postings.size() <= frame_.stepLimit ? overPostings(best, postings) : overAllRows();
  }

 private:
  WS_SHARED int32_t top(int range) const { return ranges_[range].rowsAt(row_).first; }

  // What one cell adds: its number or error, 1 when counting, and zero if it fails a criterion other than `known`.
  WS_SHARED Value term(int32_t offset, int32_t column, int known) const {
    for (int i = 0; i < count_; ++i) {
      if (i == known) continue;
      const Value met = meets(frame_.cell(ranges_[i], top(i) + offset, column), criteria_[i], frame_.texts);
      if (met != kTrue) return met == kFalse ? kZero : met;
    }
    if (!summing_) return fromNumber(1);
    return summaryOfCell(Statistic::Sum, frame_.cell(ranges_[count_], top(count_) + offset, column));
  }

  WS_SHARED Value overPostings(int indexed, Rows postings) const {
    const int32_t* rows = frame_.indexes[ranges_[indexed].aid].rows;
    BlockSum sum;
    for (int32_t i = postings.first; i < postings.end; ++i) {
      const int32_t offset = rows[i] - top(indexed);
      sum.add(offset, term(offset, 0, indexed));
    }
    return sum.total();
  }

  WS_SHARED Value overAllRows() const {
    const int32_t width = ranges_[0].width;
    int32_t filled = 0;
    for (int i = 0; i < count_ + (summing_ ? 1 : 0); ++i) {
      filled = std::max(filled, ranges_[i].filled(ranges_[i].rowsAt(row_)).size());
    }
    const Value sum =
        sumTerms(frame_, filled, width, [this](int32_t offset, int32_t column) { return term(offset, column, -1); });
    // The rest is blank in every range, so one cell stands for all of it.
    const double blanks = static_cast<double>(ranges_[0].rowsAt(row_).size() - filled) * width;
    if (summing_ || blanks == 0 || term(filled, 0, -1) == kZero) return sum;
    return join(Statistic::Sum, sum, fromNumber(blanks));
  }

  const Frame<Column>& frame_;
  const Range* ranges_;
  int count_;
  bool summing_;
  int32_t row_;
  Criterion criteria_[kMaxCriteria];
};

}  // namespace warpsheet::sheet

// The 8-byte cell value. Everything in this folder compiles for both the CPU and the GPU, and has a twin in
// electron/workbook that it must equal bit for bit.
#pragma once

#include <bit>
#include <cstdint>

#include "native/device/portable.hpp"

namespace warpsheet::sheet {

constexpr int32_t kMaxRows = 1 << 24;
constexpr int32_t kMaxColumns = 1 << 14;

// A finite double, or a quiet NaN whose payload is a kind (3 bits), a spelling (16) and an id (32). Texts that differ
// only in case share their kind and id.
enum class Value : uint64_t {};

enum class Kind : uint8_t {
  Number,
  Blank,
  Boolean,
  Error,
  Deferred,     // Not a result: this evaluator cannot give the exact answer.
  PlainText,    // Means nothing but itself.
  NumericText,  // Reads as a number, date or time.
  SpecialText,  // Empty, or reads as a boolean, an error, a comparison or a wildcard pattern.
};

WS_SHARED constexpr uint64_t bitsOf(Value value) { return static_cast<uint64_t>(value); }
WS_SHARED constexpr Value box(Kind kind, uint32_t id) {
  return Value{0x7FF8ULL << 48 | static_cast<uint64_t>(kind) << 48 | id};
}

constexpr Value kZero{0};
constexpr Value kBlank = box(Kind::Blank, 0);
constexpr Value kFalse = box(Kind::Boolean, 0);
constexpr Value kTrue = box(Kind::Boolean, 1);
constexpr Value kDivisionError = box(Kind::Error, 1);
constexpr Value kValueError = box(Kind::Error, 2);
constexpr Value kReferenceError = box(Kind::Error, 3);
constexpr Value kNumberError = box(Kind::Error, 5);
constexpr Value kNotAvailable = box(Kind::Error, 6);
constexpr Value kEmptyText = box(Kind::SpecialText, 0);  // The text pool starts with it.
constexpr Value kNeedsReference = box(Kind::Deferred, 0);
constexpr Value kNeedsCpu = box(Kind::Deferred, 1);  // Too long a loop for one GPU thread.

WS_SHARED bool isNumber(Value value) { return (bitsOf(value) >> 52 & 0x7FF) != 0x7FF; }
WS_SHARED Kind kindOf(Value value) {
  return isNumber(value) ? Kind::Number : static_cast<Kind>(bitsOf(value) >> 48 & 7);
}
WS_SHARED uint32_t idOf(Value value) { return static_cast<uint32_t>(bitsOf(value)); }
WS_SHARED bool isText(Value value) { return kindOf(value) >= Kind::PlainText; }
WS_SHARED bool isDeferred(Value value) { return bitsOf(value) >> 48 == bitsOf(kNeedsReference) >> 48; }
// Errors and deferrals both end a calculation and become its result.
WS_SHARED bool isFailure(Value value) { return kindOf(value) == Kind::Error || isDeferred(value); }

WS_SHARED double numberOf(Value value) { return std::bit_cast<double>(value); }
WS_SHARED Value fromBoolean(bool truth) { return truth ? kTrue : kFalse; }
// Adding zero turns -0 into 0, so equal numbers have equal bits.
WS_SHARED Value fromNumber(double number) {
  const auto value = std::bit_cast<Value>(number + 0.0);
  return isNumber(value) ? value : kNumberError;
}

// Equal for values that a lookup takes to be the same.
WS_SHARED Value keyOf(Value value) { return isNumber(value) ? value : Value{bitsOf(value) & ~(0xFFFFULL << 32)}; }

// One to one. The multiplier is 2^64 over the golden ratio.
WS_SHARED uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL;
  return (bits ^ bits >> 29) * 0x9E3779B97F4A7C15ULL;
}

// A number or a failure.
WS_SHARED Value toNumber(Value value) {
  if (isNumber(value)) return value;
  switch (kindOf(value)) {
    case Kind::Blank:
    case Kind::Boolean:
      return fromNumber(idOf(value));
    case Kind::NumericText:
      return kNeedsReference;
    case Kind::PlainText:
    case Kind::SpecialText:
      return kValueError;
    default:
      return value;
  }
}

// A boolean or a failure.
WS_SHARED Value toBoolean(Value value) {
  switch (kindOf(value)) {
    case Kind::Number:
      return fromBoolean(value != kZero);
    case Kind::Blank:
      return kFalse;
    case Kind::SpecialText:
      return kNeedsReference;
    case Kind::PlainText:
    case Kind::NumericText:
      return kValueError;
    default:
      return value;
  }
}

}  // namespace warpsheet::sheet

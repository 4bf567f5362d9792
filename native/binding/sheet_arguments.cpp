#include "native/binding/sheet_arguments.hpp"

#include <stdexcept>

namespace warpsheet::binding {
namespace {

// electron/addon/strips.ts writes these.
struct StripHeader {
  int32_t sheet;
  int32_t column;
  sheet::Rows rows;
  uint32_t constantBytes;
  uint32_t rangeBytes;
  uint32_t codeBytes;
};

// Takes whole records from the front of `rest`, and any padding after them.
template <class Record>
std::span<const Record> take(std::span<const sheet::Value>& rest, size_t bytes) {
  const size_t words = (bytes + sizeof(sheet::Value) - 1) / sizeof(sheet::Value);
  if (words > rest.size() || bytes % sizeof(Record) != 0)
    throw std::invalid_argument("The strips are not packed rightly.");
  const std::span records(reinterpret_cast<const Record*>(rest.data()), bytes / sizeof(Record));
  rest = rest.subspan(words);
  return records;
}

}  // namespace

int32_t sheetOf(const Napi::Value& value) { return integerIn(value, 0, sheet::Store::kMaxSheets - 1, "sheet"); }
int32_t columnOf(const Napi::Value& value) { return integerIn(value, 0, sheet::kMaxColumns - 1, "column"); }
int32_t rowOf(const Napi::Value& value) { return integerIn(value, 0, sheet::kMaxRows - 1, "row"); }

sheet::Rows rowsOf(const Napi::Value& top, const Napi::Value& bottom) {
  const int32_t first = rowOf(top);
  return {first, integerIn(bottom, first, sheet::kMaxRows - 1, "last row") + 1};
}

sheet::Rows columnsOf(const Napi::Value& left, const Napi::Value& right) {
  const int32_t first = columnOf(left);
  return {first, integerIn(right, first, sheet::kMaxColumns - 1, "last column") + 1};
}

std::span<sheet::Value> valuesOf(const Napi::Value& value, size_t fewest) {
  const auto values = recordsOf<sheet::Value, double>(value, napi_float64_array, "values");
  if (values.size() < fewest) throw Napi::RangeError::New(value.Env(), "There are too few values.");
  return values;
}

std::span<sheet::Update> updatesOf(const Napi::Value& value) {
  return recordsOf<sheet::Update, double>(value, napi_float64_array, "updates");
}

std::vector<sheet::StripSpec> stripsOf(const Napi::Value& value) {
  std::vector<sheet::StripSpec> strips;
  for (std::span<const sheet::Value> rest = valuesOf(value, 0);;) {
    const StripHeader header = take<StripHeader>(rest, sizeof(StripHeader))[0];
    if (header.rows.end == 0) return strips;
    const auto constants = take<sheet::Value>(rest, header.constantBytes);
    const auto ranges = take<sheet::RangeSpec>(rest, header.rangeBytes);
    strips.push_back({header.sheet, header.column, header.rows, take<sheet::Instruction>(rest, header.codeBytes),
                      constants, ranges});
  }
}

sheet::WebSpec webOf(const Napi::Value& value) {
  const Napi::Object web = objectOf(value, "web");
  sheet::WebSpec spec{{},
                      recordsOf<uint32_t, uint32_t>(web.Get("programOfNode"), napi_uint32_array, "nodes"),
                      recordsOf<sheet::CellName, int32_t>(web.Get("cells"), napi_int32_array, "cells")};
  const Napi::Array programs = arrayOf(web.Get("programs"), "programs");
  for (uint32_t i = 0, count = programs.Length(); i < count; ++i) {
    const Napi::Object program = objectOf(programs.Get(i), "program");
    spec.programs.push_back(
        {recordsOf<sheet::Instruction, uint8_t>(program.Get("code"), napi_uint8_array, "instructions"),
         valuesOf(program.Get("constants"), 0),
         static_cast<uint32_t>(integerIn(program.Get("operandCount"), 0, 256, "operand count"))});
  }
  return spec;
}

Napi::Value toObject(Napi::Env env, sheet::WorkerCounts counts) {
  Napi::Object object = Napi::Object::New(env);
  object.Set("sent", counts.sent);
  object.Set("processed", counts.processed);
  object.Set("launches", counts.launches);
  object.Set("deaths", counts.deaths);
  object.Set("resident", counts.resident);
  return object;
}

}  // namespace warpsheet::binding

// Checked conversions from JavaScript. A wrong argument throws a TypeError or RangeError.
#pragma once

#include <napi.h>

#include <algorithm>
#include <span>
#include <string>

namespace warpsheet::binding {

inline int32_t integerIn(const Napi::Value& value, int32_t lowest, int32_t highest, const char* name) {
  double number = 0;
  if (napi_get_value_double(value.Env(), value, &number) != napi_ok) {
    throw Napi::TypeError::New(value.Env(), std::string("The ") + name + " must be a number.");
  }
  if (!(number >= lowest && number <= highest) || number != static_cast<int32_t>(number)) {
    throw Napi::RangeError::New(value.Env(), std::string("The ") + name + " must be a whole number from " +
                                                 std::to_string(lowest) + " to " + std::to_string(highest) + ".");
  }
  return static_cast<int32_t>(number);
}

// Views a typed array of `Element` as records of `Record`. The view lasts as long as the call.
template <class Record, class Element>
std::span<Record> recordsOf(const Napi::Value& value, napi_typedarray_type type, const char* name) {
  constexpr size_t elementBytes = sizeof(Element);
  static_assert(sizeof(Record) % elementBytes == 0 && alignof(Record) <= alignof(Element));
  constexpr size_t fields = sizeof(Record) / elementBytes;
  napi_typedarray_type actual{};
  size_t length = 0;
  void* data = nullptr;
  if (napi_get_typedarray_info(value.Env(), value, &actual, &length, &data, nullptr, nullptr) != napi_ok ||
      actual != type || length % fields != 0) {
    throw Napi::TypeError::New(value.Env(), std::string("The ") + name + " are not a typed array of the right kind.");
  }
  return {static_cast<Record*>(data), length / fields};
}

inline Napi::Array arrayOf(const Napi::Value& value, const char* name) {
  if (!value.IsArray()) throw Napi::TypeError::New(value.Env(), std::string("The ") + name + " must be an array.");
  return value.As<Napi::Array>();
}

inline Napi::Object objectOf(const Napi::Value& value, const char* name) {
  if (!value.IsObject()) throw Napi::TypeError::New(value.Env(), std::string("The ") + name + " must be an object.");
  return value.As<Napi::Object>();
}

inline void require(Napi::Env env, bool holds, const char* complaint) {
  if (!holds) throw Napi::RangeError::New(env, complaint);
}

// The enumerator at the name's place in the list.
template <class Enum>
Enum oneOf(const Napi::Value& value, std::initializer_list<std::string_view> names, const char* what) {
  const auto* found = std::ranges::find(names, value.IsString() ? value.As<Napi::String>().Utf8Value() : "");
  if (found == names.end()) throw Napi::TypeError::New(value.Env(), std::string("There is no such ") + what + ".");
  return static_cast<Enum>(found - names.begin());
}

inline uint64_t wholeNumberOf(const Napi::Value& value, double limit, const char* complaint) {
  const double number = value.IsNumber() ? value.As<Napi::Number>().DoubleValue() : -1;
  require(value.Env(), number >= 0 && number < limit, complaint);
  return static_cast<uint64_t>(number);
}

inline std::span<double> doublesOf(const Napi::Value& value, const char* name) {
  return recordsOf<double, double>(value, napi_float64_array, name);
}

inline std::span<int32_t> integersOf(const Napi::Value& value, const char* name) {
  return recordsOf<int32_t, int32_t>(value, napi_int32_array, name);
}

inline std::span<uint32_t> wordsOf(const Napi::Value& value, const char* name) {
  return recordsOf<uint32_t, uint32_t>(value, napi_uint32_array, name);
}

}  // namespace warpsheet::binding

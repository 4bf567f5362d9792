// Checked conversions for the sheet's classes. electron/addon/sheet-engine.ts gives the shapes.
#pragma once

#include "native/binding/arguments.hpp"
#include "native/sheet/backend.hpp"

namespace warpsheet::binding {

int32_t sheetOf(const Napi::Value& value);
int32_t columnOf(const Napi::Value& value);
int32_t rowOf(const Napi::Value& value);
sheet::Rows rowsOf(const Napi::Value& top, const Napi::Value& bottom);
sheet::Rows columnsOf(const Napi::Value& left, const Napi::Value& right);
std::span<sheet::Value> valuesOf(const Napi::Value& value, size_t fewest);
std::span<sheet::Update> updatesOf(const Napi::Value& value);
std::vector<sheet::StripSpec> stripsOf(const Napi::Value& value);
sheet::WebSpec webOf(const Napi::Value& value);

template <class T>
Napi::Value toArray(Napi::Env env, const std::vector<T>& items) {
  auto array = Napi::TypedArrayOf<T>::New(env, items.size());
  std::copy(items.begin(), items.end(), array.Data());
  return array;
}

Napi::Value toObject(Napi::Env env, sheet::WorkerCounts counts);

// Exported beside the engine.
Napi::Function defineSheetRig(Napi::Env env);

}  // namespace warpsheet::binding

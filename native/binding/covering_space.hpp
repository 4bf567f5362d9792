#pragma once

#include <napi.h>

#include "native/binding/exports.hpp"
#include "native/covering/space.hpp"

namespace warpsheet::binding {

// Reads a `NativeCell` of electron/addon/covering.ts.
covering::Space spaceOf(const Napi::Value& cell);

// Gives a refusal an error code, so that callers can tell it from a fault.
template <class Action>
auto withRefusals(Napi::Env env, Action action) {
  try {
    return withGpuErrors(env, action);
  } catch (const covering::Refusal& cause) {
    const Napi::Error error = Napi::Error::New(env, cause.what());
    error.Value().Set("code", "REFUSED");
    throw Napi::Error(env, error.Value());
  }
}

}  // namespace warpsheet::binding

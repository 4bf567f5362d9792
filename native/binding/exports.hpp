// The typed face of these is in electron/addon.
#pragma once

#include <napi.h>

#include "native/device/gpus.hpp"

namespace warpsheet::binding {

void exportCoveringFields(Napi::Env env, Napi::Object exports);
void exportCoveringCrew(Napi::Env env, Napi::Object exports);
void exportCoveringSpace(Napi::Env env, Napi::Object exports);
void exportDevices(Napi::Env env, Napi::Object exports);
void exportIsing(Napi::Env env, Napi::Object exports);
void exportMiningHost(Napi::Env env, Napi::Object exports);
void exportMiningRack(Napi::Env env, Napi::Object exports);
void exportSheetEngine(Napi::Env env, Napi::Object exports);
void exportTaskGraph(Napi::Env env, Napi::Object exports);
void exportVerifier(Napi::Env env, Napi::Object exports);

// Gives a sound but unavailable GPU an error code, so that callers can tell it from a fault.
template <class Action>
auto withGpuErrors(Napi::Env env, Action action) {
  try {
    return action();
  } catch (const device::Unavailable& cause) {
    const Napi::Error error = Napi::Error::New(env, cause.what());
    error.Value().Set("code", "GPU_UNAVAILABLE");
    throw Napi::Error(env, error.Value());
  }
}

}  // namespace warpsheet::binding

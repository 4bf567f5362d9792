#include "native/binding/exports.hpp"

namespace {

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  warpsheet::binding::exportCoveringFields(env, exports);
  warpsheet::binding::exportCoveringCrew(env, exports);
  warpsheet::binding::exportCoveringSpace(env, exports);
  warpsheet::binding::exportDevices(env, exports);
  warpsheet::binding::exportIsing(env, exports);
  warpsheet::binding::exportMiningHost(env, exports);
  warpsheet::binding::exportMiningRack(env, exports);
  warpsheet::binding::exportSheetEngine(env, exports);
  warpsheet::binding::exportTaskGraph(env, exports);
  warpsheet::binding::exportVerifier(env, exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(warpsheet, initialize)

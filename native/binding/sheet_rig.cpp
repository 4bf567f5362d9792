#include "native/binding/exports.hpp"
#include "native/binding/sheet_arguments.hpp"
#include "native/sheet/rig.hpp"

namespace warpsheet::binding {
namespace {

class SheetRig : public Napi::ObjectWrap<SheetRig> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "SheetRig",
                       {
                           InstanceMethod("play", &SheetRig::play),
                           InstanceMethod("timeRoundTrips", &SheetRig::timeRoundTrips),
                           InstanceMethod("merge", &SheetRig::merge),
                           InstanceMethod("read", &SheetRig::read),
                           InstanceMethod("clear", &SheetRig::clear),
                           InstanceMethod("workerCounts", &SheetRig::workerCounts),
                           InstanceMethod("close", &SheetRig::close),
                       });
  }

  explicit SheetRig(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const int32_t device = integerIn(info[0], 0, 1023, "device");
    const int32_t cells = integerIn(info[1], 1, sheet::kMaxRows, "cell count");
    rig_ = withGpuErrors(info.Env(), [&] { return sheet::openRig(device, cells); });
  }

 private:
  sheet::Rig& rig() {
    if (!rig_) throw Napi::Error::New(Env(), "The rig is closed.");
    return *rig_;
  }

  Napi::Value play(const Napi::CallbackInfo& info) {
    const auto commands = recordsOf<sheet::RigCommand, int32_t>(info[0], napi_int32_array, "commands");
    return Napi::Value::From(info.Env(), rig().play(commands, updatesOf(info[1])));
  }

  void timeRoundTrips(const Napi::CallbackInfo& info) {
    rig().timeRoundTrips(recordsOf<double, double>(info[0], napi_float64_array, "times"));
  }

  Napi::Value merge(const Napi::CallbackInfo& info) {
    const sheet::MergeSeconds seconds = rig().merge(updatesOf(info[0]), info[1].As<Napi::Boolean>());
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("onDevice", seconds.onDevice);
    object.Set("withTransfer", seconds.withTransfer);
    return object;
  }

  void read(const Napi::CallbackInfo& info) {
    rig().read(valuesOf(info[0], 0), recordsOf<sheet::Stamp, uint64_t>(info[1], napi_biguint64_array, "stamps"));
  }

  void clear(const Napi::CallbackInfo& /*info*/) { rig().clear(); }

  Napi::Value workerCounts(const Napi::CallbackInfo& info) { return toObject(info.Env(), rig().workerCounts()); }

  void close(const Napi::CallbackInfo& /*info*/) { rig_.reset(); }

  std::unique_ptr<sheet::Rig> rig_;
};

}  // namespace

Napi::Function defineSheetRig(Napi::Env env) { return SheetRig::define(env); }

}  // namespace warpsheet::binding

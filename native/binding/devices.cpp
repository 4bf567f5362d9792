#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"
#include "native/device/host.hpp"

namespace warpsheet::binding {
namespace {

Napi::Object describe(Napi::Env env, const device::Gpu& gpu) {
  Napi::Object object = Napi::Object::New(env);
  object.Set("name", gpu.name);
  object.Set("memoryBytes", static_cast<double>(gpu.memoryBytes));
  object.Set("sharedMemoryBytes", static_cast<double>(gpu.sharedMemoryBytes));
  object.Set("major", gpu.major);
  object.Set("minor", gpu.minor);
  object.Set("multiprocessors", gpu.multiprocessors);
  object.Set("watchdog", gpu.watchdog);
  return object;
}

Napi::Value findGpus(const Napi::CallbackInfo& info) {
  const device::Gpus& gpus = device::findGpus();
  Napi::Array found = Napi::Array::New(info.Env());
  for (const device::Gpu& gpu : gpus.found) found.Set(found.Length(), describe(info.Env(), gpu));
  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("found", found);
  result.Set("driverCuda", gpus.driverCuda);
  result.Set("absence", gpus.absence);
  result.Set("constrained", gpus.constrained);
  return result;
}

Napi::Value freeGpuMemory(const Napi::CallbackInfo& info) {
  const int32_t device = integerIn(info[0], 0, 1023, "device");
  const size_t bytes = withGpuErrors(info.Env(), [&] { return device::freeMemory(device); });
  return Napi::Number::New(info.Env(), static_cast<double>(bytes));
}

Napi::Value driverVersion(const Napi::CallbackInfo& info) {
  return Napi::String::New(info.Env(), device::nvidiaDriverVersion());
}

Napi::Value vectorExtension(const Napi::CallbackInfo& info) {
  return Napi::String::New(info.Env(), device::vectorExtension());
}

}  // namespace

void exportDevices(Napi::Env env, Napi::Object exports) {
  exports.Set("findGpus", Napi::Function::New(env, findGpus));
  exports.Set("freeGpuMemory", Napi::Function::New(env, freeGpuMemory));
  exports.Set("driverVersion", Napi::Function::New(env, driverVersion));
  exports.Set("vectorExtension", Napi::Function::New(env, vectorExtension));
}

}  // namespace warpsheet::binding

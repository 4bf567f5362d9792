#include <memory>

#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"
#include "native/binding/promise.hpp"
#include "native/device/host.hpp"
#include "native/device/nvml.hpp"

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
  object.Set("uuid", gpu.uuid);
  return object;
}

int32_t deviceOf(const Napi::Value& value) { return integerIn(value, 0, 1023, "device"); }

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
  const int32_t device = deviceOf(info[0]);
  const size_t bytes = withGpuErrors(info.Env(), [&] { return device::freeMemory(device); });
  return Napi::Number::New(info.Env(), static_cast<double>(bytes));
}

Napi::Value releaseGpu(const Napi::CallbackInfo& info) {
  return Napi::Boolean::New(info.Env(), device::releaseGpu(deviceOf(info[0])));
}

void occupyGpuMemory(const Napi::CallbackInfo& info) {
  const int32_t device = deviceOf(info[0]);
  const size_t mebibytes = integerIn(info[1], 1, 1 << 24, "number of mebibytes");
  withGpuErrors(info.Env(), [&] { device::occupyMemory(device, mebibytes << 20); });
}

template <class Number>
Napi::Value numberOrNull(Napi::Env env, const std::optional<Number>& number) {
  return number ? Napi::Number::New(env, static_cast<double>(*number)) : env.Null();
}

Napi::Object describe(Napi::Env env, const device::GpuContext& context) {
  Napi::Object object = Napi::Object::New(env);
  object.Set("pid", context.pid);
  object.Set("bytes", numberOrNull(env, context.bytes));
  return object;
}

Napi::Object describe(Napi::Env env, const device::ProcessLoad& load) {
  Napi::Object object = Napi::Object::New(env);
  object.Set("pid", load.pid);
  object.Set("percent", load.percent);
  object.Set("stamp", Napi::BigInt::New(env, load.stamp));
  return object;
}

template <class Item>
Napi::Value listOrNull(Napi::Env env, const std::optional<std::vector<Item>>& items) {
  if (!items) return env.Null();
  Napi::Array list = Napi::Array::New(env);
  for (const Item& item : *items) list.Set(list.Length(), describe(env, item));
  return list;
}

Napi::Object describe(Napi::Env env, const device::GpuSample& sample) {
  Napi::Object object = Napi::Object::New(env);
  object.Set("compute", listOrNull(env, sample.compute));
  object.Set("graphics", listOrNull(env, sample.graphics));
  object.Set("loads", listOrNull(env, sample.loads));
  object.Set("load", numberOrNull(env, sample.load));
  object.Set("freeBytes", numberOrNull(env, sample.freeBytes));
  object.Set("totalBytes", numberOrNull(env, sample.totalBytes));
  object.Set("usedBytes", numberOrNull(env, sample.usedBytes));
  object.Set("milliwatts", numberOrNull(env, sample.milliwatts));
  object.Set("megahertz", numberOrNull(env, sample.megahertz));
  object.Set("celsius", numberOrNull(env, sample.celsius));
  return object;
}

Napi::Value sampleGpu(const Napi::CallbackInfo& info) {
  if (!info[0].IsString() || !info[1].IsBigInt()) {
    throw Napi::TypeError::New(info.Env(), "A GPU is sampled by its UUID, and since a stamp that is a bigint.");
  }
  bool isExact = false;
  const uint64_t since = info[1].As<Napi::BigInt>().Uint64Value(&isExact);
  if (!isExact) throw Napi::RangeError::New(info.Env(), "The stamp must fit in 64 bits.");
  const std::string uuid = info[0].As<Napi::String>();
  const auto sample = std::make_shared<device::GpuSample>();
  return inBackground(
      info.Env(), [=] { *sample = device::sampleGpu(uuid, since); },
      [=](Napi::Env env) { return describe(env, *sample); });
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
  exports.Set("releaseGpu", Napi::Function::New(env, releaseGpu));
  exports.Set("occupyGpuMemory", Napi::Function::New(env, occupyGpuMemory));
  exports.Set("sampleGpu", Napi::Function::New(env, sampleGpu));
  exports.Set("driverVersion", Napi::Function::New(env, driverVersion));
  exports.Set("vectorExtension", Napi::Function::New(env, vectorExtension));
}

}  // namespace warpsheet::binding

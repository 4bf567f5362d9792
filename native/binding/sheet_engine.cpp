#include "native/binding/exports.hpp"
#include "native/binding/sheet_arguments.hpp"
#include "native/sheet/engine.hpp"

namespace warpsheet::binding {
namespace {

struct Timing {
  double lane;
  double startedAgo;
  double endedAgo;
};

int32_t webNumberOf(const Napi::Value& value) { return integerIn(value, 0, INT32_MAX, "web"); }

sheet::BackendChoice choiceOf(const Napi::Value& value) {
  const std::string name = value.IsString() ? value.As<Napi::String>().Utf8Value() : "";
  if (name == "auto") return sheet::BackendChoice::Auto;
  if (name == "cpu") return sheet::BackendChoice::Cpu;
  if (name == "cuda") return sheet::BackendChoice::Cuda;
  throw Napi::TypeError::New(value.Env(), "The back end must be auto, cpu or cuda.");
}

class SheetEngine : public Napi::ObjectWrap<SheetEngine> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "SheetEngine",
                       {
                           InstanceMethod("number", &SheetEngine::number),
                           InstanceMethod("read", &SheetEngine::read),
                           InstanceMethod("write", &SheetEngine::write),
                           InstanceMethod("fill", &SheetEngine::fill),
                           InstanceMethod("clearSheet", &SheetEngine::clearSheet),
                           InstanceMethod("trim", &SheetEngine::trim),
                           InstanceMethod("filledEnd", &SheetEngine::filledEnd),
                           InstanceMethod("setTextRanks", &SheetEngine::setTextRanks),
                           InstanceMethod("learnConcatenations", &SheetEngine::learnConcatenations),
                           InstanceMethod("forgetTexts", &SheetEngine::forgetTexts),
                           InstanceMethod("run", &SheetEngine::run),
                           InstanceMethod("sweep", &SheetEngine::sweep),
                           InstanceMethod("merge", &SheetEngine::merge),
                           InstanceMethod("stamp", &SheetEngine::stamp),
                           InstanceMethod("forgetStamps", &SheetEngine::forgetStamps),
                           InstanceMethod("addWeb", &SheetEngine::addWeb),
                           InstanceMethod("removeWeb", &SheetEngine::removeWeb),
                           InstanceMethod("isAcyclic", &SheetEngine::isAcyclic),
                           InstanceMethod("readersInWeb", &SheetEngine::readersInWeb),
                           InstanceMethod("runWeb", &SheetEngine::runWeb),
                           InstanceMethod("gpuStatus", &SheetEngine::gpuStatus),
                           InstanceMethod("waitCounts", &SheetEngine::waitCounts),
                           InstanceMethod("tune", &SheetEngine::tune),
                           InstanceMethod("close", &SheetEngine::close),
                       });
  }

  explicit SheetEngine(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const sheet::BackendChoice choice = choiceOf(info[0]);
    const int32_t device = integerIn(info[1], 0, 1023, "device");
    const int32_t threads = integerIn(info[2], 1, 1024, "thread count");
    engine_ = withGpuErrors(info.Env(), [&] { return std::make_unique<sheet::Engine>(choice, device, threads); });
  }

 private:
  sheet::Engine& engine() {
    if (!engine_) throw Napi::Error::New(Env(), "The sheet engine is closed.");
    return *engine_;
  }

  Napi::Value number(const Napi::CallbackInfo& info) {
    const sheet::Value value = engine().cell(sheetOf(info[0]), columnOf(info[1]), rowOf(info[2]));
    if (value == sheet::kBlank) return info.Env().Null();
    return sheet::isNumber(value) ? Napi::Number::New(info.Env(), sheet::numberOf(value)) : info.Env().Undefined();
  }

  void read(const Napi::CallbackInfo& info) {
    const sheet::Rows columns = columnsOf(info[1], info[2]);
    const sheet::Rows rows = rowsOf(info[3], info[4]);
    engine().read(sheetOf(info[0]), columns.first, columns.size(), rows,
                  valuesOf(info[5], static_cast<size_t>(columns.size()) * rows.size()).data());
  }

  void write(const Napi::CallbackInfo& info) {
    const sheet::Rows rows = rowsOf(info[2], info[3]);
    engine().write(sheetOf(info[0]), columnOf(info[1]), rows.first, valuesOf(info[4], rows.size()).first(rows.size()));
  }

  void fill(const Napi::CallbackInfo& info) {
    engine().fill(sheetOf(info[0]), columnOf(info[1]), rowsOf(info[2], info[3]), valuesOf(info[4], 1)[0]);
  }

  void clearSheet(const Napi::CallbackInfo& info) { engine().clearSheet(sheetOf(info[0])); }

  void trim(const Napi::CallbackInfo& /*info*/) { engine().trim(); }

  Napi::Value filledEnd(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), engine().filledEnd(sheetOf(info[0]), columnOf(info[1])));
  }

  void setTextRanks(const Napi::CallbackInfo& info) {
    engine().setTextRanks(recordsOf<uint32_t, uint32_t>(info[0], napi_uint32_array, "ranks"));
  }

  Napi::Value learnConcatenations(const Napi::CallbackInfo& info) {
    const auto triples = recordsOf<sheet::Concatenation, double>(info[0], napi_float64_array, "concatenations");
    return Napi::Number::New(info.Env(), static_cast<double>(engine().learnConcatenations(triples)));
  }

  void forgetTexts(const Napi::CallbackInfo& /*info*/) { engine().forgetTexts(); }

  Napi::Value run(const Napi::CallbackInfo& info) {
    const auto strips = stripsOf(info[0]);
    const auto timings =
        info[1].IsUndefined() ? std::span<Timing>() : recordsOf<Timing, double>(info[1], napi_float64_array, "timings");
    const sheet::RunResult result = withGpuErrors(info.Env(), [&] { return engine().run(strips); });

    const sheet::Instant now = sheet::Clock::now();
    const auto ago = [&](sheet::Instant then) { return std::chrono::duration<double, std::milli>(now - then).count(); };
    for (size_t i = 0; i < std::min(timings.size(), strips.size()); ++i) {
      const sheet::Outcome& outcome = result.outcomes[i];
      timings[i] = {static_cast<double>(outcome.lane), ago(outcome.started), ago(outcome.ended)};
    }
    if (result.completed == strips.size()) return info.Env().Undefined();
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("strip", result.completed);
    object.Set("rows", toArray(info.Env(), result.deferredRows));
    return object;
  }

  Napi::Value sweep(const Napi::CallbackInfo& info) {
    const auto strips = stripsOf(info[0]);
    return Napi::Number::New(info.Env(), engine().sweep(strips, info[1].As<Napi::Boolean>()));
  }

  Napi::Value merge(const Napi::CallbackInfo& info) {
    const auto columns = recordsOf<sheet::ColumnName, int32_t>(info[0], napi_int32_array, "columns");
    const auto updates = updatesOf(info[1]);
    const auto places = recordsOf<uint32_t, uint32_t>(info[2], napi_uint32_array, "places");
    if (places.size() < updates.size()) throw Napi::RangeError::New(info.Env(), "There are too few places.");
    const std::vector<uint32_t> stored = engine().merge(columns, updates);
    std::copy(stored.begin(), stored.end(), places.begin());
    return Napi::Value::From(info.Env(), stored.size());
  }

  Napi::Value stamp(const Napi::CallbackInfo& info) {
    return Napi::BigInt::New(info.Env(), engine().stamp(sheetOf(info[0]), columnOf(info[1]), rowOf(info[2])));
  }

  void forgetStamps(const Napi::CallbackInfo& /*info*/) { engine().forgetStamps(); }

  Napi::Value addWeb(const Napi::CallbackInfo& info) {
    return Napi::Value::From(info.Env(), engine().addWeb(webOf(info[0])));
  }

  void removeWeb(const Napi::CallbackInfo& info) { engine().removeWeb(webNumberOf(info[0])); }

  Napi::Value isAcyclic(const Napi::CallbackInfo& info) {
    const sheet::Web& web = engine().web(webNumberOf(info[0]));
    return Napi::Value::From(info.Env(), web.levels().nodes.size() == web.nodes.size());
  }

  Napi::Value readersInWeb(const Napi::CallbackInfo& info) {
    const sheet::Web& web = engine().web(webNumberOf(info[0]));
    const auto readers = web.readersOf(sheetOf(info[1]), columnsOf(info[2], info[3]), rowsOf(info[4], info[5]),
                                       integerIn(info[6], 0, INT32_MAX, "limit"));
    Napi::Array array = Napi::Array::New(info.Env(), readers.size());
    for (uint32_t i = 0; i < readers.size(); ++i) array.Set(i, readers[i]);
    return array;
  }

  Napi::Value runWeb(const Napi::CallbackInfo& info) {
    const sheet::WebResult result = withGpuErrors(info.Env(), [&] { return engine().runWeb(webNumberOf(info[0])); });
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("evaluated", result.evaluated);
    object.Set("onGpu", result.onGpu);
    object.Set("deferredNodes", toArray(info.Env(), result.deferredNodes));
    return object;
  }

  Napi::Value gpuStatus(const Napi::CallbackInfo& info) {
    const sheet::DeviceBackend* gpu = engine().processors().gpu();
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("kernelArchitecture", gpu != nullptr ? gpu->kernelArchitecture() : 0);
    object.Set("bytesDownloaded", gpu != nullptr ? gpu->bytesDownloaded() : 0);
    object.Set("loss", engine().processors().gpuLoss());
    object.Set("worker", toObject(info.Env(), gpu != nullptr ? gpu->workerCounts() : sheet::WorkerCounts{}));
    return object;
  }

  Napi::Value waitCounts(const Napi::CallbackInfo& info) {
    const scheduler::WaitCounts counts = engine().dispatcher().waitCounts();
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("kept", counts.kept);
    object.Set("dropped", counts.dropped);
    object.Set("demoted", counts.demoted);
    return object;
  }

  void tune(const Napi::CallbackInfo& info) {
    std::optional<sheet::Caching> caching;
    if (!info[1].IsUndefined())
      caching = static_cast<sheet::Caching>(integerIn(info[1], 0, sheet::kCachings - 1, "caching"));
    engine().dispatcher().setReduction(info[0].As<Napi::Boolean>());
    if (sheet::DeviceBackend* gpu = engine().processors().gpu()) gpu->forceCaching(caching);
  }

  void close(const Napi::CallbackInfo& /*info*/) { engine_.reset(); }

  std::unique_ptr<sheet::Engine> engine_;
};

}  // namespace

void exportSheetEngine(Napi::Env env, Napi::Object exports) {
  exports.Set("SheetEngine", SheetEngine::define(env));
  exports.Set("SheetRig", defineSheetRig(env));
}

}  // namespace warpsheet::binding

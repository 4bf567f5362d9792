#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"
#include "native/sheet/engine.hpp"

namespace warpsheet::binding {
namespace {

using sheet::kMaxColumns;
using sheet::kMaxRows;

int32_t sheetOf(const Napi::Value& value) { return integerIn(value, 0, sheet::Store::kMaxSheets - 1, "sheet"); }
int32_t columnOf(const Napi::Value& value) { return integerIn(value, 0, kMaxColumns - 1, "column"); }
int32_t rowOf(const Napi::Value& value) { return integerIn(value, 0, kMaxRows - 1, "row"); }

sheet::Rows rowsOf(const Napi::Value& top, const Napi::Value& bottom) {
  const int32_t first = rowOf(top);
  return {first, integerIn(bottom, first, kMaxRows - 1, "last row") + 1};
}

std::span<sheet::Value> valuesOf(const Napi::Value& value, size_t fewest) {
  const auto values = recordsOf<sheet::Value, double>(value, napi_float64_array, "values");
  if (values.size() < fewest) throw Napi::RangeError::New(value.Env(), "There are too few values.");
  return values;
}

std::vector<sheet::StripSpec> stripsOf(const Napi::Value& value) {
  if (!value.IsArray()) throw Napi::TypeError::New(value.Env(), "The strips must be an array.");
  const auto array = value.As<Napi::Array>();
  std::vector<sheet::StripSpec> strips;
  for (uint32_t i = 0, count = array.Length(); i < count; ++i) {
    const Napi::Object strip = objectOf(array.Get(i), "strip");
    strips.push_back({sheetOf(strip.Get("sheet")), columnOf(strip.Get("column")),
                      rowsOf(strip.Get("top"), strip.Get("bottom")),
                      recordsOf<sheet::Instruction, uint8_t>(strip.Get("code"), napi_uint8_array, "instructions"),
                      valuesOf(strip.Get("constants"), 0),
                      recordsOf<sheet::RangeSpec, int32_t>(strip.Get("ranges"), napi_int32_array, "ranges")});
  }
  return strips;
}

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
                           InstanceMethod("gpuStatus", &SheetEngine::gpuStatus),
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
    const int32_t left = columnOf(info[1]);
    const int32_t width = integerIn(info[2], left, kMaxColumns - 1, "last column") - left + 1;
    const sheet::Rows rows = rowsOf(info[3], info[4]);
    engine().read(sheetOf(info[0]), left, width, rows,
                  valuesOf(info[5], static_cast<size_t>(width) * rows.size()).data());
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
    const sheet::RunResult result = withGpuErrors(info.Env(), [&] { return engine().run(strips); });
    auto deferredRows = Napi::Int32Array::New(info.Env(), result.deferredRows.size());
    std::copy(result.deferredRows.begin(), result.deferredRows.end(), deferredRows.Data());
    auto onGpu = Napi::Uint8Array::New(info.Env(), result.onGpu.size());
    std::copy(result.onGpu.begin(), result.onGpu.end(), onGpu.Data());
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("completed", static_cast<double>(result.completed));
    object.Set("deferredRows", deferredRows);
    object.Set("onGpu", onGpu);
    return object;
  }

  Napi::Value sweep(const Napi::CallbackInfo& info) {
    const auto strips = stripsOf(info[0]);
    return Napi::Number::New(info.Env(), engine().sweep(strips, info[1].ToBoolean()));
  }

  Napi::Value gpuStatus(const Napi::CallbackInfo& info) {
    Napi::Object object = Napi::Object::New(info.Env());
    object.Set("kernelArchitecture", engine().kernelArchitecture());
    object.Set("loss", engine().gpuLoss());
    return object;
  }

  void close(const Napi::CallbackInfo& /*info*/) { engine_.reset(); }

  std::unique_ptr<sheet::Engine> engine_;
};

}  // namespace

void exportSheetEngine(Napi::Env env, Napi::Object exports) { exports.Set("SheetEngine", SheetEngine::define(env)); }

}  // namespace warpsheet::binding

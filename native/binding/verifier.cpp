#include "native/verifier/verifier.hpp"

#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"

namespace warpsheet::binding {
namespace {

constexpr int32_t kMaxThreads = 1024;

verifier::Space spaceOf(const Napi::CallbackInfo& info) {
  const auto metric = oneOf<verifier::Metric>(info[0], {"hamming", "lee", "torus_linf", "grid_linf"}, "metric");
  verifier::Space space{metric, {}, integerIn(info[2], 0, INT32_MAX, "radius")};
  const Napi::Array axes = arrayOf(info[1], "axes");
  for (uint32_t axis = 0; axis < axes.Length(); ++axis) {
    space.axes.push_back(integerIn(axes.Get(axis), 2, verifier::kMaxAxisSize, "size of an axis"));
  }
  return space;
}

class Verifier : public Napi::ObjectWrap<Verifier> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "Verifier",
                       {
                           InstanceMethod("count", &Verifier::count),
                           InstanceMethod("covers", &Verifier::covers),
                           InstanceMethod("close", &Verifier::close),
                       });
  }

  explicit Verifier(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const verifier::Space space = spaceOf(info);
    verifier_ = verifier::Verifier::of(space, doublesOf(info[3], "words"));
    // Not an accessor, whose `this` Node does not check: any other native object would pass for a verifier.
    Value().DefineProperty(Napi::PropertyDescriptor::Value("slabs", Napi::Number::New(Env(), verifier_->slabs())));
  }

 private:
  Napi::Value count(const Napi::CallbackInfo& info) {
    const verifier::Allowed allowed{static_cast<uint32_t>(integerIn(info[3], 0, INT32_MAX, "least count")),
                                    static_cast<uint32_t>(integerIn(info[4], 0, INT32_MAX, "greatest count"))};
    const verifier::Tally tally = open().count(rangeOf(info), allowed, threadsOf(info));
    Napi::Array examples = Napi::Array::New(info.Env());
    for (const int64_t point : tally.examples) examples.Set(examples.Length(), point);
    Napi::Object result = Napi::Object::New(info.Env());
    result.Set("bare", tally.bare);
    result.Set("once", tally.once);
    result.Set("faults", tally.faults);
    result.Set("largest", tally.largest);
    result.Set("examples", examples);
    return result;
  }

  Napi::Value covers(const Napi::CallbackInfo& info) {
    return Napi::Boolean::New(info.Env(), open().covers(rangeOf(info), threadsOf(info)));
  }

  void close(const Napi::CallbackInfo& /*info*/) { verifier_.reset(); }

  [[nodiscard]] const verifier::Verifier& open() const {
    if (!verifier_) throw Napi::Error::New(Env(), "The verifier is closed.");
    return *verifier_;
  }

  [[nodiscard]] verifier::SlabRange rangeOf(const Napi::CallbackInfo& info) const {
    const char* complaint = "The slabs must be some of the space's.";
    const auto first = static_cast<int64_t>(wholeNumberOf(info[0], 0x1p53, complaint));
    const auto end = static_cast<int64_t>(wholeNumberOf(info[1], 0x1p53, complaint));
    require(info.Env(), first < end && end <= open().slabs(), complaint);
    return {first, end};
  }

  static int32_t threadsOf(const Napi::CallbackInfo& info) {
    return integerIn(info[2], 1, kMaxThreads, "thread count");
  }

  std::unique_ptr<verifier::Verifier> verifier_;
};

}  // namespace

void exportVerifier(Napi::Env env, Napi::Object exports) { exports.Set("Verifier", Verifier::define(env)); }

}  // namespace warpsheet::binding

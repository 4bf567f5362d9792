#include <algorithm>
#include <cmath>

#include "native/binding/arguments.hpp"
#include "native/binding/covering_space.hpp"
#include "native/covering/fields.hpp"

namespace warpsheet::binding {
namespace {

using covering::Fields;

bool isPrime(uint32_t number) {
  for (uint32_t divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return true;
}

covering::Primes primesOf(const Napi::Value& value, const covering::Space& space) {
  if (value.IsUndefined()) return covering::kPrimes;
  const Napi::Array list = arrayOf(value, "primes");
  covering::Primes primes{};
  for (uint32_t index = 0; index < primes.size(); ++index) {
    const uint32_t prime = primes.at(index) = integerIn(list.Get(index), 2, INT32_MAX, "prime");
    const bool divides = std::ranges::any_of(space.axes, [&](const auto& axis) { return axis.size % prime == 0; });
    require(value.Env(), isPrime(prime) && !divides, "A modulus must be a prime that divides the size of no axis.");
  }
  require(value.Env(), primes[0] < primes[1] && uint64_t{primes[0]} * primes[1] > space.ballSize,
          "The primes must ascend, and their product must exceed the size of a ball.");
  return primes;
}

covering::Measure measureOf(const Napi::Value& value) {
  return oneOf<covering::Measure>(value, {"gain", "loss"}, "measure");
}

covering::Field fieldOf(const Napi::Value& value) { return oneOf<covering::Field>(value, {"counts", "map"}, "field"); }

uint64_t valueOf(const Napi::Value& value) { return wholeNumberOf(value, 0x1p53, "A value must fit in 53 bits."); }

template <class Numbers>
Napi::Float64Array doublesFrom(Napi::Env env, const Numbers& numbers) {
  Napi::Float64Array array = Napi::Float64Array::New(env, numbers.size());
  std::ranges::copy(numbers, array.Data());
  return array;
}

class CoveringFields : public Napi::ObjectWrap<CoveringFields> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "CoveringFields",
                       {
                           InstanceMethod("size", &CoveringFields::size),
                           InstanceMethod("holds", &CoveringFields::holds),
                           InstanceMethod("words", &CoveringFields::words),
                           InstanceMethod("add", &CoveringFields::add),
                           InstanceMethod("remove", &CoveringFields::remove),
                           InstanceMethod("violation", &CoveringFields::violation),
                           InstanceMethod("gather", &CoveringFields::gather),
                           InstanceMethod("ownedLosses", &CoveringFields::ownedLosses),
                           InstanceMethod("drift", &CoveringFields::drift),
                           InstanceMethod("map", &CoveringFields::map),
                           InstanceMethod("maximum", &CoveringFields::maximum),
                           InstanceMethod("histogram", &CoveringFields::histogram),
                           InstanceMethod("extract", &CoveringFields::extract),
                           InstanceMethod("read", &CoveringFields::read),
                           InstanceMethod("advance", &CoveringFields::advance),
                           InstanceMethod("close", &CoveringFields::close),
                       });
  }

  explicit CoveringFields(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const covering::Space space = spaceOf(info[0]);
    const Napi::Object object = objectOf(info[1], "options");
    const Napi::Object placement = objectOf(object.Get("placement"), "placement");
    const auto placeOf = [&](const char* field) {
      return oneOf<covering::Placement>(placement.Get(field), {"device", "host"}, "placement");
    };
    const covering::FieldOptions options{
        oneOf<covering::Goal>(object.Get("goal"), {"covering", "packing"}, "goal"),
        static_cast<uint32_t>(integerIn(object.Get("multiplicity"), 1, 255, "multiplicity")), placeOf("counts"),
        placeOf("map"), primesOf(object.Get("primes"), space)};
    const bool onGpu = oneOf<bool>(object.Get("backend"), {"cpu", "cuda"}, "back end");
    const int32_t device = integerIn(object.Get("device"), 0, 1023, "device");
    const int32_t threads = integerIn(object.Get("threads"), 1, 4096, "number of threads");
    fields_ = withRefusals(info.Env(), [&] {
      return std::make_unique<Fields>(onGpu ? covering::openCudaBackend(device) : covering::openCpuBackend(threads),
                                      space, options);
    });
  }

 private:
  Fields& fields() {
    if (!fields_) throw Napi::Error::New(Env(), "The fields are closed.");
    return *fields_;
  }

  covering::Point pointOf(double index) {
    const bool inside =
        index >= 0 && index < static_cast<double>(fields().space().points) && index == std::floor(index);
    require(Env(), inside, "A point lies outside the space.");
    return static_cast<covering::Point>(index);
  }

  Fields::Points pointsOf(const Napi::Value& value) {
    Fields::Points points;
    for (const double index : doublesOf(value, "points")) points.push_back(pointOf(index));
    return points;
  }

  Napi::Value size(const Napi::CallbackInfo& info) { return Napi::Value::From(info.Env(), fields().words().size()); }

  Napi::Value holds(const Napi::CallbackInfo& info) {
    return Napi::Boolean::New(info.Env(), fields().words().contains(valueOf(info[0])));
  }

  Napi::Value words(const Napi::CallbackInfo& info) { return doublesFrom(info.Env(), fields().words()); }

  void add(const Napi::CallbackInfo& info) { fields().add(pointsOf(info[0])); }
  void remove(const Napi::CallbackInfo& info) { fields().remove(pointsOf(info[0])); }
  void violation(const Napi::CallbackInfo& /*info*/) { fields().violation(); }
  void gather(const Napi::CallbackInfo& info) { fields().gather(measureOf(info[0]), pointsOf(info[1])); }
  void drift(const Napi::CallbackInfo& info) { fields().drift(pointsOf(info[0])); }
  void map(const Napi::CallbackInfo& info) { fields().map(measureOf(info[0])); }
  void maximum(const Napi::CallbackInfo& /*info*/) { fields().maximum(); }
  void read(const Napi::CallbackInfo& info) { fields().read(fieldOf(info[0]), pointsOf(info[1])); }

  void ownedLosses(const Napi::CallbackInfo& info) {
    withRefusals(info.Env(), [&] { fields().ownedLosses(pointsOf(info[0])); });
  }

  void histogram(const Napi::CallbackInfo& info) {
    fields().histogram(fieldOf(info[0]), valueOf(info[1]), integerIn(info[2], 0, 52, "width in bits"),
                       integerIn(info[3], 1, covering::kMaxBins, "number of bins"));
  }

  void extract(const Napi::CallbackInfo& info) {
    const Napi::Object object = objectOf(info[0], "threshold");
    const covering::Threshold threshold{
        valueOf(object.Get("value")), valueOf(object.Get("rankCut")),
        static_cast<uint32_t>(wholeNumberOf(object.Get("salt"), 0x1p32, "The salt must fit in 32 bits."))};
    fields().extract(threshold, integerIn(info[1], 0, covering::kMaxExtracted, "capacity"));
  }

  Napi::Value advance(const Napi::CallbackInfo& info) {
    const bool done = withRefusals(info.Env(), [&] { return fields().advance(); });
    return done ? doublesFrom(info.Env(), fields().answer()) : info.Env().Null();
  }

  void close(const Napi::CallbackInfo& /*info*/) { fields_.reset(); }

  std::unique_ptr<Fields> fields_;
};

Napi::Value fieldFootprint(const Napi::CallbackInfo& info) {
  const covering::Footprint footprint = footprintOf(spaceOf(info[0]));
  Napi::Object bytes = Napi::Object::New(info.Env());
  bytes.Set("counts", static_cast<double>(footprint.counts));
  bytes.Set("map", static_cast<double>(footprint.map));
  bytes.Set("working", static_cast<double>(footprint.working));
  return bytes;
}

}  // namespace

void exportCoveringFields(Napi::Env env, Napi::Object exports) {
  exports.Set("CoveringFields", CoveringFields::define(env));
  exports.Set("fieldFootprint", Napi::Function::New(env, fieldFootprint));
}

}  // namespace warpsheet::binding

#include <algorithm>

#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"
#include "native/ising/plain_annealer.hpp"
#include "native/ising/sampler.hpp"

namespace warpsheet::binding {
namespace {

constexpr int32_t kMaxVariables = 1 << 26;
constexpr size_t kMaxCouplers = size_t{1} << 29;

uint32_t seedOf(const Napi::Value& value) { return wholeNumberOf(value, 0x1p32, "The seed must fit in 32 bits."); }
uint64_t clockOf(const Napi::Value& value) { return wholeNumberOf(value, 0x1p53, "The clock must fit in 53 bits."); }

ising::Batch batchOf(const Napi::Value& value) {
  const Napi::Object object = objectOf(value, "batch");
  const auto precision =
      oneOf<ising::Precision>(object.Get("precision"), {"binary", "int8", "int32", "float32"}, "precision");
  const auto coefficients = [&](const char* name) {
    const auto type = precision == ising::Precision::Float32 ? napi_float32_array : napi_int32_array;
    return recordsOf<int32_t, int32_t>(object.Get(name), type, name);
  };
  const uint32_t variables = integerIn(object.Get("variables"), 1, kMaxVariables, "number of variables");
  const uint32_t problems = integerIn(object.Get("problems"), 1, ising::kMaxProblems, "number of problems");
  const ising::Graph graph{variables, wordsOf(object.Get("heads"), "heads"), wordsOf(object.Get("tails"), "tails")};
  const ising::Batch batch{graph, problems, precision, coefficients("fields"), coefficients("couplings")};
  require(value.Env(), graph.heads.size() <= kMaxCouplers, "There are too many couplers.");
  require(value.Env(),
          graph.tails.size() == graph.heads.size() && batch.fields.size() == size_t{problems} * variables &&
              batch.couplings.size() == problems * graph.heads.size(),
          "The arrays of the batch differ in length.");
  return batch;
}

class IsingSampler : public Napi::ObjectWrap<IsingSampler> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "IsingSampler",
                       {
                           InstanceMethod("order", &IsingSampler::order),
                           InstanceMethod("bytes", &IsingSampler::bytes),
                           InstanceMethod("scatter", &IsingSampler::scatter),
                           InstanceMethod("prime", &IsingSampler::prime),
                           InstanceMethod("sweep", &IsingSampler::sweep),
                           InstanceMethod("measure", &IsingSampler::measure),
                           InstanceMethod("setLadder", &IsingSampler::setLadder),
                           InstanceMethod("readEnergies", &IsingSampler::readEnergies),
                           InstanceMethod("readBits", &IsingSampler::readBits),
                           InstanceMethod("readWords", &IsingSampler::readWords),
                           InstanceMethod("writeWords", &IsingSampler::writeWords),
                           InstanceMethod("close", &IsingSampler::close),
                       });
  }

  explicit IsingSampler(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const Napi::Object object = objectOf(info[1], "options");
    const ising::SamplerOptions options{
        oneOf<ising::Method>(object.Get("method"), {"sa", "gibbs", "msa"}, "method"),
        oneOf<ising::Tier>(object.Get("tier"), {"shared", "spill", "dense"}, "tier"),
        static_cast<uint32_t>(integerIn(object.Get("reads"), 1, ising::kMaxReads, "number of reads")),
        seedOf(object.Get("seed"))};
    const bool onGpu = oneOf<bool>(object.Get("backend"), {"cpu", "cuda"}, "back end");
    const int32_t device = integerIn(object.Get("device"), 0, 1023, "device");
    const int32_t threads = integerIn(object.Get("threads"), 1, 4096, "number of threads");
    const ising::Batch batch = batchOf(info[0]);
    sampler_ = withGpuErrors(info.Env(), [&] {
      return std::make_unique<ising::Sampler>(onGpu ? ising::openCudaBackend(device) : ising::openCpuBackend(threads),
                                              batch, options);
    });
  }

 private:
  ising::Sampler& sampler() {
    if (!sampler_) throw Napi::Error::New(Env(), "The sampler is closed.");
    return *sampler_;
  }

  ising::Span spanOf(const Napi::Value& from, const Napi::Value& to) {
    const auto spins = static_cast<int32_t>(sampler().order().size());
    const int32_t begin = integerIn(from, 0, spins - 1, "first spin");
    require(Env(), begin % ising::kLanes == 0, "A span must begin at a multiple of 32.");
    return {static_cast<uint32_t>(begin), static_cast<uint32_t>(integerIn(to, begin + 1, spins, "end of the span"))};
  }

  std::span<double> oneForEachRead(const Napi::Value& value, const char* name) {
    const auto values = doublesOf(value, name);
    require(Env(), values.size() == size_t{sampler().problems()} * sampler().reads(), "Each read needs one value.");
    return values;
  }

  static uint32_t indexOf(const Napi::Value& value) { return integerIn(value, 0, ising::kMaxReads, "index"); }

  Napi::Value order(const Napi::CallbackInfo& info) {
    Napi::Uint32Array order = Napi::Uint32Array::New(info.Env(), sampler().order().size());
    std::ranges::copy(sampler().order(), order.Data());
    return order;
  }

  Napi::Value bytes(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(sampler().bytes()));
  }

  void scatter(const Napi::CallbackInfo& info) { sampler().scatter(clockOf(info[0]), spanOf(info[1], info[2])); }
  void prime(const Napi::CallbackInfo& info) { sampler().prime(spanOf(info[0], info[1])); }
  void measure(const Napi::CallbackInfo& info) { sampler().measure(spanOf(info[0], info[1])); }

  void sweep(const Napi::CallbackInfo& info) {
    sampler().sweep(clockOf(info[0]), doublesOf(info[1], "betas"), spanOf(info[2], info[3]));
  }

  void setLadder(const Napi::CallbackInfo& info) { sampler().setLadder(oneForEachRead(info[0], "betas")); }
  void readEnergies(const Napi::CallbackInfo& info) { sampler().readEnergies(oneForEachRead(info[0], "energies")); }

  void readBits(const Napi::CallbackInfo& info) {
    sampler().readBits(indexOf(info[0]), indexOf(info[1]), spanOf(info[2], info[3]),
                       recordsOf<uint8_t, uint8_t>(info[4], napi_uint8_array, "bits"));
  }

  void readWords(const Napi::CallbackInfo& info) {
    sampler().readWords(indexOf(info[0]), indexOf(info[1]), wordsOf(info[2], "words"));
  }

  void writeWords(const Napi::CallbackInfo& info) {
    sampler().writeWords(indexOf(info[0]), indexOf(info[1]), wordsOf(info[2], "words"));
  }

  void close(const Napi::CallbackInfo& /*info*/) { sampler_.reset(); }

  std::unique_ptr<ising::Sampler> sampler_;
};

void annealPlainly(const Napi::CallbackInfo& info) {
  const ising::Batch batch = batchOf(info[0]);
  require(info.Env(), batch.problems == 1 && batch.precision != ising::Precision::Float32,
          "The plain annealer takes one problem, in whole numbers.");
  ising::annealPlainly(batch.graph, batch.fields, batch.couplings, doublesOf(info[1], "betas"), seedOf(info[2]),
                       doublesOf(info[3], "energies"));
}

}  // namespace

void exportIsing(Napi::Env env, Napi::Object exports) {
  exports.Set("IsingSampler", IsingSampler::define(env));
  exports.Set("annealPlainly", Napi::Function::New(env, annealPlainly));
}

}  // namespace warpsheet::binding

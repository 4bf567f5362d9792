#include <mutex>

#include "native/binding/arguments.hpp"
#include "native/binding/exports.hpp"
#include "native/binding/promise.hpp"
#include "native/mining/rescore.hpp"
#include "native/mining/salts.hpp"

namespace warpsheet::binding {
namespace {

void hashSalts(const Napi::CallbackInfo& info) {
  const std::span<const uint32_t> preimage = wordsOf(info[0], "words of the preimage");
  const std::span<uint32_t> nonces = wordsOf(info[1], "nonces");
  require(info.Env(), preimage.size() == mining::kPreimageWords && nonces.size() % 8 == 0,
          "A preimage has 24 words, and a nonce 8.");
  mining::hashSalts(preimage.first<mining::kPreimageWords>(), nonces);
}

void drawValues(const Napi::CallbackInfo& info) {
  const std::span<const uint32_t> words = wordsOf(info[0], "words of the nonce");
  const uint64_t firstWord = wholeNumberOf(info[1], 0x1p32, "The first word's number must fit in 32 bits.");
  const std::span<const int32_t> table = integersOf(info[2], "entries of the table");
  const std::span<int32_t> values = integersOf(info[3], "values");
  require(info.Env(), words.size() == 8, "A nonce has 8 words.");
  require(info.Env(), values.empty() || !table.empty(), "Nothing can be drawn from an empty table.");
  mining::Nonce nonce{};
  std::ranges::copy(words, nonce.at);
  mining::drawValues(nonce, firstWord, table, values);
}

template <class T>
std::vector<T> copyOf(std::span<T> items) {
  return {items.begin(), items.end()};
}

template <class T>
Napi::TypedArrayOf<T> typedArrayOf(Napi::Env env, const std::vector<T>& items, napi_typedarray_type type) {
  auto array = Napi::TypedArrayOf<T>::New(env, items.size(), type);
  std::ranges::copy(items, array.Data());
  return array;
}

class Rescorer : public Napi::ObjectWrap<Rescorer> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "Rescorer", {InstanceMethod("score", &Rescorer::score)});
  }

  explicit Rescorer(const Napi::CallbackInfo& info)
      : ObjectWrap(info), crew_(std::make_shared<Crew>(integerIn(info[0], 1, 4096, "number of threads"))) {}

 private:
  struct Crew {
    explicit Crew(int threads) : pool(threads) {}

    std::mutex busy;
    device::ThreadPool pool;
  };

  Napi::Value score(const Napi::CallbackInfo& info) {
    const auto scoring = std::make_shared<mining::Scoring>();
    scoring->heads = copyOf(wordsOf(info[0], "heads"));
    scoring->tails = copyOf(wordsOf(info[1], "tails"));
    scoring->fields = copyOf(integersOf(info[2], "fields"));
    scoring->couplings = copyOf(integersOf(info[3], "couplings"));
    scoring->words = copyOf(wordsOf(info[4], "words"));
    const size_t nodes = scoring->fields.size();
    const auto joinsNodes = [&](const std::vector<uint32_t>& ends) {
      return ends.size() == scoring->couplings.size() && (ends.empty() || std::ranges::max(ends) < nodes);
    };
    require(Env(), joinsNodes(scoring->heads) && joinsNodes(scoring->tails), "Each coupling must join two nodes.");
    require(Env(), nodes > 0 && scoring->words.size() % nodes == 0, "Each word must have an entry for every node.");

    const auto work = [scoring, crew = crew_] {
      const std::lock_guard turn(crew->busy);
      mining::rescore(*scoring, crew->pool);
    };
    return inBackground(Env(), work, [scoring](Napi::Env env) {
      const Napi::Object scores = Napi::Object::New(env);
      scores.Set("energies", typedArrayOf(env, scoring->energies, napi_bigint64_array));
      scores.Set("packed", typedArrayOf(env, scoring->packed, napi_uint8_array));
      return scores;
    });
  }

  std::shared_ptr<Crew> crew_;
};

}  // namespace

void exportMiningHost(Napi::Env env, Napi::Object exports) {
  exports.Set("hashSalts", Napi::Function::New(env, hashSalts));
  exports.Set("drawValues", Napi::Function::New(env, drawValues));
  exports.Set("Rescorer", Rescorer::define(env));
}

}  // namespace warpsheet::binding

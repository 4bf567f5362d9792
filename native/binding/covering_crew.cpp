#include <variant>

#include "native/binding/arguments.hpp"
#include "native/binding/covering_space.hpp"
#include "native/covering/search/crew.hpp"
#include "native/covering/search/exhaustive.hpp"
#include "native/covering/search/trial.hpp"

namespace warpsheet::binding {
namespace {

using covering::Point;
using covering::Space;
using Crew = covering::Crew<std::variant<covering::Finding, covering::Exhausted>>;

constexpr double kMaxTrialBytes = 0x1p32;

template <class Read>
auto listOf(const Napi::Value& value, const char* name, Read read) {
  const Napi::Array array = arrayOf(value, name);
  std::vector<decltype(read(value))> list;
  for (uint32_t index = 0; index < array.Length(); ++index) list.push_back(read(array.Get(index)));
  return list;
}

std::vector<uint32_t> numbersBelow(const Napi::Value& value, size_t limit, const char* name) {
  return listOf(value, name, [&](const Napi::Value& number) -> uint32_t {
    return integerIn(number, 0, static_cast<int32_t>(limit) - 1, name);
  });
}

uint64_t amountOf(const Napi::Value& value) { return wholeNumberOf(value, 0x1p53, "An amount must fit in 53 bits."); }

std::vector<uint32_t> permutationOf(const Napi::Value& value, size_t size) {
  std::vector<uint32_t> images = numbersBelow(value, size, "image");
  std::vector<bool> reached(size);
  for (const uint32_t image : images) reached[image] = true;
  require(value.Env(), images.size() == size && std::ranges::count(reached, false) == 0, "A permutation is needed.");
  return images;
}

std::vector<covering::Isometry> isometriesOf(const Napi::Value& list, const Space& space) {
  return listOf(list, "isometries", [&](const Napi::Value& value) {
    const Napi::Object object = objectOf(value, "isometry");
    const Napi::Array values = arrayOf(object.Get("values"), "values");
    covering::Isometry isometry{permutationOf(object.Get("coordinates"), space.axes.size()), {}};
    for (uint32_t axis = 0; axis < space.axes.size(); ++axis) {
      require(value.Env(), space.axes[axis].alike(space.axes[isometry.coordinates[axis]]), "The axes are not alike.");
      isometry.values.push_back(permutationOf(values.Get(axis), space.axes[axis].size));
    }
    return isometry;
  });
}

covering::Factor factorOf(const Napi::Value& value, const Space& space) {
  const Napi::Object object = objectOf(value, "factor");
  const uint32_t axis = integerIn(object.Get("axis"), 0, static_cast<int32_t>(space.axes.size()) - 1, "axis");
  const auto size = static_cast<int32_t>(space.axes[axis].size);
  const uint32_t order = integerIn(object.Get("order"), 2, size, "order");
  uint32_t prime = 2;
  while (order % prime != 0) ++prime;
  uint32_t power = prime;
  while (power < order) power *= prime;
  require(value.Env(), power == order && space.axes[axis].wraps,
          "A factor is of a prime power, on an axis that wraps.");
  return {axis, prime, order, static_cast<uint32_t>(integerIn(object.Get("weight"), 1, size, "weight"))};
}

covering::Translations translationsOf(const Napi::Object& object, const Space& space) {
  const auto factors =
      listOf(object.Get("factors"), "factors", [&](const auto& value) { return factorOf(value, space); });
  const auto vectorOf = [&](const Napi::Value& value) {
    covering::Vector vector = numbersBelow(value, covering::kMaxAxisSize, "coordinate");
    require(value.Env(), std::ranges::equal(vector, factors, std::less(), {}, &covering::Factor::order),
            "A translation needs a coordinate within each factor.");
    return vector;
  };
  return {factors,
          listOf(object.Get("generators"), "translations", vectorOf),
          isometriesOf(object.Get("scalars"), space),
          amountOf(object.Get("order")),
          static_cast<uint32_t>(integerIn(object.Get("tunings"), 0, INT32_MAX, "number of tunings")),
          numbersBelow(object.Get("loose"), factors.size(), "loose factor")};
}

Napi::Value toJs(Napi::Env env, const std::vector<Point>& words) {
  Napi::Float64Array array = Napi::Float64Array::New(env, words.size());
  std::ranges::copy(words, array.Data());
  return array;
}

Napi::Value toJs(Napi::Env env, const std::vector<uint32_t>& numbers) {
  Napi::Array array = Napi::Array::New(env);
  for (const uint32_t number : numbers) array.Set(array.Length(), number);
  return array;
}

void describe(const covering::Finding& finding, Napi::Object& report) {
  Napi::Array translations = Napi::Array::New(report.Env());
  for (const auto& vector : finding.translations) translations.Set(translations.Length(), toJs(report.Env(), vector));
  report.Set("words", toJs(report.Env(), finding.words));
  report.Set("size", static_cast<double>(finding.size));
  report.Set("order", static_cast<double>(finding.order));
  report.Set("moves", static_cast<double>(finding.moves));
  report.Set("translations", translations);
}

void describe(const covering::Exhausted& exhausted, Napi::Object& report) {
  report.Set("words", toJs(report.Env(), exhausted.words));
  report.Set("complete", exhausted.complete);
  report.Set("path", toJs(report.Env(), exhausted.path));
  report.Set("nodes", static_cast<double>(exhausted.nodes));
}

class CoveringCrew : public Napi::ObjectWrap<CoveringCrew> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "CoveringCrew",
                       {
                           InstanceMethod("attempt", &CoveringCrew::attempt),
                           InstanceMethod("exhaust", &CoveringCrew::exhaust),
                           InstanceMethod("take", &CoveringCrew::take),
                           InstanceMethod("hurry", &CoveringCrew::hurry),
                           InstanceMethod("close", &CoveringCrew::close),
                       });
  }

  explicit CoveringCrew(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const Space space = spaceOf(info[0]);
    const Napi::Object options = objectOf(info[1], "options");
    const uint32_t multiplicity = integerIn(options.Get("multiplicity"), 1, 255, "multiplicity");
    const bool packing = oneOf<bool>(options.Get("goal"), {"covering", "packing"}, "goal");
    const int32_t threads = integerIn(options.Get("threads"), 1, 4096, "number of threads");
    problem_ = withRefusals(info.Env(), [&] {
      return std::make_unique<covering::Problem>(
          covering::Problem{space, covering::Balls(space), multiplicity, packing});
    });
    crew_ = std::make_unique<Crew>(threads);
  }

 private:
  Crew& crew() {
    if (!crew_) throw Napi::Error::New(Env(), "The crew is closed.");
    return *crew_;
  }

  void attempt(const Napi::CallbackInfo& info) {
    const Space& space = problem_->space;
    const Napi::Object object = objectOf(info[1], "trial");
    covering::Trial trial{isometriesOf(object.Get("generators"), space),
                          std::nullopt,
                          object.Get("dissolves").As<Napi::Boolean>(),
                          {},
                          static_cast<uint32_t>(integerIn(object.Get("patience"), 0, INT32_MAX, "patience")),
                          amountOf(object.Get("mostWork")),
                          std::min(space.points, amountOf(object.Get("target"))),
                          amountOf(object.Get("longestList")),
                          wholeNumberOf(object.Get("bytes"), kMaxTrialBytes, "A trial takes less than 4 GiB.")};
    if (const Napi::Value translations = object.Get("translations"); !translations.IsNull()) {
      trial.translations = translationsOf(objectOf(translations, "translations"), space);
    }
    for (const double word : doublesOf(object.Get("start"), "words")) {
      require(Env(), word >= 0 && word < static_cast<double>(space.points), "A word is outside the space.");
      trial.start.push_back(static_cast<Point>(word));
    }
    submit(info[0], object, [this, trial = std::move(trial)](covering::Effort& effort) {
      return covering::attempt(*problem_, trial, effort);
    });
  }

  void exhaust(const Napi::CallbackInfo& info) {
    constexpr uint32_t kMost = covering::kMaxExhaustivePoints;
    require(Env(), problem_->space.points <= kMost, "The cell is too large for an exhaustive search.");
    const Napi::Object object = objectOf(info[1], "exhaustion");
    covering::Exhaustion exhaustion{isometriesOf(object.Get("generators"), problem_->space),
                                    static_cast<uint32_t>(integerIn(object.Get("size"), 0, kMost + 1, "size")),
                                    numbersBelow(object.Get("path"), kMost, "branch"), amountOf(object.Get("work"))};
    submit(info[0], object, [this, exhaustion = std::move(exhaustion)](covering::Effort& effort) {
      return covering::exhaust(*problem_, exhaustion, effort);
    });
  }

  void submit(const Napi::Value& id, const Napi::Object& task, decltype(Crew::Task::run) run) {
    crew().submit(
        {static_cast<uint32_t>(integerIn(id, 0, INT32_MAX, "id")), amountOf(task.Get("seed")), std::move(run)});
  }

  void hurry(const Napi::CallbackInfo& /*info*/) { crew().hurry(); }

  Napi::Value take(const Napi::CallbackInfo& info) {
    const auto task =
        crew().take(std::chrono::milliseconds(integerIn(info[0], 0, 60'000, "wait")), info[1].As<Napi::Boolean>());
    if (!task) return Env().Null();
    if (task->failure) std::rethrow_exception(task->failure);
    Napi::Object report = Napi::Object::New(Env());
    report.Set("id", task->id);
    report.Set("work", static_cast<double>(task->work));
    std::visit([&](const auto& result) { describe(result, report); }, task->result);
    return report;
  }

  void close(const Napi::CallbackInfo& /*info*/) { crew_.reset(); }

  std::unique_ptr<covering::Problem> problem_;
  std::unique_ptr<Crew> crew_;
};

}  // namespace

void exportCoveringCrew(Napi::Env env, Napi::Object exports) { exports.Set("CoveringCrew", CoveringCrew::define(env)); }

}  // namespace warpsheet::binding

#include "native/sheet/cuda/working_set.hpp"

#include <cstring>

namespace warpsheet::sheet {
namespace {

// For one row. A full batch of such strips takes some milliseconds.
constexpr double kMostWork = 20'000;
constexpr int32_t kMostWindowRows = 2 * kBlockRows;
constexpr size_t kMostShapes = 256;
constexpr size_t kAlignment = 8;

// The most that a strip can add to a batch, with a step for each tree.
size_t bytesFor(const Strip& strip) {
  const size_t trees = strip.countOf(Aid::Tree);
  return WorkingSet::kMostPatchesPerStrip * sizeof(Patch) + (1 + trees) * sizeof(Step) + strip.spec.code.size_bytes() +
         kAlignment + strip.spec.constants.size_bytes() + strip.ranges.size() * (sizeof(Range) + sizeof(KeyIndex)) +
         3 * (strip.columns.size() + 1) * sizeof(Window);
}

// A window is one run of rows. It does without those that lie too far from the first.
void extend(Rows& window, Rows rows) {
  if (rows.empty()) return;
  const Rows both = window.empty() ? rows : Rows{std::min(window.first, rows.first), std::max(window.end, rows.end)};
  if (both.size() <= kMostWindowRows) window = both;
}

}  // namespace

bool WorkingSet::suits(const Strip& strip) {
  return !strip.withLibrary && strip.spec.rows.size() <= kWorkerThreads && strip.worstWork <= kMostWork &&
         bytesFor(strip) <= kBatchBytes / 2;
}

bool WorkingSet::hasRoomFor(const Strip& strip) const {
  const size_t promised =
      patches_.size() * sizeof(Patch) + steps_.size() * sizeof(Step) + uses_.size() * sizeof(Window);
  return bytes_ + promised + bytesFor(strip) <= kBatchBytes && results_ + strip.spec.rows.size() <= kMostResults &&
         steps_.size() + 1 + strip.countOf(Aid::Tree) <= kMostSteps;
}

void WorkingSet::clear() {
  bytes_ = sizeof(Batch);
  header_ = {};
  patches_.clear();
  steps_.clear();
  strips_.clear();
  uses_.clear();
  views_.clear();
  dirtyRows_ = {};
  results_ = 0;
  shape_ = 0;
}

template <class T>
Items<T> WorkingSet::put(std::span<const T> items) {
  static_assert(alignof(T) <= kAlignment);
  const Items<T> placed{static_cast<uint16_t>(bytes_), static_cast<uint16_t>(items.size())};
  if (!items.empty()) std::memcpy(mailbox_.batch + bytes_, items.data(), items.size_bytes());
  bytes_ += (items.size_bytes() + kAlignment - 1) / kAlignment * kAlignment;
  return placed;
}

WorkingSet::Use& WorkingSet::useOf(Column* column, const Value* values) {
  const auto found = std::find_if(uses_.begin(), uses_.end(), [&](const Use& use) { return use.column == column; });
  return found != uses_.end() ? *found : uses_.emplace_back(Use{column, const_cast<Value*>(values), 0, {}, {}, {}});
}

// Which rows are cached is filled in at the end.
Items<Window> WorkingSet::putColumns(std::span<Column* const> columns, const DeviceColumn* bound) {
  const Items<Window> placed{static_cast<uint16_t>(bytes_), static_cast<uint16_t>(columns.size())};
  for (size_t i = 0; i < columns.size(); ++i, bytes_ += sizeof(Window)) {
    Use& use = useOf(columns[i], bound[i].values);
    use.end = std::max(use.end, static_cast<int32_t>(bound[i].filledEnd));
    views_.emplace_back(new (mailbox_.batch + bytes_) Window{use.values, bound[i].filledEnd, 0, 0, 0},
                        &use - uses_.data());
  }
  return placed;
}

void WorkingSet::noteRead(const Strip& strip, const Launch& launch, size_t range, Rows rows) {
  const Range& bound = strip.ranges[range];
  for (int32_t i = bound.firstColumn; i < bound.firstColumn + bound.width; ++i) {
    extend(useOf(strip.columns[i], launch.columns[i].values).touched, strip.columns[i]->filled(rows));
  }
}

void WorkingSet::addUpdates(std::span<const MergeTarget> targets, std::span<const Update> updates) {
  header_.targets = put(targets);
  header_.updates = put(updates);
}

void WorkingSet::addStrip(Strip& strip, const Launch& launch, std::span<const std::pair<size_t, TreeUpdate>> trees) {
  Step step{};
  step.columns = putColumns(strip.columns, launch.columns);
  for (const auto& [range, tree] : trees) {
    Step refresh{};
    refresh.tree = tree;
    refresh.columns.offset = step.columns.offset + strip.ranges[range].firstColumn * sizeof(Window);
    steps_.push_back(refresh);
    strips_.push_back(nullptr);
    noteRead(strip, launch, range, {tree.blocks.first * kBlockRows, tree.blocks.end * kBlockRows});
  }
  for (size_t range = 0; range < strip.ranges.size(); ++range) {
    if (strip.inputs[range].aid == Aid::None) noteRead(strip, launch, range, strip.inputs[range].rows);
  }

  const DeviceColumn output{launch.output, static_cast<uint32_t>(strip.spec.rows.end)};
  step.output = putColumns({&strip.output, 1}, &output);
  step.code = put(strip.spec.code);
  step.constants = put(strip.spec.constants);
  step.ranges = put(std::span<const Range>(launch.ranges, strip.ranges.size()));
  step.trees = put(std::span<const FoldTree>(launch.trees, strip.countOf(Aid::Tree)));
  step.indexes = put(std::span<const KeyIndex>(launch.indexes, strip.countOf(Aid::Index)));
  step.rows = strip.spec.rows;
  step.withRanges = strip.withRanges;
  step.firstResult = std::exchange(results_, results_ + step.rows.size());
  steps_.push_back(step);
  strips_.push_back(&strip);

  Use& use = useOf(strip.output, launch.output);
  for (Rows* window : {&use.written, &use.touched, &dirtyRows_}) extend(*window, step.rows);
  header_.texts = launch.texts;
  shape_ = scramble(shape_ + reinterpret_cast<uintptr_t>(strip.output));
}

void WorkingSet::chooseWindows(Caching caching) {
  windows_.clear();
  for (Use& use : uses_) {
    const Rows wanted = caching == Caching::DirtyOnly ? use.written
                        : caching == Caching::FullRow ? dirtyRows_
                                                      : use.touched;
    const Rows rows = overlap(wanted, {0, use.end});
    if (rows.empty() || header_.cachedCells + rows.size() > kCachedCells) continue;
    use.window = {use.values, 0, rows.first, static_cast<uint16_t>(rows.size()),
                  static_cast<uint16_t>(header_.cachedCells)};
    windows_.push_back(use.window);
    header_.cachedCells += rows.size();
  }
  for (const auto& [view, use] : views_) {
    const Window& window = uses_[use].window;
    *view = {view->values, view->filledEnd, window.firstCached, window.cachedRows, window.cacheOffset};
  }
}

void WorkingSet::run(std::optional<Caching> forced) {
  if (races_.size() > kMostShapes) races_.clear();
  auto& race = races_[shape_];
  chooseWindows(forced.value_or(static_cast<Caching>(race.next())));
  header_.windows = put(std::span<const Window>(windows_));
  header_.steps = put(std::span<const Step>(steps_));
  header_.patches = put(std::span<const Patch>(patches_));
  new (mailbox_.batch) Batch(header_);
  worker_.syncBatch(bytes_);
  expectResults();
  worker_.drain();

  if (!forced) race.record(static_cast<double>(mailbox_.times[steps_.size()] - mailbox_.times[0]));
  takeResults();
  clear();
}

// This takes about as long as the worker does, and can be done meanwhile.
void WorkingSet::expectResults() {
  for (const Strip* strip : strips_) {
    if (strip == nullptr) continue;
    strip->output->pages.fill(strip->spec.rows, kZero);
    strip->output->staleOnHost.remove(strip->spec.rows);
  }
}

void WorkingSet::takeResults() {
  const Instant now = Clock::now();
  const auto timeAfter = [&](size_t steps) {
    return now - std::chrono::nanoseconds(mailbox_.times[steps_.size()] - mailbox_.times[steps]);
  };
  Instant started = timeAfter(0);
  for (size_t number = 0; number < steps_.size(); ++number) {
    Strip* strip = strips_[number];
    if (strip == nullptr) continue;
    const std::span results(mailbox_.results + steps_[number].firstResult, strip->spec.rows.size());
    strip->output->pages.write(strip->spec.rows, results.data());

    Outcome& outcome = strip->outcome;
    if (std::any_of(results.begin(), results.end(), isDeferred)) outcome.shortfall = Shortfall::NeedsReference;
    if (std::find(results.begin(), results.end(), kNeedsCpu) != results.end()) outcome.shortfall = Shortfall::NeedsCpu;
    outcome.started = started;
    outcome.ended = started = timeAfter(number + 1);
  }
}

}  // namespace warpsheet::sheet

#include "native/sheet/aid_cache.hpp"
#include "native/sheet/backend.hpp"
#include "native/sheet/cuda/mirrors.hpp"
#include "native/sheet/semantics/lookup.hpp"

namespace warpsheet::sheet {
namespace {

// Strips that may be in flight at once.
constexpr size_t kFlagSlots = 1024;
// Work in one launch: milliseconds on a large GPU, so that a small one stays far from a display watchdog.
constexpr double kLaunchWork = 1e9;
// Fewer rows than this take no less time, as they would leave the GPU part idle.
constexpr double kFewestLaunchRows = 16384;

struct DeviceIndex {
  device::Buffer<uint64_t> hashes;
  device::Buffer<int32_t> rows;
  device::Buffer<int32_t> buckets;  // The flag for numeric text comes first.
  int32_t bucketBits = 1;
};

class CudaBackend final : public DeviceBackend {
 public:
  explicit CudaBackend(int device) : context_(device), architecture_(evaluateArchitecture()) {}

  [[nodiscard]] bool supports(const Strip& strip) const override {
    const auto count = [&](Aid aid) {
      return static_cast<size_t>(
          std::count_if(strip.inputs.begin(), strip.inputs.end(), [&](Input input) { return input.aid == aid; }));
    };
    return strip.spec.code.size() <= std::size(launch_.code) &&
           strip.spec.constants.size() <= std::size(launch_.constants) &&
           strip.ranges.size() <= std::size(launch_.ranges) && strip.columns.size() <= std::size(launch_.columns) &&
           count(Aid::Tree) <= std::size(launch_.trees) && count(Aid::Index) <= std::size(launch_.indexes);
  }

  void start(Strip& strip, size_t number) override {
    context_.enter();
    trees_.trim();
    indexes_.trim();
    if (inFlight_.size() == kFlagSlots) collect();

    // The output first: it may also be an input, and growing moves it.
    const Rows rows = strip.spec.rows;
    launch_.output = mirrors_.reserve(*strip.output, rows.end);
    bindInputs(strip);
    launch_.flags = flags_.data() + inFlight_.size();
    *launch_.flags = {};
    inFlight_.push_back(number);

    const auto step =
        static_cast<int32_t>(std::clamp<double>(kLaunchWork / strip.worstWork, kFewestLaunchRows, kMaxRows));
    for (int32_t first = rows.first; first < rows.end; first += step) {
      launch_.rows = overlap(rows, {first, first + step});
      launchEvaluate(launch_, strip.withRanges, context_.stream());
    }
    strip.output->noteWrite(rows, Memory::Device);
  }

  std::optional<Shortfall> finish() override {
    if (!inFlight_.empty() || mirrors_.busy()) collect();
    return std::exchange(shortfall_, std::nullopt);
  }

  void setTexts(Texts texts) override { unsentTexts_ = texts; }

  void download(Column& column, Rows rows) override {
    if (!column.staleOnHost.touches(rows)) return;
    context_.enter();
    mirrors_.download(column, rows);
  }

  void downloadAll() override {
    context_.enter();
    mirrors_.downloadAll();
  }

  [[nodiscard]] int kernelArchitecture() const override { return architecture_; }

 private:
  void collect() {
    mirrors_.wait();
    for (size_t slot = 0; slot < inFlight_.size() && !shortfall_; ++slot) {
      const DeferralFlags flags = flags_.data()[slot];
      if (flags.needsCpu != 0 || flags.needsReference != 0) shortfall_ = {inFlight_[slot], flags.needsCpu != 0};
    }
    inFlight_.clear();
  }

  void bindInputs(Strip& strip) {
    strip.forEachInput([&](Column& column, Rows rows) { mirrors_.upload(column, rows); });
    std::transform(strip.columns.begin(), strip.columns.end(), launch_.columns, [&](Column* column) {
      return DeviceColumn{mirrors_.reserve(*column, 0), static_cast<uint32_t>(column->filledEnd)};
    });

    int32_t trees = 0;
    int32_t indexes = 0;
    for (size_t i = 0; i < strip.ranges.size(); ++i) {
      Range& range = launch_.ranges[i] = strip.ranges[i];
      if (strip.inputs[i].aid == Aid::Tree) launch_.trees[range.aid = trees++] = treeFor(strip, i);
      if (strip.inputs[i].aid == Aid::Index) launch_.indexes[range.aid = indexes++] = indexFor(strip, i);
    }
    std::copy(strip.spec.code.begin(), strip.spec.code.end(), launch_.code);
    std::copy(strip.spec.constants.begin(), strip.spec.constants.end(), launch_.constants);
    launch_.length = static_cast<int32_t>(strip.spec.code.size());
    sendTexts();
  }

  template <class T>
  const T* send(device::Buffer<T>& buffer, const T* table, size_t size) {
    if (size == 0) return nullptr;
    buffer.reserve(context_, size);
    device::check(cudaMemcpyAsync(buffer.data(), table, size * sizeof(T), cudaMemcpyHostToDevice, context_.stream()),
                  "receiving texts");
    return buffer.data();
  }

  void sendTexts() {
    if (!unsentTexts_) return;
    Texts texts = *unsentTexts_;
    texts.ranks = send(ranks_, texts.ranks, texts.rankCount);
    texts.concatenations = send(concatenations_, texts.concatenations, texts.slotCount);
    launch_.texts = texts;
    unsentTexts_.reset();
  }

  FoldTree treeFor(const Strip& strip, size_t range) {
    const Range& bound = strip.ranges[range];
    auto& entry = trees_.at(strip, range);
    device::Buffer<Value>& nodes = entry.data;
    if (const size_t needed = size_t{2} * leavesFor(bound); nodes.size() < needed) {
      nodes = device::Buffer<Value>(context_, needed);
      device::check(cudaMemsetAsync(nodes.data(), 0, needed * sizeof(Value), context_.stream()), "summing a range");
      entry.watch.unseen.add(kAllRows);
    }

    TreeRefresh refresh{{}, bound.width,  strip.inputs[range].statistic,
                        {}, nodes.data(), static_cast<int32_t>(nodes.size() / 2)};
    const std::vector<Rows> changed = takeChangedBlocks(entry.watch, bound, strip.inputs[range]);
    if (!changed.empty()) {
      // Refolding the current blocks between the changed ones costs less than a launch for each run.
      refresh.blocks = {changed.front().first, changed.back().end};
      std::copy_n(launch_.columns + bound.firstColumn, bound.width, refresh.columns);
      launchRefreshTree(refresh, context_.stream());
    }
    return {refresh.nodes, refresh.leaves};
  }

  KeyIndex indexFor(const Strip& strip, size_t range) {
    const Range& bound = strip.ranges[range];
    const Rows wanted = strip.inputs[range].rows;
    auto& entry = indexes_.at(strip, range);
    DeviceIndex& index = entry.data;
    if (entry.watch.unseen.touches(wanted)) {
      const int32_t count = std::max(bound.filled(wanted).size(), 0);
      index.bucketBits = bucketBitsFor(count);
      index.hashes.reserve(context_, count);
      index.rows.reserve(context_, count);
      index.buckets.reserve(context_, (size_t{1} << index.bucketBits) + 2);
      scratch_.reserve(context_, indexScratchBytes(count));
      launchBuildIndex({launch_.columns[bound.firstColumn],
                        {wanted.first, wanted.first + count},
                        index.hashes.data(),
                        index.rows.data(),
                        index.buckets.data() + 1,
                        index.buckets.data(),
                        index.bucketBits},
                       scratch_.data(), context_.stream());
      entry.watch.unseen.remove(wanted);
    }
    return {index.hashes.data(), index.rows.data(), index.buckets.data() + 1, index.buckets.data(), index.bucketBits};
  }

  device::Context context_;
  int architecture_;
  Mirrors mirrors_{context_};
  AidCache<device::Buffer<Value>> trees_{kCachedTrees};
  AidCache<DeviceIndex> indexes_{kCachedIndexes};
  device::Buffer<std::byte> scratch_;

  std::optional<Texts> unsentTexts_;
  device::Buffer<uint32_t> ranks_;
  device::Buffer<Concatenation> concatenations_;

  Launch launch_{};
  device::PinnedBuffer<DeferralFlags> flags_{kFlagSlots};
  std::vector<size_t> inFlight_;  // The number of the strip in each slot of flags_.
  std::optional<Shortfall> shortfall_;
};

}  // namespace

std::unique_ptr<DeviceBackend> openCudaBackend(int device) { return std::make_unique<CudaBackend>(device); }

}  // namespace warpsheet::sheet

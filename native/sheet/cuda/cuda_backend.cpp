#include "native/sheet/backend.hpp"
#include "native/sheet/cuda/device_aids.hpp"
#include "native/sheet/cuda/device_registers.hpp"
#include "native/sheet/cuda/device_web.hpp"
#include "native/sheet/cuda/lanes.hpp"

namespace warpsheet::sheet {
namespace {

// Work in one launch: milliseconds on a large GPU, so that a small one stays far from a display watchdog.
constexpr double kLaunchWork = 1e9;
// Fewer rows than this take no less time, as they would leave the GPU part idle.
constexpr double kFewestLaunchRows = 16384;

bool sortsTooMuch(const Strip& strip) {
  for (size_t i = 0; i < strip.ranges.size(); ++i) {
    const int64_t rows = strip.ranges[i].filled(strip.inputs[i].rows).size();
    if (strip.inputs[i].aid == Aid::Sorted && rows * strip.ranges[i].width > kMostSortedCells) return true;
  }
  return false;
}

int multiprocessorsOf(int device) {
  int count = 0;
  device::check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device), "starting");
  return count;
}

// Either the worker or the streams have work, never both: whichever has must finish before the other is given any.
class CudaBackend final : public DeviceBackend {
 public:
  explicit CudaBackend(int device)
      : context_(device), architecture_(evaluateArchitecture()), multiprocessors_(multiprocessorsOf(device)) {}

  [[nodiscard]] bool supports(const Strip& strip) const override {
    return strip.spec.code.size() <= std::size(launch_.code) &&
           strip.spec.constants.size() <= std::size(launch_.constants) &&
           strip.ranges.size() <= std::size(launch_.ranges) && strip.columns.size() <= std::size(launch_.columns) &&
           strip.countOf(Aid::Tree) <= std::size(launch_.trees) &&
           strip.countOf(Aid::Index) <= std::size(launch_.indexes) &&
           strip.countOf(Aid::Sorted) <= std::size(launch_.sorted) && !sortsTooMuch(strip);
  }

  Lane laneFor(const Strip& strip, Lane behind) override {
    if (movesAColumn(strip) || aids_.hasUnsentTexts()) return kMainLane;
    size_t missing = 0;
    strip.forEachInput([&](Column& column, Rows rows) { missing += column.staleOnDevice.estimateWithin(rows); });
    if (!streamsAreBusy() && missing <= WorkingSet::kMostPatchesPerStrip && WorkingSet::suits(strip) &&
        aids_.areReady(strip, WorkingSet::kMostRefreshedBlocks)) {
      return kWorkerLane;
    }
    if (missing > 0 || registers_.hasUndelivered() || strip.countOf(Aid::None) < strip.inputs.size()) return kMainLane;
    return behind >= kMainLane ? behind : lanes_.next();
  }

  void start(Strip& strip) override {
    context_.enter();
    strip.outcome.lane == kWorkerLane ? startInWorker(strip) : launch(strip);
    strip.output->noteWrite(strip.spec.rows, Memory::Device);
  }

  void finish() override {
    runWorkingSet();
    if (streamsAreBusy()) collect();
  }

  int32_t levelsOf(const Web& web) override {
    turnToStreams();
    return webs_.try_emplace(&web, context_, web).first->second.levels();
  }

  WebOutcome run(const Web& web) override {
    turnToStreams();
    registers_.deliverByUpload();
    return webs_.at(&web).run(mirrors_, aids_.texts());
  }

  void forget(const Web& web) override { webs_.erase(&web); }

  void setTexts(Texts texts) override { aids_.setTexts(texts); }

  void download(Column& column, Rows rows) override {
    context_.enter();
    // That brings its own results back.
    runWorkingSet();
    if (!column.staleOnHost.touches(rows)) return;
    lanes_.join();
    mirrors_.download(column, rows);
  }

  void downloadAll() override {
    turnToStreams();
    mirrors_.downloadAll();
  }

  std::vector<Survivor> merge(const UpdateBatch& batch) override {
    turnToStreams();
    return registers_.merge(batch);
  }

  void replicate(const UpdateBatch& batch, std::span<const uint32_t> winners) override {
    context_.enter();
    registers_.replicate(batch, winners);
  }

  void forgetStamps() override { registers_.forget(); }

  void forceCaching(std::optional<Caching> caching) override { forcedCaching_ = caching; }
  [[nodiscard]] WorkerCounts workerCounts() const override { return worker_.counts(); }
  [[nodiscard]] uint64_t bytesDownloaded() const override { return mirrors_.bytesDownloaded(); }
  [[nodiscard]] int kernelArchitecture() const override { return architecture_; }

 private:
  [[nodiscard]] bool streamsAreBusy() const { return !launched_.empty() || mirrors_.busy(); }

  [[nodiscard]] bool movesAColumn(const Strip& strip) const {
    return !mirrors_.holds(*strip.output, strip.spec.rows.end) ||
           std::any_of(strip.columns.begin(), strip.columns.end(),
                       [&](Column* read) { return !mirrors_.holds(*read, 0); });
  }

  void runWorkingSet() {
    if (!workingSet_.empty()) workingSet_.run(forcedCaching_);
  }

  void turnToStreams() {
    context_.enter();
    runWorkingSet();
    worker_.shutDown();
  }

  void startInWorker(Strip& strip) {
    if (streamsAreBusy()) collect();
    if (registers_.hasUndelivered()) registers_.deliverThrough(workingSet_);
    if (!workingSet_.hasRoomFor(strip)) runWorkingSet();
    strip.forEachInput([&](Column& column, Rows rows) {
      for (const Rows run : column.staleOnDevice.within(rows)) {
        for (int32_t row = run.first; row < run.end; ++row) {
          workingSet_.addPatch({mirrors_.reserve(column, 0) + row, column.pages[row]});
        }
        column.staleOnDevice.remove(run);
      }
    });
    bind(strip);
    workingSet_.addStrip(strip, launch_, refreshes_);
  }

  void launch(Strip& strip) {
    const Instant queued = Clock::now();
    turnToStreams();
    registers_.deliverByUpload();
    if (movesAColumn(strip)) lanes_.join();
    aids_.trim();

    const Lane lane = strip.outcome.lane;
    const Rows rows = strip.spec.rows;
    // The output first: it may also be an input, and growing moves it.
    mirrors_.reserve(*strip.output, rows.end);
    bool uploaded = aids_.hasUnsentTexts();
    strip.forEachInput([&](Column& column, Rows read) { uploaded = mirrors_.upload(column, read) || uploaded; });
    aids_.texts();
    if (uploaded) lanes_.noteUploads();
    lanes_.enter(lane, strip.waitsFor);

    bind(strip);
    for (const auto& [range, tree] : refreshes_) {
      TreeRefresh refresh{tree, {}};
      std::copy_n(launch_.columns + strip.ranges[range].firstColumn, tree.width, refresh.columns);
      launchRefreshTree(refresh, context_.stream());
    }
    std::copy(strip.spec.code.begin(), strip.spec.code.end(), launch_.code);
    std::copy(strip.spec.constants.begin(), strip.spec.constants.end(), launch_.constants);
    launch_.length = static_cast<int32_t>(strip.spec.code.size());
    launch_.report = reports_.data() + launched_.size();
    *launch_.report = {};

    const double fewestRows = strip.wantsTeams ? multiprocessors_ : kFewestLaunchRows;
    const auto step = static_cast<int32_t>(std::clamp<double>(kLaunchWork / strip.worstWork, fewestRows, kMaxRows));
    for (int32_t first = rows.first; first < rows.end; first += step) {
      launch_.rows = overlap(rows, {first, first + step});
      if (strip.wantsTeams) {
        launchEvaluateInTeams(launch_, lanes_.streamOf(lane));
      } else if (strip.withLibrary) {
        launchEvaluateWithLibrary(launch_, lanes_.streamOf(lane));
      } else {
        launchEvaluate(launch_, strip.withRanges, lanes_.streamOf(lane));
      }
    }
    strip.outcome.started = queued;
    launched_.push_back(&strip);
  }

  // Leaves the strip's data in launch_, and the trees that need refreshing in refreshes_.
  void bind(const Strip& strip) {
    launch_.output = mirrors_.reserve(*strip.output, 0);
    launch_.texts = aids_.texts();
    std::transform(strip.columns.begin(), strip.columns.end(), launch_.columns, [&](Column* column) {
      return DeviceColumn{mirrors_.reserve(*column, 0), static_cast<uint32_t>(column->filledEnd)};
    });

    refreshes_.clear();
    int32_t trees = 0;
    int32_t indexes = 0;
    int32_t sorted = 0;
    for (size_t i = 0; i < strip.ranges.size(); ++i) {
      Range& range = launch_.ranges[i] = strip.ranges[i];
      if (strip.inputs[i].aid == Aid::Index) {
        launch_.indexes[range.aid = indexes++] = aids_.indexFor(strip, i, launch_.columns[range.firstColumn]);
      } else if (strip.inputs[i].aid == Aid::Sorted) {
        launch_.sorted[range.aid = sorted++] = aids_.sortedFor(strip, i, launch_.columns + range.firstColumn);
      } else if (strip.inputs[i].aid == Aid::Tree) {
        const TreeUpdate tree = aids_.treeFor(strip, i);
        launch_.trees[range.aid = trees++] = {tree.nodes, tree.leaves};
        if (!tree.blocks.empty()) refreshes_.emplace_back(i, tree);
      }
    }
  }

  // The GPU's clock is set against the host's by taking the last strip to have ended just now.
  void collect() {
    lanes_.join();
    mirrors_.wait();
    lanes_.reset();
    const Instant now = Clock::now();
    const std::span reports(reports_.data(), launched_.size());
    uint64_t last = 0;
    for (const StripReport& report : reports) last = std::max(last, report.endedAt);

    std::array<Instant, kLanes> freeFrom{};
    for (size_t i = 0; i < reports.size(); ++i) {
      Outcome& outcome = launched_[i]->outcome;
      if (reports[i].needsReference != 0) outcome.shortfall = Shortfall::NeedsReference;
      if (reports[i].needsCpu != 0) outcome.shortfall = Shortfall::NeedsCpu;
      for (Lane lane = kMainLane; lane < kLanes; ++lane) {
        if (lane == outcome.lane || launched_[i]->waitsFor[lane])
          outcome.started = std::max(outcome.started, freeFrom[lane]);
      }
      outcome.ended = std::max<Instant>(outcome.started, now - std::chrono::nanoseconds(last - reports[i].endedAt));
      freeFrom[outcome.lane] = outcome.ended;
    }
    launched_.clear();
  }

  device::Context context_;
  int architecture_;
  int multiprocessors_;
  Mirrors mirrors_{context_};
  DeviceAids aids_{context_};
  std::unordered_map<const Web*, DeviceWeb> webs_;

  Launch launch_{};
  std::vector<std::pair<size_t, TreeUpdate>> refreshes_;
  Lanes lanes_{context_};
  device::PinnedBuffer<StripReport> reports_{kStripsInFlight};
  std::vector<Strip*> launched_;  // One for each report in use.

  Worker worker_;
  WorkingSet workingSet_{worker_};
  DeviceRegisters registers_{context_, mirrors_, worker_};
  std::optional<Caching> forcedCaching_;
};

}  // namespace

std::unique_ptr<DeviceBackend> openCudaBackend(int device) { return std::make_unique<CudaBackend>(device); }

}  // namespace warpsheet::sheet

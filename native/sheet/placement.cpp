#include "native/sheet/placement.hpp"

#include "native/sheet/cpu/cpu_backend.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int32_t kProbeRows = 1 << 17;
constexpr int kProbeSteps = 16;
// Inputs stay on the GPU, so their upload is spread over the recalculations to come.
constexpr double kExpectedReuses = 32;
// About half a millisecond of one CPU thread.
constexpr double kWorkWorthAGpu = 2e6;
// More threads than this get no more out of memory.
constexpr int kThreadsThatFillMemory = 3;
// A web's nodes are interpreted one by one, and read from all over memory.
constexpr double kNodeWork = 150;

template <class Action>
double bestSeconds(Action action) {
  double best = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Instant started = Clock::now();
    action();
    best = std::min(best, secondsSince(started));
  }
  return best;
}

// Small work whose inputs are on the GPU is quicker there once, but not for ever. As with skis, it is rented until that
// has cost as much as fetching the inputs would.
bool rents(const Strip& strip, double rent, double price) {
  double paid = 0;
  strip.forEachInput([&](Column& column, Rows rows) {
    if (column.staleOnHost.touches(rows)) paid = std::max(paid, column.rentPaid += rent);
  });
  if (paid < price) return true;
  strip.forEachInput([](Column& column, Rows /*rows*/) { column.rentPaid = 0; });
  return false;
}

double workOf(const Web& web) { return static_cast<double>(web.nodes.size()) * kNodeWork; }

}  // namespace

Placement::Placement(int cpuThreads, DeviceBackend& gpu, Store& probe) : cpuThreads_(cpuThreads) {
  std::vector<Instruction> code{{Op::Constant, 0, 0, 0}};
  for (int step = 0; step < kProbeSteps; ++step) {
    code.push_back({Op::Constant, 0, 0, 0});
    code.push_back({step % 2 == 0 ? Op::Multiply : Op::Add, 2, 0, 0});
  }
  const Value constant = fromNumber(1.25);
  const auto stripOf = [&](int32_t rows) { return Strip(probe, {0, 0, {0, rows}, code, {&constant, 1}, {}}); };
  const auto constantOf = [&](int32_t rows) {
    return Strip(probe, {0, 0, {0, rows}, std::span(code).first(1), {&constant, 1}, {}});
  };
  const auto timeOn = [](Backend& backend, Lane lane, Strip strip) {
    strip.outcome.lane = lane;
    return bestSeconds([&] {
      backend.start(strip);
      backend.finish();
    });
  };

  const double work = stripOf(1).usualWork;
  const auto oneThreadRows = static_cast<int32_t>(CpuBackend::kChunkWork / work) / kBlockRows * kBlockRows;
  CpuBackend cpu(1);
  cpuPerWork_ = timeOn(cpu, kCpuLane, stripOf(oneThreadRows)) / (oneThreadRows * work);

  cpuPerCell_ = timeOn(cpu, kCpuLane, constantOf(kProbeRows)) / kProbeRows;

  const Strip trivial = constantOf(1);
  roundTrip_ = timeOn(gpu, kMainLane, trivial);
  workerRoundTrip_ = timeOn(gpu, kWorkerLane, trivial);
  const auto beyondRoundTrip = [&](double seconds) { return std::max(seconds - roundTrip_, roundTrip_ / 20); };
  gpuThreadPerWork_ = beyondRoundTrip(timeOn(gpu, kMainLane, stripOf(1))) / work;
  gpuPerWork_ = beyondRoundTrip(timeOn(gpu, kMainLane, stripOf(kProbeRows))) / (kProbeRows * work);

  Column& column = probe.at(0, 0);
  transferPerCell_ = bestSeconds([&] {
                       column.noteWrite({0, kProbeRows}, Memory::Device);
                       gpu.download(column, {0, kProbeRows});
                       gpu.finish();
                     }) /
                     kProbeRows;
  probe.clearSheet(0);
  probe.trim();
}

bool Placement::worthStartingGpu(double work) { return work > kWorkWorthAGpu; }

bool Placement::worthStartingGpu(const Web& web) { return worthStartingGpu(workOf(web)); }

// `pieces` is the most threads that could share it.
double Placement::onCpu(double work, double pieces) const {
  return work * cpuPerWork_ / std::clamp<double>(std::min(work / CpuBackend::kChunkWork, pieces), 1, cpuThreads_);
}

bool Placement::prefersGpu(const Web& web, int32_t levels) const {
  const double work = workOf(web) / levels;
  return roundTrip_ / levels + roundTrip_ / 2 + work * gpuPerWork_ < onCpu(work, work / kNodeWork);
}

bool Placement::isTrifling(const Strip& strip) const {
  bool trifling = strip.spec.rows.size() * strip.usualWork * cpuPerWork_ < workerRoundTrip_ / 10;
  strip.forEachInput([&](Column& column, Rows rows) { trifling = trifling && !column.staleOnHost.touches(rows); });
  return trifling;
}

bool Placement::prefersGpu(const Strip& strip, Lane lane, bool gpuBusy) const {
  double downloads = 0;
  double uploads = 0;
  strip.forEachInput([&](Column& column, Rows rows) {
    downloads += column.staleOnHost.estimateWithin(rows);
    uploads += column.staleOnDevice.estimateWithin(rows);
  });

  const double work = strip.spec.rows.size() * strip.usualWork;
  const auto moving =
      std::count_if(strip.ranges.begin(), strip.ranges.end(), [](Range range) { return range.to.step != 0; });
  const double cells = static_cast<double>(strip.spec.rows.size()) * static_cast<double>(1 + moving);
  const double traffic = cells * cpuPerCell_ / std::min(cpuThreads_, kThreadsThatFillMemory);
  const double fetching = downloads > 0 ? roundTrip_ + downloads * transferPerCell_ : 0;
  const double roundTrip = lane == kWorkerLane ? workerRoundTrip_ : roundTrip_;
  // A busy GPU will be waited for anyway, so only the launch is new. A scalar step counts as many vectorised adds,
  // but costs a lone GPU thread about as much as one.
  const double alone = strip.usualWork * gpuThreadPerWork_ / (strip.withRanges || strip.withLibrary ? 4 : 1) /
                       (strip.wantsTeams ? kTeamThreads : 1);
  const double onGpu = (gpuBusy ? roundTrip / 3 : roundTrip) + std::max(work * gpuPerWork_, alone) +
                       uploads * transferPerCell_ / kExpectedReuses;
  const double onHost = onCpu(work, strip.spec.rows.size()) + traffic;
  if (onGpu < onHost) {
    strip.output->rentPaid = 0;
    return true;
  }
  return downloads > 0 && rents(strip, onGpu - onHost, fetching);
}

}  // namespace warpsheet::sheet

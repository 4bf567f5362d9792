// What the engine asks of the CPU and CUDA back ends.
#pragma once

#include <memory>
#include <optional>

#include "native/sheet/merge.hpp"
#include "native/sheet/strip.hpp"
#include "native/sheet/web.hpp"

namespace warpsheet::sheet {

class Backend {
 public:
  virtual ~Backend() = default;

  // May return before the strip has run. By the next `finish`, which it must outlive, it has its outcome.
  virtual void start(Strip& strip) = 0;
  // Waits for all that was started.
  virtual void finish() = 0;
  // Evaluates the nodes that follow from whatever has been written since this back end last ran the web.
  virtual WebOutcome run(const Web& web) = 0;
  // Call before the web is destroyed.
  virtual void forget(const Web& web) = 0;
  // The tables, in host memory, are borrowed until the next call.
  virtual void setTexts(Texts texts) = 0;
};

// Which cells the resident worker keeps in shared memory.
enum class Caching : uint8_t { DirtyOnly, DirtyAndDependencies, FullRow };
constexpr size_t kCachings = 3;

struct WorkerCounts {
  uint64_t sent = 0;
  uint64_t processed = 0;
  uint64_t launches = 0;
  uint64_t deaths = 0;
  bool resident = false;
};

// A back end with memory of its own. It fetches its inputs by itself.
class DeviceBackend : public Backend {
 public:
  [[nodiscard]] virtual bool supports(const Strip& strip) const = 0;
  // `behind` is the lane of a producer that nothing has been queued after, or else the CPU's.
  [[nodiscard]] virtual Lane laneFor(const Strip& strip, Lane behind) = 0;
  // Zero for a web too deep to be worth a GPU.
  virtual int32_t levelsOf(const Web& web) = 0;

  // Brings the host's copy of the rows up to date by the next `finish`.
  virtual void download(Column& column, Rows rows) = 0;
  virtual void downloadAll() = 0;

  // Merges the batch into the device's copy, and returns the updates that the host's still needs.
  virtual std::vector<Survivor> merge(const UpdateBatch& batch) = 0;
  // Brings the device's copy up to date with updates that have won on the host.
  virtual void replicate(const UpdateBatch& batch, std::span<const uint32_t> winners) = 0;
  virtual void forgetStamps() = 0;

  // Without one, it uses whichever it has measured to be the quickest.
  virtual void forceCaching(std::optional<Caching> caching) = 0;
  [[nodiscard]] virtual WorkerCounts workerCounts() const = 0;
  // Of values, since it was opened.
  [[nodiscard]] virtual uint64_t bytesDownloaded() const = 0;
  // The virtual architecture that the running kernels were compiled from, such as 75.
  [[nodiscard]] virtual int kernelArchitecture() const = 0;
};

std::unique_ptr<DeviceBackend> openCudaBackend(int device);

}  // namespace warpsheet::sheet

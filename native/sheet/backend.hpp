// What the engine asks of the CPU and CUDA back ends.
#pragma once

#include <memory>
#include <optional>

#include "native/sheet/strip.hpp"

namespace warpsheet::sheet {

// The first strip since the last `finish` that left cells undone.
struct Shortfall {
  size_t strip;
  bool needsCpu;  // Otherwise it needs the reference.
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual bool supports(const Strip& strip) const = 0;
  // May return before the strip has run. `number` names it in a Shortfall.
  virtual void start(Strip& strip, size_t number) = 0;
  // Waits for all that was started.
  virtual std::optional<Shortfall> finish() = 0;
  // The tables, in host memory, are borrowed until the next call.
  virtual void setTexts(Texts texts) = 0;
};

// A back end with memory of its own. It fetches its inputs by itself.
class DeviceBackend : public Backend {
 public:
  // Brings the host's copy of the rows up to date by the next `finish`.
  virtual void download(Column& column, Rows rows) = 0;
  virtual void downloadAll() = 0;
  // The virtual architecture that the running kernels were compiled from, such as 75.
  [[nodiscard]] virtual int kernelArchitecture() const = 0;
};

std::unique_ptr<DeviceBackend> openCudaBackend(int device);

}  // namespace warpsheet::sheet

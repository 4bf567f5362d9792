// One workbook's values and the back ends that compute them.
#pragma once

#include <set>
#include <string>

#include "native/sheet/cpu/cpu_backend.hpp"
#include "native/sheet/placement.hpp"
#include "native/sheet/text_tables.hpp"

namespace warpsheet::sheet {

enum class BackendChoice : uint8_t { Auto, Cpu, Cuda };

struct RunResult {
  // How many strips are complete. If that is not all, the next one is complete but for `deferredRows`, and the rest
  // must be run again.
  size_t completed = 0;
  std::vector<int32_t> deferredRows;
  std::vector<bool> onGpu;  // For each strip.
};

class Engine {
 public:
  Engine(BackendChoice choice, int device, int threads);

  Value cell(int32_t sheet, int32_t column, int32_t row);
  // Column after column.
  void read(int32_t sheet, int32_t firstColumn, int32_t width, Rows rows, Value* values);
  void write(int32_t sheet, int32_t column, int32_t firstRow, std::span<const Value> values);
  void fill(int32_t sheet, int32_t column, Rows rows, Value value);
  void clearSheet(int32_t sheet) { store_.clearSheet(sheet); }
  void trim() { store_.trim(); }
  [[nodiscard]] int32_t filledEnd(int32_t sheet, int32_t column) const;

  void setTextRanks(std::span<const uint32_t> ranks);
  size_t learnConcatenations(std::span<const Concatenation> concatenations);
  void forgetTexts();

  // Runs the strips in order, each seeing the results of those before it.
  RunResult run(std::span<const StripSpec> strips);
  // Runs strips of the same rows one row at a time. Returns how many rows were done before a deferral.
  int32_t sweep(std::span<const StripSpec> strips, bool upward);

  // Zero until a GPU has been started.
  [[nodiscard]] int kernelArchitecture() const { return gpu_ ? gpu_->kernelArchitecture() : 0; }
  // Why the GPU was given up, if it was.
  [[nodiscard]] const std::string& gpuLoss() const { return gpuLoss_; }

 private:
  bool placeOnGpu(const Strip& strip, bool gpuBusy);
  bool tryOnGpu(Strip& strip, size_t number, bool gpuBusy);
  void shareTexts();
  void startGpu();
  void giveUpGpu(const std::string& reason);
  bool requestInputs(const Strip& strip);
  std::optional<Shortfall> runFrom(std::span<const StripSpec> strips, size_t first, std::vector<bool>& onGpu);
  std::vector<int32_t> findDeferred(const StripSpec& strip);

  BackendChoice choice_;
  int device_;
  Store store_;
  Store probe_;
  TextTables texts_;
  CpuBackend cpu_;
  std::unique_ptr<DeviceBackend> gpu_;
  std::optional<Placement> placement_;
  std::string gpuLoss_;
  // Sheet, column and first row of the strips whose loops proved too long for a GPU thread.
  std::set<std::array<int32_t, 3>> serialStrips_;
};

}  // namespace warpsheet::sheet

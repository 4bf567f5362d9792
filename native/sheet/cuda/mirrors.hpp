// The GPU's copies of columns, and the transfers that keep them and the host's current.
#pragma once

#include <unordered_map>

#include "kernels/sheet/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/store.hpp"

namespace warpsheet::sheet {

// A mirror is one flat array from row 0, which is what kernels want. Only the rows that they read are uploaded.
class Mirrors {
 public:
  explicit Mirrors(device::Context& context) : context_(context), staging_(kStagingCells) {}

  // Makes room for the column's filled rows and any others below `end`. The address holds until it next grows.
  Value* reserve(Column& column, int32_t end);
  [[nodiscard]] bool holds(Column& column, int32_t end) const;
  // Both skip rows that are current. An upload returns whether it sent any; downloads arrive by the next `wait`.
  bool upload(Column& column, Rows rows);
  void download(Column& column, Rows rows);
  void downloadAll();
  // Waits for everything in the stream.
  void wait();
  [[nodiscard]] bool busy() const { return staged_ > 0; }
  [[nodiscard]] uint64_t bytesDownloaded() const { return bytesDownloaded_; }

 private:
  static constexpr int32_t kStagingCells = 1 << 20;
  // Small enough that copying into one piece overlaps the transfer of the one before.
  static constexpr int32_t kPieceCells = 1 << 16;

  struct Arrival {
    Column* column;
    Rows rows;
    const Value* values;
  };

  template <class Transfer>
  void inPieces(Rows rows, Transfer transfer);

  device::Context& context_;
  std::unordered_map<Column*, device::Buffer<Value>> buffers_;
  device::PinnedBuffer<Value> staging_;
  int32_t staged_ = 0;
  std::vector<Arrival> arrivals_;
  uint64_t bytesDownloaded_ = 0;
};

}  // namespace warpsheet::sheet

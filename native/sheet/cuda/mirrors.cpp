#include "native/sheet/cuda/mirrors.hpp"

namespace warpsheet::sheet {
namespace {

// Sending this many current rows again costs less than starting another copy.
constexpr int32_t kBridgedGap = 2048;

std::vector<Rows> runsToUpload(const Column& column, Rows rows) {
  std::vector<Rows> runs;
  for (const Rows run : column.staleOnDevice.within(rows)) {
    const Rows gap{runs.empty() ? 0 : runs.back().end, run.first};
    if (!runs.empty() && gap.size() <= kBridgedGap && !column.staleOnHost.touches(gap)) {
      runs.back().end = run.end;
    } else {
      runs.push_back(run);
    }
  }
  return runs;
}

}  // namespace

Value* Mirrors::reserve(Column& column, int32_t end) {
  device::Buffer<Value>& buffer = buffers_[&column];
  const size_t needed = std::max(column.filledEnd, end);
  if (needed > buffer.size()) {
    device::Buffer<Value> grown;
    grown.reserve(context_, needed);
    if (buffer.size() > 0) {
      device::check(cudaMemcpyAsync(grown.data(), buffer.data(), buffer.size() * sizeof(Value),
                                    cudaMemcpyDeviceToDevice, context_.stream()),
                    "growing a column");
    }
    buffer = std::move(grown);
  }
  return buffer.data();
}

bool Mirrors::holds(Column& column, int32_t end) const {
  const auto found = buffers_.find(&column);
  return static_cast<size_t>(std::max(column.filledEnd, end)) <= (found != buffers_.end() ? found->second.size() : 0);
}

template <class Transfer>
void Mirrors::inPieces(Rows rows, Transfer transfer) {
  for (; !rows.empty(); rows.first += kPieceCells) {
    const Rows piece = overlap(rows, {rows.first, rows.first + kPieceCells});
    if (staged_ + piece.size() > kStagingCells) wait();
    Value* staging = staging_.data() + staged_;
    staged_ += piece.size();
    transfer(piece, staging, piece.size() * sizeof(Value));
  }
}

bool Mirrors::upload(Column& column, Rows rows) {
  Value* mirror = reserve(column, 0);
  const std::vector<Rows> runs = runsToUpload(column, rows);
  for (const Rows run : runs) {
    inPieces(run, [&](Rows piece, Value* staging, size_t bytes) {
      column.pages.read(piece, staging);
      device::check(cudaMemcpyAsync(mirror + piece.first, staging, bytes, cudaMemcpyHostToDevice, context_.stream()),
                    "receiving values");
    });
  }
  column.staleOnDevice.remove(rows);
  return !runs.empty();
}

void Mirrors::download(Column& column, Rows rows) {
  for (const Rows run : column.staleOnHost.within(rows)) {
    const Value* mirror = buffers_.at(&column).data();
    inPieces(run, [&](Rows piece, Value* staging, size_t bytes) {
      device::check(cudaMemcpyAsync(staging, mirror + piece.first, bytes, cudaMemcpyDeviceToHost, context_.stream()),
                    "returning values");
      arrivals_.push_back({&column, piece, staging});
      bytesDownloaded_ += bytes;
    });
  }
  column.staleOnHost.remove(rows);
}

void Mirrors::downloadAll() {
  for (const auto& [column, buffer] : buffers_) download(*column, kAllRows);
}

void Mirrors::wait() {
  context_.wait();
  for (const Arrival& arrival : arrivals_) arrival.column->pages.write(arrival.rows, arrival.values);
  arrivals_.clear();
  staged_ = 0;
}

}  // namespace warpsheet::sheet

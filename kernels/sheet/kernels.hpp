// The sheet's GPU operations. Each only queues work on the stream.
#pragma once

#include <cuda_runtime_api.h>

#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

struct DeviceColumn {
  const Value* values;
  uint32_t filledEnd;

  WS_SHARED Value operator[](int32_t row) const {
    return static_cast<uint32_t>(row) < filledEnd ? values[row] : kBlank;
  }
};

constexpr size_t kMaxDeviceColumns = 64;

struct StripReport {
  // Set by any thread whose cell was deferred.
  uint8_t needsReference;
  uint8_t needsCpu;
  uint64_t endedAt;  // In the GPU's nanoseconds, as its last block saw it.
};

// A whole bound program. It travels as the kernel's argument, so a launch needs no copy before it.
struct Launch {
  Instruction code[160];
  Value constants[40];
  Range ranges[40];
  DeviceColumn columns[kMaxDeviceColumns];
  FoldTree trees[8];
  KeyIndex indexes[8];
  SortedKeys sorted[8];
  Texts texts;
  int32_t length;
  Rows rows;
  Value* output;  // At row 0.
  StripReport* report;
};
static_assert(sizeof(Launch) <= 4096, "the limit on kernel arguments");

void launchEvaluate(const Launch& launch, bool withRanges, cudaStream_t stream);
void launchEvaluateWithLibrary(const Launch& launch, cudaStream_t stream);
void launchEvaluateInTeams(const Launch& launch, cudaStream_t stream);
int evaluateArchitecture();

// The blocks of a FoldTree that are to be folded again.
struct TreeUpdate {
  Value* nodes;
  int32_t leaves;
  int32_t width;
  Rows blocks;
  Statistic statistic;
};

struct TreeRefresh {
  TreeUpdate tree;
  DeviceColumn columns[kMaxDeviceColumns];
};

// Refolds the blocks, and every node above them.
void launchRefreshTree(const TreeRefresh& refresh, cudaStream_t stream);

// The arrays of a KeyIndex, to be written.
struct IndexBuild {
  DeviceColumn column;
  Rows rows;
  uint64_t* hashes;
  int32_t* sortedRows;
  int32_t* buckets;
  int32_t* hasNumericText;
  int32_t bucketBits;
};

size_t indexScratchBytes(int32_t rows);
void launchBuildIndex(const IndexBuild& build, std::byte* scratch, cudaStream_t stream);

// A sort of this many takes some milliseconds.
constexpr int64_t kMostSortedCells = 1 << 25;

// The cells of a range, and where their SortedKeys are to be written.
struct KeySort {
  Rows rows;
  int32_t width;
  uint64_t* keys;
  DeviceColumn columns[kMaxDeviceColumns];
};

size_t sortScratchBytes(int32_t cells);
void launchSortKeys(const KeySort& sort, std::byte* scratch, cudaStream_t stream);

}  // namespace warpsheet::sheet

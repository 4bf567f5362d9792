#pragma once

#include <cuda_runtime_api.h>

#include <span>

#include "native/sheet/semantics/web.hpp"

namespace warpsheet::sheet {

constexpr uint32_t kNoLevel = ~0U;

struct Levelling {
  WebFrame frame;
  const WebNode* nodes;
  uint32_t nodeCount;
  uint32_t* levelOfSlot;  // At first zero for an input, and kNoLevel for a node.
  WebNode* ordered;
  uint32_t* ends;  // Of each level in `ordered`. Level 0 is the inputs, and has no nodes.
};

// Finds the nodes of the levels, given all the earlier ones.
void launchFindLevels(const Levelling& levelling, Rows levels, cudaStream_t stream);

// A column of a web.
struct DeviceStrand {
  Value* values;
  uint32_t filledEnd;
};

struct WebTally {
  uint32_t evaluated;
  uint32_t deferred;
};

struct WebRun {
  WebFrame frame;
  const DeviceStrand* strands;
  const uint32_t* strandOf;  // By slot.
  const int32_t* rows;       // By slot.
  const WebNode* ordered;
  const uint32_t* ends;
  WebTally* tally;
};

// Loads the slots from their columns, and marks them dirty. `runs` is in device memory.
void launchSeedWeb(const WebRun& run, const Rows* runs, uint32_t runCount, int32_t longestRun, cudaStream_t stream);
// `ends` is the host's copy of the run's.
void launchRunWeb(const WebRun& run, std::span<const uint32_t> ends, bool withLibrary, cudaStream_t stream);

}  // namespace warpsheet::sheet

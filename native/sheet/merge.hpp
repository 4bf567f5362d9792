// Merges unordered updates of single cells into the host's registers.
//
// The GPU's registers, the host's and the document's are never copied to each other. It is enough that each is no later
// than the next: what loses in one would lose in the next too, and what wins is passed on and tried there.
#pragma once

#include <span>
#include <vector>

#include "native/sheet/semantics/registers.hpp"
#include "native/sheet/store.hpp"

namespace warpsheet::sheet {

struct ColumnName {
  int32_t sheet;
  int32_t column;
};

struct UpdateBatch {
  struct Target {
    Column* column;
    int32_t end;  // No update is at or past this row.
  };

  // Throws std::invalid_argument for an update that is off the grid or has no stamp.
  UpdateBatch(Store& store, std::span<const ColumnName> columns, std::span<const Update> updates);

  [[nodiscard]] Column& columnOf(const Update& update) const { return *targets[update.target].column; }

  std::vector<Target> targets;
  std::span<const Update> updates;
};

// An update that won its cell on the GPU, or that lost to one of the same Lamport time.
struct Survivor {
  uint32_t index : 31;
  uint32_t won : 1;
};

Stamp stampAt(const Column& column, int32_t row);

// Both return the places in the batch of the updates whose values were stored, by column and then by row. The caller
// sees to the GPU's copy of those that only the host has.
std::vector<uint32_t> mergeOnHost(const UpdateBatch& batch);
std::vector<uint32_t> mergeSurvivors(const UpdateBatch& batch, std::span<const Survivor> survivors);

}  // namespace warpsheet::sheet

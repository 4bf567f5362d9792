#pragma once

#include <span>

#include "native/device/thread_pool.hpp"
#include "native/sheet/cpu/host_column.hpp"

namespace warpsheet::sheet {

// Refolds the blocks, and every node above them, in a tree laid out as FoldTree describes.
void refreshTree(std::span<Value> nodes, Statistic statistic, std::span<const HostColumn> columns, Rows blocks,
                 device::ThreadPool& pool);

}  // namespace warpsheet::sheet

// Failures on demand, for testing what follows them. WARPSHEET_FAULT=allocation:N makes this process's Nth allocation
// of GPU memory fail. WARPSHEET_FAULT=trap:N poisons its CUDA context after its Nth launch, copy, wait or other checked
// call.
#pragma once

namespace warpsheet::device {

// Counts an allocation, and says whether it is the one to fail.
bool isAllocationDoomed();

// Counts a call to CUDA, and after the chosen one runs a kernel that traps.
void trapWhenDue();

}  // namespace warpsheet::device

#pragma once

namespace warpsheet::device {

// Poisons the calling thread's CUDA context as a kernel with a bug would, and leaves the next call to find that out.
void trap();

}  // namespace warpsheet::device

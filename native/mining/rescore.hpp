// The energies that a miner reports. They come from the model as it was sent, and share nothing with the kernels.
#pragma once

#include <cstdint>
#include <vector>

#include "native/device/thread_pool.hpp"

namespace warpsheet::mining {

struct Scoring {
  std::vector<uint32_t> heads;
  std::vector<uint32_t> tails;
  std::vector<int32_t> fields;
  std::vector<int32_t> couplings;
  std::vector<uint32_t> words;  // Bit b of entry `w * nodes + p` is node p of read `32 * w + b`.

  // For each read of each word.
  std::vector<int64_t> energies;
  std::vector<uint8_t> packed;  // A bit for each node, in whole bytes.
};

// Fills in the energies and the packed spins.
void rescore(Scoring& scoring, device::ThreadPool& pool);

}  // namespace warpsheet::mining

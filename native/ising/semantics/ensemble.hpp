// Everything that a kernel works on: the reads of a batch of problems that share one graph.
#pragma once

#include "native/ising/semantics/dice.hpp"

namespace warpsheet::ising {

constexpr int kWordIndexBits = 19;
constexpr int32_t kMaxReads = kLanes << kWordIndexBits;
constexpr int32_t kMaxProblems = 1 << (31 - kWordIndexBits);

enum class Method : uint8_t { Metropolis, HeatBath, MultiSpin };

// The reads that one GPU block or one CPU thread sweeps together: `width` words for each spin.
struct Group {
  Problem problem;
  uint32_t* spins;
  uint32_t firstWord;  // Names the problem, and the word within it, to the hash.
  size_t firstRead;    // Among those of all the groups.
};

struct Ensemble {
  Problem firstProblem;
  size_t couplingBytes;  // Of each problem.
  uint32_t spinCount;
  int32_t bound;  // The largest weight of a site.
  bool unit;      // Whether every coupling is +1 or -1.
  Method method;
  uint32_t width;
  uint32_t groupsPerProblem;
  uint32_t groupCount;

  const uint32_t* colourStarts;  // In the shared tier only.
  const int32_t* logs;
  const Heat* ladder;    // For each read, or null.
  uint32_t* spins;       // Group after group.
  int32_t* localFields;  // If dense: `denseColumns` of them for each read.
  double* energies;      // Twice each read's.

  WS_SHARED Group group(uint32_t index) const {
    const uint32_t problemIndex = index / groupsPerProblem;
    Problem problem = firstProblem;
    problem.couplings += problemIndex * couplingBytes;
    problem.sites += size_t{problemIndex} * spinCount;
    return {problem, spins + size_t{index} * spinCount * width,
            problemIndex << kWordIndexBits | index % groupsPerProblem * width, size_t{index} * width * kLanes};
  }

  WS_SHARED Dice dice(const Group& group, const Step& step) const {
    const uint32_t stream = method == Method::MultiSpin ? group.firstWord / kTeamWords : group.firstWord;
    return {{hash(step.keys[0] + stream), hash(step.keys[1] ^ stream)},
            step.heat,
            ladder == nullptr ? nullptr : ladder + group.firstRead,
            logs,
            method == Method::HeatBath};
  }

  WS_SHARED size_t readCount() const { return size_t{groupCount} * width * kLanes; }
  WS_SHARED bool dense() const { return localFields != nullptr; }
};

WS_SHARED uint32_t randomWord(const Step& step, uint32_t word, uint32_t spin) {
  return hash(hash(spin + hash(step.keys[0] + word)) ^ hash(step.keys[1] ^ word));
}

}  // namespace warpsheet::ising

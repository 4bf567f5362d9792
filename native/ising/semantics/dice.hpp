// Whether a spin flips: it does if its cost is within an allowance, which is noise times temperature.
//
// The noise is a hash of the seed, the sweep, the read and the spin, and is scaled by integer arithmetic. So a sample
// does not depend on the device, on where its spins are kept, or on how the work is cut up.
#pragma once

#include "native/ising/semantics/problem.hpp"

namespace warpsheet::ising {

// The threshold table holds the base-2 logarithms of the mantissas of this many bits, in fixed point.
constexpr int kMantissaBits = 9;
constexpr int kLogCount = 1 << kMantissaBits;
constexpr int kLogFractionBits = 11;

// Multi-spin reads are in teams of this many words. A team draws two allowances for a spin, and each read takes one
// at random. Each read is then an exact Metropolis chain, and two reads that meet soon part again.
constexpr uint32_t kTeamWords = 8;

// How many lanes are worked on at a time: one vector of the CPU.
constexpr int kChunk = 8;

constexpr uint32_t kGolden = 0x9e3779b9;

// The allowance for one unit of noise: 15 bits of mantissa, then a byte each for a shift down and a shift up.
using Heat = uint32_t;

struct Step {
  uint32_t keys[2];
  Heat heat;
};

// The finaliser of SplitMix64.
WS_SHARED uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

WS_SHARED Step stepAt(uint64_t seed, uint64_t clock, Heat heat) {
  const uint64_t key = mix(mix(seed + 1) + clock);
  return {{static_cast<uint32_t>(key), static_cast<uint32_t>(key >> 32)}, heat};
}

// Chris Wellons's lowbias32 but for its last shift, which changes only the low half.
WS_SHARED uint32_t scramble(uint32_t x) {
  x = (x ^ x >> 16) * 0x7feb352d;
  return (x ^ x >> 15) * 0x846ca68b;
}

WS_SHARED uint32_t hash(uint32_t x) {
  x = scramble(x);
  return x ^ x >> 16;
}

WS_SHARED int32_t scaled(int32_t noise, Heat heat) {
  const int32_t product = noise * static_cast<int32_t>(heat >> 16) >> (heat >> 8 & 0xff);
  const uint32_t up = heat & 0xff;
  const int32_t most = (1 << 30) >> up;
  const int32_t least = -most;
  const int32_t capped = product < most ? product : most;
  return (capped > least ? capped : least) << up;
}

// One sweep's noise for one word of reads, or for one team.
struct Dice {
  uint32_t keys[2];
  Heat heat;
  const Heat* ladder;  // If not null, each lane has its own heat.
  const int32_t* logs;
  bool heatBath;

  WS_SHARED uint32_t rollFor(uint32_t spin) const { return hash(spin + keys[0]) ^ keys[1]; }
  WS_SHARED static uint32_t draw(uint32_t roll, uint32_t index) { return scramble(roll + index * kGolden); }

  // -log2 of the top 24 bits as a fraction. The conversion is exact, and only finds the leading bit.
  WS_SHARED int32_t exponential(uint32_t uniform) const {
    const auto bits = sameBits<int32_t>(static_cast<float>(static_cast<int32_t>(uniform >> 8 | 1)));
    return ((127 + 24 - (bits >> 23)) << kLogFractionBits) - logs[bits >> (23 - kMantissaBits) & (kLogCount - 1)];
  }

  // Exponential noise makes the Metropolis rule, and logistic noise the heat bath.
  template <int Count>
  WS_SHARED void allowances(uint32_t roll, uint32_t firstLane, int32_t (&allowed)[Count]) const {
    WS_LANES
    for (int i = 0; i < Count; ++i) allowed[i] = exponential(draw(roll, firstLane + i));
    if (heatBath) {
      WS_LANES
      for (int i = 0; i < Count; ++i) allowed[i] -= exponential(~draw(roll, firstLane + i));
    }
    if (ladder != nullptr) {
      const Heat* heats = ladder + firstLane;
      WS_LANES
      for (int i = 0; i < Count; ++i) allowed[i] = scaled(allowed[i], heats[i]);
    } else {
      WS_LANES
      for (int i = 0; i < Count; ++i) allowed[i] = scaled(allowed[i], heat);
    }
  }

  WS_SHARED int32_t teamAllowance(uint32_t roll, uint32_t which) const {
    return scaled(exponential(draw(roll, which)), heat);
  }

  WS_SHARED static uint32_t saltOf(uint32_t word) { return (2 * (word % kTeamWords) + 1) * kGolden; }

  // Which of the team's two allowances each read takes.
  template <class Word>
  WS_SHARED static Word choices(uint32_t roll, const Word& salts) {
    const Word product = salts * hash(roll + 2 * kGolden);
    return product ^ product >> 16;
  }
};

}  // namespace warpsheet::ising

// A problem as the kernels see it. They minimise E = sum(h s) + sum(J s s'), where a set bit is s = +1.
//
// A term is satisfied when it is negative. Flipping a spin changes E by twice its cost: the weight of its satisfied
// terms less that of the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "native/device/portable.hpp"

namespace warpsheet::ising {

// A word holds one spin of this many reads.
constexpr int kLanes = 32;

// No spin's weights may add up to more.
constexpr int32_t kLargestBound = (1 << 29) - 1;

enum class Precision : uint8_t { Binary, Int8, Int32, Float32 };

WS_SHARED constexpr int bitsOf(Precision precision) {
  return precision == Precision::Binary ? 2 : precision == Precision::Int8 ? 8 : 32;
}

// Coefficients travel as 32 bits, which hold a float in a Float32 problem.
template <class To, class From>
WS_SHARED To sameBits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

// All ones if the bit is set.
WS_SHARED uint32_t spread(uint32_t bits, int bit) { return static_cast<int32_t>(bits << (31 - bit)) >> 31; }

template <class T>
struct alignas(16) Quad {
  T at[4];
};

// A spin's neighbours are `depth` quads, `stride` apart, so that the threads of a warp read side by side. The last
// quad is filled up with the spin itself, at weight zero.
struct alignas(8) Row {
  uint32_t firstQuad;
  uint32_t depth : 26;
  uint32_t stride : 6;
};

struct alignas(8) Site {
  int32_t field;
  int32_t weight;  // Of all its terms, the field included.
};

// Positions in the order of updates.
struct Span {
  uint32_t begin;
  uint32_t end;
};

struct Problem {
  const Row* rows;  // Null if dense.
  const Quad<uint32_t>* neighbours;
  const uint8_t* couplings;  // One for each neighbour, or a matrix with rows of `denseColumns`.
  const Site* sites;
  Precision precision;

  WS_SHARED Quad<int32_t> couplingsAt(size_t quad) const {
    if (precision == Precision::Binary) return unpack<2>(couplings[quad]);
    if (precision == Precision::Int8) return unpack<8>(reinterpret_cast<const uint32_t*>(couplings)[quad]);
    return reinterpret_cast<const Quad<int32_t>*>(couplings)[quad];
  }

  // For each of a quad of binary couplings, the reads in which it is negative: all or none.
  WS_SHARED Quad<uint32_t> negativesAt(size_t quad) const {
    const uint32_t signs = couplings[quad];
    return {{spread(signs, 1), spread(signs, 3), spread(signs, 5), spread(signs, 7)}};
  }

  WS_SHARED int32_t couplingAt(size_t index) const {
    if (precision == Precision::Binary) return signedPart<2>(couplings[index / 4], index % 4);
    if (precision == Precision::Int8) return signedPart<8>(couplings[index], 0);
    return reinterpret_cast<const int32_t*>(couplings)[index];
  }

  template <int Bits>
  WS_SHARED static int32_t signedPart(uint32_t packed, int part) {
    return static_cast<int32_t>(packed << (32 - Bits - Bits * part)) >> (32 - Bits);
  }

  template <int Bits>
  WS_SHARED static Quad<int32_t> unpack(uint32_t packed) {
    return {{signedPart<Bits>(packed, 0), signedPart<Bits>(packed, 1), signedPart<Bits>(packed, 2),
             signedPart<Bits>(packed, 3)}};
  }
};

WS_SHARED constexpr size_t denseColumns(uint32_t spins) { return (size_t{spins} + kLanes - 1) / kLanes * kLanes; }

}  // namespace warpsheet::ising

// Maps are computed modulo a prime below 2^31. That is exact while a ball is smaller than the prime. A larger ball
// takes a second plane with a second prime, and the Chinese remainder theorem joins the two as they are read.
#pragma once

#include <cstdint>

#include "native/device/portable.hpp"

namespace warpsheet::covering {

// A constant with floor(value * 2^32 / prime), which makes a product cost three multiplications (Shoup's method).
struct alignas(8) Factor {
  uint32_t value;
  uint32_t scaled;
};

struct Modulus {
  uint32_t prime;

  WS_SHARED uint32_t add(uint32_t a, uint32_t b) const { return least(a + b, a + b - prime); }
  WS_SHARED uint32_t subtract(uint32_t a, uint32_t b) const { return least(a - b, a - b + prime); }
  WS_SHARED uint32_t multiply(uint32_t a, Factor by) const {
    const auto quotient = static_cast<uint32_t>(uint64_t{a} * by.scaled >> 32);
    const uint32_t rest = a * by.value - quotient * prime;
    return least(rest, rest - prime);
  }

  Factor factor(uint64_t value) const {
    value %= prime;
    return {static_cast<uint32_t>(value), static_cast<uint32_t>((value << 32) / prime)};
  }

  // By Fermat's little theorem.
  Factor inverse(uint64_t value) const {
    uint32_t result = 1;
    Factor square = factor(value);
    for (uint32_t exponent = prime - 2; exponent > 0; exponent /= 2) {
      if (exponent % 2 == 1) result = multiply(result, square);
      square = factor(multiply(square.value, square));
    }
    return factor(result);
  }

 private:
  // Of a residue and its twin a prime away, the wrong one is larger: it is either too high, or has wrapped.
  WS_SHARED static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }
};

// A whole number for each point: a plane of them, or two planes of their residues.
struct FieldView {
  const uint32_t* first;
  const uint32_t* second = nullptr;
  uint32_t firstPrime = 0;
  // Has the larger prime.
  Modulus secondModulus{};
  Factor inverseOfFirstPrime{};

  WS_SHARED uint64_t at(uint64_t point) const {
    const uint32_t low = first[point];
    if (second == nullptr) return low;
    const uint32_t high = secondModulus.multiply(secondModulus.subtract(second[point], low), inverseOfFirstPrime);
    return low + uint64_t{high} * firstPrime;
  }
};

}  // namespace warpsheet::covering

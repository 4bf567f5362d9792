// From a salt to a problem, as the chain does it: BLAKE3 makes a nonce, which keys a stream of ChaCha8.
#pragma once

#include <cstdint>

#include "native/device/portable.hpp"

namespace warpsheet::mining {

constexpr int kBlockWords = 16;

struct alignas(16) Nonce {
  uint32_t at[8];
};

struct Block {
  uint32_t at[kBlockWords];
};

WS_SHARED uint32_t rotateLeft(uint32_t x, int bits) { return x << bits | x >> (32 - bits); }

// Both ciphers stir the four columns of a block and then its four diagonals. `stir` is told which of the eight it has.
template <class Stir>
WS_SHARED void stirColumnsAndDiagonals(Block& block, Stir stir) {
  WS_UNROLL
  for (int turn = 0; turn < 8; ++turn) {
    const int skew = turn / 4;
    stir(turn, block.at[turn % 4], block.at[4 + (turn + skew) % 4], block.at[8 + (turn + 2 * skew) % 4],
         block.at[12 + (turn + 3 * skew) % 4]);
  }
}

WS_SHARED void halfStir(uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d, int turnOfD, int turnOfB) {
  a += b;
  d = rotateLeft(d ^ a, turnOfD);
  c += d;
  b = rotateLeft(b ^ c, turnOfB);
}

// Words 16 * index and on of the nonce's stream.
WS_SHARED Block chachaBlock(const Nonce& nonce, uint32_t index) {
  Block start{{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}};
  WS_UNROLL
  for (int i = 0; i < 8; ++i) start.at[4 + i] = nonce.at[i];
  start.at[12] = index;
  Block block = start;
  WS_UNROLL
  for (int round = 0; round < 8; round += 2) {
    stirColumnsAndDiagonals(block, [](int /*turn*/, uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d) {
      halfStir(a, b, c, d, 16, 12);
      halfStir(a, b, c, d, 8, 7);
    });
  }
  WS_UNROLL
  for (int i = 0; i < kBlockWords; ++i) block.at[i] += start.at[i];
  return block;
}

}  // namespace warpsheet::mining

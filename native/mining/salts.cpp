#include "native/mining/salts.hpp"

#include <algorithm>

namespace warpsheet::mining {
namespace {

constexpr Nonce kBlake3Start{
    {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
constexpr int kNextOrder[kBlockWords] = {2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};
constexpr uint32_t kChunkStart = 1;
constexpr uint32_t kChunkEnd = 2;
constexpr uint32_t kRoot = 8;

// BLAKE3's compression, within the first chunk.
Nonce compress(const Nonce& chain, Block message, uint32_t bytes, uint32_t flags) {
  Block state{};
  std::copy_n(chain.at, 8, state.at);
  std::copy_n(kBlake3Start.at, 4, state.at + 8);
  state.at[14] = bytes;
  state.at[15] = flags;
  for (int round = 0; round < 7; ++round) {
    stirColumnsAndDiagonals(state, [&](int turn, uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d) {
      a += message.at[2 * turn];
      halfStir(a, b, c, d, 16, 20);
      a += message.at[2 * turn + 1];
      halfStir(a, b, c, d, 24, 25);
    });
    const Block used = message;
    for (int i = 0; i < kBlockWords; ++i) message.at[i] = used.at[kNextOrder[i]];
  }
  Nonce next{};
  for (int i = 0; i < 8; ++i) next.at[i] = state.at[i] ^ state.at[i + 8];
  return next;
}

}  // namespace

void hashSalts(std::span<const uint32_t, kPreimageWords> preimage, std::span<uint32_t> nonces) {
  Block message{};
  std::ranges::copy(preimage.first<kBlockWords>(), message.at);
  const Nonce chain = compress(kBlake3Start, message, 64, kChunkStart);
  Block salt{};
  std::ranges::copy(preimage.subspan<kBlockWords>(), salt.at);
  for (; !nonces.empty(); nonces = nonces.subspan(8)) {
    std::ranges::copy(compress(chain, salt, 32, kChunkEnd | kRoot).at, nonces.begin());
    if (++salt.at[0] == 0) ++salt.at[1];
  }
}

void drawValues(const Nonce& nonce, size_t firstWord, std::span<const int32_t> table, std::span<int32_t> values) {
  const uint32_t choices = table.size();
  Block block{};
  for (size_t i = 0, word = firstWord; i < values.size(); ++i, ++word) {
    if (i == 0 || word % kBlockWords == 0) block = chachaBlock(nonce, word / kBlockWords);
    values[i] = table[block.at[word % kBlockWords] % choices];
  }
}

}  // namespace warpsheet::mining

// The host's own expansion of salts, against which the device's is checked.
#pragma once

#include <span>

#include "native/mining/semantics/draw.hpp"

namespace warpsheet::mining {

// A nonce is the hash of a block hash, an account and a salt, of 32 bytes each.
constexpr size_t kPreimageWords = 24;

// The salts count up from the one in the preimage, in their first eight bytes.
void hashSalts(std::span<const uint32_t, kPreimageWords> preimage, std::span<uint32_t> nonces);

// Takes each value from the table by one word of the nonce's stream, from `firstWord` on.
void drawValues(const Nonce& nonce, size_t firstWord, std::span<const int32_t> table, std::span<int32_t> values);

}  // namespace warpsheet::mining

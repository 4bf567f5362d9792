#pragma once

#include "kernels/ising/kernels.hpp"

namespace warpsheet::ising {

constexpr uint32_t kWholeWarp = ~0U;

WS_SHARED constexpr uint32_t piecesOf(uint32_t total, uint32_t each) { return (total + each - 1) / each; }

// One spin of 128 reads, moved by one instruction. It has the operators of the host compiler's vectors.
struct alignas(16) Words {
  uint32_t at[kGpuVectorWords];

  Words() = default;
  WS_SHARED Words(uint32_t each) : at{each, each, each, each} {}
  WS_SHARED Words(uint32_t a, uint32_t b, uint32_t c, uint32_t d) : at{a, b, c, d} {}
  WS_SHARED uint32_t& operator[](uint32_t i) { return at[i]; }
  WS_SHARED Words operator~() const { return *this ^ ~0U; }

#define WS_EACH_WORD(op)                                                             \
  WS_SHARED Words operator op(const Words& b) const {                                \
    return {at[0] op b.at[0], at[1] op b.at[1], at[2] op b.at[2], at[3] op b.at[3]}; \
  }
  WS_EACH_WORD(&)
  WS_EACH_WORD(|)
  WS_EACH_WORD(^)
  WS_EACH_WORD(*)
  WS_EACH_WORD(>>)
#undef WS_EACH_WORD
};

// As many in a block as leave each thread the registers that the rule needs.
template <class Rule>
constexpr uint32_t kMostThreads = Rule::kRegisterWords <= 32   ? 768
                                  : Rule::kRegisterWords <= 64 ? 512
                                                               : 384;

// Cuts a span into pieces of `each` spins, with a block for each piece of each owner: a group, a word or a read.
struct Pieces {
  Span span;
  uint32_t each;

  WS_SHARED uint32_t count() const { return piecesOf(span.end - span.begin, each); }
  __device__ uint32_t owner() const { return blockIdx.x / count(); }
  __device__ Span own() const {
    const uint32_t begin = span.begin + blockIdx.x % count() * each;
    return {begin, min(begin + each, span.end)};
  }
};

}  // namespace warpsheet::ising

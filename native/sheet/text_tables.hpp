// What the fast evaluators know about texts, whose characters they never see. The reference teaches them.
#pragma once

#include <span>
#include <vector>

#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

class TextTables {
 public:
  void setRanks(std::span<const uint32_t> ranks) { ranks_.assign(ranks.begin(), ranks.end()); }
  // Returns how many were new. A full table takes no more.
  size_t learn(std::span<const Concatenation> concatenations);
  // Valid until the next change.
  [[nodiscard]] Texts view() const;

 private:
  bool insert(const Concatenation& concatenation);

  std::vector<uint32_t> ranks_;
  std::vector<Concatenation> slots_;
  size_t used_ = 0;
};

}  // namespace warpsheet::sheet

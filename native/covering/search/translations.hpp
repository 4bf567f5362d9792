// Chooses a subgroup of translations whose balls overlap little.
#pragma once

#include <optional>

#include "native/covering/search/reduced.hpp"

namespace warpsheet::covering {

struct Translations {
  std::vector<Factor> factors;
  std::vector<Vector> generators;
  // Affine isometries that the subgroup is closed under, without being part of the group.
  std::vector<Isometry> scalars;
  // Random translations are added for as long as the subgroup stays within this order.
  uint64_t order;
  // How many rival subgroups are tried. Each differs in `loose` factors of a generator or, without any, is drawn anew.
  uint32_t tunings;
  std::vector<uint32_t> loose;
};

// The subgroup is closed under the `keepers` too. Null if it has more than `mostCosets`.
std::optional<Quotient> chooseQuotient(const Problem& problem, const Addition& addition, const Translations& wanted,
                                       std::vector<Isometry> keepers, uint64_t mostCosets, Effort& effort);

}  // namespace warpsheet::covering

#pragma once

#include <vector>

#include "native/sheet/pages.hpp"

namespace warpsheet::sheet {

class HostKeyIndex {
 public:
  // Blanks are left out.
  void build(const Pages& column, Rows rows);
  [[nodiscard]] KeyIndex view() const {
    return {hashes_.data(), rows_.data(), buckets_.data(), &hasNumericText_, bucketBits_};
  }

 private:
  void sortBucket(int32_t first, int32_t end);

  std::vector<uint64_t> hashes_;
  std::vector<int32_t> rows_;
  std::vector<int32_t> buckets_;
  int32_t hasNumericText_ = 0;
  int32_t bucketBits_ = 1;
};

}  // namespace warpsheet::sheet

#pragma once

#include "native/device/thread_pool.hpp"
#include "native/sheet/web.hpp"

namespace warpsheet::sheet {

// Runs a web on the CPU, a level at a time. The rows of its strands must be current on the host.
class HostWeb {
 public:
  explicit HostWeb(const Web& web) : web_(web), watch_(web), values_(web.rows.size()) {}

  WebOutcome run(Texts texts, device::ThreadPool& pool);

 private:
  void storeResults(const Web::Strand& strand, WebOutcome& outcome);

  const Web& web_;
  WebWatch watch_;
  std::vector<Value> values_;
  std::vector<uint8_t> dirty_;
};

}  // namespace warpsheet::sheet

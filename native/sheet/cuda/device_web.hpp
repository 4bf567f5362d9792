#pragma once

#include "kernels/sheet/web.hpp"
#include "native/sheet/cuda/mirrors.hpp"
#include "native/sheet/web.hpp"

namespace warpsheet::sheet {

// A web on the GPU, put in levels there.
class DeviceWeb {
 public:
  DeviceWeb(device::Context& context, const Web& web);

  // Zero for a web too deep to be worth a GPU.
  [[nodiscard]] int32_t levels() const { return ends_.empty() ? 0 : static_cast<int32_t>(ends_.size()) - 1; }
  WebOutcome run(Mirrors& mirrors, Texts texts);

 private:
  void findLevels();

  device::Context& context_;
  const Web& web_;
  WebWatch watch_;
  std::vector<uint32_t> ends_;
  WebRun run_{};

  device::Buffer<WebProgram> programs_;
  device::Buffer<Instruction> code_;
  device::Buffer<Value> constants_;
  device::Buffer<uint32_t> operands_;
  device::Buffer<uint32_t> strandOf_;
  device::Buffer<int32_t> rows_;
  device::Buffer<Value> values_;
  device::Buffer<uint8_t> dirty_;
  device::Buffer<WebNode> ordered_;
  device::Buffer<uint32_t> deviceEnds_;
  device::Buffer<DeviceStrand> strands_;
  device::Buffer<Rows> seeds_;
  device::Buffer<WebTally> tally_;
};

}  // namespace warpsheet::sheet

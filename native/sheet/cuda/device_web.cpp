#include "native/sheet/cuda/device_web.hpp"

namespace warpsheet::sheet {
namespace {

// Each level costs a launch or a barrier, and finding it a pass over all nodes.
constexpr int32_t kMostLevels = 2048;
constexpr int32_t kLevelsPerLook = 32;

}  // namespace

DeviceWeb::DeviceWeb(device::Context& context, const Web& web)
    : context_(context),
      web_(web),
      watch_(web),
      values_(context, web.rows.size()),
      dirty_(context, web.rows.size()),
      ordered_(context, web.nodes.size()),
      deviceEnds_(context, kMostLevels + 1),
      tally_(context, 1) {
  const auto send = [&](auto& buffer, const auto& items) { return device::send(context, buffer, std::span(items)); };
  run_ = {{send(programs_, web.programs),
           send(code_, web.code),
           send(constants_, web.constants),
           send(operands_, web.operands),
           values_.data(),
           dirty_.data(),
           {}},
          nullptr,
          send(strandOf_, web.strandOf),
          send(rows_, web.rows),
          ordered_.data(),
          deviceEnds_.data(),
          tally_.data()};
  findLevels();
}

void DeviceWeb::findLevels() {
  // Neighbours in a level then mostly share their program, which keeps warps together.
  std::vector<WebNode> byProgram = web_.nodes;
  std::stable_sort(byProgram.begin(), byProgram.end(), [](WebNode a, WebNode b) { return a.program < b.program; });
  std::vector<uint32_t> levelOfSlot(web_.rows.size());
  for (const WebNode node : byProgram) levelOfSlot[node.slot] = kNoLevel;

  device::Buffer<WebNode> nodes;
  device::Buffer<uint32_t> levels;
  const Levelling levelling{run_.frame,
                            device::send<WebNode>(context_, nodes, byProgram),
                            static_cast<uint32_t>(byProgram.size()),
                            device::send<uint32_t>(context_, levels, levelOfSlot),
                            ordered_.data(),
                            deviceEnds_.data()};
  device::check(cudaMemsetAsync(deviceEnds_.data(), 0, sizeof(uint32_t), context_.stream()), "ordering formulas");
  for (int32_t first = 1; first <= kMostLevels; first += kLevelsPerLook) {
    launchFindLevels(levelling, {first, first + kLevelsPerLook}, context_.stream());
    std::vector<uint32_t> ends = device::receive(context_, deviceEnds_.data(), first + kLevelsPerLook);
    if (ends.back() < levelling.nodeCount) continue;
    ends_.assign(ends.begin(), std::find(ends.begin(), ends.end(), levelling.nodeCount) + 1);
    return;
  }
}

WebOutcome DeviceWeb::run(Mirrors& mirrors, Texts texts) {
  const std::vector<Rows> seeds = watch_.changedSlots();
  if (seeds.empty()) return {};

  std::vector<DeviceStrand> strands;
  for (const Web::Strand& strand : web_.strands) {
    Column& column = *strand.column;
    Value* values = mirrors.reserve(column, strand.written.empty() ? 0 : strand.written.back().end);
    mirrors.upload(column, column.filled(web_.rowsOf(strand)));
    // All these rows will count as written here.
    for (const Rows rows : strand.written) mirrors.upload(column, rows);
    strands.push_back({values, static_cast<uint32_t>(column.filledEnd)});
  }
  run_.strands = device::send<DeviceStrand>(context_, strands_, strands);
  run_.frame.texts = texts;

  const Rows* sentSeeds = device::send<Rows>(context_, seeds_, seeds);
  const Rows longest =
      *std::max_element(seeds.begin(), seeds.end(), [](Rows a, Rows b) { return a.size() < b.size(); });
  device::check(cudaMemsetAsync(dirty_.data(), 0, dirty_.size(), context_.stream()), "evaluating formulas");
  device::check(cudaMemsetAsync(tally_.data(), 0, sizeof(WebTally), context_.stream()), "evaluating formulas");
  launchSeedWeb(run_, sentSeeds, seeds.size(), longest.size(), context_.stream());
  launchRunWeb(run_, ends_, web_.withLibrary, context_.stream());
  const WebTally tally = device::receive(context_, tally_.data(), 1)[0];
  mirrors.wait();

  for (const Web::Strand& strand : web_.strands) {
    for (const Rows rows : strand.written) strand.column->noteWrite(rows, Memory::Device);
  }
  watch_.markSeen();
  return {tally.evaluated, tally.deferred != 0};
}

}  // namespace warpsheet::sheet

#include "native/sheet/cpu/host_web.hpp"

namespace warpsheet::sheet {
namespace {

// Some tens of microseconds.
constexpr size_t kNodesPerChunk = 1024;

[[gnu::flatten]] void runNodes(const WebFrame& frame, const Web& web, std::span<const uint32_t> nodes) {
  for (const uint32_t node : nodes) {
    if (frame.isDirty(web.nodes[node])) frame.evaluate<true>(web.nodes[node]);
  }
}

}  // namespace

WebOutcome HostWeb::run(Texts texts, device::ThreadPool& pool) {
  dirty_.assign(values_.size(), 0);
  for (const Rows slots : watch_.changedSlots()) {
    const Pages& pages = web_.strands[web_.strandOf[slots.first]].column->pages;
    for (int32_t slot = slots.first; slot < slots.end; ++slot) values_[slot] = pages[web_.rows[slot]];
    std::fill_n(dirty_.begin() + slots.first, slots.size(), 1);
  }

  const WebFrame frame{web_.programs.data(),
                       web_.code.data(),
                       web_.constants.data(),
                       web_.operands.data(),
                       values_.data(),
                       dirty_.data(),
                       texts};
  const auto& [nodes, starts] = web_.levels();
  for (size_t level = 0; level + 1 < starts.size(); ++level) {
    const auto members = std::span(nodes).subspan(starts[level], starts[level + 1] - starts[level]);
    if (members.size() <= kNodesPerChunk) {
      runNodes(frame, web_, members);
      continue;
    }
    pool.forEach(static_cast<int32_t>((members.size() - 1) / kNodesPerChunk + 1), [&](int32_t chunk) {
      const auto rest = members.subspan(chunk * kNodesPerChunk);
      runNodes(frame, web_, rest.first(std::min(rest.size(), kNodesPerChunk)));
    });
  }

  WebOutcome outcome{};
  for (const Web::Strand& strand : web_.strands) storeResults(strand, outcome);
  watch_.markSeen();
  return outcome;
}

void HostWeb::storeResults(const Web::Strand& strand, WebOutcome& outcome) {
  const uint32_t before = outcome.evaluated;
  for (int32_t slot = strand.slots.first; slot < strand.slots.end; ++slot) {
    if (dirty_[slot] == 0 || web_.nodeOf[slot] == Web::kNoNode) continue;
    strand.column->pages.at(web_.rows[slot]) = values_[slot];
    ++outcome.evaluated;
    outcome.deferred = outcome.deferred || isDeferred(values_[slot]);
  }
  if (outcome.evaluated == before) return;
  for (const Rows rows : strand.written) strand.column->noteWrite(rows, Memory::Host);
}

}  // namespace warpsheet::sheet

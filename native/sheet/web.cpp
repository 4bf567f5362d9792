#include "native/sheet/web.hpp"

#include <tuple>

#include "native/sheet/validation.hpp"

namespace warpsheet::sheet {
namespace {

// Each run of a column costs a little in every recalculation, so more than this are taken as one.
constexpr size_t kMostRuns = 64;
constexpr uint32_t kOwnCell = ~0U;

void coarsen(std::vector<Rows>& runs) {
  if (runs.size() > kMostRuns) runs = {{runs.front().first, runs.back().end}};
}

}  // namespace

// A node's naming of a cell: its own, or one of its operands.
struct Web::Mention {
  uint64_t cell;
  uint32_t node;
  uint32_t operand;
};

Web::Web(Store& store, const WebSpec& spec) {
  for (const WebSpec::Program& program : spec.programs) addProgram(program);
  std::vector<Mention> mentions = addNodes(spec);
  std::sort(mentions.begin(), mentions.end(), [](const Mention& a, const Mention& b) { return a.cell < b.cell; });
  addSlots(store, mentions);
  for (Strand& strand : strands) findWritten(strand);
}

void Web::addProgram(const WebSpec::Program& program) {
  StackCheck stack;
  for (const Instruction instruction : program.code) {
    checkInstruction(instruction, program.constants.size());
    requireValid(!readsRanges(instruction.op) && instruction.op != Op::Element && instruction.op != Op::Row,
                 "an instruction is out of place");
    withLibrary = withLibrary || isInLibrary(instruction.op);
    requireValid(instruction.op != Op::Cell || instruction.a < program.operandCount, "an operand is missing");
    stack.apply(instruction);
  }
  stack.finish();
  programs.push_back({static_cast<uint32_t>(code.size()), static_cast<uint32_t>(program.code.size()),
                      static_cast<uint32_t>(constants.size()), program.operandCount});
  code.insert(code.end(), program.code.begin(), program.code.end());
  constants.insert(constants.end(), program.constants.begin(), program.constants.end());
}

std::vector<Web::Mention> Web::addNodes(const WebSpec& spec) {
  requireValid(!spec.programOfNode.empty() && spec.cells.size() < size_t{1} << 31, "it has no cells, or too many");
  std::vector<Mention> mentions;
  mentions.reserve(spec.cells.size());
  const auto mention = [&](uint32_t operand) {
    requireValid(mentions.size() < spec.cells.size(), "an operand is missing");
    const auto [sheet, column, row] = spec.cells[mentions.size()];
    requireValid(Store::hasPlace(sheet, column) && row >= 0 && row < kMaxRows, "a cell is off the grid");
    mentions.push_back({(static_cast<uint64_t>(sheet) * kMaxColumns + column) * kMaxRows + row,
                        static_cast<uint32_t>(nodes.size() - 1), operand});
  };

  uint32_t operandCount = 0;
  for (const uint32_t program : spec.programOfNode) {
    requireValid(program < programs.size(), "a program is missing");
    nodes.push_back({0, program, operandCount});
    mention(kOwnCell);
    for (uint32_t i = 0; i < programs[program].operandCount; ++i) mention(operandCount++);
  }
  operands.resize(operandCount);
  return mentions;
}

void Web::addSlots(Store& store, std::span<const Mention> sorted) {
  readers_.reserve(operands.size());
  for (size_t i = 0; i < sorted.size(); ++i) {
    const auto [cell, node, operand] = sorted[i];
    if (i == 0 || cell / kMaxRows != sorted[i - 1].cell / kMaxRows) {
      const auto sheet = static_cast<int32_t>(cell / kMaxRows / kMaxColumns);
      const auto column = static_cast<int32_t>(cell / kMaxRows % kMaxColumns);
      const auto first = static_cast<int32_t>(rows.size());
      strands.push_back({&store.at(sheet, column), sheet, column, {first, first}, {}});
    }
    if (i == 0 || cell != sorted[i - 1].cell) {
      rows.push_back(static_cast<int32_t>(cell % kMaxRows));
      strandOf.push_back(strands.size() - 1);
      nodeOf.push_back(kNoNode);
      readerStarts_.push_back(readers_.size());
      ++strands.back().slots.end;
    }

    const auto slot = static_cast<uint32_t>(rows.size() - 1);
    if (operand == kOwnCell) {
      requireValid(nodeOf[slot] == kNoNode, "a cell has two formulas");
      nodeOf[slot] = node;
      nodes[node].slot = slot;
    } else {
      operands[operand] = slot;
      readers_.push_back(node);
    }
  }
  readerStarts_.push_back(readers_.size());
}

void Web::findWritten(Strand& strand) const {
  for (int32_t slot = strand.slots.first; slot < strand.slots.end; ++slot) {
    if (nodeOf[slot] == kNoNode) continue;
    if (strand.written.empty() || strand.written.back().end < rows[slot]) strand.written.push_back({rows[slot], 0});
    strand.written.back().end = rows[slot] + 1;
  }
  coarsen(strand.written);
}

Rows Web::slotsIn(const Strand& strand, Rows wanted) const {
  const auto slotFrom = [&](int32_t row) {
    const auto found = std::lower_bound(rows.begin() + strand.slots.first, rows.begin() + strand.slots.end, row);
    return static_cast<int32_t>(found - rows.begin());
  };
  return {slotFrom(wanted.first), slotFrom(wanted.end)};
}

std::vector<uint32_t> Web::readersOf(int32_t sheet, Rows columns, Rows wanted, size_t limit) const {
  const auto strandFrom = [&](int32_t column) {
    return std::partition_point(strands.begin(), strands.end(), [&](const Strand& strand) {
      return std::tie(strand.sheet, strand.number) < std::tie(sheet, column);
    });
  };
  std::vector<uint32_t> found;
  for (const Strand& strand : std::span(strandFrom(columns.first), strandFrom(columns.end))) {
    const Rows slots = slotsIn(strand, wanted);
    const size_t count = std::min<size_t>(readerStarts_[slots.end] - readerStarts_[slots.first], limit - found.size());
    std::copy_n(readers_.begin() + readerStarts_[slots.first], count, std::back_inserter(found));
  }
  return found;
}

// Kahn's algorithm, a level at a time.
const Levels& Web::levels() const {
  if (levels_) return *levels_;
  Levels& levels = levels_.emplace();
  std::vector<uint32_t> unplaced(nodes.size());  // How many of each node's operands.
  const auto readersOfNode = [&](uint32_t node) {
    return std::span(readers_.data() + readerStarts_[nodes[node].slot],
                     readers_.data() + readerStarts_[nodes[node].slot + 1]);
  };
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    for (const uint32_t reader : readersOfNode(node)) ++unplaced[reader];
  }
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (unplaced[node] == 0) levels.nodes.push_back(node);
  }

  levels.starts.push_back(0);
  for (uint32_t next = 0; next < levels.nodes.size();) {
    levels.starts.push_back(levels.nodes.size());
    // In the order of their operands in memory.
    std::sort(levels.nodes.begin() + next, levels.nodes.end());
    for (; next < levels.starts.back(); ++next) {
      for (const uint32_t reader : readersOfNode(levels.nodes[next])) {
        if (--unplaced[reader] == 0) levels.nodes.push_back(reader);
      }
    }
  }
  return levels;
}

WebWatch::WebWatch(const Web& web) : web_(web) {
  for (const Web::Strand& strand : web.strands)
    watches_.push_back(std::make_unique<Watch>(std::span(&strand.column, 1)));
}

std::vector<Rows> WebWatch::changedSlots() const {
  std::vector<Rows> changed;
  for (size_t i = 0; i < watches_.size(); ++i) {
    std::vector<Rows> runs = watches_[i]->unseen.within(web_.rowsOf(web_.strands[i]));
    coarsen(runs);
    for (const Rows run : runs) {
      if (const Rows slots = web_.slotsIn(web_.strands[i], run); !slots.empty()) changed.push_back(slots);
    }
  }
  return changed;
}

void WebWatch::markSeen() {
  for (const auto& watch : watches_) watch->unseen = {};
}

}  // namespace warpsheet::sheet

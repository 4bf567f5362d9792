// The structure of a web, which both back ends share. semantics/web.hpp says what one is.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "native/sheet/semantics/web.hpp"
#include "native/sheet/store.hpp"

namespace warpsheet::sheet {

struct CellName {
  int32_t sheet;
  int32_t column;
  int32_t row;
};

struct WebSpec {
  struct Program {
    std::span<const Instruction> code;
    std::span<const Value> constants;
    uint32_t operandCount;
  };

  std::vector<Program> programs;
  std::span<const uint32_t> programOfNode;
  std::span<const CellName> cells;  // For each node its own, and then its operands'.
};

struct WebOutcome {
  uint32_t evaluated;
  bool deferred;
};

// Nodes by level. Each reads only nodes of earlier levels.
struct Levels {
  std::vector<uint32_t> nodes;
  std::vector<uint32_t> starts;  // Of each level, and then the end of the last.
};

class Web {
 public:
  // The slots of one column are consecutive, and in the order of their rows.
  struct Strand {
    Column* column;
    int32_t sheet;
    int32_t number;
    Rows slots;
    std::vector<Rows> written;  // They cover its nodes, and if those are scattered the rows between too.
  };

  static constexpr uint32_t kNoNode = ~0U;

  // Throws std::invalid_argument for a web that could misbehave.
  Web(Store& store, const WebSpec& spec);

  [[nodiscard]] Rows rowsOf(const Strand& strand) const {
    return {rows[strand.slots.first], rows[strand.slots.end - 1] + 1};
  }
  [[nodiscard]] Rows slotsIn(const Strand& strand, Rows wanted) const;
  // The nodes that read the rectangle, perhaps with repeats. It stops at `limit`.
  [[nodiscard]] std::vector<uint32_t> readersOf(int32_t sheet, Rows columns, Rows wanted, size_t limit) const;
  // Worked out on the host when first asked for. The nodes of a cycle, and those that read them, are left out.
  [[nodiscard]] const Levels& levels() const;

  std::vector<WebProgram> programs;
  std::vector<Instruction> code;
  std::vector<Value> constants;
  std::vector<WebNode> nodes;
  std::vector<uint32_t> operands;
  std::vector<Strand> strands;
  // By slot.
  std::vector<int32_t> rows;
  std::vector<uint32_t> strandOf;
  std::vector<uint32_t> nodeOf;
  bool withLibrary = false;

 private:
  struct Mention;

  void addProgram(const WebSpec::Program& program);
  std::vector<Mention> addNodes(const WebSpec& spec);
  void addSlots(Store& store, std::span<const Mention> sorted);
  void findWritten(Strand& strand) const;

  // The nodes that read each slot.
  std::vector<uint32_t> readerStarts_;
  std::vector<uint32_t> readers_;
  mutable std::optional<Levels> levels_;
};

// The slots whose cells have been written since one back end last ran the web: at first, all.
class WebWatch {
 public:
  explicit WebWatch(const Web& web);

  [[nodiscard]] std::vector<Rows> changedSlots() const;
  // Call once the results are in the columns.
  void markSeen();

 private:
  const Web& web_;
  std::vector<std::unique_ptr<Watch>> watches_;  // By strand.
};

}  // namespace warpsheet::sheet

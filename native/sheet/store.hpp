// The values of a workbook, and the record of which memory holds the current copy of each row.
#pragma once

#include <algorithm>
#include <span>

#include "native/sheet/pages.hpp"
#include "native/sheet/row_set.hpp"

namespace warpsheet::sheet {

enum class Memory : uint8_t { Host, Device };

struct Column {
  Pages pages;
  Pages stamps;           // Of the updates that were merged here. See merge.hpp.
  int32_t filledEnd = 0;  // Every row from here on is blank.
  RowSet staleOnHost;
  RowSet staleOnDevice{kAllRows};
  std::vector<RowSet*> watchers;
  double rentPaid = 0;  // Seconds lost to its being on the GPU, since the GPU last filled it. See placement.cpp.

  RowSet& staleIn(Memory memory) { return memory == Memory::Host ? staleOnHost : staleOnDevice; }
  [[nodiscard]] Rows filled(Rows rows) const { return overlap(rows, {0, filledEnd}); }

  // For rows whose copies the caller keeps track of.
  void noteChange(Rows rows) {
    filledEnd = std::max(filledEnd, rows.end);
    for (RowSet* watcher : watchers) watcher->add(rows);
  }

  void noteWrite(Rows rows, Memory memory) {
    if (rows.empty()) return;
    staleIn(memory).remove(rows);
    staleIn(memory == Memory::Host ? Memory::Device : Memory::Host).add(rows);
    noteChange(rows);
  }
};

// The rows of some columns that something derived from them has not seen yet: at first, all.
class Watch {
 public:
  explicit Watch(std::span<Column* const> columns) : columns_(columns.begin(), columns.end()) {
    for (Column* column : columns_) column->watchers.push_back(&unseen);
  }
  ~Watch() {
    for (Column* column : columns_) std::erase(column->watchers, &unseen);
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  RowSet unseen{kAllRows};

 private:
  std::vector<Column*> columns_;
};

// Columns are made on first use and then keep their address.
class Store {
 public:
  static constexpr int32_t kMaxSheets = 1 << 16;

  static bool hasPlace(int32_t sheet, int32_t column) {
    return sheet >= 0 && sheet < kMaxSheets && column >= 0 && column < kMaxColumns;
  }

  [[nodiscard]] Column* find(size_t sheet, size_t column) const {
    return sheet < sheets_.size() && column < sheets_[sheet].size() ? sheets_[sheet][column].get() : nullptr;
  }

  Column& at(size_t sheet, size_t column) {
    if (sheet >= sheets_.size()) sheets_.resize(sheet + 1);
    if (column >= sheets_[sheet].size()) sheets_[sheet].resize(column + 1);
    std::unique_ptr<Column>& slot = sheets_[sheet][column];
    if (!slot) slot = std::make_unique<Column>();
    return *slot;
  }

  void clear(Column& column) {
    column.stamps = {};
    if (column.filledEnd == 0) return;
    column.noteWrite(kAllRows, Memory::Host);
    column.pages.clear();
    column.filledEnd = 0;
    cleared_.push_back(&column);
  }

  void clearSheet(size_t sheet) {
    if (sheet >= sheets_.size()) return;
    for (const auto& column : sheets_[sheet]) {
      if (column) clear(*column);
    }
  }

  void forgetStamps() {
    for (const auto& sheet : sheets_) {
      for (const auto& column : sheet) {
        if (column) column->stamps = {};
      }
    }
  }

  // Frees the pages that cleared columns have not taken back.
  void trim() {
    for (Column* column : cleared_) column->pages.trim();
    cleared_.clear();
  }

 private:
  std::vector<std::vector<std::unique_ptr<Column>>> sheets_;
  std::vector<Column*> cleared_;
};

}  // namespace warpsheet::sheet

// One workbook's values and the back ends that compute them.
#pragma once

#include <map>

#include "native/sheet/dispatcher.hpp"
#include "native/sheet/text_tables.hpp"

namespace warpsheet::sheet {

struct RunResult {
  // How many strips are complete. If that is not all, the next one is complete but for `deferredRows`, and the rest
  // must be run again.
  size_t completed = 0;
  std::vector<int32_t> deferredRows;
  std::vector<Outcome> outcomes;  // For each strip.
};

struct WebResult {
  uint32_t evaluated;
  bool onGpu;
  std::vector<uint32_t> deferredNodes;  // Each after those that it reads.
};

class Engine {
 public:
  Engine(BackendChoice choice, int device, int threads) : processors_(choice, device, threads) {}

  Value cell(int32_t sheet, int32_t column, int32_t row);
  // Column after column.
  void read(int32_t sheet, int32_t firstColumn, int32_t width, Rows rows, Value* values);
  void write(int32_t sheet, int32_t column, int32_t firstRow, std::span<const Value> values);
  void fill(int32_t sheet, int32_t column, Rows rows, Value value);
  void clearSheet(int32_t sheet);
  void trim() { store_.trim(); }
  [[nodiscard]] int32_t filledEnd(int32_t sheet, int32_t column) const;

  // See mergeOnHost.
  std::vector<uint32_t> merge(std::span<const ColumnName> columns, std::span<const Update> updates);
  // Zero if no update has been merged there.
  [[nodiscard]] Stamp stamp(int32_t sheet, int32_t column, int32_t row) const;
  void forgetStamps();

  void setTextRanks(std::span<const uint32_t> ranks);
  size_t learnConcatenations(std::span<const Concatenation> concatenations);
  void forgetTexts();

  // Runs the strips, each seeing the results of those before it.
  RunResult run(std::span<const StripSpec> strips);
  // Runs strips of the same rows one row at a time. Returns how many rows were done before a deferral.
  int32_t sweep(std::span<const StripSpec> strips, bool upward);

  // Returns the number that names it.
  int32_t addWeb(const WebSpec& spec);
  void removeWeb(int32_t number);
  [[nodiscard]] const Web& web(int32_t number) const;
  WebResult runWeb(int32_t number);

  [[nodiscard]] Processors& processors() { return processors_; }
  [[nodiscard]] Dispatcher& dispatcher() { return dispatcher_; }

 private:
  void request(Column& column, Rows rows);
  void awaitRequests();
  void fetch(const Web& web);
  std::vector<int32_t> findDeferred(const StripSpec& strip);
  std::vector<uint32_t> findDeferred(const Web& web);

  // Back ends watch the columns and refer to the webs, so they are destroyed first.
  Store store_;
  TextTables texts_;
  std::map<int32_t, Web> webs_;
  int32_t websAdded_ = 0;
  Processors processors_;
  Dispatcher dispatcher_{store_, processors_};
};

}  // namespace warpsheet::sheet

#include "native/sheet/engine.hpp"

#include "native/device/gpus.hpp"

namespace warpsheet::sheet {
namespace {

// Cells are mostly read in order, so a miss fetches its neighbours too.
constexpr int32_t kReadAheadRows = 16 * kBlockRows;

}  // namespace

void Engine::request(Column& column, Rows rows) {
  if (column.staleOnHost.touches(rows)) processors_.gpu()->download(column, rows);
}

void Engine::awaitRequests() {
  if (DeviceBackend* gpu = processors_.gpu()) gpu->finish();
}

Value Engine::cell(int32_t sheet, int32_t column, int32_t row) {
  Column* found = store_.find(sheet, column);
  if (found == nullptr) return kBlank;
  if (!found->staleOnHost.empty() && found->staleOnHost.touches({row, row + 1})) {
    const int32_t first = row / kReadAheadRows * kReadAheadRows;
    request(*found, {first, first + kReadAheadRows});
    awaitRequests();
  }
  return found->pages[row];
}

void Engine::read(int32_t sheet, int32_t firstColumn, int32_t width, Rows rows, Value* values) {
  for (int32_t column = firstColumn; column < firstColumn + width; ++column) {
    if (Column* found = store_.find(sheet, column)) request(*found, rows);
  }
  awaitRequests();
  for (int32_t column = firstColumn; column < firstColumn + width; ++column, values += rows.size()) {
    if (const Column* found = store_.find(sheet, column)) {
      found->pages.read(rows, values);
    } else {
      std::fill_n(values, rows.size(), kBlank);
    }
  }
}

void Engine::write(int32_t sheet, int32_t column, int32_t firstRow, std::span<const Value> values) {
  const Rows rows{firstRow, firstRow + static_cast<int32_t>(values.size())};
  Column& target = store_.at(sheet, column);
  target.pages.write(rows, values.data());
  target.noteWrite(rows, Memory::Host);
}

void Engine::fill(int32_t sheet, int32_t column, Rows rows, Value value) {
  if (value == kBlank) rows = overlap(rows, {0, filledEnd(sheet, column)});
  if (rows.empty()) return;
  Column& target = store_.at(sheet, column);
  target.pages.fill(rows, value);
  target.noteWrite(rows, Memory::Host);
  if (value == kBlank && rows.end == target.filledEnd) target.filledEnd = rows.first;
}

void Engine::clearSheet(int32_t sheet) {
  if (DeviceBackend* gpu = processors_.gpu()) gpu->forgetStamps();
  store_.clearSheet(sheet);
}

int32_t Engine::filledEnd(int32_t sheet, int32_t column) const {
  const Column* found = store_.find(sheet, column);
  return found != nullptr ? found->filledEnd : 0;
}

std::vector<uint32_t> Engine::merge(std::span<const ColumnName> columns, std::span<const Update> updates) {
  return processors_.merge(UpdateBatch(store_, columns, updates));
}

Stamp Engine::stamp(int32_t sheet, int32_t column, int32_t row) const {
  const Column* found = store_.find(sheet, column);
  return found != nullptr ? stampAt(*found, row) : 0;
}

void Engine::forgetStamps() {
  if (DeviceBackend* gpu = processors_.gpu()) gpu->forgetStamps();
  store_.forgetStamps();
}

void Engine::setTextRanks(std::span<const uint32_t> ranks) {
  texts_.setRanks(ranks);
  processors_.setTexts(texts_.view());
}

size_t Engine::learnConcatenations(std::span<const Concatenation> concatenations) {
  const size_t learned = texts_.learn(concatenations);
  processors_.setTexts(texts_.view());
  return learned;
}

void Engine::forgetTexts() {
  texts_ = {};
  processors_.setTexts(texts_.view());
}

RunResult Engine::run(std::span<const StripSpec> strips) {
  RunResult result{0, {}, std::vector<Outcome>(strips.size())};
  result.completed = dispatcher_.run(strips, result.outcomes);
  if (result.completed < strips.size()) result.deferredRows = findDeferred(strips[result.completed]);
  return result;
}

std::vector<int32_t> Engine::findDeferred(const StripSpec& strip) {
  std::vector<Value> values(strip.rows.size());
  read(strip.sheet, strip.column, 1, strip.rows, values.data());
  std::vector<int32_t> rows;
  for (int32_t i = 0; i < strip.rows.size(); ++i) {
    if (isDeferred(values[i])) rows.push_back(strip.rows.first + i);
  }
  return rows;
}

int32_t Engine::sweep(std::span<const StripSpec> specs, bool upward) {
  std::vector<Strip> strips;
  for (const StripSpec& spec : specs) {
    strips.emplace_back(store_, spec);
    if (spec.rows.first != specs[0].rows.first || spec.rows.end != specs[0].rows.end) {
      throw std::invalid_argument("The strips of a sweep must have the same rows.");
    }
  }
  if (strips.empty()) return 0;
  for (Strip& strip : strips) strip.output->noteWrite(strip.spec.rows, Memory::Host);
  for (Strip& strip : strips) {
    strip.measureInputs();
    strip.forEachInput([&](Column& column, Rows rows) { request(column, rows); });
  }
  awaitRequests();
  return processors_.cpu().sweep(strips, upward);
}

int32_t Engine::addWeb(const WebSpec& spec) {
  webs_.try_emplace(websAdded_, store_, spec);
  return websAdded_++;
}

void Engine::removeWeb(int32_t number) {
  processors_.cpu().forget(web(number));
  if (DeviceBackend* gpu = processors_.gpu()) gpu->forget(web(number));
  webs_.erase(number);
}

const Web& Engine::web(int32_t number) const {
  const auto found = webs_.find(number);
  if (found == webs_.end()) throw std::invalid_argument("There is no such web.");
  return found->second;
}

void Engine::fetch(const Web& web) {
  for (const Web::Strand& strand : web.strands) request(*strand.column, web.rowsOf(strand));
  awaitRequests();
}

WebResult Engine::runWeb(int32_t number) {
  const Web& wanted = web(number);
  std::optional<WebOutcome> outcome;
  try {
    if (processors_.placesOnGpu(wanted)) outcome = processors_.gpu()->run(wanted);
  } catch (const device::Unavailable& cause) {
    processors_.giveUpGpu(cause);
  }
  const bool onGpu = outcome.has_value();
  if (!onGpu) {
    fetch(wanted);
    outcome = processors_.cpu().run(wanted);
  }
  return {outcome->evaluated, onGpu, outcome->deferred ? findDeferred(wanted) : std::vector<uint32_t>()};
}

std::vector<uint32_t> Engine::findDeferred(const Web& web) {
  fetch(web);
  std::vector<uint32_t> deferred;
  for (const uint32_t node : web.levels().nodes) {
    const uint32_t slot = web.nodes[node].slot;
    Column& column = *web.strands[web.strandOf[slot]].column;
    if (!isDeferred(column.pages[web.rows[slot]])) continue;
    deferred.push_back(node);
    // It stays dirty, in case the caller is stopped before it gets there.
    column.noteChange({web.rows[slot], web.rows[slot] + 1});
  }
  return deferred;
}

}  // namespace warpsheet::sheet

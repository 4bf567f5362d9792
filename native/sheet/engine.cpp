#include "native/sheet/engine.hpp"

#include "native/device/gpus.hpp"

namespace warpsheet::sheet {
namespace {

// Cells are mostly read in order, so a miss fetches its neighbours too.
constexpr int32_t kReadAheadRows = 16 * kBlockRows;

std::array<int32_t, 3> placeOf(const StripSpec& strip) { return {strip.sheet, strip.column, strip.rows.first}; }

}  // namespace

Engine::Engine(BackendChoice choice, int device, int threads) : choice_(choice), device_(device), cpu_(threads) {
  if (choice == BackendChoice::Cuda) startGpu();
}

Value Engine::cell(int32_t sheet, int32_t column, int32_t row) {
  Column* found = store_.find(sheet, column);
  if (found == nullptr) return kBlank;
  if (!found->staleOnHost.empty() && found->staleOnHost.touches({row, row + 1})) {
    const int32_t first = row / kReadAheadRows * kReadAheadRows;
    gpu_->download(*found, {first, first + kReadAheadRows});
    gpu_->finish();
  }
  return found->pages[row];
}

void Engine::read(int32_t sheet, int32_t firstColumn, int32_t width, Rows rows, Value* values) {
  if (gpu_) {
    for (int32_t column = firstColumn; column < firstColumn + width; ++column) {
      if (Column* found = store_.find(sheet, column)) gpu_->download(*found, rows);
    }
    gpu_->finish();
  }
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

int32_t Engine::filledEnd(int32_t sheet, int32_t column) const {
  const Column* found = store_.find(sheet, column);
  return found != nullptr ? found->filledEnd : 0;
}

void Engine::setTextRanks(std::span<const uint32_t> ranks) {
  texts_.setRanks(ranks);
  shareTexts();
}

size_t Engine::learnConcatenations(std::span<const Concatenation> concatenations) {
  const size_t learned = texts_.learn(concatenations);
  shareTexts();
  return learned;
}

void Engine::forgetTexts() {
  texts_ = {};
  shareTexts();
}

void Engine::shareTexts() {
  cpu_.setTexts(texts_.view());
  if (gpu_) gpu_->setTexts(texts_.view());
}

void Engine::startGpu() {
  gpu_ = openCudaBackend(device_);
  shareTexts();
  if (choice_ == BackendChoice::Auto) placement_.emplace(cpu_, cpu_.threads(), *gpu_, probe_);
}

void Engine::giveUpGpu(const std::string& reason) {
  if (gpu_) gpu_->downloadAll();
  choice_ = BackendChoice::Cpu;
  gpuLoss_ = reason;
}

bool Engine::placeOnGpu(const Strip& strip, bool gpuBusy) {
  if (choice_ == BackendChoice::Cpu || serialStrips_.contains(placeOf(strip.spec))) return false;
  if (!gpu_) {
    // A small workbook never holds a CUDA context.
    if (!Placement::worthStartingGpu(strip)) return false;
    startGpu();
  }
  return gpu_->supports(strip) && (!placement_ || placement_->prefersGpu(strip, gpuBusy));
}

bool Engine::tryOnGpu(Strip& strip, size_t number, bool gpuBusy) {
  try {
    if (!placeOnGpu(strip, gpuBusy)) return false;
    gpu_->start(strip, number);
    return true;
  } catch (const device::Unavailable& error) {
    if (choice_ == BackendChoice::Cuda) throw;
    giveUpGpu(error.what());
    return false;
  }
}

// Returns whether there is anything to wait for.
bool Engine::requestInputs(const Strip& strip) {
  bool requested = false;
  strip.forEachInput([&](Column& column, Rows rows) {
    if (!column.staleOnHost.touches(rows)) return;
    gpu_->download(column, rows);
    requested = true;
  });
  return requested;
}

// The GPU is waited for only when the CPU needs its results, so strips after a shortfall may have run on wrong
// inputs. That is harmless: they run again.
std::optional<Shortfall> Engine::runFrom(std::span<const StripSpec> strips, size_t first, std::vector<bool>& onGpu) {
  bool gpuBusy = false;
  std::optional<Shortfall> shortfall;
  for (size_t number = first; number < strips.size() && !shortfall; ++number) {
    Strip strip(store_, strips[number]);
    onGpu[number] = tryOnGpu(strip, number, gpuBusy);
    if (onGpu[number]) {
      gpuBusy = true;
      continue;
    }
    if (requestInputs(strip) || (gpu_ && choice_ == BackendChoice::Cpu)) {
      if (const auto earlier = gpu_->finish()) return earlier;
      gpuBusy = false;
    }
    cpu_.start(strip, number);
    shortfall = cpu_.finish();
  }
  const auto earlier = gpu_ ? gpu_->finish() : std::nullopt;
  return earlier ? earlier : shortfall;
}

RunResult Engine::run(std::span<const StripSpec> strips) {
  // A run that threw may have left strips in flight.
  if (gpu_) gpu_->finish();
  std::vector<bool> onGpu(strips.size());
  std::optional<Shortfall> shortfall = runFrom(strips, 0, onGpu);
  while (shortfall && shortfall->needsCpu) {
    serialStrips_.insert(placeOf(strips[shortfall->strip]));
    shortfall = runFrom(strips, shortfall->strip, onGpu);
  }
  if (choice_ == BackendChoice::Cpu) gpu_.reset();

  if (!shortfall) return {strips.size(), {}, onGpu};
  return {shortfall->strip, findDeferred(strips[shortfall->strip]), onGpu};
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
    requestInputs(strip);
  }
  if (gpu_) gpu_->finish();
  return cpu_.sweep(strips, upward);
}

}  // namespace warpsheet::sheet

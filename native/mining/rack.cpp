#include "native/mining/rack.hpp"

#include <algorithm>
#include <stdexcept>

namespace warpsheet::mining {

template <class T>
T* Rack::allocate(size_t count) {
  if (count == 0) return nullptr;
  T* memory = static_cast<T*>(backend_->allocate(count * sizeof(T)));
  bytes_ += count * sizeof(T);
  return memory;
}

template <class T>
const T* Rack::upload(const std::vector<T>& values) {
  T* copy = allocate<T>(values.size());
  if (copy != nullptr) backend_->write(copy, values.data(), values.size() * sizeof(T));
  return copy;
}

Rack::Rack(std::unique_ptr<Backend> backend, const ising::Graph& graph, const RackOptions& options)
    : backend_(std::move(backend)),
      heads_(graph.heads.begin(), graph.heads.end()),
      tails_(graph.tails.begin(), graph.tails.end()),
      wiring_(ising::wireSparse(graph, true)) {
  if (options.method == ising::Method::MultiSpin && options.bound >> ising::kMostPlanes != 0)
    throw std::invalid_argument("Multi-spin sums must be whole numbers of at most 24 bits.");
  ising::Ensemble& ensemble = view_.ensemble;
  ensemble.couplingBytes = ising::couplingBytesOf(wiring_.edges.size(), options.precision);
  couplings_ = allocate<std::byte>(options.slots * ensemble.couplingBytes);
  sites_ = allocate<ising::Site>(size_t{options.slots} * graph.variables);
  ensemble.firstProblem = {upload(wiring_.rows), upload(wiring_.neighbours),
                           reinterpret_cast<const uint8_t*>(couplings_), sites_, options.precision};
  ensemble.spinCount = graph.variables;
  ensemble.bound = options.bound;
  ensemble.unit = options.unit;
  ensemble.method = options.method;
  ensemble.width = kSlotWords;
  ensemble.groupsPerProblem = 1;
  ensemble.groupCount = options.slots;
  ensemble.colourStarts = upload(wiring_.colouring.starts);
  ensemble.logs = upload(ising::thresholdTable());
  ensemble.spins = allocate<uint32_t>(size_t{options.slots} * graph.variables * kSlotWords);
  view_.slots = backend_->allocateSlots(options.slots);
  view_.edgeCount = heads_.size();
  view_.quadCount = wiring_.neighbours.size();
}

void Rack::loadModel(uint32_t slot, const Order& order, std::span<const int32_t> fields,
                     std::span<const int32_t> couplings) {
  const ising::Ensemble& ensemble = view_.ensemble;
  if (fields.size() != ensemble.spinCount || couplings.size() != edges())
    throw std::invalid_argument("The model is not on the rack's graph.");
  const ising::Graph graph{ensemble.spinCount, heads_, tails_};
  const ising::Coefficients packed =
      ising::packSparse({graph, 1, ensemble.firstProblem.precision, fields, couplings}, wiring_);
  if (packed.bound > ensemble.bound || (ensemble.unit && !packed.unit))
    throw std::invalid_argument("The model's coefficients are too large for the rack.");
  if (edges() > 0)
    backend_->write(couplings_ + slot * packed.couplingBytes, packed.couplings.data(), packed.couplingBytes);
  backend_->write(sites_ + slot * fields.size(), packed.sites.data(), fields.size() * sizeof(ising::Site));
  view_.slots[slot].order = order;
}

void Rack::prepareProbes() {
  const ising::Ensemble& ensemble = view_.ensemble;
  const std::vector<int32_t> fields(ensemble.spinCount);
  const std::vector<int32_t> couplings(edges(), 1);
  const ising::Coefficients packed = ising::packSparse(
      {{ensemble.spinCount, heads_, tails_}, 1, ising::Precision::Binary, fields, couplings}, wiring_);
  if (edges() == 0 || !ensemble.unit || std::max(packed.bound, ensemble.bound) >> kProbePlanes != 0)
    throw std::invalid_argument("A probe needs a rack of unit couplings, with from 1 to 31 at a spin.");

  std::vector<EdgeEnds> ends(edges());
  std::vector<uint8_t> found(edges());
  for (uint32_t entry = 0; entry < wiring_.edges.size(); ++entry)
    if (const uint32_t edge = wiring_.edges[entry]; edge != ising::kNoEdge) ends[edge].at[found[edge]++] = entry;
  view_.edgeEnds = upload(ends);
  view_.probeSites = upload(packed.sites);
  view_.probeNegatives = allocate<Quad<uint32_t>>(size_t{slots()} * view_.quadCount);
}

void Rack::loadProbe(uint32_t slot, Order order, std::span<const uint32_t> nonces, std::span<const int32_t> table) {
  const size_t salts = nonces.size() / 8;
  if (salts == 0 || salts > kLanes || nonces.size() % 8 != 0)
    throw std::invalid_argument("A probe takes from 1 to 32 nonces.");
  if (table.empty() || table.size() > 32 || !std::ranges::all_of(table, [](int32_t j) { return j == 1 || j == -1; }))
    throw std::invalid_argument("A probe's table holds from 1 to 32 couplings of +1 or -1.");
  if (view_.probeNegatives == nullptr) prepareProbes();

  order.probe = order.draw = true;
  order.choices = table.size();
  for (size_t entry = 0; entry < table.size(); ++entry)
    order.negatives |= static_cast<uint32_t>(table[entry] < 0) << entry;
  for (size_t lane = 0; lane < kLanes; ++lane)
    std::copy_n(&nonces[lane % salts * 8], 8, view_.slots[slot].nonces[lane].at);
  view_.slots[slot].order = order;
}

void Rack::checkWords(size_t entries) const {
  if (entries != kSlotWords * view_.ensemble.spinCount)
    throw std::invalid_argument("A slot holds four words for each variable.");
}

void Rack::readSpins(uint32_t slot, std::span<uint32_t> words) {
  checkWords(words.size());
  const std::vector<uint32_t>& order = wiring_.colouring.order;
  std::vector<uint32_t> spins(words.size());
  backend_->read(spins.data(), view_.ensemble.group(slot).spins, words.size_bytes());
  for (size_t entry = 0; entry < spins.size(); ++entry)
    words[entry % kSlotWords * order.size() + order[entry / kSlotWords]] = spins[entry];
}

void Rack::writeSpins(uint32_t slot, std::span<const uint32_t> words) {
  checkWords(words.size());
  const std::vector<uint32_t>& order = wiring_.colouring.order;
  std::vector<uint32_t> spins(words.size());
  for (size_t entry = 0; entry < spins.size(); ++entry)
    spins[entry] = words[entry % kSlotWords * order.size() + order[entry / kSlotWords]];
  backend_->write(view_.ensemble.group(slot).spins, spins.data(), words.size_bytes());
  view_.slots[slot].order.scatter = false;
}

}  // namespace warpsheet::mining

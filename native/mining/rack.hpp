// The host's side of a rack: it fills slots and reads them. What goes where, and when, is electron/mining's business.
#pragma once

#include <span>
#include <vector>

#include "native/ising/layout.hpp"
#include "native/mining/backend.hpp"

namespace warpsheet::mining {

// What all the problems of a rack have in common, besides their graph.
struct RackOptions {
  ising::Method method;
  ising::Precision precision;
  int32_t bound;  // No spin's weights add up to more.
  bool unit;      // Whether every coupling is +1 or -1.
  uint32_t slots;
};

// While it advances, nothing but `interrupt` may be called.
class Rack {
 public:
  Rack(std::unique_ptr<Backend> backend, const ising::Graph& graph, const RackOptions& options);

  [[nodiscard]] size_t bytes() const { return bytes_; }
  [[nodiscard]] uint32_t slots() const { return view_.ensemble.groupCount; }
  [[nodiscard]] const Slot& slot(uint32_t index) const { return view_.slots[index]; }
  [[nodiscard]] uint32_t edges() const { return view_.edgeCount; }

  void loadModel(uint32_t slot, const Order& order, std::span<const int32_t> fields,
                 std::span<const int32_t> couplings);
  // The salts share out the lanes in turn. The table holds +1 and -1.
  void loadProbe(uint32_t slot, Order order, std::span<const uint32_t> nonces, std::span<const int32_t> table);
  void clear(uint32_t slot) { view_.slots[slot].order = {}; }

  // All four words, one after another, each with an entry for every variable.
  void readSpins(uint32_t slot, std::span<uint32_t> words);
  void writeSpins(uint32_t slot, std::span<const uint32_t> words);

  void advance(uint32_t turn, std::chrono::microseconds slice) { backend_->advance(view_, turn, slice); }
  void interrupt(uint32_t turn) { backend_->interrupt(turn); }

 private:
  template <class T>
  T* allocate(size_t count);
  template <class T>
  const T* upload(const std::vector<T>& values);
  void prepareProbes();
  void checkWords(size_t entries) const;

  std::unique_ptr<Backend> backend_;
  std::vector<uint32_t> heads_;
  std::vector<uint32_t> tails_;
  ising::Wiring wiring_;
  RackView view_{};
  std::byte* couplings_ = nullptr;
  ising::Site* sites_ = nullptr;
  size_t bytes_ = 0;
};

}  // namespace warpsheet::mining

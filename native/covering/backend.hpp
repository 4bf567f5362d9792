// Where fields live and passes run. Work may be queued, and is then done in order.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "native/covering/semantics/passes.hpp"

namespace warpsheet::covering {

// `Host` is pinned memory, which a GPU streams across its bus. To the CPU the two are the same.
enum class Placement { Device, Host };

// A GPU resolves the shifts of several words at a time, into a buffer of at least this many offsets.
constexpr uint64_t kResolvedOffsets = 1 << 22;

// A pass over all its units. `weight` is the work of one, as `Backend::sliceWork` counts it.
struct Sweep {
  Pass pass;
  uint64_t units;
  uint64_t weight;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // The memory lasts as long as the back end, and is not cleared.
  virtual void* allocate(size_t bytes, Placement placement) = 0;
  virtual void clear(void* memory, size_t bytes) = 0;
  virtual void write(void* to, const void* from, size_t bytes) = 0;
  // Waits for what is queued.
  virtual void read(void* to, const void* from, size_t bytes) = 0;
  virtual void run(const Sweep& sweep, Range units) = 0;
  virtual void wait() = 0;
  // The work of a few milliseconds on fields so placed, counted in sequential visits to a point.
  [[nodiscard]] virtual uint64_t sliceWork(Placement placement) const = 0;

  template <class T>
  T* array(size_t count, Placement placement = Placement::Device) {
    return static_cast<T*>(allocate(count * sizeof(T), placement));
  }

  template <class T>
  const T* copyOf(std::span<const T> items) {
    T* copy = array<T>(items.size());
    write(copy, items.data(), items.size_bytes());
    return copy;
  }
};

std::unique_ptr<Backend> openCpuBackend(int threads);
std::unique_ptr<Backend> openCudaBackend(int device);

}  // namespace warpsheet::covering

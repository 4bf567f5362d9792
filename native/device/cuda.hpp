// Owners for the CUDA resources that every engine needs.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace warpsheet::device {

// Throws Unavailable or std::runtime_error, saying what was being done.
void check(cudaError_t status, const char* doing);

// One stream on one GPU, and the memory that may be used there.
class Context {
 public:
  explicit Context(int device);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // Makes this the calling thread's device.
  void enter() const;
  void wait() const;
  [[nodiscard]] cudaStream_t stream() const { return stream_; }

  void* allocate(size_t bytes);
  void release(void* memory, size_t bytes) noexcept;

 private:
  int device_;
  size_t bytesLeft_ = 0;
  cudaStream_t stream_ = nullptr;
};

template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Context& context, size_t size)
      : data_(static_cast<T*>(context.allocate(size * sizeof(T))), Release{&context, size}) {}

  [[nodiscard]] T* data() const { return data_.get(); }
  [[nodiscard]] size_t size() const { return data_ ? data_.get_deleter().size : 0; }

  // Makes room, with some to spare, and returns whether that lost the contents.
  bool reserve(Context& context, size_t size) {
    if (data_ && size <= this->size()) return false;
    data_.reset();
    *this = Buffer(context, size + size / 8 + 1);
    return true;
  }

 private:
  struct Release {
    Context* context;
    size_t size;

    void operator()(T* memory) const { context->release(memory, size * sizeof(T)); }
  };

  std::unique_ptr<T, Release> data_{nullptr, Release{nullptr, 0}};
};

// Queues a copy of the items, which may be changed as soon as it returns. Returns where they will be.
template <class T>
T* send(Context& context, Buffer<T>& buffer, std::span<const T> items) {
  if (items.empty()) return nullptr;
  buffer.reserve(context, items.size());
  check(cudaMemcpyAsync(buffer.data(), items.data(), items.size_bytes(), cudaMemcpyHostToDevice, context.stream()),
        "receiving data");
  return buffer.data();
}

// Waits for the stream, and returns the items as it left them.
template <class T>
std::vector<T> receive(Context& context, const T* items, size_t count) {
  std::vector<T> copy(count);
  check(cudaMemcpyAsync(copy.data(), items, count * sizeof(T), cudaMemcpyDeviceToHost, context.stream()),
        "returning data");
  context.wait();
  return copy;
}

// Page-locked host memory, which kernels can also address.
template <class T>
class PinnedBuffer {
 public:
  explicit PinnedBuffer(size_t size) {
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, size * sizeof(T), cudaHostAllocMapped), "reserving host memory");
    data_.reset(static_cast<T*>(memory));
  }

  [[nodiscard]] T* data() const { return data_.get(); }

 private:
  struct Release {
    void operator()(T* memory) const { cudaFreeHost(memory); }
  };

  std::unique_ptr<T, Release> data_;
};

}  // namespace warpsheet::device

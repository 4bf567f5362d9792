#include "native/device/host.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace warpsheet::device {

std::string vectorExtension() {
#if defined(__x86_64__) && !defined(__clang__)
  if (__builtin_cpu_supports("avx512f")) return "AVX-512";
  if (__builtin_cpu_supports("avx2")) return "AVX2";
#endif
  return "baseline";
}

void* librarySymbol(const std::string& path, const char* name, std::string& failure) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (const char* cause = symbol == nullptr ? dlerror() : nullptr) failure = cause;
  return symbol;
}

int processId() { return getpid(); }

void* allocateLarge(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  if (bytes < 4 * kHugePage) return std::malloc(bytes);
  void* memory = std::aligned_alloc(kHugePage, (bytes + kHugePage - 1) / kHugePage * kHugePage);
  if (memory != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void setEnvironment(const char* name, const char* value) { setenv(name, value, 1); }

}  // namespace warpsheet::device

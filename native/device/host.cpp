#include "native/device/host.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdlib>

namespace warpsheet::device {

std::string vectorExtension() {
#if defined(__x86_64__) && !defined(__clang__)
  if (__builtin_cpu_supports("avx512f")) return "AVX-512";
  if (__builtin_cpu_supports("avx2")) return "AVX2";
#endif
  return "baseline";
}

// NVML comes with the driver and not with the toolkit, so it is found at run time. It is left loaded for CUDA's sake.
std::string nvidiaDriverVersion() {
  void* library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (library == nullptr) return "";
  const auto start = reinterpret_cast<int (*)()>(dlsym(library, "nvmlInit_v2"));
  const auto stop = reinterpret_cast<int (*)()>(dlsym(library, "nvmlShutdown"));
  const auto query = reinterpret_cast<int (*)(char*, unsigned)>(dlsym(library, "nvmlSystemGetDriverVersion"));
  if (start == nullptr || stop == nullptr || query == nullptr || start() != 0) return "";
  std::array<char, 96> version{};
  const bool known = query(version.data(), version.size()) == 0;
  stop();
  return known ? version.data() : "";
}

void* librarySymbol(const std::string& path, const char* name, std::string& failure) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (const char* cause = symbol == nullptr ? dlerror() : nullptr) failure = cause;
  return symbol;
}

void setEnvironment(const char* name, const char* value) { setenv(name, value, 1); }

}  // namespace warpsheet::device

// What depends on the operating system or the processor.
#pragma once

#include <string>

namespace warpsheet::device {

// The widest vector instructions that the CPU evaluator will use here.
std::string vectorExtension();

int processId();

// Loads a shared library for good. Returns null, and the cause in `failure`, if that fails or it lacks the symbol.
void* librarySymbol(const std::string& path, const char* name, std::string& failure);

// As `std::malloc`, but in huge pages where that is worth it, so that scattered access misses the TLB less.
void* allocateLarge(size_t bytes);

void setEnvironment(const char* name, const char* value);

}  // namespace warpsheet::device

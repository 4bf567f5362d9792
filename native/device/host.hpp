// What depends on the operating system or the processor.
#pragma once

#include <string>

namespace warpsheet::device {

// The widest vector instructions that the CPU evaluator will use here.
std::string vectorExtension();

int processId();

// Loads a shared library for good. Returns null, and the cause in `failure`, if that fails or it lacks the symbol.
void* librarySymbol(const std::string& path, const char* name, std::string& failure);

void setEnvironment(const char* name, const char* value);

}  // namespace warpsheet::device

// What depends on the operating system or the processor.
#pragma once

#include <string>

namespace warpsheet::device {

// The widest vector instructions that the CPU evaluator will use here.
std::string vectorExtension();

// As NVML reports it; empty if it cannot be asked.
std::string nvidiaDriverVersion();

void setEnvironment(const char* name, const char* value);

}  // namespace warpsheet::device

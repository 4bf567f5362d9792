// As much of NVIDIA's driver 470 and its NVML as it takes to be found too old.
#include <cstdio>

extern "C" {

int cuInit(unsigned /*flags*/) { return 0; }

int cuDriverGetVersion(int* version) {
  *version = 11040;
  return 0;
}

int nvmlInit_v2() { return 0; }

int nvmlSystemGetDriverVersion(char* text, unsigned length) {
  std::snprintf(text, length, "470.82");
  return 0;
}
}

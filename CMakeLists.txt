cmake_minimum_required(VERSION 3.22)
project(warpsheet LANGUAGES CXX)

option(WARPSHEET_CUDA "Build the CUDA back end when nvcc is found" ON)
# compute_75 must stay the only PTX: the constrained profile runs it by making the driver ignore machine code.
set(WARPSHEET_CUDA_ARCHITECTURES "75-virtual;90-real" CACHE STRING "GPU architectures to compile for, or all")

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(Threads REQUIRED)

add_library(warpsheet MODULE
  native/binding/addon.cpp
  native/binding/devices.cpp
  native/binding/task_graph.cpp
  native/device/host.cpp
  native/device/nvml.cpp
  native/device/thread_pool.cpp
  native/scheduler/task_graph.cpp
  ${CMAKE_JS_SRC})
set_target_properties(warpsheet PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(warpsheet PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(warpsheet SYSTEM PRIVATE ${CMAKE_JS_INC})
target_compile_definitions(warpsheet PRIVATE NAPI_CPP_EXCEPTIONS NODE_ADDON_API_CPP_EXCEPTIONS_ALL
  NODE_API_NO_EXTERNAL_BUFFERS_ALLOWED)
target_link_libraries(warpsheet PRIVATE Threads::Threads ${CMAKE_DL_LIBS} ${CMAKE_JS_LIB})

# Every evaluator must round alike, so nothing may fuse a multiply with an add. The other two flags change no
# result: they let square roots and selects vectorise. The standard is a flag because CMake 3.25 knows no CUDA 20.
target_compile_options(warpsheet PRIVATE
  $<$<COMPILE_LANGUAGE:CXX>:-std=c++20 -Wall -Wextra -ffp-contract=off -fno-math-errno -fno-trapping-math>
  $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20 --fmad=false --expt-relaxed-constexpr>)

if(WARPSHEET_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()

if(WARPSHEET_CUDA AND CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES 75-virtual) # for CMake's trial of the compiler
  enable_language(CUDA)
  set(WITH_CUDA ON)
  target_sources(warpsheet PRIVATE
    kernels/device/trap.cu native/device/cuda.cpp native/device/faults.cpp native/device/gpus.cpp)
  # The static runtime lets the addon load on a machine with no driver.
  set_target_properties(warpsheet PROPERTIES CUDA_RUNTIME_LIBRARY Static CUDA_VISIBILITY_PRESET hidden)
  if(WARPSHEET_CUDA_ARCHITECTURES STREQUAL "all")
    include(kernels/every_architecture.cmake)
  else()
    set_target_properties(warpsheet PROPERTIES CUDA_ARCHITECTURES "${WARPSHEET_CUDA_ARCHITECTURES}")
    # Line numbers for the profiler are most of a kernel's size, so a release goes without.
    target_compile_options(warpsheet PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
  endif()
  target_include_directories(warpsheet SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  message(STATUS "Building without CUDA: the addon will use the CPU")
  target_sources(warpsheet PRIVATE native/device/without_cuda.cpp)
endif()

include(native/sheet/sources.cmake)
include(native/ising/sources.cmake)
include(native/covering/sources.cmake)
include(native/verifier/sources.cmake)
include(native/mining/sources.cmake)
include(native/covering/search/sources.cmake)

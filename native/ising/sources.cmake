target_sources(warpsheet PRIVATE
  native/binding/ising_sampler.cpp
  native/ising/colouring.cpp
  native/ising/cpu/cpu_backend.cpp
  native/ising/cpu/dense.cpp
  native/ising/cpu/sparse.cpp
  native/ising/layout.cpp
  native/ising/plain_annealer.cpp
  native/ising/sampler.cpp)

if(WITH_CUDA)
  target_sources(warpsheet PRIVATE
    kernels/ising/dense_sweep.cu
    kernels/ising/measure.cu
    kernels/ising/scatter.cu
    kernels/ising/shared_sweep.cu
    kernels/ising/spilled_sweep.cu
    native/ising/cuda/cuda_backend.cpp)
else()
  target_sources(warpsheet PRIVATE native/ising/without_cuda.cpp)
endif()

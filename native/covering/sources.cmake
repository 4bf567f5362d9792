target_sources(warpsheet PRIVATE
  native/binding/covering_fields.cpp
  native/binding/covering_space.cpp
  native/covering/balls.cpp
  native/covering/cpu/cpu_backend.cpp
  native/covering/cpu/transforms.cpp
  native/covering/diagonal.cpp
  native/covering/fields.cpp
  native/covering/layers.cpp
  native/covering/plugins/built_in.cpp
  native/covering/plugins/plugins.cpp
  native/covering/space.cpp)

if(WITH_CUDA)
  target_sources(warpsheet PRIVATE
    kernels/covering/balls.cu
    kernels/covering/each_unit.cu
    kernels/covering/queries.cu
    kernels/covering/tiles.cu
    native/covering/cuda/cuda_backend.cpp)
else()
  target_sources(warpsheet PRIVATE native/covering/without_cuda.cpp)
endif()

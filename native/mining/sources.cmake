target_sources(warpsheet PRIVATE
  native/binding/mining_host.cpp
  native/binding/mining_rack.cpp
  native/mining/cpu_backend.cpp
  native/mining/rack.cpp
  native/mining/rescore.cpp
  native/mining/salts.cpp)

if(WITH_CUDA)
  target_sources(warpsheet PRIVATE kernels/mining/advance.cu native/mining/cuda_backend.cpp)
else()
  target_sources(warpsheet PRIVATE native/mining/without_cuda.cpp)
endif()

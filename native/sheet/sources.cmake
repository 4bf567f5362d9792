target_sources(warpsheet PRIVATE
  native/binding/sheet_engine.cpp
  native/sheet/cpu/cpu_backend.cpp
  native/sheet/cpu/fold_tree.cpp
  native/sheet/cpu/key_index.cpp
  native/sheet/cpu/lookup_ops.cpp
  native/sheet/cpu/tile_evaluator.cpp
  native/sheet/cpu/vector_ops.cpp
  native/sheet/engine.cpp
  native/sheet/pages.cpp
  native/sheet/placement.cpp
  native/sheet/row_set.cpp
  native/sheet/strip.cpp
  native/sheet/text_tables.cpp)

if(WITH_CUDA)
  target_sources(warpsheet PRIVATE
    kernels/sheet/evaluate.cu
    kernels/sheet/fold_tree.cu
    kernels/sheet/key_index.cu
    native/sheet/cuda/cuda_backend.cpp
    native/sheet/cuda/mirrors.cpp)
else()
  target_sources(warpsheet PRIVATE native/sheet/without_cuda.cpp)
endif()

target_sources(warpsheet PRIVATE
  native/binding/sheet_arguments.cpp
  native/binding/sheet_engine.cpp
  native/binding/sheet_rig.cpp
  native/sheet/cpu/cpu_backend.cpp
  native/sheet/cpu/fold_tree.cpp
  native/sheet/cpu/host_web.cpp
  native/sheet/cpu/key_index.cpp
  native/sheet/cpu/lookup_ops.cpp
  native/sheet/cpu/sorted_keys.cpp
  native/sheet/cpu/tile_evaluator.cpp
  native/sheet/cpu/vector_ops.cpp
  native/sheet/dispatcher.cpp
  native/sheet/engine.cpp
  native/sheet/merge.cpp
  native/sheet/pages.cpp
  native/sheet/placement.cpp
  native/sheet/processors.cpp
  native/sheet/row_set.cpp
  native/sheet/strip.cpp
  native/sheet/text_tables.cpp
  native/sheet/web.cpp)

if(WITH_CUDA)
  target_sources(warpsheet PRIVATE
    kernels/sheet/evaluate.cu
    kernels/sheet/evaluate_library.cu
    kernels/sheet/evaluate_teams.cu
    kernels/sheet/fold_tree.cu
    kernels/sheet/key_index.cu
    kernels/sheet/merge.cu
    kernels/sheet/sorted_keys.cu
    kernels/sheet/web.cu
    kernels/sheet/worker.cu
    native/sheet/cuda/cuda_backend.cpp
    native/sheet/cuda/device_aids.cpp
    native/sheet/cuda/device_registers.cpp
    native/sheet/cuda/device_web.cpp
    native/sheet/cuda/mirrors.cpp
    native/sheet/cuda/rig.cpp
    native/sheet/cuda/worker.cpp
    native/sheet/cuda/working_set.cpp)
else()
  target_sources(warpsheet PRIVATE native/sheet/without_cuda.cpp)
endif()

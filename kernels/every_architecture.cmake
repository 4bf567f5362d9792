# A release holds machine code for every GPU that this toolkit knows, and one PTX for those that come after it.
#
# CMake's own `all` would run the compiler's front end once for each. Our kernels tell only three generations apart, so
# it runs three times, and the assembler makes each GPU's code from the newest of the three that the GPU can take.
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE listed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[0-9]+" architectures "${listed}")

set(flags --generate-code=arch=compute_75,code=compute_75 -Xfatbin=-compress-all)
foreach(architecture IN LISTS architectures)
  foreach(generation 90 80 75)
    if(architecture GREATER_EQUAL generation)
      list(APPEND flags --generate-code=arch=compute_${generation},code=sm_${architecture})
      break()
    endif()
  endforeach()
endforeach()

set_target_properties(warpsheet PROPERTIES CUDA_ARCHITECTURES OFF)
target_compile_options(warpsheet PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${flags}>")

// For code that is compiled for both the host and the GPU, or for several vector widths.
#pragma once

// A large function with many callers is WS_SHARED_APART. They share one copy, which a driver is far quicker to compile.
#ifdef __CUDACC__
#define WS_SHARED __host__ __device__ __forceinline__
#define WS_SHARED_APART __host__ __device__ __noinline__ inline
#else
#define WS_SHARED inline
#define WS_SHARED_APART [[gnu::noinline]] inline
#endif

#if defined(__x86_64__) && !defined(__clang__)
#define WS_EVERY_VECTOR_WIDTH __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define WS_EVERY_VECTOR_WIDTH
#endif

// A loop over an array that should live in registers is WS_UNROLL. If its turns are independent it is WS_LANES, which
// on the host keeps it whole for the vectoriser.
#if defined(__CUDA_ARCH__)
#define WS_UNROLL _Pragma("unroll")
#define WS_LANES _Pragma("unroll")
#elif defined(__CUDACC__) || defined(__clang__)
#define WS_UNROLL
#define WS_LANES
#else
#define WS_UNROLL _Pragma("GCC unroll 32")
#define WS_LANES _Pragma("GCC unroll 1")
#endif

// The CPU simulator's stand-in for NVIDIA's header of this name. See docs/simulator.md.
#pragma once

#ifndef __cplusplus
#error "the CPU simulator does not support CUDA's headers in a .c file; rename it to .cpp or .cu"
#else

#define STEPS_SIMULATOR 1

// Helper headers test the toolkit's include guards to learn which parts of it they may use.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __DRIVER_FUNCTIONS_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
#define __HOST_DEFINES_H__

#ifdef STEPS_SIM_REWRITING
// These survive preprocessing, for the rewriter to act on and remove.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
// The stand-in for nvcc gives host files the next four. If its values differ, the compiler warns.
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ 13
#define __CUDA_API_VER_MINOR__ 0
#define __CUDA_ARCH_LIST__ 900
#ifndef __clang__
#define __builtin_assume(condition) static_cast<void>(sizeof(!(condition)))
#endif
#elif !defined(__global__)  // An editor brings its own.
// Plain C++ can call the runtime and share headers with .cu files, but holds no kernels.
#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif
#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __inline_hint__
#define __nv_pure__
#define __maxnreg__(registers)
#define __local_maxnreg__(registers)
#define CUDARTAPI
#define CUDART_CB
#define __CUDART_API_VERSION CUDART_VERSION

// nvcc makes these visible in every .cu file, and programs rely on it.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
// NOLINTEND(modernize-deprecated-headers)

extern "C++" {  // Some programs include this within extern "C".
#include <initializer_list>
#include <limits>
#include <new>

#include "steps_sim/runtime_api_typed.hpp"
}

#ifdef STEPS_SIM_REWRITING
#include "steps_sim/device_functions.hpp"
#include "steps_sim/device_math.hpp"
#include "steps_sim/device_rare_math.hpp"
#include "steps_sim/rewritten.hpp"
#endif

#endif

// cublasLtMatrixTransform as a peer. Unlike geam, it has a type for every size of element.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <steps/problems/transpose.hpp>
#include <type_traits>

#ifdef STEPS_WITH_CUBLASLT
#include <cublasLt.h>

#include <steps/harness/cublas.hpp>

/// It computes C = alpha * op(A) + beta * op(B). Like geam it is column-major, so it sees our input
/// as `cols` x `rows`.
template <typename T>
void transpose_by_cublas_lt(const T* in, T* out, std::size_t rows, std::size_t cols,
                            cudaStream_t stream) {
  using steps::check_cublas;
  constexpr cudaDataType kType = sizeof(T) == 1   ? CUDA_R_8I
                                 : sizeof(T) == 2 ? CUDA_R_16F
                                 : sizeof(T) == 4 ? CUDA_R_32F
                                                  : CUDA_R_64F;
  const std::conditional_t<sizeof(T) == 8, double, float> one = 1, zero = 0;
  const cublasOperation_t operation = CUBLAS_OP_T;

  cublasLtMatrixLayoutOpaque_t from = {}, to = {};
  cublasLtMatrixTransformDescOpaque_t transform = {};
  check_cublas(cublasLtMatrixLayoutInit(&from, kType, cols, rows, cols));
  check_cublas(cublasLtMatrixLayoutInit(&to, kType, rows, cols, rows));
  check_cublas(cublasLtMatrixTransformDescInit(&transform, sizeof(T) == 8 ? kType : CUDA_R_32F));
  check_cublas(cublasLtMatrixTransformDescSetAttribute(
      &transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &operation, sizeof operation));
  // A cuBLAS handle also serves as one for cuBLASLt.
  const auto handle = reinterpret_cast<cublasLtHandle_t>(steps::cublas_in(stream));
  check_cublas(cublasLtMatrixTransform(handle, &transform, &one, in, &from, &zero, nullptr, nullptr,
                                       out, &to, stream));
}
#endif

/// `variants`, followed by that peer if the build has it.
template <typename T>
steps::Transposes<T> with_cublas_lt(steps::Transposes<T> variants) {
#ifdef STEPS_WITH_CUBLASLT
  variants.push_back(steps::peer<steps::Transpose<T>>("cuBLASLt", transpose_by_cublas_lt<T>));
#endif
  return variants;
}

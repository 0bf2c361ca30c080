# steps::transpose and chapter 13's kernels.
set(chapter 13-transpose-any-shape)
set(tests dispatch kernels)
if(STEPS_BACKEND_USED STREQUAL "cuda")
  list(APPEND tests graph)
endif()

foreach(test IN LISTS tests)
  steps_add_program(transpose_${test}_test ${test}_test.cu)
  steps_enable_warnings(transpose_${test}_test)
  steps_add_test(transpose/${test} COMMAND transpose_${test}_test LABELS ${chapter})
endforeach()

steps_add_test(transpose/survey COMMAND ${chapter} --untimed --survey 8
               OUTPUT_MATCHES "steps::transpose +correct" LABELS ${chapter})

if(STEPS_BACKEND_USED STREQUAL "sim")
  # The word kernel's gather has almost no bank conflicts, whether the sides are odd or even.
  foreach(rows 255 510)
    steps_add_test(transpose/conflicts_with_${rows}_rows
                   COMMAND ${chapter} --rows ${rows} --cols 247 --bytes 1
                   OUTPUT_MATCHES "ragged words +correct[ .0-9]* 1\\.[01]\n" LABELS ${chapter})
  endforeach()
endif()

if(STEPS_BACKEND_USED STREQUAL "cuda")
  steps_add_program(transpose_huge_test huge_test.cu)
  steps_enable_warnings(transpose_huge_test)
  steps_add_test(transpose/huge COMMAND transpose_huge_test LABELS ${chapter} full
                 SKIP_MATCHES "too large for this device[^\n]*")
  set_tests_properties(transpose/huge PROPERTIES RESOURCE_LOCK gpu_memory)

  # The chapter's own sweep is too small to reach the unguarded paths.
  foreach(tool IN LISTS STEPS_SANITIZER_TOOLS)
    _steps_add_sanitizer_test(transpose/${tool} ARGS --tool ${tool}
                              $<TARGET_FILE:transpose_kernels_test> LABELS ${chapter} sanitizer full)
  endforeach()
endif()

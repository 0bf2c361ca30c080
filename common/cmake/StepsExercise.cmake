# Declares exercises. A student's file is in no default build or test run, since it may be in any
# state.

option(STEPS_SOLUTIONS "Build the exercises' solutions, and test them" ${STEPS_WERROR})

# What every checker shares, compiled once.
function(_steps_add_checker_library)
  set(sources checker.cpp explain.cpp technique.cpp)
  if(STEPS_BACKEND_USED STREQUAL "sim")
    list(APPEND sources huge_case.cpp on_simulator.cpp)
    set(runtime steps_sim_runtime)
  else()
    list(APPEND sources on_gpu.cu)
  endif()
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/common/checker/")
  add_library(steps_checker STATIC EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(steps_checker PUBLIC steps_helpers ${runtime})
  target_include_directories(steps_checker SYSTEM PUBLIC ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # Checkers take longer to optimise than to run.
  target_compile_options(steps_checker PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  set_target_properties(steps_checker PROPERTIES UNITY_BUILD ON)
  steps_enable_warnings(steps_checker)
  if(STEPS_WERROR)  # A maintainer builds every exercise's cases, which then take half as long.
    target_precompile_headers(steps_checker PRIVATE <steps/harness/checker/checker.hpp>)
  endif()
endfunction()

# steps_add_exercise(FILE.cu), in a folder NAME that also holds check.cpp. It makes the targets
#   NAME           FILE.cu with its checker, tested by: ctest -C exercise -R NAME
#   NAME-checker   all that ./course check needs, whose link arguments go in exercise-links/NAME.txt
#   NAME-solution  solutions/NAME/FILE.cu with the same checker, if STEPS_SOLUTIONS is on
function(steps_add_exercise file)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  if(NOT TARGET steps_checker)
    _steps_add_checker_library()
  endif()
  add_library(${name}-cases OBJECT EXCLUDE_FROM_ALL check.cpp)
  target_link_libraries(${name}-cases PUBLIC steps_checker)
  target_compile_options(${name}-cases PRIVATE -O0)
  steps_enable_warnings(${name}-cases)
  if(STEPS_WERROR)
    target_precompile_headers(${name}-cases REUSE_FROM steps_checker)
  endif()

  add_custom_target(${name}-checker)
  add_dependencies(${name}-checker ${name}-cases steps_checker compile-tools)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/exercise-links/${name}.txt"
       CONTENT "$<TARGET_OBJECTS:${name}-cases>\n$<TARGET_FILE:steps_checker>\n")

  # A glob, so that a file which the student has deleted breaks nothing, and is noticed on return.
  file(GLOB answer CONFIGURE_DEPENDS "${file}")
  if(answer)
    steps_add_program(${name} "${answer}")
    target_link_libraries(${name} PRIVATE ${name}-cases)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_test(NAME exercise/${name} CONFIGURATIONS exercise COMMAND ${name} "${answer}")
    set_tests_properties(exercise/${name} PROPERTIES TIMEOUT 60
                         PASS_REGULAR_EXPRESSION "Passed all [0-9]+ cases")
  endif()

  set(solution "${PROJECT_SOURCE_DIR}/solutions/${name}/${file}")
  if(STEPS_SOLUTIONS AND EXISTS "${solution}")
    steps_add_program(${name}-solution "${solution}")
    target_link_libraries(${name}-solution PRIVATE ${name}-cases)
    steps_enable_warnings(${name}-solution)
    steps_add_test(solution/${name} COMMAND ${name}-solution "${solution}"
                   OUTPUT_MATCHES "Passed all [0-9]+ cases" LABELS solutions full)
    if(STEPS_BACKEND_USED STREQUAL "cuda")  # A timed run needs the GPU to itself.
      set_tests_properties(solution/${name} PROPERTIES RESOURCE_LOCK gpu_memory)
    endif()
  endif()
endfunction()

# Declares a chapter, and tells ./course what was built.

add_custom_target(all-chapters)

option(STEPS_CUBLAS "Compare with cuBLAS where the toolkit has it" ON)
option(STEPS_CUB "Compare with CUB where the toolkit has it" ON)

if(STEPS_BACKEND_USED STREQUAL "cuda")
  find_package(CUDAToolkit QUIET)
  find_program(STEPS_SANITIZER compute-sanitizer HINTS "${CUDAToolkit_BIN_DIR}")
  find_file(STEPS_CUB_HEADER cub/cub.cuh PATHS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}
            PATH_SUFFIXES cccl)
  set(STEPS_SANITIZER_TOOLS memcheck racecheck initcheck synccheck)
endif()

# steps_add_chapter(PROGRAM.cu SIZE OPTION [SWEEP] [HUGE] [CUBLAS] [CUB] [IMAGES] [PRINTS REGEX]
#                   [FAULTS FILE.cu REGEX...] [SILENT_FAULT FILE.cu])
#
# The chapter's folder name becomes its build target and the label of its tests. A minimal.cu in
# the folder is built and tested too; it must end by printing a line that starts with "Correct".
#   SIZE    an option that takes a size; check that it rejects bad ones.
#   SWEEP   the program has --sweep; run it.
#   HUGE    likewise --huge, on a GPU only.
#   CUBLAS  measure cuBLAS too, where it is installed.
#   CUB     likewise CUB.
#   IMAGES  read and write pictures, where stb is installed.
#   PRINTS  what a run with no arguments must print.
#   FAULTS  pairs: a program with a deliberate fault, and what it must print as it fails.
#   SILENT_FAULT  a program whose overrun only the simulator or compute-sanitizer notices.
function(steps_add_chapter source)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SWEEP;HUGE;CUBLAS;CUB;IMAGES" "SIZE;PRINTS;SILENT_FAULT"
                        "FAULTS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME chapter)

  _steps_add_chapter_program(${chapter} ${source})
  if(arg_CUBLAS AND STEPS_CUBLAS AND TARGET CUDA::cublas)
    target_link_libraries(${chapter} PRIVATE CUDA::cublas CUDA::cublasLt)
    target_compile_definitions(${chapter} PRIVATE STEPS_WITH_CUBLAS STEPS_WITH_CUBLASLT)
    # CMake assumes that the system can find the toolkit's libraries, which it often cannot.
    cmake_path(GET CUDA_cublas_LIBRARY PARENT_PATH libraries)
    set_target_properties(${chapter} PROPERTIES BUILD_RPATH "${libraries}" INSTALL_RPATH "${libraries}")
  endif()
  if(arg_CUB AND STEPS_CUB AND STEPS_CUB_HEADER)
    target_compile_definitions(${chapter} PRIVATE STEPS_WITH_CUB)
  endif()
  if(arg_IMAGES AND TARGET steps_images)
    target_link_libraries(${chapter} PRIVATE steps_images)
  endif()
  add_dependencies(all-chapters ${chapter})
  set_property(GLOBAL APPEND PROPERTY STEPS_CHAPTERS ${chapter})

  steps_add_test(${chapter}/run COMMAND ${chapter} OUTPUT_MATCHES "${arg_PRINTS}" LABELS ${chapter})
  steps_add_test(${chapter}/help COMMAND ${chapter} --help OUTPUT_MATCHES "Options:" LABELS ${chapter})
  set(bad_sizes -5 12x 99999999999999999999 18446744073709551615 999999999999999)
  set(complaints "negative" "not a whole number" "overflows" "too large" "too large")
  foreach(size complaint IN ZIP_LISTS bad_sizes complaints)
    steps_add_test(${chapter}/rejects_${size} COMMAND ${chapter} ${arg_SIZE} ${size} FAILS
                   OUTPUT_MATCHES "error: [^\n]*${complaint}" LABELS ${chapter})
  endforeach()
  if(arg_SWEEP)
    set(sweep --sweep)
    steps_add_test(${chapter}/sweep COMMAND ${chapter} --sweep
                   OUTPUT_MATCHES "cases are correct" LABELS ${chapter})
  endif()

  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/minimal.cu")
    _steps_add_minimal_program(${chapter})
  endif()

  while(arg_FAULTS)
    list(POP_FRONT arg_FAULTS fault complaint)
    cmake_path(GET fault STEM name)
    _steps_add_chapter_program(${chapter}-${name} ${fault})
    add_dependencies(${chapter} ${chapter}-${name})
    steps_add_test(${chapter}/${name} COMMAND ${chapter}-${name} FAILS
                   OUTPUT_MATCHES "${complaint}" LABELS ${chapter})
  endwhile()
  if(arg_SILENT_FAULT)
    cmake_path(GET arg_SILENT_FAULT STEM name)
    _steps_add_chapter_program(${chapter}-${name} ${arg_SILENT_FAULT})
    add_dependencies(${chapter} ${chapter}-${name})
    if(STEPS_BACKEND_USED STREQUAL "cuda")
      _steps_add_sanitizer_test(${chapter}/${name} ARGS $<TARGET_FILE:${chapter}-${name}> FAILS
                                OUTPUT_MATCHES "out of bounds" LABELS ${chapter})
    else()
      steps_add_test(${chapter}/${name} COMMAND ${chapter}-${name} FAILS
                     OUTPUT_MATCHES "out-of-bounds" LABELS ${chapter})
    endif()
  endif()

  if(STEPS_BACKEND_USED STREQUAL "cuda")
    # A timed run needs the GPU to itself, and a huge one needs its memory.
    set_tests_properties(${chapter}/run PROPERTIES RESOURCE_LOCK gpu_memory)
    if(arg_HUGE)
      steps_add_test(${chapter}/huge COMMAND ${chapter} --huge OUTPUT_MATCHES "cases are correct"
                     SKIP_MATCHES "too large for this device[^\n]*" LABELS ${chapter} full)
      set_tests_properties(${chapter}/huge PROPERTIES RESOURCE_LOCK gpu_memory)
    endif()
    foreach(tool IN LISTS STEPS_SANITIZER_TOOLS)
      _steps_add_sanitizer_test(${chapter}/${tool} ARGS --tool ${tool} $<TARGET_FILE:${chapter}> ${sweep}
                                LABELS ${chapter} sanitizer full)
    endforeach()
  endif()
endfunction()

function(_steps_add_minimal_program chapter)
  _steps_add_chapter_program(${chapter}-minimal minimal.cu)
  steps_add_test(${chapter}/minimal COMMAND ${chapter}-minimal OUTPUT_MATCHES "(^|\n)Correct"
                 LABELS ${chapter})
  if(STEPS_BACKEND_USED STREQUAL "cuda")
    foreach(tool IN LISTS STEPS_SANITIZER_TOOLS)
      _steps_add_sanitizer_test(${chapter}/minimal_${tool} LABELS ${chapter} sanitizer full
                                ARGS --tool ${tool} $<TARGET_FILE:${chapter}-minimal>)
    endforeach()
  endif()
endfunction()

function(_steps_add_chapter_program target source)
  steps_add_program(${target} ${source})
  steps_enable_warnings(${target})
  cmake_path(GET source STEM name)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
endfunction()

# Takes compute-sanitizer's ARGS, and steps_add_test()'s other arguments.
function(_steps_add_sanitizer_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FAILS" "OUTPUT_MATCHES" "ARGS;LABELS")
  if(NOT STEPS_SANITIZER)
    steps_add_skipped_test(${name} "compute-sanitizer is not installed" ${arg_LABELS})
    return()
  endif()
  if(arg_FAILS)
    set(fails FAILS)
  endif()
  steps_add_test(${name} COMMAND "${STEPS_SANITIZER}" --error-exitcode 1 ${arg_ARGS} ${fails}
                 OUTPUT_MATCHES "${arg_OUTPUT_MATCHES}" LABELS ${arg_LABELS})
endfunction()

# Writes course.txt in the build folder, a tab-separated record on each line:
#   backend  NAME
#   chapter  NAME  PROGRAM  for each chapter
#   compile  WORD...        builds a loose file, given FILE.cu -o PROGRAM and the target compile-tools
function(steps_write_manifest)
  get_property(chapters GLOBAL PROPERTY STEPS_CHAPTERS)
  set(text "backend\t${STEPS_BACKEND_USED}\n")
  foreach(chapter IN LISTS chapters)
    string(APPEND text "chapter\t${chapter}\t$<TARGET_FILE:${chapter}>\n")
  endforeach()

  if(TARGET steps_images)
    string(APPEND text "images\t$<TARGET_FILE:steps_images>\n")
  endif()

  add_custom_target(compile-tools)
  if(STEPS_BACKEND_USED STREQUAL "sim")
    add_dependencies(compile-tools steps_sim steps_simcc)
  endif()
  set(command ${STEPS_COMPILE_COMMAND} -I "${PROJECT_SOURCE_DIR}/common/include")
  list(JOIN command "\t" command)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/course.txt" CONTENT "${text}compile\t${command}\n")
endfunction()

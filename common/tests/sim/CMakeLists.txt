# Each test compiles its own program, so that the default build stays quick.
set(compile ${STEPS_COMPILE_COMMAND})
set(settings "${CMAKE_CURRENT_BINARY_DIR}/settings-$<CONFIG>.cmake")
file(GENERATE OUTPUT "${settings}" CONTENT "set(COMPILE [==[${compile}]==])\n")
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/built")

# add_program_tests(GROUP PATTERN [COUNTS] [UNCHECKED] [EXPECT WHAT] [DEFINE MACRO]
#                   [EXCEPT REGEX] [LABELS ...]): one test, sim.GROUP.STEM, for each file that
# matches. COUNTS compares with the CSV file beside it.
function(add_program_tests group pattern)
  cmake_parse_arguments(PARSE_ARGV 2 arg "COUNTS;UNCHECKED" "EXPECT;DEFINE;EXCEPT" "LABELS")
  file(GLOB sources CONFIGURE_DEPENDS "${pattern}")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    if(arg_EXCEPT AND stem MATCHES "${arg_EXCEPT}")
      continue()
    endif()
    set(counts "")
    if(arg_COUNTS)
      cmake_path(REPLACE_EXTENSION source .csv OUTPUT_VARIABLE counts)
      string(REGEX REPLACE "patterns.csv$" "expected.csv" counts "${counts}")
    endif()
    steps_add_test(sim.${group}.${stem} LABELS sim ${arg_LABELS}
      COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" "-DSOURCE=${source}"
              "-DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/built/${group}-${stem}"
              "-DEXPECT=${arg_EXPECT}" "-DDEFINE=${arg_DEFINE}" "-DCOUNTS=${counts}"
              "-DUNCHECKED=${arg_UNCHECKED}"
              -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckProgram.cmake")
  endforeach()
endfunction()

add_program_tests(clean programs/clean/*.cu)
add_program_tests(conformance conformance/*.cu)
add_program_tests(correct correct/*.cu)
add_program_tests(twin mistakes/*.cu EXPECT clean DEFINE FIXED LABELS full once)

# The same programs are put to whichever compiler this build has.
set(validity "${CMAKE_CURRENT_SOURCE_DIR}/validity/test_validity.py")
if(NOT Python3_Interpreter_FOUND)
  steps_add_skipped_test(sim.validity "Python 3.10 or later is not installed" sim full)
elseif(STEPS_BACKEND_USED STREQUAL "sim")
  steps_add_test(sim.validity.simulator LABELS sim full
                 COMMAND "${Python3_EXECUTABLE}" -B "${validity}" sim ${compile})
  steps_add_skipped_test(sim.validity.nvcc "this build has no nvcc" sim full once)
else()  # It needs no GPU, so steps_add_test would skip it too often.
  add_test(NAME sim.validity.nvcc COMMAND "${Python3_EXECUTABLE}" -B "${validity}" nvcc ${compile})
  set_tests_properties(sim.validity.nvcc PROPERTIES LABELS "sim;full")
endif()

if(NOT STEPS_BACKEND_USED STREQUAL "sim")
  return()
endif()

add_program_tests(faulty programs/faulty/*.cu LABELS full once)  # mistakes/ has every kind too.
add_program_tests(mistake mistakes/*.cu DEFINE FAULTY)
add_program_tests(counts counters/*.cu COUNTS EXPECT clean)
add_program_tests(counts traffic/*.cu COUNTS EXPECT clean)
add_program_tests(report reports/*.cu)
add_program_tests(warning warnings/*.cu)
add_program_tests(limit limits/*.cu)
foreach(slow endless_wait_by_every_thread many_allocations many_launches)
  set_property(TEST sim.limit.${slow} APPEND PROPERTY LABELS full)
endforeach()
add_program_tests(rejected rejected/*.cu)
add_program_tests(interface inspect.cu)
add_program_tests(interface order.cu)
add_program_tests(lane_grouping lane_grouping/*.cu)
add_program_tests(property properties/*.cu)
add_program_tests(unchecked unchecked/*.cu UNCHECKED)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")  # Other processors divide by zero in silence.
  set_property(TEST sim.unchecked.division PROPERTY DISABLED ON)
endif()
foreach(folder conformance correct programs/clean)
  add_program_tests(unchecked ${folder}/*.cu UNCHECKED EXCEPT misaligned LABELS full once)
endforeach()

if(Python3_Interpreter_FOUND)
  set(python "${Python3_EXECUTABLE}" -B)
  set(grouping "${CMAKE_CURRENT_SOURCE_DIR}/lane_grouping/test_lane_grouping.py")
  steps_add_test(sim.lane_grouping.quick COMMAND ${python} "${grouping}" 0 100 ${compile} LABELS sim)
  # The two compilers share out the remaining seeds.
  set(first_seed 550)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(first_seed 100)
  endif()
  steps_add_test(sim.lane_grouping.thorough COMMAND ${python} "${grouping}" ${first_seed} 450 ${compile}
                 LABELS sim full)

  steps_add_test(sim.progress LABELS sim full once
                 COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/test_progress.py" ${compile})

  add_custom_target(sim_unchecked_benchmark USES_TERMINAL VERBATIM
    COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/benchmark/unchecked.py" ${compile})
  add_dependencies(sim_unchecked_benchmark steps_simcc steps_sim)
  add_custom_target(sim_benchmark USES_TERMINAL VERBATIM
    COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/benchmark/measure.py"
            --cxx "${CMAKE_CXX_COMPILER}" -- ${compile})
  add_dependencies(sim_benchmark steps_simcc steps_sim)
else()
  steps_add_skipped_test(sim.lane_grouping.quick "Python 3.10 or later is not installed" sim)
endif()

find_program(STEPS_COMPARED_NVCC nvcc PATHS /usr/local/cuda/bin)
mark_as_advanced(STEPS_COMPARED_NVCC)
if(Python3_Interpreter_FOUND AND STEPS_COMPARED_NVCC)
  add_executable(unnamed_features toolkit/unnamed_features.cpp)
  target_link_libraries(unnamed_features PRIVATE steps_sim_rewriter)
  steps_add_test(sim.toolkit LABELS sim full once SKIP_MATCHES "compared with CUDA 13.0 only"
    COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/toolkit/test_toolkit.py"
            "${STEPS_COMPARED_NVCC}" $<TARGET_FILE:unnamed_features> ${compile})
else()
  steps_add_skipped_test(sim.toolkit "it needs nvcc and Python 3.10 or later" sim full once)
endif()

steps_add_python_test(sim.floors test_floors "sim;once")

add_subdirectory(unit)

# Tests that run CUDA, on either backend.
foreach(test helpers/helpers harness/wrong_answers harness/wrong_arithmetic chapters/occupancy
             chapters/alignment chapters/look_back chapters/pictures)
  cmake_path(GET test FILENAME name)
  steps_add_program(${name}_test ${test}_test.cu)
  steps_enable_warnings(${name}_test)
  steps_add_test(${test} COMMAND ${name}_test LABELS common)
endforeach()

find_path(STEPS_CALCULATOR_FOLDER cuda_occupancy.h PATHS /usr/local/cuda/include)
mark_as_advanced(STEPS_CALCULATOR_FOLDER)
if(STEPS_BACKEND_USED STREQUAL "cuda")
  target_compile_definitions(occupancy_test PRIVATE HAS_CALCULATOR)
elseif(STEPS_CALCULATOR_FOLDER)
  target_compile_options(occupancy_test PRIVATE -DHAS_CALCULATOR
                         "-idirafter${STEPS_CALCULATOR_FOLDER}")
else()
  steps_add_skipped_test(chapters/occupancy_calculator "it needs the CUDA toolkit" common full once)
endif()

if(STEPS_BACKEND_USED STREQUAL "cuda")
  steps_add_python_test(chapters/pytorch chapters.test_pytorch "common;full")
else()
  steps_add_skipped_test(chapters/pytorch "it needs PyTorch and a GPU" common full once)
endif()

add_subdirectory(sim)
add_subdirectory(transpose)

if(STEPS_BACKEND_USED STREQUAL "sim")
  steps_add_unit_test(harness_unit harness/results_test.cpp harness/text_test.cpp
                      LIBRARIES steps_helpers steps_sim_runtime)
  steps_add_program(two_launches harness/two_launches.cu)
  steps_enable_warnings(two_launches)
  steps_add_test(harness/two_launches COMMAND two_launches LABELS common
                 OUTPUT_MATCHES "two launches +correct +4.0 +32.0\n")
  steps_add_program(copy_image_without_stb harness/copy_image.cu)
  steps_enable_warnings(copy_image_without_stb)
  steps_add_test(harness/image_generated COMMAND copy_image_without_stb LABELS common
                 OUTPUT_MATCHES "Add --out FILE.png")
  steps_add_test(harness/image_without_stb COMMAND copy_image_without_stb --image photo.png FAILS
                 OUTPUT_MATCHES "apt install libstb-dev" LABELS common)
  if(TARGET steps_images)
    steps_add_program(copy_image harness/copy_image.cu)
    steps_enable_warnings(copy_image)
    target_link_libraries(copy_image PRIVATE steps_images)
    steps_add_python_test(harness/image_files harness.test_image common
                          "COPY_IMAGE=$<TARGET_FILE:copy_image>")
  else()
    steps_add_skipped_test(harness/image_files "stb is not installed" common)
  endif()
  add_subdirectory(exercises)
  add_subdirectory(site)
  add_subdirectory(course)
  add_subdirectory(editor)
  add_subdirectory(elsewhere)
endif()

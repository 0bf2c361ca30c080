# The CPU simulator: steps_simcc, which builds .cu files, and steps_sim, which they link with.
find_package(Threads REQUIRED)

# Whatever the build type, the simulator is optimised: at -O0 programs run five times slower.
function(steps_sim_configure target)
  target_include_directories(${target} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_compile_options(${target} PRIVATE ${ARGN})
  steps_enable_warnings(${target})
  # Compiling the files together saves a newcomer's first build most of a minute.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

add_library(steps_sim_platform OBJECT platform/platform.cpp)
steps_sim_configure(steps_sim_platform -O2)
set_target_properties(steps_sim_platform PROPERTIES UNITY_BUILD OFF)

add_library(steps_sim_rewriter STATIC
  compiler/architecture.cpp
  compiler/assembly.cpp
  compiler/declarations.cpp
  compiler/diagnostics.cpp
  compiler/features.cpp
  compiler/flags.cpp
  compiler/heap_and_clock.cpp
  compiler/kernels.cpp
  compiler/library.cpp
  compiler/linkage.cpp
  compiler/locals.cpp
  compiler/older_standard.cpp
  compiler/operators.cpp
  compiler/program.cpp
  compiler/references.cpp
  compiler/rewriter.cpp
  compiler/runtime_calls.cpp
  compiler/source.cpp
  compiler/spaces.cpp
  compiler/statements.cpp
  compiler/storage.cpp
  compiler/struct_copies.cpp
  compiler/syntax.cpp
  compiler/tokenizer.cpp
  compiler/unsupported.cpp
  compiler/variables.cpp
  $<TARGET_OBJECTS:steps_sim_platform>)
steps_sim_configure(steps_sim_rewriter -O2)

add_library(steps_sim STATIC
  api/allocation.cpp
  api/calls.cpp
  api/copies.cpp
  api/copy_arguments.cpp
  api/derived_copies.cpp
  api/device.cpp
  api/device_calls.cpp
  api/device_library.cpp
  api/hooks.cpp
  api/host_heap.cpp
  api/inspect.cpp
  api/launch.cpp
  api/launch_by_address.cpp
  api/marking.cpp
  api/preferences.cpp
  api/printf.cpp
  api/rare_math.cpp
  api/small_floats.cpp
  api/streams.cpp
  api/wmma.cpp
  checks/arithmetic.cpp
  checks/async_copies.cpp
  checks/bad_addresses.cpp
  checks/host_access.cpp
  checks/host_objects.cpp
  checks/kernel_access.cpp
  checks/leaks.cpp
  checks/races.cpp
  checks/stream_order.cpp
  checks/unwritten_reads.cpp
  core/progress.cpp
  core/report.cpp
  core/settings.cpp
  core/sites.cpp
  core/source_folder.cpp
  counts/cost.cpp
  counts/ledger.cpp
  counts/listener.cpp
  counts/outputs.cpp
  counts/requests.cpp
  memory/buffers.cpp
  memory/context.cpp
  memory/phantoms.cpp
  memory/shadow.cpp
  memory/timeline.cpp
  threads/built_ins.cpp
  threads/grid.cpp
  threads/rehearsal.cpp
  threads/tile_barriers.cpp
  threads/warp_calls.cpp
  $<TARGET_OBJECTS:steps_sim_platform>)
steps_sim_configure(steps_sim -O2)
set_source_files_properties(threads/built_ins.cpp PROPERTIES COMPILE_OPTIONS "-g;-gdwarf-4")
set_source_files_properties(api/host_heap.cpp core/source_folder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(steps_sim PRIVATE include)
# So that `nvcc -shared` can link it. The two flags keep the hooks as fast as they are in a program.
set_target_properties(steps_sim steps_sim_platform PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(steps_sim PRIVATE -ftls-model=initial-exec
                       $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

add_executable(steps_simcc compiler/main.cpp)
steps_sim_configure(steps_simcc -O1)
target_link_libraries(steps_simcc PRIVATE steps_sim_rewriter)

# The driver finds the library and the headers beside itself. A compiler launcher's path cannot
# depend on the configuration; $<1:...> keeps it from doing so.
set_target_properties(steps_simcc steps_sim PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>"
  ARCHIVE_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
if(NOT CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}/include"
       SYMBOLIC RESULT failure)
  if(failure)  # Some disks have no links: a USB stick, or a virtual machine's shared folder.
    file(COPY include DESTINATION .)
  endif()
endif()

# What programs link with: the library and its public headers only.
add_library(steps_sim_runtime INTERFACE)
target_include_directories(steps_sim_runtime INTERFACE include)
target_link_libraries(steps_sim_runtime INTERFACE $<LINK_ONLY:steps_sim> Threads::Threads)
target_compile_features(steps_sim_runtime INTERFACE cxx_std_17)

set_property(GLOBAL PROPERTY STEPS_SIM_DRIVER "${CMAKE_CURRENT_BINARY_DIR}/steps_simcc")

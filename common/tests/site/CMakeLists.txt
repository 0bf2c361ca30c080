# The built site: its pages, and then all else in each browser. Status 77 means a missing tool.
steps_add_program(figure_cases figure_cases.cu)
steps_enable_warnings(figure_cases)

set(site "${CMAKE_CURRENT_BINARY_DIR}/html")
file(GLOB in_browser CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
list(REMOVE_ITEM in_browser test_pages.py)

foreach(name pages chromium firefox)
  if(NOT Python3_Interpreter_FOUND)
    steps_add_skipped_test(site/${name} "Python 3.10 or later is not installed" site full once)
    continue()
  endif()
  if(name STREQUAL pages)
    set(arguments test_pages.py)
    set(fixture FIXTURES_SETUP)
    set(variables "BUILD_SITE=${site}")
  else()
    set(arguments built_site.py ${in_browser})
    set(fixture FIXTURES_REQUIRED)
    set(variables "READ_SITE=${site};STEPS_BROWSER=${name};FIGURE_CASES=$<TARGET_FILE:figure_cases>")
  endif()
  add_test(NAME site/${name} COMMAND Python3::Interpreter ${arguments}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(site/${name} PROPERTIES LABELS "site;full;once" SKIP_RETURN_CODE 77
    ${fixture} built_site ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/common;${variables}")
endforeach()

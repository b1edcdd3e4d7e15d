# The manual's samples show how calls fit together. The sanitizers meet the same calls in the other tests.
if(CRUMPLE_SANITIZE)
    return()
endif()

find_library(EGL_LIBRARY EGL REQUIRED)
find_library(GLES_LIBRARY GLESv2 REQUIRED)
crumple_tests(docs crumple::runtime crumple::jolt crumple::baker crumple::render crumple::net ${EGL_LIBRARY} ${GLES_LIBRARY})
add_dependencies(docs_tests stock_cars)

add_executable(library_page programs/library_page.cpp)
target_link_libraries(library_page PRIVATE crumple::runtime crumple::jolt crumple::baker)
add_test(NAME Manual.TheWholeProgramCrashes COMMAND library_page)
set_tests_properties(Manual.TheWholeProgramCrashes PROPERTIES PASS_REGULAR_EXPRESSION "s: impact.*health 0\\.")

crumple_shell_tests(Manual ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.sh BUILD=${PROJECT_BINARY_DIR} ENVIRONMENT=${CMAKE_PREFIX_PATH})
set_tests_properties(Manual.every_command_runs PROPERTIES COST 500)

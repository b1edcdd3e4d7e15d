cmake_minimum_required(VERSION 3.25)
project(crumple VERSION 0.1.0 LANGUAGES C CXX)

option(CRUMPLE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CRUMPLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/compiler.cmake)
include(cmake/targets.cmake)

crumple_add_folders(src/* bench apps/*)

if(CRUMPLE_BUILD_TESTS)
    enable_testing()
    find_package(GTest REQUIRED)
    crumple_add_folders(tests/*)
endif()

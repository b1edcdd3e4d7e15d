cmake_minimum_required(VERSION 3.25)
project(crumple VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/options.cmake)
include(cmake/compiler.cmake)
include(cmake/targets.cmake)

crumple_add_folders(${crumple_folders})

if(CRUMPLE_BUILD_TESTS)
    enable_testing()
    find_package(GTest REQUIRED)
    crumple_add_folders(tests/*)
endif()

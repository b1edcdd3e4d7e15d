# Adds every folder that matches a pattern and has a CMakeLists.txt.
function(crumple_add_folders)
    list(TRANSFORM ARGN APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
    foreach(pattern IN LISTS patterns)
        file(GLOB lists CONFIGURE_DEPENDS ${pattern})
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()

# Lets a target's code go into a shared library, ours or a game's plug-in, while its functions still inline each other.
function(crumple_fit_for_sharing target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# crumple_library(NAME [PUBLIC libraries...] [PRIVATE libraries...]): this folder's sources as crumple::NAME.
function(crumple_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(crumple_${name} STATIC ${sources})
    add_library(crumple::${name} ALIAS crumple_${name})
    set_target_properties(crumple_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(crumple_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(crumple_${name} ${ARGN})
    crumple_fit_for_sharing(crumple_${name})
endfunction()

# Keeps files out of unity builds. Highway's kernels need this, because each includes itself once per instruction set.
function(crumple_compile_alone)
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# crumple_tests(NAME libraries...): this folder's sources as the test program NAME_tests.
function(crumple_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${name}_tests PRIVATE crumple_test_support GTest::gtest_main ${ARGN})
    include(GoogleTest)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# crumple_shell_tests(SUITE SCRIPT [VARIABLE=value...]): each function named test_* in the script is one test.
function(crumple_shell_tests suite script)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(STRINGS ${script} cases REGEX "^test_[a-z0-9_]+\\(\\)")
    list(TRANSFORM cases REPLACE "^test_([a-z0-9_]+).*" "\\1")
    foreach(case IN LISTS cases)
        add_test(NAME ${suite}.${case} COMMAND env ${ARGN} bash ${script} test_${case})
        set_tests_properties(${suite}.${case} PROPERTIES LABELS scripts SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

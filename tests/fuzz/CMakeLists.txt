# See docs/robustness.md. Every build has the targets, and only the fuzz preset links them to libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(crumple_fuzz_targets STATIC ${sources})
target_include_directories(crumple_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crumple_fuzz_targets PUBLIC crumple::jolt crumple::net crumple_model_fixtures)

add_library(crumple_fuzz_entry OBJECT program/entry.cpp)
target_link_libraries(crumple_fuzz_entry PUBLIC crumple_fuzz_targets)

crumple_tests(fuzz crumple_fuzz_targets)

if(CRUMPLE_FUZZ)
    add_executable(crumple_fuzz)
    target_link_libraries(crumple_fuzz PRIVATE crumple_fuzz_entry)
    target_link_options(crumple_fuzz PRIVATE -fsanitize=fuzzer)
    # Seeing what is compared helps the fuzzer through a reader's checks, and would only slow the simulation.
    foreach(library core model formats net)
        target_compile_options(crumple_${library} PRIVATE -fsanitize-coverage=trace-cmp)
    endforeach()
endif()

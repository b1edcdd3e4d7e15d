# ./test-platforms builds this folder for each platform, and compares what the programs print.
add_library(crash_hashes_objects OBJECT crash_hashes.cpp wall_host.cpp)
target_link_libraries(crash_hashes_objects PRIVATE crumple::core)
add_executable(crash_hashes)
target_link_libraries(crash_hashes PRIVATE crash_hashes_objects crumple::runtime)
if(EMSCRIPTEN)
    target_link_options(crash_hashes PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
endif()

if(CRUMPLE_BUILD_TESTS AND TARGET crumple::runtime_shared)
    add_executable(crash_hashes_shared $<TARGET_OBJECTS:crash_hashes_objects>)
    target_link_libraries(crash_hashes_shared PRIVATE crumple::runtime_shared)
    set_target_properties(crash_hashes_shared PROPERTIES LINKER_LANGUAGE CXX)
endif()

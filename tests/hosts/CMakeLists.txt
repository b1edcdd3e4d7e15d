crumple_tests(hosts crumple::scene crumple_jolt_library)
target_include_directories(hosts_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
add_dependencies(hosts_tests crumple stock_cars example_first_car example_own_jolt)
# Jolt has no type information for the classes that a game derives from.
set_source_files_properties(joined_test.cpp PROPERTIES
    COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti> SKIP_PRECOMPILE_HEADERS ON)
if(TARGET example_bullet)
    target_link_libraries(hosts_tests PRIVATE example_bullet_host)
    target_compile_definitions(hosts_tests PRIVATE CRUMPLE_HAS_BULLET)
    add_dependencies(hosts_tests example_bullet)
endif()

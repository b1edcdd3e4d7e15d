add_executable(example_own_jolt main.cpp)
target_link_libraries(example_own_jolt PRIVATE crumple::runtime crumple::jolt crumple_jolt_library)
# As Jolt itself is built.
target_compile_options(example_own_jolt PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)

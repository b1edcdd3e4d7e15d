add_executable(example_damage_only main.cpp)
target_link_libraries(example_damage_only PRIVATE crumple::runtime crumple_jolt_library)
# As Jolt itself is built.
target_compile_options(example_damage_only PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)

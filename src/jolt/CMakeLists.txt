include(${PROJECT_SOURCE_DIR}/cmake/package/find_jolt.cmake)
crumple_find_jolt(REQUIRED)

add_library(crumple_jolt_library INTERFACE)
target_link_libraries(crumple_jolt_library INTERFACE $<IF:$<TARGET_EXISTS:Jolt::Jolt>,Jolt::Jolt,Jolt>)

crumple_library(jolt PUBLIC crumple::world PRIVATE crumple_jolt_library)
# Jolt is usually built without type information, which its collectors and filters would otherwise need.
target_compile_options(crumple_jolt PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)

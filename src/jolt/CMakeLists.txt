find_package(Jolt REQUIRED GLOBAL)

# The packaged Jolt is a Distribution build, but its target switches on the debug renderer and the profiler by our own
# build type, and linking then fails.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${definitions}" definitions)
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")

add_library(crumple_jolt_library INTERFACE)
target_link_libraries(crumple_jolt_library INTERFACE Jolt::Jolt)

crumple_library(jolt PUBLIC crumple::core PRIVATE crumple_jolt_library)
# Jolt is built without type information, which its collectors and filters would otherwise need.
target_compile_options(crumple_jolt PRIVATE -fno-rtti)

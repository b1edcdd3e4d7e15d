find_package(fmt REQUIRED)

# An object library, so that every benchmark's registration is linked.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crumple_bench OBJECT ${sources})
# Each benchmark has its own `rounds`, `ticks` and the like.
set_target_properties(crumple_bench PROPERTIES UNITY_BUILD OFF)
target_include_directories(crumple_bench PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
# Baselines subclass Jolt, which is built without type information.
target_compile_options(crumple_bench PRIVATE -fno-rtti)
target_link_libraries(crumple_bench PUBLIC crumple::model PRIVATE fmt::fmt)
foreach(library formats bake scene world jolt jolt_library lattice drive ground render)
    target_link_libraries(crumple_bench PRIVATE $<TARGET_NAME_IF_EXISTS:crumple_${library}>)
endforeach()

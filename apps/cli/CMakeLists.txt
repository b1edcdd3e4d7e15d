find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(crumple ${sources})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS CRUMPLE_VERSION="${PROJECT_VERSION}")
# Argument parsing is slow to optimise and gains nothing from it.
target_compile_options(crumple PRIVATE -O0)
target_link_libraries(crumple PRIVATE crumple::core crumple_online CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
foreach(library formats bake render scene bench sandbox)
    target_link_libraries(crumple PRIVATE $<TARGET_NAME_IF_EXISTS:crumple_${library}>)
endforeach()

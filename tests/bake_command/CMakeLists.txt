find_package(nlohmann_json REQUIRED)
crumple_tests(bake_command crumple::bake nlohmann_json::nlohmann_json)
add_dependencies(bake_command_tests crumple)

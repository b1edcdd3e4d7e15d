find_package(nlohmann_json REQUIRED)
crumple_tests(cli crumple::bake nlohmann_json::nlohmann_json)
add_dependencies(cli_tests crumple stock_cars)

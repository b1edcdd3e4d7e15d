find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
crumple_library(scene
    PUBLIC crumple::world crumple::jolt crumple::bake crumple::formats
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

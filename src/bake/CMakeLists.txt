find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tomlplusplus REQUIRED)
crumple_library(bake
    PUBLIC crumple::model crumple::formats
    PRIVATE crumple::lattice fmt::fmt meshoptimizer::meshoptimizer tomlplusplus::tomlplusplus)

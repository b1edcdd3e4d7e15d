find_package(hwy REQUIRED GLOBAL)
crumple_library(lattice PUBLIC crumple::model PRIVATE hwy::hwy)

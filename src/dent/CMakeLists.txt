find_package(hwy REQUIRED GLOBAL)
crumple_library(dent PUBLIC crumple::core PRIVATE hwy::hwy)

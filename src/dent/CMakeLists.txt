crumple_library(dent PUBLIC crumple::core PRIVATE hwy::hwy)

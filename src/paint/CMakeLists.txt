crumple_library(paint PUBLIC crumple::model PRIVATE hwy::hwy)
